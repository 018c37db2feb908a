--- Keeps the server's results until their projectiles land.

---@class moonstage.Hit
---@field attacker string|number
---@field target string|number
---@field skill string
---@field amount number
---@field time number The server's, in seconds.

---@class moonstage.Hits
local Hits = class("Hits")

---@param lifetime? number The seconds after which a result is stale. The default is 3.
function Hits:ctor(lifetime)
  self.lifetime, self.waiting = lifetime or 3, {}
end

--- Results whose projectiles never landed are dropped here, so they cannot pile up.
---@param hit moonstage.Hit
function Hits:store(hit)
  self:dropStale(hit.time)
  self.waiting[#self.waiting + 1] = hit
end

--- Removes and gives the oldest result for these three that is not stale.
---@param attacker string|number
---@param target string|number
---@param skill string
---@param now number The server's time.
---@return moonstage.Hit?
function Hits:take(attacker, target, skill, now)
  self:dropStale(now)
  for i, hit in ipairs(self.waiting) do
    if hit.attacker == attacker and hit.target == target and hit.skill == skill then
      return table.remove(self.waiting, i)
    end
  end
end

---@private
function Hits:dropStale(now)
  local waiting = self.waiting
  while waiting[1] and now - waiting[1].time > self.lifetime do
    table.remove(waiting, 1)
  end
end

return Hits
