-- A ranking sorted by two fields, and a list of plain numbers.
local function byRank(a, b)
  if a.level ~= b.level then
    return a.level > b.level
  end
  return a.id < b.id
end

return function()
  local players, scores, seed = {}, {}, 1
  for id = 1, 20000 do
    seed = seed * 16807 % 2147483647
    table.insert(players, { id = id, level = seed % 100 })
    table.insert(scores, seed)
  end
  table.sort(players, byRank)
  table.sort(scores)
  return players[777].id + scores[777]
end
