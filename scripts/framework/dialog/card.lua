--- The look of the stock dialog panel: one screen, laid out in the room that it is given.
local styles = require("moonstage.ui.styles")

---@class moonstage.DialogCard: cc.Node
local Card = class("DialogCard", cc.Node)

--- What `targetAt` gives for the cross in the corner.
Card.CLOSE = "close"

--- A panel's `style` option replaces any of these. Lengths are in CSS pixels.
Card.STYLE = {
  font = "sans-serif",
  titleSize = 20,
  textSize = 17,
  width = 560,
  veil = cc.c4b(10, 12, 28, 36),
  border = cc.c4b(92, 104, 166, 255),
  paper = cc.c4b(27, 31, 59, 255),
  button = cc.c4b(51, 59, 108, 255),
  highlight = cc.c4b(77, 89, 156, 255),
  title = cc.c4b(255, 210, 122, 255),
  text = cc.c4b(238, 240, 255, 255),
}

local MARGIN, PADDING, GAP = 14, 20, 8
local BUTTON_HEIGHT, BUTTON_INSET = 44, 14
local CLOSE_SIZE = 48

local function fillRounded(canvas, box, radius, color)
  local points = styles.rounded(box, radius)
  canvas:drawSolidPoly(points, #points, styles.floats(color))
end

--- A wrapped label that hangs from its upper left corner, and its height.
local function newText(text, size, width, color, style)
  local label = cc.Label:createWithSystemFont(text, style.font, size, cc.size(width, 0))
  label:setTextColor(color):setAnchorPoint(0, 1)
  return label, text == "" and 0 or label:getContentSize().height
end

---@param screen moonstage.DialogScreen
---@param room cc.Size
---@param style table
function Card:ctor(screen, room, style)
  self.style, self.offset = style, 0
  local width = math.max(math.min(style.width, room.width - 2 * MARGIN), 3 * CLOSE_SIZE)
  self.content, self.contentHeight = self:buildContent(screen, width - 2 * PADDING)
  local height = math.max(math.min(self.contentHeight + 2 * PADDING, room.height - 2 * MARGIN), CLOSE_SIZE)
  self.box = cc.rect((room.width - width) / 2, MARGIN, width, height)
  self.window = cc.rect(self.box.x, MARGIN + GAP, width, height - 2 * GAP)
  self.closeBox = cc.rect(self.box.x + width - CLOSE_SIZE, MARGIN + height - CLOSE_SIZE, CLOSE_SIZE, CLOSE_SIZE)
  self.overflow = math.max(0, self.contentHeight + 2 * PADDING - height)

  local paper = cc.DrawNode:create()
  fillRounded(paper, self.box, 16, style.border)
  fillRounded(paper, cc.rect(self.box.x + 2, MARGIN + 2, width - 4, height - 4), 14, style.paper)
  self:addChild(paper)
  self:addChild(
    self:canScroll() and cc.ClippingRectangleNode:create(self.window):addChild(self.content) or self.content
  )
  self.marks = cc.DrawNode:create()
  self:addChild(self.marks)
  self:scrollBy(0)
  self:paintButtons()
end

--- The title, the text and the buttons, hanging down from the node's origin.
---@private
function Card:buildContent(screen, width)
  local style, content = self.style, cc.Node:create()
  local title, titleHeight = newText(screen.title, style.titleSize, width - CLOSE_SIZE / 2, style.title, style)
  local text, textHeight = newText(screen.text, style.textSize, width, style.text, style)
  -- With no title, the first line still starts below the cross.
  local y = math.max(titleHeight, style.titleSize) + GAP
  content:addChild(title):addChild(text:setPosition(0, -y))
  y = y + textHeight + (textHeight > 0 and #screen.buttons > 0 and GAP or 0)

  self.rows, self.plates, self.buttons = {}, cc.DrawNode:create(), cc.Node:create()
  self.buttons:setCascadeOpacityEnabled(true):addChild(self.plates)
  for index, button in ipairs(screen.buttons) do
    local label, labelHeight = newText(button.label, style.textSize, width - 2 * BUTTON_INSET, style.text, style)
    local height = math.max(BUTTON_HEIGHT, labelHeight + 2 * GAP)
    y = y + GAP + height
    self.rows[index] = cc.rect(0, -y, width, height)
    self.buttons:addChild(label:setPosition(BUTTON_INSET, math.floor(-y + (height + labelHeight) / 2)))
  end
  return content:addChild(self.buttons), y
end

---@private
function Card:paintButtons()
  self.plates:clear()
  for index, row in ipairs(self.rows) do
    fillRounded(self.plates, row, 10, index == self.highlighted and self.style.highlight or self.style.button)
  end
end

--- The cross, and the scroll bar when there is one.
---@private
function Card:paintMarks()
  local marks, box, window = self.marks:clear(), self.closeBox, self.window
  local x, y, ink = box.x + box.width / 2, box.y + box.height / 2, styles.floats(self.style.text)
  marks:drawDot(cc.p(x, y), 14, styles.floats(self.style.paper))
  marks:drawSegment(cc.p(x - 5, y - 5), cc.p(x + 5, y + 5), 1.2, ink)
  marks:drawSegment(cc.p(x - 5, y + 5), cc.p(x + 5, y - 5), 1.2, ink)
  if self:canScroll() then
    local track = window.height - 2 * GAP
    local length = math.max(GAP, track * window.height / (window.height + self.overflow))
    local top, right = window.y + GAP + track - (track - length) * self.offset / self.overflow, window.x + window.width
    marks:drawSegment(cc.p(right - GAP, top), cc.p(right - GAP, top - length), 2, styles.floats(self.style.border))
  end
end

---@return boolean
function Card:canScroll()
  return self.overflow > 0
end

---@param distance number Positive moves the content up.
function Card:scrollBy(distance)
  self.offset = math.max(0, math.min(self.offset + distance, self.overflow))
  self.content:setPosition(self.box.x + PADDING, self.box.y + self.box.height - PADDING + self.offset)
  self:paintMarks()
end

--- Scrolls a button into view.
---@param index integer
---@return cc.Point? middle In world coordinates.
function Card:reveal(index)
  local row = self.rows[index]
  if not row then
    return nil
  end
  local bottom = self.content:getPositionY() + row.y
  local below = self.box.y + PADDING - bottom
  local above = bottom + row.height - (self.box.y + self.box.height - PADDING)
  self:scrollBy(below > 0 and below or math.min(0, -above))
  return self.content:convertToWorldSpace(cc.p(cc.rectGetMidX(row), cc.rectGetMidY(row)))
end

---@param point cc.Point In world coordinates.
---@return integer|"close"|nil target A button's number, the cross, or nothing.
function Card:targetAt(point)
  local onCard, onContent = self:convertToNodeSpace(point), self.content:convertToNodeSpace(point)
  if cc.rectContainsPoint(self.closeBox, onCard) then
    return Card.CLOSE
  end
  for index, row in ipairs(self.rows) do
    if cc.rectContainsPoint(row, onContent) then
      return cc.rectContainsPoint(self.window, onCard) and index or nil
    end
  end
end

---@param target integer|"close"|nil
function Card:highlight(target)
  if target ~= self.highlighted then
    self.highlighted = target
    self:paintButtons()
  end
end

---@param dimmed boolean?
function Card:setDimmed(dimmed)
  self.buttons:setOpacity(dimmed and 110 or 255)
end

return Card
