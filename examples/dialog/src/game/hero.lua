--- The player's figure.
local art = require("game.art")

---@class Hero: cc.Node
local Hero = class("Hero", function()
  return art.standing("hero")
end)

function Hero:ctor()
  self.walked = 0
  self.light = art.glow(art.colors.amber, 300, 220, 0):setPosition(0, 16)
  self.lantern = cc.Sprite:create("lantern.png"):setPosition(84, 34):setVisible(false)
  self:addChild(self.light, -1)
  self.body:addChild(self.lantern)
end

---@return cc.Point
function Hero:getPoint()
  return cc.p(self:getPosition())
end

--- Takes one frame's step, or stands still if `point` is where it is.
---@param point cc.Point
function Hero:stepTo(point)
  local step = cc.pSub(point, self:getPoint())
  local length = cc.pGetLength(step)
  self.walked = length > 0.1 and self.walked + length or 0
  if math.abs(step.x) > 0.1 then
    self.body:setScaleX(step.x > 0 and art.SCALE or -art.SCALE)
  end
  local swing = math.sin(self.walked / 14)
  self.body:setPositionY(4 * math.abs(swing)):setRotation(4 * swing)
  self:setPosition(point):setLocalZOrder(-math.floor(point.y))
end

---@param flame? "amber"|"ice"|"rose" The lantern's colour; nil for no lantern.
function Hero:carry(flame)
  local color = art.colors[flame]
  self.lantern:setVisible(color ~= nil)
  self.light:setOpacity(color and 170 or 0)
  if color then
    self.lantern:setColor(color)
    self.light:setColor(color)
  end
end

return Hero
