-- Tables keyed by name and by id, changed and walked with pairs.
return function()
  local names, byName, byId, total = {}, {}, {}, 0
  for i = 1, 200 do
    names[i] = "item_" .. i
  end
  for round = 1, 600 do
    for i = 1, 40 do
      local n = (round * 7 + i * 13) % 200 + 1
      byName[names[n]] = i % 5 > 0 and { count = n, attack = i, defence = round } or nil
      byId[10000 + n * 3] = i % 4 > 0 and n or nil
    end
    for _, item in pairs(byName) do
      for _, amount in pairs(item) do
        total = total + amount
      end
    end
    for id, count in pairs(byId) do
      total = total + id * count
    end
  end
  return total
end
