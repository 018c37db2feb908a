--- Skill icons on a wheel that a finger turns. A tap or a key casts. The node's position is the wheel's centre, so a
--- wheel in a corner of the screen shows a few icons at a time.
local Skin = require("moonstage.ui.skin")
local common = require("moonstage.ui.common")
local rules = require("moonstage.ui.wheel_rules")

---@class moonstage.SkillWheel: cc.Node
local SkillWheel = class("SkillWheel", cc.Node)

---@class moonstage.WheelSkill
---@field id any
---@field icon? any For `Skin:newIcon`. The default is the id.
---@field key? integer|false One of `cc.KeyCode`. The first nine have 1 to 9 by default.
---@field keyLabel? string What the icon shows for a key of your own.

---@class moonstage.WheelOptions
---@field onCast? fun(id: any)
---@field onCooling? fun(id: any, seconds: number) Called in its place while the skill cools.
---@field onTurn? fun(id: any) The skill that a drag has brought to `firstAngle`.
local DEFAULTS = {
  skin = Skin,
  radius = 118,
  iconSize = 60,
  --- Where the first icon starts, in degrees anticlockwise from the right.
  firstAngle = 95,
  --- The part of a notch that a drag must cover to go on rather than spring back.
  threshold = 0.35,
  snapSeconds = 0.22,
  --- How far a touch may move and still be a tap.
  slop = 10,
}

--- So near the centre, a small move is a large angle.
local DEAD_ZONE = 16
local PRESSED_SCALE = 0.92

---@param skills moonstage.WheelSkill[]
---@param options? moonstage.WheelOptions
function SkillWheel:ctor(skills, options)
  common.expect(skills, "table", 1, "new")
  options = common.withDefaults(options, DEFAULTS)
  self.options, self.notch, self.upright, self.cooling = options, 0, 0, {}
  self.disc = cc.Node:create()
  self:addChild(options.skin:newDisc("wheel", options.radius + options.iconSize * 0.65)):addChild(self.disc)
  self:setSkills(skills)

  local touches = cc.EventListenerTouchOneByOne:create():setSwallowTouches(true)
  touches:registerScriptHandler(handler(self, self.touchBegan), cc.Handler.EVENT_TOUCH_BEGAN)
  touches:registerScriptHandler(handler(self, self.touchMoved), cc.Handler.EVENT_TOUCH_MOVED)
  touches:registerScriptHandler(handler(self, self.touchEnded), cc.Handler.EVENT_TOUCH_ENDED)
  touches:registerScriptHandler(handler(self, self.letGo), cc.Handler.EVENT_TOUCH_CANCELLED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, self)
  common.onKey(self, handler(self, self.keyPressed))
  self:scheduleUpdateWithPriorityLua(handler(self, self.update), 0)
  self:onNodeEvent("exit", self.letGo)
end

--- Replaces the icons. Cooldowns go on.
---@param skills moonstage.WheelSkill[]
function SkillWheel:setSkills(skills)
  self.disc:stopAllActions():removeAllChildren():setRotation(0)
  self.slots, self.notch, self.upright, self.finger = {}, 0, 0, nil
  for index, skill in ipairs(skills) do
    local angle = math.rad(rules.angleOf(index, #skills, self.options.firstAngle))
    local slot = self:newSlot(skill, index)
    self.slots[index] = slot
    self.disc:addChild(slot.node:setPosition(cc.pMul(cc.pForAngle(angle), self.options.radius)))
  end
end

--- Starts a skill's sweep. With 0 it ends at once.
---@param id any
---@param seconds number What is left.
---@param whole? number The default is `seconds`.
function SkillWheel:setCooldown(id, seconds, whole)
  common.expect(seconds, "number", 2, "setCooldown")
  self.cooling[id] = seconds > 0 and { left = seconds, whole = math.max(whole or 0, seconds) } or nil
  self:showCooldown(id)
end

---@param id any
---@return number seconds
function SkillWheel:getCooldown(id)
  return self.cooling[id] and self.cooling[id].left or 0
end

--- A skill's icon: where a test or a tutorial should point.
---@param id any
---@return cc.Node?
function SkillWheel:getIcon(id)
  local slot = common.find(self.slots, id)
  return slot and slot.node
end

--- The skill that rests at `firstAngle`, or is on its way there.
---@return any id
function SkillWheel:getFirstSkill()
  local slot = self.slots[self.notch % #self.slots + 1]
  return slot and slot.id
end

--- Turns a skill to `firstAngle`, by the shorter way.
---@param id any
function SkillWheel:turnTo(id)
  local _, index = common.find(self.slots, id)
  self.notch = (index or error(("the wheel has no skill '%s'"):format(tostring(id)), 2)) - 1
  self:settle(cc.EaseSineOut)
end

---@private
function SkillWheel:newSlot(skill, index)
  local skin, size = self.options.skin, self.options.iconSize
  local slot = { id = skill.id, key = skill.key, sweep = skin:newSweep(size), timer = skin:newLabel("", 20) }
  slot.node = cc.Node:create():addChild(skin:newIcon(skill.icon or skill.id, size))
  slot.node:addChild(slot.sweep:setVisible(false)):addChild(slot.timer:enableOutline(skin.panel, 2):setVisible(false))
  local caption = skill.keyLabel
  if slot.key == nil and index <= 9 then
    slot.key, caption = cc.KeyCode.KEY_1 + index - 1, tostring(index)
  end
  if caption then
    local label = skin:newLabel(caption, 12):enableOutline(skin.panel, 2)
    slot.node:addChild(label:setPosition(-0.36 * size, 0.36 * size))
  end
  return slot
end

---@private
function SkillWheel:showCooldown(id)
  local slot, cooling = common.find(self.slots, id), self.cooling[id]
  if slot then
    slot.sweep:setVisible(cooling ~= nil)
    slot.timer:setVisible(cooling ~= nil)
  end
  if slot and cooling then
    slot.sweep:setPercentage(100 * cooling.left / cooling.whole)
    slot.timer:setString(rules.countdown(cooling.left))
  end
end

---@private
function SkillWheel:update(seconds)
  local rotation = self.disc:getRotation()
  if rotation ~= self.upright then
    self.upright = rotation
    for _, slot in ipairs(self.slots) do
      slot.node:setRotation(-rotation)
    end
  end
  for id, cooling in pairs(self.cooling) do
    cooling.left = cooling.left - seconds
    if cooling.left <= 0 then
      self.cooling[id] = nil
    end
    self:showCooldown(id)
  end
end

---@private
function SkillWheel:cast(slot)
  local left = self:getCooldown(slot.id)
  if left > 0 and self.options.onCooling then
    self.options.onCooling(slot.id, left)
  elseif left == 0 and self.options.onCast then
    self.options.onCast(slot.id)
  end
end

---@private
function SkillWheel:keyPressed(key)
  for _, slot in ipairs(self.slots) do
    if slot.key == key and common.isShowing(self) then
      return self:cast(slot)
    end
  end
end

---@private
function SkillWheel:slotAt(touch)
  local point = self.disc:convertTouchToNodeSpace(touch)
  for _, slot in ipairs(self.slots) do
    if cc.pGetDistance(point, cc.p(slot.node:getPosition())) <= self.options.iconSize * 0.6 then
      return slot
    end
  end
end

---@private
function SkillWheel:touchBegan(touch)
  local point, options = self:convertTouchToNodeSpace(touch), self.options
  if cc.pGetLength(point) > options.radius + options.iconSize * 0.65 or not common.isShowing(self) then
    return false
  end
  if not self.finger and self.slots[1] then
    -- RotateTo may leave the rotation whole turns away from its notch.
    local rest = self.notch * 360 / #self.slots
    self.disc:stopAllActions():setRotation(rest + (self.disc:getRotation() - rest + 180) % 360 - 180)
    self.finger = { id = touch:getId(), start = point, last = point, slot = self:slotAt(touch) }
    if self.finger.slot then
      self.finger.slot.node:setScale(PRESSED_SCALE)
    end
  end
  return true
end

---@private
function SkillWheel:touchMoved(touch)
  local finger, point = self.finger, self:convertTouchToNodeSpace(touch)
  if not finger or finger.id ~= touch:getId() then
    return
  end
  if not finger.dragged and cc.pGetDistance(point, finger.start) <= self.options.slop then
    return
  end
  if finger.slot then
    finger.slot.node:setScale(1)
  end
  if math.min(cc.pGetLength(point), cc.pGetLength(finger.last)) > DEAD_ZONE then
    self.disc:setRotation(self.disc:getRotation() + rules.turnBetween(finger.last, point))
  end
  finger.dragged, finger.slot, finger.last = true, nil, point
end

---@private
function SkillWheel:touchEnded(touch)
  local finger = self.finger
  if not finger or finger.id ~= touch:getId() then
    return
  end
  self:touchMoved(touch)
  local before = self.notch
  if finger.dragged then
    self.notch = rules.restingNotch(before, self.disc:getRotation(), #self.slots, self.options.threshold)
  end
  local turned = self.notch ~= before
  self:letGo(touch, nil, turned)
  if finger.slot then
    self:cast(finger.slot)
  elseif turned and self.options.onTurn then
    self.options.onTurn(self:getFirstSkill())
  end
end

--- Ends a touch, or with none whichever is down.
---@private
function SkillWheel:letGo(touch, _, turned)
  local finger = self.finger
  if finger and (not touch or finger.id == touch:getId()) then
    self.finger = nil
    if finger.slot then
      finger.slot.node:setScale(1)
    end
    self:settle(turned and cc.EaseSineOut or cc.EaseBackOut)
  end
end

---@private
function SkillWheel:settle(ease)
  self.notch = self.notch % #self.slots
  local turn = cc.RotateTo:create(self.options.snapSeconds, self.notch * 360 / #self.slots)
  self.disc:stopAllActions():runAction(ease:create(turn))
end

return SkillWheel
