--- The view of one red dot. It follows its path while it is on stage, and catches up when it returns.
local Skin = require("moonstage.ui.skin")

---@class moonstage.RedDot: cc.Node
local RedDot = class("RedDot", cc.Node)

local INSET, MAX_COUNT, NUMBERED_SCALE = 6, 99, 1.3

--- Puts a dot on the upper right corner of a node.
---@param node cc.Node
---@param dots moonstage.RedDots
---@param path string
---@param options? { skin?: moonstage.Skin, numbered?: boolean, hidesParent?: boolean }
---@return moonstage.RedDot
function RedDot.attach(node, dots, path, options)
  local size = node:getContentSize()
  local dot = RedDot.new(dots, path, options):setPosition(size.width - INSET, size.height - INSET)
  node:addChild(dot, 100)
  return dot
end

--- `numbered` shows the count. With `hidesParent`, the dot's parent is visible only while the path is.
---@param dots moonstage.RedDots
---@param path string
---@param options? { skin?: moonstage.Skin, numbered?: boolean, hidesParent?: boolean }
function RedDot:ctor(dots, path, options)
  options = options or {}
  local skin = options.skin or Skin
  self.dots, self.path, self.hidesParent = dots, path, options.hidesParent
  local mark = skin:newMark("red")
  self:setName("RedDot"):setVisible(false):addChild(mark):enableNodeEvents()
  if options.numbered then
    mark:setScale(mark:getScale() * NUMBERED_SCALE)
    self.label = skin:newLabel("", 11)
    self:addChild(self.label)
  end
end

---@private
function RedDot:onEnter()
  self.cancel = self.dots:watch(self.path, handler(self, self.show))
end

---@private
function RedDot:onExit()
  if self.cancel then
    self.cancel()
  end
end

---@private
function RedDot:show(count, visible)
  self:setVisible(count > 0)
  if self.label then
    self.label:setString(count > MAX_COUNT and MAX_COUNT .. "+" or count):setScale(count > MAX_COUNT and 0.8 or 1)
  end
  if self.hidesParent then
    self:getParent():setVisible(visible)
  end
end

return RedDot
