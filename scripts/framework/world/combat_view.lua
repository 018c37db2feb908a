--- Shows the casts that the server has settled: a projectile, and then the number over its target.
local Hits = require("moonstage.world.hits")

---@class moonstage.CombatViewOptions
---@field world moonstage.SceneManager
---@field now fun(): number The server's time, in seconds.
---@field newProjectile? fun(hit: moonstage.Hit): cc.Node?, number? A node and its speed. With none, it lands at once.
---@field newNumber? fun(hit: moonstage.Hit): cc.Node It is floated, faded and removed. The default is a label.
---@field onLand? fun(hit: moonstage.Hit, point: cc.Point)
---@field lifetime? number As for `Hits`.

---@class moonstage.CombatView
local CombatView = class("CombatView")

local USUAL_SPEED = 600
local RISE, FLOAT_SECONDS = 44, 0.8

local function newLabel(hit)
  return cc.Label:createWithSystemFont(tostring(hit.amount), "sans-serif", 22)
end

--- From an entity's position to the middle of its box.
local function chestOf(node)
  return cc.p(0, node:getContentSize().height * (0.5 - node:getAnchorPoint().y))
end

---@param options moonstage.CombatViewOptions
function CombatView:ctor(options)
  self.options, self.world, self.hits = options, options.world, Hits.new(options.lifetime)
end

--- A hit on something out of view shows nothing, and one from out of view lands at once.
---@param hit moonstage.Hit
function CombatView:show(hit)
  local attacker, target = self.world:get(hit.attacker), self.world:get(hit.target)
  if not target then
    return
  end
  self.hits:store(hit)
  local shot, speed
  if attacker and attacker ~= target and self.options.newProjectile then
    shot, speed = self.options.newProjectile(hit)
  end
  if not shot then
    return self:land(
      hit.attacker,
      hit.target,
      hit.skill,
      cc.pAdd(cc.p(target.node:getPosition()), chestOf(target.node))
    )
  end
  self.world.effects:addChild(shot:setPosition(cc.pAdd(cc.p(attacker.node:getPosition()), chestOf(attacker.node))))
  shot:runAction(cc.Projectile:create(target.node, speed or USUAL_SPEED, function()
    self:land(hit.attacker, hit.target, hit.skill, cc.p(shot:getPosition()))
  end, chestOf(target.node)))
end

---@private
function CombatView:land(attacker, target, skill, point)
  local options = self.options
  local hit = self.hits:take(attacker, target, skill, options.now())
  if not hit then
    return
  end
  if options.onLand then
    options.onLand(hit, point)
  end
  local number = (options.newNumber or newLabel)(hit)
  local rise = cc.EaseSineOut:create(cc.MoveBy:create(FLOAT_SECONDS, cc.p(0, RISE)))
  local fade = cc.EaseExponentialIn:create(cc.FadeOut:create(FLOAT_SECONDS))
  self.world.effects:addChild(number:setPosition(point.x, point.y + RISE / 2), 1)
  number:runAction(cc.Sequence:create(cc.Spawn:create(rise, fade), cc.RemoveSelf:create()))
end

return CombatView
