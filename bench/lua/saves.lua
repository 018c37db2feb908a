-- A save written as text and read back, both in Lua.
local function write(value, out)
  if type(value) == "table" then
    out[#out + 1] = "{"
    for key, item in pairs(value) do
      write(key, out)
      write(item, out)
    end
    out[#out + 1] = "}"
  elseif type(value) == "string" then
    out[#out + 1] = "s" .. #value .. ":" .. value
  elseif type(value) == "number" then
    out[#out + 1] = "n" .. tostring(value) .. ";"
  else
    out[#out + 1] = value and "t" or "f"
  end
  return out
end

local function read(text, at)
  local tag = text:sub(at, at)
  if tag == "{" then
    local result = {}
    at = at + 1
    while text:byte(at) ~= 125 do
      local key, after = read(text, at)
      result[key], at = read(text, after)
    end
    return result, at + 1
  elseif tag == "s" then
    local length, first = text:match("^(%d+):()", at + 1)
    return text:sub(first, first + tonumber(length) - 1), first + tonumber(length)
  elseif tag == "n" then
    local stop = text:find(";", at, true)
    return tonumber(text:sub(at + 1, stop - 1)), stop + 1
  end
  return tag == "t", at + 1
end

return function()
  local save = { name = "Wanderer", gold = 0, bag = {}, quests = {} }
  for i = 1, 60 do
    save.bag[i] = { id = 1000 + i, count = i % 9, bound = i % 2 == 0, wear = i + 0.25 }
    save.quests["quest_" .. i] = { step = i % 4, note = ("go north "):rep(i % 3) }
  end
  for round = 1, 40 do
    save = read(table.concat(write(save, {})), 1)
    save.gold = save.gold + save.bag[round].count + #save.quests.quest_5.note
  end
  return save.gold
end
