-- Classes with several bases, which an __index function searches in turn. Each instance has its own metatable.
local function class(...)
  local made = { bases = { ... } }
  setmetatable(made, {
    __index = function(_, key)
      local bases = made.bases
      for i = 1, #bases do
        if bases[i][key] then
          return bases[i][key]
        end
      end
    end,
  })
  function made.new(...)
    local instance = setmetatable({}, { __index = made })
    instance:ctor(...)
    return instance
  end
  return made
end

local Model, Emitter, Stack = class(), class(), class()
function Model:ctor(id)
  self.id, self.count, self.events = id, 0, 0
end
function Model:getId()
  return self.id
end
function Emitter:emit(amount)
  self.events = self.events + (self.muted and 0 or amount)
end
function Stack:add(amount)
  self.count = (self.count + amount) % 99
  self:emit(self.count)
end

local Item = class(Model, Emitter, Stack)
local Potion = class(Item, Emitter)
function Potion:add(amount)
  Item.add(self, 2 * amount)
end

return function()
  local bag, total = {}, 0
  for id = 1, 500 do
    bag[id] = (id % 3 == 0 and Potion or Item).new(id)
  end
  for round = 1, 80 do
    for _, item in ipairs(bag) do
      item:add(item:getId() + round)
    end
  end
  for _, item in ipairs(bag) do
    total = total + item.events
  end
  return total
end
