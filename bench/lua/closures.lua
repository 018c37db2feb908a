-- Listeners made, stored and called, as an event system does.
local function handler(object, method)
  return function(...)
    return method(object, ...)
  end
end

local function add(counter, amount)
  counter.total = counter.total + amount
end

return function()
  local counter, calls = { total = 0 }, 0
  for round = 1, 8000 do
    local listeners = {}
    for i = 1, 10 do
      listeners[#listeners + 1] = handler(counter, add)
      listeners[#listeners + 1] = function(amount)
        calls = calls + (amount + i) % 2
      end
    end
    for _, listener in ipairs(listeners) do
      listener(round)
    end
  end
  return counter.total + calls
end
