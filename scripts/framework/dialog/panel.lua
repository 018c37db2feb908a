--- The stock dialog panel: a modal card at the foot of the screen, drawn with no image files.
--- It takes taps and clicks; the arrows, Enter, Escape and 1 to 9; and scrolls by drag or wheel when it overflows.
local Card = require("moonstage.dialog.card")
local styles = require("moonstage.ui.styles")

---@class moonstage.DialogPanel: cc.Node
local Panel = class("DialogPanel", cc.Node)

local Z_ORDER = 10000
--- How far a touch may move, in the card's points, and still be a tap.
local TAP_SLOP = 10
local SCROLL_STEP = 40
--- A touch that begins this soon after a tap on a button, and this near it, is the second half of a double tap.
local DOUBLE_TAP_SECONDS, DOUBLE_TAP_SLOP = 0.3, 30

--- The next page may be on another panel.
local lastTap = { at = -math.huge, point = cc.p(0, 0) }

--- Puts itself on `parent`, or on the running scene.
---@param options? { parent?: cc.Node, style?: table }
function Panel:ctor(options)
  options = options or {}
  self.style = styles.over(options.style, Card.STYLE)
  self:setName("DialogPanel")
  self:listen()
  self:onNodeEvent("cleanup", self.cleanedUp)
  local parent = options.parent or cc.Director:getInstance():getRunningScene()
  assert(parent, "a dialog panel needs a running scene, or a parent"):addChild(self, Z_ORDER)
end

---@param screen moonstage.DialogScreen
---@param runner moonstage.DialogRunner
function Panel:show(screen, runner)
  self.screen, self.runner = screen, runner
  self:rebuild()
end

--- While a choice is with the server, the buttons are dimmed and deaf.
---@param waiting boolean
function Panel:setWaiting(waiting)
  self.waiting = waiting
  if self.card then
    self.card:setDimmed(waiting)
  end
end

function Panel:dismiss()
  if not self.gone then
    self.gone = true
    self:removeFromParent()
  end
end

--- The middle of a button in world coordinates, scrolled into view: where a test or a tutorial should point.
---@param index integer
---@return cc.Point?
function Panel:getButtonPosition(index)
  return self.card and self.card:reveal(index)
end

--- A panel that goes with its scene ends its dialog.
---@private
function Panel:cleanedUp()
  self.gone = true
  if self.runner then
    self.runner:close()
  end
end

---@private
function Panel:rebuild()
  if not self.screen then
    return
  end
  local director = cc.Director:getInstance()
  local origin, size = director:getVisibleOrigin(), director:getVisibleSize()
  -- The card is laid out in CSS pixels, so that it reads the same whatever the game's design size.
  local view = director:getOpenGLView()
  local scale = 1 / math.min(view:getScaleX(), view:getScaleY())
  local room = cc.size(size.width / scale, size.height / scale)
  self:removeAllChildren()
  self:addChild(cc.LayerColor:create(self.style.veil, size.width, size.height):setPosition(origin))
  self.card, self.focus, self.touch = Card.new(self.screen, room, self.style), nil, nil
  self.card:setScale(scale):setPosition(origin):setDimmed(self.waiting)
  self:addChild(self.card)
end

---@private
function Panel:activate(target)
  if target == Card.CLOSE then
    self.runner:close()
  elseif target and not self.waiting then
    self.runner:press(target)
  end
end

---@private
function Panel:isDoubleTap(touch)
  local isNear = cc.pGetDistance(touch:getLocation(), lastTap.point) < DOUBLE_TAP_SLOP * self.card:getScale()
  return isNear and os.clock() - lastTap.at < DOUBLE_TAP_SECONDS
end

---@private
function Panel:touchBegan(touch)
  if self.card and not self.touch and not self:isDoubleTap(touch) then
    lastTap.at = -math.huge
    self.touch = { id = touch:getId(), target = self.card:targetAt(touch:getLocation()) }
    self.card:highlight(self.touch.target)
  end
  return true
end

---@private
function Panel:touchMoved(touch)
  local held = self.touch
  if not held or held.id ~= touch:getId() then
    return
  end
  local scale = self.card:getScale()
  if cc.pGetDistance(touch:getLocation(), touch:getStartLocation()) > TAP_SLOP * scale and self.card:canScroll() then
    held.target = nil
    self.card:highlight(nil)
  end
  if not held.target then
    self.card:scrollBy(touch:getDelta().y / scale)
  end
end

---@private
function Panel:touchCancelled(touch)
  local held = self.touch
  if held and held.id == touch:getId() then
    self.touch = nil
    self.card:highlight(nil)
    return held.target
  end
end

---@private
function Panel:touchEnded(touch)
  local target = self:touchCancelled(touch)
  if target and target == self.card:targetAt(touch:getLocation()) then
    lastTap.at, lastTap.point = os.clock(), touch:getLocation()
    self:activate(target)
  end
end

---@private
function Panel:moveFocus(step)
  local count = #self.screen.buttons
  if count == 0 then
    return self.card:scrollBy(step * SCROLL_STEP)
  end
  self.focus = ((self.focus or (step > 0 and 0 or 1)) + step - 1) % count + 1
  self.card:highlight(self.focus)
  self.card:reveal(self.focus)
end

---@private
function Panel:keyPressed(key, event)
  local keys = cc.KeyCode
  if not self.card then
    return
  end
  event:stopPropagation()
  if key == keys.KEY_ESCAPE then
    self:activate(Card.CLOSE)
  elseif key == keys.KEY_DOWN_ARROW or key == keys.KEY_UP_ARROW then
    self:moveFocus(key == keys.KEY_DOWN_ARROW and 1 or -1)
  elseif key == keys.KEY_PG_DOWN or key == keys.KEY_PG_UP then
    self.card:scrollBy((key == keys.KEY_PG_DOWN and 4 or -4) * SCROLL_STEP)
  elseif key == keys.KEY_ENTER or key == keys.KEY_KP_ENTER or key == keys.KEY_SPACE then
    if self.focus then
      self:activate(self.focus)
    else
      self:moveFocus(1)
    end
  elseif key >= keys.KEY_1 and key <= keys.KEY_9 then
    self:activate(key - keys.KEY_1 + 1)
  end
end

---@private
function Panel:wheelTurned(event)
  if self.card then
    self.card:scrollBy(event:getScrollY() * SCROLL_STEP)
    event:stopPropagation()
  end
end

---@private
function Panel:mouseMoved(event)
  if self.card and not self.touch then
    self.focus = nil
    self.card:highlight(self.card:targetAt(cc.p(event:getCursorX(), event:getCursorY())))
  end
end

---@private
function Panel:listen()
  local touches = cc.EventListenerTouchOneByOne:create()
  local keyboard, mouse = cc.EventListenerKeyboard:create(), cc.EventListenerMouse:create()
  touches:setSwallowTouches(true)
  touches:registerScriptHandler(handler(self, self.touchBegan), cc.Handler.EVENT_TOUCH_BEGAN)
  touches:registerScriptHandler(handler(self, self.touchMoved), cc.Handler.EVENT_TOUCH_MOVED)
  touches:registerScriptHandler(handler(self, self.touchEnded), cc.Handler.EVENT_TOUCH_ENDED)
  touches:registerScriptHandler(handler(self, self.touchCancelled), cc.Handler.EVENT_TOUCH_CANCELLED)
  keyboard:registerScriptHandler(handler(self, self.keyPressed), cc.Handler.EVENT_KEYBOARD_PRESSED)
  mouse:registerScriptHandler(handler(self, self.wheelTurned), cc.Handler.EVENT_MOUSE_SCROLL)
  mouse:registerScriptHandler(handler(self, self.mouseMoved), cc.Handler.EVENT_MOUSE_MOVE)
  local resize = cc.EventListenerCustom:create("glview_window_resized", handler(self, self.resized))
  for _, listener in ipairs({ touches, keyboard, mouse, resize }) do
    self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)
  end
end

--- Waits for the next update, by when the game has chosen its design size for the new frame.
---@private
function Panel:resized()
  self:scheduleUpdateWithPriorityLua(function()
    self:unscheduleUpdate()
    self:rebuild()
  end, 0)
end

return Panel
