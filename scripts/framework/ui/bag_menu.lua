--- A bag: a grid of slots on a ScrollView, above the details of the chosen item.
local Button = require("moonstage.ui.button")
local Skin = require("moonstage.ui.skin")
local common = require("moonstage.ui.common")
local rules = require("moonstage.ui.menu_rules")

---@class moonstage.BagMenu: cc.Node
---@field selected? any The id of the chosen item.
local Bag = class("BagMenu", cc.Node)

---@class moonstage.BagOptions
---@field onUse? fun(item: moonstage.Item)
local DEFAULTS = {
  skin = Skin,
  --- The least number of slots. More are added when the items need them.
  capacity = 40,
  slotSize = 60,
}
local GAP, DETAIL_HEIGHT, USE_WIDTH = 6, 76, 92

---@param options? moonstage.BagOptions
function Bag:ctor(options)
  self.options, self.items, self.stacks = common.withDefaults(options, DEFAULTS), {}, {}
end

--- Shows these items. The grid keeps its place, and only the slots that differ are drawn again.
---@param items moonstage.Item[]
---@return moonstage.BagMenu self
function Bag:setItems(items)
  common.expect(items, "table", 1, "setItems")
  self.stacks, self.items = rules.stacks(items), items
  return self:refresh()
end

---@param id any
---@return moonstage.BagMenu self
function Bag:select(id)
  self.selected = id
  return self:refresh()
end

--- Builds the menu at a size.
---@param size cc.Size
---@return moonstage.BagMenu self
function Bag:layOut(size)
  local skin = self.options.skin
  self:removeAllChildren():setContentSize(size)
  self.slots, self.view = {}, ccui.ScrollView:create():setBounceEnabled(true):setPosition(0, DETAIL_HEIGHT + GAP)
  self.view:setContentSize(size.width, math.max(1, size.height - DETAIL_HEIGHT - GAP))
  local textWidth = size.width - USE_WIDTH - 3 * GAP
  self.heading = skin:newText("", 17, cc.rect(GAP, DETAIL_HEIGHT - 30, textWidth, 26), skin.accent)
  self.about = skin:newText("", 14, cc.rect(GAP, 0, textWidth, DETAIL_HEIGHT - 30), skin.muted)
  self.useButton = Button.new(USE_WIDTH, 44, { skin = skin, onClick = handler(self, self.use) }):setName("use")
  self.useButton:setPosition(size.width - USE_WIDTH / 2 - GAP / 2, DETAIL_HEIGHT / 2)
  self:addChild(self.view):addChild(self.heading):addChild(self.about):addChild(self.useButton)
  return self:refresh()
end

---@private
function Bag:use()
  if self.options.onUse then
    self.options.onUse((common.find(self.items, self.selected)))
  end
end

---@private
function Bag:tapped(index)
  self:select(self.stacks[index] and self.stacks[index].item.id)
end

--- Adds or removes slots, to make whole rows.
---@private
function Bag:fitSlots()
  local options, view, slots = self.options, self.view, self.slots
  local room = view:getContentSize()
  local columns, rows, side = rules.grid(room.width, options.slotSize + GAP, math.max(options.capacity, #self.stacks))
  if #slots == columns * rows then
    return
  end
  local height = math.max(rows * side, room.height)
  view:setInnerContainerSize(cc.size(room.width, height))
  for _ = columns * rows + 1, #slots do
    table.remove(slots):removeFromParent()
  end
  for index = 1, columns * rows do
    if not slots[index] then
      local function tapped()
        self:tapped(index)
      end
      slots[index] = Button.new(side - GAP, side - GAP, { skin = options.skin, onClick = tapped })
      view:addChild(slots[index]:setName("slot:" .. index))
    end
    local column, row = (index - 1) % columns, math.floor((index - 1) / columns)
    slots[index]:setPosition((column + 0.5) * side, height - (row + 0.5) * side)
  end
end

---@private
function Bag:fill(slot, stack)
  local skin, icon, count = self.options.skin, stack and (stack.item.icon or stack.item.id), stack and stack.count
  slot:setLook(stack and stack.item.id == self.selected and "selected" or "slot")
  if icon == slot.icon and count == slot.count then
    return
  end
  if slot.icon then
    slot.face:removeChildByName("stack")
  end
  slot.icon, slot.count = icon, count
  if stack then
    local label = skin:newLabel(count > 1 and rules.shortCount(count) or "", 13):enableOutline(skin.panel, 2)
    label:setAnchorPoint(1, 0):setPosition(slot.width / 2 - 3, -slot.height / 2)
    slot.face:addChild(
      cc.Node:create():setName("stack"):addChild(skin:newIcon(icon, slot.width * 0.72)):addChild(label)
    )
  end
end

---@private
function Bag:refresh()
  local skin, item = self.options.skin, common.find(self.items, self.selected)
  if not item or (item.count or 1) < 1 then
    item, self.selected = nil, nil
  end
  if not self.view then
    return self
  end
  self:fitSlots()
  for index, slot in ipairs(self.slots) do
    self:fill(slot, self.stacks[index])
  end
  self.heading:setString(item and (item.name or tostring(item.id)) or "")
  -- A label with a font file stays shrunk until its size is set.
  self.about:setSystemFontSize(14)
  self.about:setString(item and (item.about or "") or skin:word(self.stacks[1] and "chooseItem" or "emptyBag"))
  self.useButton:setLook("primary", skin:word("use")):setVisible(item and item.usable and true or false)
  return self
end

return Bag
