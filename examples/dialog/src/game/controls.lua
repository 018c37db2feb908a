--- Turns taps and keys into what the player wants.

---@class Controls
local Controls = class("Controls")

local keys = cc.KeyCode
local DIRECTIONS = {
  [keys.KEY_LEFT_ARROW] = cc.p(-1, 0),
  [keys.KEY_RIGHT_ARROW] = cc.p(1, 0),
  [keys.KEY_UP_ARROW] = cc.p(0, 1),
  [keys.KEY_DOWN_ARROW] = cc.p(0, -1),
  [keys.KEY_A] = cc.p(-1, 0),
  [keys.KEY_D] = cc.p(1, 0),
  [keys.KEY_W] = cc.p(0, 1),
  [keys.KEY_S] = cc.p(0, -1),
}

---@param scene GladeScene Hears `onTap`, `onDrag` and `onTalkKey`.
function Controls:ctor(scene)
  self.scene, self.held = scene, {}
  local touches, keyboard = cc.EventListenerTouchOneByOne:create(), cc.EventListenerKeyboard:create()
  touches:registerScriptHandler(handler(self, self.touchBegan), cc.Handler.EVENT_TOUCH_BEGAN)
  touches:registerScriptHandler(handler(self, self.touchMoved), cc.Handler.EVENT_TOUCH_MOVED)
  keyboard:registerScriptHandler(handler(self, self.keyPressed), cc.Handler.EVENT_KEYBOARD_PRESSED)
  keyboard:registerScriptHandler(handler(self, self.keyReleased), cc.Handler.EVENT_KEYBOARD_RELEASED)
  scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, scene)
  scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(keyboard, scene)
end

--- The way that the held keys point, or nil when they point nowhere.
---@return cc.Point?
function Controls:getDirection()
  local sum = cc.p(0, 0)
  for _, direction in pairs(self.held) do
    sum = cc.pAdd(sum, direction)
  end
  return (sum.x ~= 0 or sum.y ~= 0) and sum or nil
end

---@private
function Controls:touchBegan(touch)
  self.scene:onTap(touch:getLocation())
  return true
end

---@private
function Controls:touchMoved(touch)
  self.scene:onDrag(touch:getLocation())
end

---@private
function Controls:keyPressed(key)
  self.held[key] = DIRECTIONS[key]
  if key == keys.KEY_SPACE or key == keys.KEY_ENTER or key == keys.KEY_KP_ENTER then
    self.scene:onTalkKey()
  end
end

---@private
function Controls:keyReleased(key)
  self.held[key] = nil
end

return Controls
