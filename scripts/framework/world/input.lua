--- Turns taps on the world into selections and moves, and the arrow keys and WASD into steering.

---@class moonstage.WorldInputOptions
---@field hero moonstage.Hero
---@field onSelect? fun(entity: moonstage.Entity)
---@field newClickEffect? fun(): cc.Node It is spread, faded and removed. The default is a ring.
---@field isBlocked? fun(): boolean While it is true, keys do not steer.

---@class moonstage.WorldInput
local Input = class("WorldInput")

--- A tap on something solid leads to open ground within this many cells.
local LENIENCY = 2.5
--- In points: a touch that ends further than this from its start is no tap.
local TAP_TRAVEL = 24
local CLICK_SECONDS = 0.4

local key = cc.KeyCode
local DIRECTIONS = {
  [key.KEY_LEFT_ARROW] = cc.p(-1, 0),
  [key.KEY_RIGHT_ARROW] = cc.p(1, 0),
  [key.KEY_UP_ARROW] = cc.p(0, 1),
  [key.KEY_DOWN_ARROW] = cc.p(0, -1),
  [key.KEY_A] = cc.p(-1, 0),
  [key.KEY_D] = cc.p(1, 0),
  [key.KEY_W] = cc.p(0, 1),
  [key.KEY_S] = cc.p(0, -1),
}

local function newRing()
  return cc.DrawNode:create():drawCircle(cc.p(0, 0), 18, 0, 24, false, cc.c4f(1, 1, 1, 1))
end

--- It listens for as long as the hero's world lives, beneath whatever is drawn over that.
---@param options moonstage.WorldInputOptions
function Input:ctor(options)
  self.options, self.hero, self.world, self.held = options, options.hero, options.hero.world, {}
  local touches, keys = cc.EventListenerTouchOneByOne:create(), cc.EventListenerKeyboard:create()
  touches:registerScriptHandler(handler(self.world, self.world.isReady), cc.Handler.EVENT_TOUCH_BEGAN)
  touches:registerScriptHandler(handler(self, self.onLift), cc.Handler.EVENT_TOUCH_ENDED)
  keys:registerScriptHandler(function(code)
    self:onKey(code, true)
  end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  keys:registerScriptHandler(function(code)
    self:onKey(code, false)
  end, cc.Handler.EVENT_KEYBOARD_RELEASED)
  self.world:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, self.world)
  self.world:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self.world)
end

---@private
function Input:onLift(touch)
  local world = self.world
  if not world:isReady() or cc.pGetDistance(touch:getLocation(), touch:getStartLocation()) > TAP_TRAVEL then
    return
  end
  local point = world.plane:convertToNodeSpace(touch:getLocation())
  local entity = self.options.onSelect and world:pick(point)
  if entity then
    return self.options.onSelect(entity)
  end
  point = world.grid:getNearestOpen(point, LENIENCY * world.grid:getCellSize()) or point
  self:showClick(point)
  self.hero:interrupt({ type = "move", x = point.x, y = point.y })
end

---@private
function Input:showClick(point)
  local effect = (self.options.newClickEffect or newRing)()
  local spread = cc.Spawn:create(cc.ScaleBy:create(CLICK_SECONDS, 1.6), cc.FadeOut:create(CLICK_SECONDS))
  self.world.ground:addChild(effect:setPosition(point))
  effect:runAction(cc.Sequence:create(spread, cc.RemoveSelf:create()))
end

---@private
function Input:onKey(code, pressed)
  if not DIRECTIONS[code] or pressed and self.options.isBlocked and self.options.isBlocked() then
    return
  end
  self.held[code] = pressed and DIRECTIONS[code] or nil
  local sum = cc.p(0, 0)
  for _, direction in pairs(self.held) do
    sum = cc.pAdd(sum, direction)
  end
  self.hero:steer(sum.x, sum.y)
end

return Input
