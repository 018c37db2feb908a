-- Takes addresses apart and puts them together, under LuaSocket's names.
local url = { _VERSION = "URL 1.0.3" }

---@param text string
---@return string escaped Each byte but letters, digits and `_` as `%xx`.
function url.escape(text)
  return (text:gsub("[^%w_]", function(byte)
    return ("%%%02x"):format(byte:byte())
  end))
end

---@param text string
---@return string
function url.unescape(text)
  return (text:gsub("%%(%x%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

--- Moves what `pattern` matches from `text` to a field of `parts`, and gives the rest.
local function take(parts, field, text, pattern)
  parts[field] = text:match(pattern) or parts[field]
  return (text:gsub(pattern, "", 1))
end

---@param address? string
---@param defaults? table<string, string>
---@return table<string, string>? parts Those that it has of `scheme`, `authority`, `userinfo`, `user`, `password`,
--- `host`, `port`, `path`, `params`, `query` and `fragment`.
---@return string? problem
function url.parse(address, defaults)
  if not address or address == "" then
    return nil, "invalid url"
  end
  local parts = {}
  for field, value in pairs(defaults or {}) do
    parts[field] = value
  end
  local rest = take(parts, "fragment", address, "#(.*)$")
  rest = take(parts, "query", rest, "%?(.*)$")
  rest = take(parts, "scheme", rest, "^(%w[%w+.-]*):")
  rest = take(parts, "authority", rest, "^//([^/]*)")
  rest = take(parts, "params", rest, ";(.*)$")
  parts.path = rest ~= "" and rest or parts.path
  if parts.authority then
    local host = take(parts, "port", take(parts, "userinfo", parts.authority, "^([^@]*)@"), ":([^:%]]*)$")
    parts.host = host ~= "" and (host:match("^%[(.+)%]$") or host) or parts.host
    parts.user = parts.userinfo and take(parts, "password", parts.userinfo, ":([^:]*)$")
  end
  return parts
end

local function marked(before, part, after)
  return part and before .. part .. (after or "") or ""
end

---@param parts table<string, string> As `parse` gives them. `host` outranks `authority`, and `user` `userinfo`.
---@return string
function url.build(parts)
  local authority = parts.authority
  if parts.host then
    local host = parts.host:find(":") and "[" .. parts.host .. "]" or parts.host
    local userinfo = parts.user and parts.user .. marked(":", parts.password) or parts.userinfo
    authority = marked("", userinfo, "@") .. host .. marked(":", parts.port)
  end
  local head = marked("", parts.scheme, ":") .. marked("//", authority) .. (parts.path or "")
  return head .. marked(";", parts.params) .. marked("?", parts.query) .. marked("#", parts.fragment)
end

---@param path? string
---@return table segments Unescaped, with `is_absolute` and `is_directory` set to 1 for a slash at either end.
function url.parse_path(path)
  path = path or ""
  local segments = { is_absolute = path:find("^/"), is_directory = path:find("/$") and 1 }
  for segment in path:gmatch("[^/]+") do
    segments[#segments + 1] = url.unescape(segment)
  end
  return segments
end

---@param segments table As `parse_path` gives them.
---@param unsafe? boolean Whether to leave them unescaped.
---@return string
function url.build_path(segments, unsafe)
  local parts = {}
  for i, segment in ipairs(segments) do
    parts[i] = unsafe and segment
      or segment:gsub("[^%w_.!~*'():@&=+$,-]", function(byte)
        return ("%%%02X"):format(byte:byte())
      end)
  end
  local last = segments.is_directory and #parts > 0 and "/" or ""
  return (segments.is_absolute and "/" or "") .. table.concat(parts, "/") .. last
end

--- Resolves `.` and `..`, as RFC 3986 does.
local function withoutDots(path)
  local root, rest = path:match("^(/?)(.*)$")
  local kept, endsInDots = {}, false
  for segment in (rest .. "/"):gmatch("([^/]*)/") do
    endsInDots = segment == "." or segment == ".."
    if segment == ".." then
      kept[#kept] = nil
    elseif segment ~= "." then
      kept[#kept + 1] = segment
    end
  end
  return root .. table.concat(kept, "/") .. (endsInDots and #kept > 0 and "/" or "")
end

---@param base string|table<string, string>|nil An address, or its parts.
---@param relative? string
---@return string? address Where `relative` leads from `base`.
function url.absolute(base, relative)
  local from = type(base) == "table" and base or url.parse(base --[[@as string?]])
  local to = url.parse(relative)
  if not from or (to and to.scheme) then
    return relative
  elseif not to then
    return url.build(from)
  end
  to.scheme = from.scheme
  if not to.authority then
    to.authority = url.parse(url.build(from)).authority
    if not to.path then
      to.query = to.query or not to.params and from.query or nil
      to.path, to.params = from.path, to.params or from.params
    elseif to.path:find("^/") then
      to.path = withoutDots(to.path)
    else
      to.path = withoutDots(((from.path or from.authority and "/" or ""):match("^.*/") or "") .. to.path)
    end
  end
  return url.build(to)
end

require("socket").url = url
return url
