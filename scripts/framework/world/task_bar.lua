--- The view of `Quests`: a row for each task, hanging from this node's position. A tap on one follows it.
local common = require("moonstage.ui.common")
local styles = require("moonstage.ui.styles")

---@class moonstage.TaskBar: cc.Node
---@field rows cc.Node[] From the top. Each has its `task`.
local TaskBar = class("TaskBar", cc.Node)

local STYLE = {
  width = 230,
  most = 4,
  font = "sans-serif",
  titleSize = 15,
  textSize = 14,
  paper = cc.c4b(20, 24, 50, 200),
  title = cc.c4b(255, 210, 122, 255),
  temporary = cc.c4b(255, 150, 150, 255),
  text = cc.c4b(238, 240, 255, 255),
  active = cc.c4b(126, 231, 190, 255),
}
local PADDING, GAP, STRIPE = 9, 6, 3

---@param quests moonstage.Quests
---@param style? table Replaces any of `width`, `most` (rows), `font`, `titleSize`, `textSize`, and the colours `paper`,
--- `title`, `temporary`, `text` and `active`. Its `newPaper(size)` may give a row's background, anchored at 0, 0.
function TaskBar:ctor(quests, style)
  self.quests, self.style, self.rows = quests, styles.over(style, STYLE), {}
  local touches = cc.EventListenerTouchOneByOne:create()
  touches:setSwallowTouches(true)
  touches:registerScriptHandler(handler(self, self.onPress), cc.Handler.EVENT_TOUCH_BEGAN)
  touches:registerScriptHandler(handler(self, self.onLift), cc.Handler.EVENT_TOUCH_ENDED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, self)
  self:scheduleUpdateWithPriorityLua(handler(self, self.update), 1)
end

---@private
function TaskBar:newRow(task)
  local style, row, height = self.style, cc.Node:create(), PADDING
  local accent = task.endsAt and style.temporary or style.title
  for _, line in ipairs({ { task.text or "", style.textSize, style.text }, { task.title, style.titleSize, accent } }) do
    if line[1] ~= "" then
      local label = cc.Label:createWithSystemFont(line[1], style.font, line[2], cc.size(style.width - 3 * PADDING, 0))
      row:addChild(label:setTextColor(line[3]):setAnchorPoint(0, 0):setPosition(2 * PADDING, height), 1)
      height = height + label:getContentSize().height + 2
    end
  end
  local size = cc.size(style.width, height + PADDING - 2)
  local stripe = task.id == self.quests.following and style.active or accent
  row:addChild(style.newPaper and style.newPaper(size) or cc.LayerColor:create(style.paper, size.width, size.height))
  row:addChild(cc.LayerColor:create(stripe, STRIPE, size.height - 2 * PADDING):setPosition(PADDING - 1, PADDING))
  row.task = task
  return row:setContentSize(size)
end

---@private
function TaskBar:update()
  if self.revision == self.quests.revision then
    return
  end
  self.revision, self.rows = self.quests.revision, {}
  self:removeAllChildren()
  local tasks, top = self.quests:list(), 0
  for i = 1, math.min(#tasks, self.style.most) do
    local row = self:newRow(tasks[i])
    top = top - row:getContentSize().height
    self:addChild(row:setPosition(0, top))
    self.rows[i], top = row, top - GAP
  end
end

---@private
function TaskBar:taskAt(touch)
  local point = self:convertToNodeSpace(touch:getLocation())
  for _, row in ipairs(self.rows) do
    if cc.rectContainsPoint(row:getBoundingBox(), point) and common.isShowing(self) then
      return row.task.id
    end
  end
end

---@private
function TaskBar:onPress(touch)
  self.pressed = self:taskAt(touch)
  return self.pressed ~= nil
end

---@private
function TaskBar:onLift(touch)
  if self.pressed and self.pressed == self:taskAt(touch) then
    self.quests:follow(self.pressed)
  end
end

return TaskBar
