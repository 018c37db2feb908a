-- A class hierarchy as games write it: inherited methods, super calls and fields.
local function class(base)
  local made = setmetatable({ super = base }, { __index = base })
  made.__index = made
  function made.new(...)
    local instance = setmetatable({}, made)
    instance:ctor(...)
    return instance
  end
  return made
end

local Entity = class()
function Entity:ctor(id)
  self.id, self.x, self.y, self.speed = id, id % 100, id % 37, 1 + id % 5
end
function Entity:move(dx, dy)
  self.x, self.y = (self.x + dx) % 100, (self.y + dy) % 100
end
function Entity:update(dt)
  self:move(self.speed * dt, dt)
end

local Fighter = class(Entity)
function Fighter:ctor(id)
  Fighter.super.ctor(self, id)
  self.health = 100
end
function Fighter:hurt(amount)
  self.health = self.health > amount and self.health - amount or 100
end

local Archer = class(Fighter)
function Archer:update(dt)
  Archer.super.update(self, dt)
  if self.x > 50 then
    self:hurt(3)
  end
end

return function()
  local kinds, world, total = { Entity, Fighter, Archer }, {}, 0
  for id = 1, 1000 do
    world[id] = kinds[id % 3 + 1].new(id)
  end
  for _ = 1, 200 do
    for _, entity in ipairs(world) do
      entity:update(0.25)
    end
  end
  for _, entity in ipairs(world) do
    total = total + entity.x + (entity.health or 0)
  end
  return total
end
