-- Protected calls, some of which fail, and variable arguments.
local function sum(...)
  local total = 0
  for i = 1, select("#", ...) do
    total = total + select(i, ...)
  end
  if total % 50 == 0 then
    error("a round number")
  end
  return total, type(total)
end

return function()
  local total = 0
  for i = 1, 60000 do
    local ok, value = pcall(sum, i, unpack({ 1, 2, 3 }))
    total = total + (ok and value or 1)
  end
  return total
end
