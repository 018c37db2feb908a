-- A save written as Lua source, and read back with loadstring.
local function dump(value, out)
  if type(value) == "table" then
    out[#out + 1] = "{"
    for key, item in pairs(value) do
      out[#out + 1] = "["
      dump(key, out)
      out[#out + 1] = "]="
      dump(item, out)
      out[#out + 1] = ","
    end
    out[#out + 1] = "}"
  else
    out[#out + 1] = type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  return out
end

return function()
  local save = { name = "Wanderer", gold = 0, bag = {}, quests = {} }
  for i = 1, 60 do
    save.bag[i] = { id = 1000 + i, count = i % 9, bound = i % 2 == 0, wear = i + 0.25 }
    save.quests["quest_" .. i] = { step = i % 4, note = ("go north "):rep(i % 3) }
  end
  for round = 1, 60 do
    save = loadstring("return " .. table.concat(dump(save, {})))()
    save.gold = save.gold + save.bag[round].count
  end
  return save.gold
end
