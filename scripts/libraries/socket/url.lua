-- Takes addresses apart and puts them together, under LuaSocket's names.
local url = {}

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

require("socket").url = url
return url
