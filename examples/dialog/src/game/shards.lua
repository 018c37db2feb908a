--- The things to collect.
local art = require("game.art")
local rules = require("game.rules")

---@class Shards
local Shards = class("Shards")

---@param glade Glade
function Shards:ctor(glade)
  self.glade, self.lying = glade, {}
end

--- Lays out a full set.
function Shards:scatter()
  for index, point in ipairs(rules.SHARDS) do
    local node = art.standing("shard"):setCascadeOpacityEnabled(true)
    node:addChild(art.glow(art.colors.ice, 90, 90, 120):setPosition(0, 28), -1)
    node.body:setPositionY(8):runAction(art.bob(7, 0.8 + index / 20))
    node:setScale(0):runAction(cc.EaseBackOut:create(cc.ScaleTo:create(0.4, 1)))
    self.lying[index] = self.glade:place(node, point)
  end
end

---@return integer
function Shards:countCollected()
  return #rules.SHARDS - #self.lying
end

--- Picks up a shard that is within reach.
---@param hero cc.Point
---@return boolean found
function Shards:collectNear(hero)
  for index, node in ipairs(self.lying) do
    if rules.canPickUp(hero, cc.p(node:getPosition())) then
      table.remove(self.lying, index)
      local vanish = cc.Spawn:create(cc.MoveBy:create(0.35, cc.p(0, 50)), cc.FadeOut:create(0.35))
      node:runAction(cc.Sequence:create(cc.EaseSineOut:create(vanish), cc.RemoveSelf:create()))
      return true
    end
  end
  return false
end

return Shards
