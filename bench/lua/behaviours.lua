-- Monsters that think in coroutines. Most of what they call never yields.
local Monster = {}
Monster.__index = Monster

local function clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

function Monster:distanceTo(other)
  local dx, dy = other.x - self.x, other.y - self.y
  return math.sqrt(dx * dx + dy * dy)
end

function Monster:isEnemyOf(other)
  return self.side ~= other.side and other.health > 0
end

function Monster:nearestEnemy()
  local best, least = nil, math.huge
  for _, other in ipairs(self.pack) do
    if self:isEnemyOf(other) and self:distanceTo(other) < least then
      best, least = other, self:distanceTo(other)
    end
  end
  return best
end

function Monster:stepTowards(other)
  self.x, self.y = self.x + clamp(other.x - self.x, -1, 1), self.y + clamp(other.y - self.y, -1, 1)
end

function Monster:chase(target)
  for _ = 1, 4 do
    if self:distanceTo(target) < 2 then
      return true
    end
    self:stepTowards(target)
    coroutine.yield()
  end
  return false
end

function Monster:think()
  while true do
    local target = self:nearestEnemy()
    if target and self:chase(target) then
      target.health, self.hits = target.health % 9 + 1, self.hits + 1
      self.x, self.y = (self.x * 7 + self.hits) % 50, (self.y * 3 + self.hits) % 50
    end
    coroutine.yield()
  end
end

return function()
  local monsters, minds, hits = {}, {}, 0
  for i = 1, 120 do
    local pack = i % 12 == 1 and {} or monsters[i - 1].pack
    monsters[i] = setmetatable({ x = i % 50, y = i * 7 % 50, side = i % 2, health = 9, hits = 0, pack = pack }, Monster)
    pack[#pack + 1], minds[i] = monsters[i], coroutine.wrap(Monster.think)
  end
  for _ = 1, 300 do
    for i, mind in ipairs(minds) do
      mind(monsters[i])
    end
  end
  for _, monster in ipairs(monsters) do
    hits = hits + monster.hits
  end
  return hits
end
