-- Calls and little else: Fibonacci, and trees built and counted.
local function fibonacci(n)
  if n < 2 then
    return n
  end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function tree(depth)
  return depth == 0 and {} or { tree(depth - 1), (tree(depth - 1)) }
end

local function count(node)
  return node[1] and 1 + count(node[1]) + count(node[2]) or 1
end

return function()
  return fibonacci(27) + count(tree(15))
end
