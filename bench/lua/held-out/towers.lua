-- Towers and creeps made of traits. An __index function finds their methods, and computes some of their fields.
local function search(traits, key)
  for _, trait in ipairs(traits) do
    local found = trait[key]
    if found ~= nil then
      return found
    end
  end
end

local function compose(...)
  local kind, traits = { getters = {} }, { ... }
  setmetatable(kind, {
    __index = function(_, key)
      return search(traits, key)
    end,
  })
  local meta = {
    __index = function(self, key)
      local getter = kind.getters[key]
      if getter then
        return getter(self)
      end
      return kind[key]
    end,
  }
  function kind.spawn(fields)
    return setmetatable(fields, meta)
  end
  return kind
end

local Placed, Living, Timed = {}, { armour = 1 }, {}
function Placed:gapTo(other)
  return math.abs(self.x - other.x) + math.abs(self.y - other.y)
end
function Living:wound(amount)
  self.health = self.health - math.max(1, amount - self.armour)
end
function Timed:isReady()
  self.timer = (self.timer + 1) % self.period
  return self.timer == 0
end

local Creep = compose(Placed, Living)
function Creep.getters:alive()
  return self.health > 0
end
function Creep:advance()
  self.x = (self.x + (self.slowed and 0.5 or 1)) % 60
  if not self.alive then
    self.health, self.slowed, self.deaths = 40, nil, self.deaths + 1
  end
end

local Tower = compose(Timed, Placed)
Tower.reach, Tower.period = 6, 3
function Tower:hit(creep)
  creep:wound(5)
end
function Tower:guard(creeps)
  if self:isReady() then
    for _, creep in ipairs(creeps) do
      if self:gapTo(creep) <= self.reach and creep.alive then
        return self:hit(creep)
      end
    end
  end
end

local FrostTower = compose(Living, Tower)
function FrostTower:hit(creep)
  Tower.hit(self, creep)
  creep.slowed = true
end

return function()
  local creeps, towers, deaths = {}, {}, 0
  for i = 1, 40 do
    creeps[i] = Creep.spawn({ x = i, y = i % 5, health = 40, deaths = 0 })
    towers[i] = (i % 3 == 0 and FrostTower or Tower).spawn({ x = i * 1.5, y = i % 9, timer = i % 3 })
  end
  for _ = 1, 300 do
    for i = 1, 40 do
      creeps[i]:advance()
      towers[i]:guard(creeps)
    end
  end
  for _, creep in ipairs(creeps) do
    deaths = deaths + creep.deaths
  end
  return deaths
end
