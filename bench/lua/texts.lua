-- What a game's utility module does to text: splitting, trimming, quoting, counting characters and dumping tables.
local function split(text, separator)
  local parts, from = {}, 1
  while true do
    local first, last = string.find(text, separator, from, true)
    table.insert(parts, string.sub(text, from, first and first - 1))
    if not first then
      return parts
    end
    from = last + 1
  end
end

local function trim(text)
  return (string.gsub(string.gsub(text, "^%s+", ""), "%s+$", ""))
end

local function characters(text)
  local count = 0
  for i = 1, string.len(text) do
    local byte = string.byte(text, i)
    count = count + ((byte < 128 or byte >= 192) and 1 or 0)
  end
  return count
end

local ESCAPES = { ['"'] = '\\"', ["\n"] = "\\n" }

local function dump(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"]', ESCAPES) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local fields = {}
  for key, item in pairs(value) do
    table.insert(fields, string.format("[%s]=%s", dump(key), dump(item)))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

return function()
  local total = 0
  for round = 1, 1500 do
    local row = string.format(
      ' %d | 宝剑 "no. %03d" | 101:%d;102:5;2003:%d | %.2f%% ',
      round,
      round,
      round % 7,
      round,
      round / 7 + 0.01 -- Never whole, since Lua 5.4 would print a ".0".
    )
    local cells, rewards = split(row, "|"), {}
    for i, pair in ipairs(split(trim(cells[3]), ";")) do
      local id, count = string.match(pair, "(%d+):(%d+)")
      rewards[i] = { id = tonumber(id), count = tonumber(count) }
    end
    local name = trim(cells[2]):gsub("%l+", string.upper)
    local item = { id = tonumber(cells[1]), name = name, rewards = rewards, rate = tonumber(cells[4]:match("[%d.]+")) }
    total = total + characters(name) + #dump(item) + (name:find("%d%d7") or 0)
  end
  return total
end
