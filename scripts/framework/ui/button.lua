--- A skinned button of any size. It is placed by its middle, and gives way to a drag in a list.
local Skin = require("moonstage.ui.skin")

---@class moonstage.Button: ccui.Widget
---@field face cc.Node Shrinks under a finger. Its origin is the button's middle, so add icons here.
local Button = class("Button", ccui.Widget)

local PRESSED_SCALE, TEXT_SIZE, INSET = 0.96, 16, 6

---@param width number
---@param height number
---@param options { skin?: moonstage.Skin, plate?: string, title?: string, onClick?: fun() }
function Button:ctor(width, height, options)
  self.skin, self.width, self.height, self.onClick = options.skin or Skin, width, height, options.onClick
  self.face = cc.Node:create():setPosition(width / 2, height / 2)
  self:setContentSize(width, height):setTouchEnabled(true):addChild(self.face)
  self:addTouchEventListener(handler(self, self.touched))
  self:setLook(options.plate, options.title)
end

---@param plate? string A kind of `Skin:newPlate`, or nil for none.
---@param title? string
---@return moonstage.Button self
function Button:setLook(plate, title)
  if plate == self.plate and title == self.title then
    return self
  end
  local skin, look = self.skin, cc.Node:create()
  if plate then
    look:addChild(skin:newPlate(plate, self.width, self.height))
  end
  if title then
    local box = cc.rect(INSET - self.width / 2, -self.height / 2, self.width - 2 * INSET, self.height)
    local color = plate == "primary" and skin.onPrimary or plate == "slot" and skin.muted or skin.text
    look:addChild(skin:newText(title, TEXT_SIZE, box, color, true))
  end
  if self.look then
    self.look:removeFromParent()
  end
  self.plate, self.title, self.look = plate, title, look
  self.face:addChild(look, -1)
  return self
end

--- Makes it the bright call to action, or else dim and deaf.
---@param available boolean
---@param title string
---@return moonstage.Button self
function Button:setAvailable(available, title)
  return self:setLook(available and "primary" or "slot", title):setTouchEnabled(available)
end

--- A table or a `cc.ScrollView` hears nothing from the widgets in it, so they must let their touches through.
local function findTable(node)
  while node and not tolua.iskindof(node, "cc.ScrollView") do
    node = node:getParent()
  end
  return node
end

---@private
function Button:touched(_, phase)
  local view = findTable(self)
  if view and phase == ccui.TouchEventType.began then
    self:setSwallowTouches(false)
  end
  local pressed = not (view and view:isTouchMoved())
  self.face:setScale(pressed and self:isHighlighted() and PRESSED_SCALE or 1)
  if pressed and phase == ccui.TouchEventType.ended and self.onClick then
    self.onClick()
  end
end

return Button
