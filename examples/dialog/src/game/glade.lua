--- The ground and all that stands on it.
local art = require("game.art")
local rules = require("game.rules")

---@class Glade: cc.Node
local Glade = class("Glade", cc.Node)

local GROUND = -10000
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

--- An even but irregular series of numbers from 0 to 1, so that the glade is the same on every visit.
local function scatter(index)
  return index * index * 0.7548776662 % 1
end

local function around(angle, reach)
  return cc.p(math.cos(angle) * rules.CLEARING.width * reach, math.sin(angle) * rules.CLEARING.height * reach)
end

function Glade:ctor()
  self:addChild(art.glow(art.colors.clearing, 1700, 1150, 235), GROUND)
  self:addChild(art.sprite("pond"):setPosition(rules.POND), GROUND)
  self:plant()
  for _, rock in ipairs(rules.ROCKS) do
    self:place(art.standing("rock"), cc.p(rock.x, rock.y - 8))
  end
  self.keeper = self:place(art.standing("keeper"), rules.KEEPER)
  self.keeper:addChild(art.glow(art.colors.amber, 110, 110, 110):setPosition(16, 72))
  local bubble = art.sprite("bubble"):setPosition(-6, 108)
  bubble:runAction(art.bob(6, 0.8))
  self.keeper:addChild(bubble)
  self:releaseFireflies()
end

--- Adds a node, in front of whatever is further up the screen.
---@param node cc.Node
---@param point cc.Point
---@return cc.Node node
function Glade:place(node, point)
  self:addChild(node:setPosition(point.x, point.y), -math.floor(point.y))
  return node
end

---@param point cc.Point In the glade's coordinates.
---@return boolean
function Glade:isOnKeeper(point)
  return cc.rectContainsPoint(cc.rect(rules.KEEPER.x - 45, rules.KEEPER.y - 15, 90, 145), point)
end

--- Shows where a tap has sent the hero.
---@param point cc.Point
function Glade:mark(point)
  local mark = art.glow(art.colors.text, 50, 28, 200):setPosition(point)
  mark:runAction(cc.Sequence:create(cc.FadeOut:create(0.5), cc.RemoveSelf:create()))
  self:addChild(mark, GROUND)
end

---@private
function Glade:plant()
  for i = 1, 90 do
    local point = around(i * GOLDEN_ANGLE + scatter(i) / 2, 1.15 * math.sqrt(i / 90))
    if rules.depth(rules.POND, point) > 1.15 then
      self:addChild(art.sprite(i % 3 == 0 and "flower" or "tuft"):setPosition(point), GROUND)
    end
  end
  for i = 1, 190 do
    local point = around(i * GOLDEN_ANGLE, math.sqrt(1.25 + i / 38))
    -- A tree on the near side stands further off, so that its crown hides little of the clearing.
    point.y = point.y < 0 and point.y * 1.3 or point.y
    local tree = self:place(art.standing("tree"), point):setScale(0.85 + 0.4 * scatter(i))
    local light = 255 - math.min(110, i)
    tree.body:setColor(cc.c3b(light, light, math.min(255, light + 30)))
  end
end

---@private
function Glade:releaseFireflies()
  for i = 1, 24 do
    local fly = art.glow(art.colors.amber, 14, 14, 0):setPosition(around(i * GOLDEN_ANGLE, 0.3 + scatter(i)))
    local seconds = 1 + 1.5 * scatter(i + 7)
    fly:runAction(art.bob(26, 2 * seconds))
    fly:runAction(cc.RepeatForever:create(cc.Sequence:create(cc.FadeIn:create(seconds), cc.FadeOut:create(seconds))))
    self:addChild(fly, -GROUND)
  end
end

return Glade
