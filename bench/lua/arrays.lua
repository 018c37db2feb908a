-- Filling and indexing lists: a sieve, and a stack through the table library.
return function()
  local composite, stack, total = {}, {}, 0
  for n = 1, 400000 do
    composite[n] = false
  end
  for n = 2, #composite do
    if not composite[n] then
      table.insert(stack, n)
      for multiple = n * n, #composite, n do
        composite[multiple] = true
      end
    end
  end
  while #stack > 0 do
    total = total + table.remove(stack)
  end
  return total
end
