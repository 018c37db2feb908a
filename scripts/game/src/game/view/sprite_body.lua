--- The body of an NPC: one picture, whose origin is between its feet.
local art = require("game.art")

---@class SpriteBody: cc.Node, Class
local SpriteBody = class("SpriteBody", cc.Node)

---@param look string
function SpriteBody:ctor(look)
  -- The body is flipped and the picture inside it is squashed, so that neither undoes the other.
  self.picture = art.sprite("world/" .. look):setAnchorPoint(art.FOOT)
  self.size = self.picture:getContentSize()
  self:setCascadeOpacityEnabled(true):addChild(self.picture):setWalking(false)
end

--- A walker bounces, and one who stands breathes.
---@param walking boolean
function SpriteBody:setWalking(walking)
  local seconds, squash = walking and 0.13 or 0.9, walking and 0.06 or 0.02
  local down = cc.EaseSineInOut:create(cc.ScaleTo:create(seconds, 1 + squash, 1 - squash))
  local up = cc.EaseSineInOut:create(cc.ScaleTo:create(seconds, 1 - squash, 1 + squash))
  art.loop(self.picture:stopAllActions(), down, up)
end

--- A picture has no animation for an attack or a hit, but its figure may still be hit.
---@param _ "attack"|"hurt"
function SpriteBody:act(_) end

return SpriteBody
