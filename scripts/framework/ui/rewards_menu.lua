--- Rewards to claim: a TableView of tabs, above a TableView of the chosen tab's rewards.
local Button = require("moonstage.ui.button")
local RedDot = require("moonstage.ui.red_dot")
local Skin = require("moonstage.ui.skin")
local common = require("moonstage.ui.common")
local rules = require("moonstage.ui.menu_rules")

---@class moonstage.RewardsMenu: cc.Node
---@field selected? any The id of the open tab.
local Rewards = class("RewardsMenu", cc.Node)

---@class moonstage.RewardTab
---@field id any
---@field name string
---@field dot? string The path of its red dot, in the option `dots`.
---@field rewards moonstage.Reward[]

---@class moonstage.RewardsOptions
---@field onClaim? fun(reward: moonstage.Reward)
---@field dots? moonstage.RedDots
local DEFAULTS = { skin = Skin }
local GAP, TAB_WIDTH, TAB_HEIGHT, ROW_HEIGHT, CLAIM_WIDTH, ICON = 6, 112, 50, 100, 92, 28

--- Shows the first tab that has something to claim, until the player chooses another.
---@param options? moonstage.RewardsOptions
function Rewards:ctor(options)
  self.options, self.tabs, self.rows = common.withDefaults(options, DEFAULTS), {}, {}
end

--- Shows these tabs. The open one stays open, at its place.
---@param tabs moonstage.RewardTab[]
---@return moonstage.RewardsMenu self
function Rewards:setTabs(tabs)
  common.expect(tabs, "table", 1, "setTabs")
  local ready
  for _, tab in ipairs(tabs) do
    local first = rules.sortRewards(tab.rewards)[1]
    ready = ready or first and first.state == "ready" and tab
  end
  self.tabs = tabs
  local tab = common.find(tabs, self.selected) or ready or tabs[1]
  return self:select(tab and tab.id)
end

---@param id any
---@return moonstage.RewardsMenu self
function Rewards:select(id)
  local tab, same = common.find(self.tabs, id), id == self.selected
  self.selected, self.rows = id, tab and rules.sortRewards(tab.rewards) or {}
  if self.list then
    self.tabView:reloadData(true)
    self.list:reloadData(same)
  end
  return self
end

--- Builds the menu at a size.
---@param size cc.Size
---@return moonstage.RewardsMenu self
function Rewards:layOut(size)
  self:removeAllChildren():setContentSize(size)
  self.tabView = self:newTable(cc.size(size.width, TAB_HEIGHT), "tabs", TAB_WIDTH, TAB_HEIGHT, self.fillTab)
  self.tabView:setDirection(cc.SCROLLVIEW_DIRECTION_HORIZONTAL):setPosition(0, size.height - TAB_HEIGHT)
  local room = cc.size(size.width, math.max(1, size.height - TAB_HEIGHT - GAP))
  self.list = self:newTable(room, "rows", size.width, ROW_HEIGHT, self.fillRow)
  self.list:setVerticalFillOrder(cc.TABLEVIEW_FILL_TOPDOWN)
  return self:addChild(self.tabView:reloadData()):addChild(self.list:reloadData())
end

--- A table of the list in `self[field]`.
---@private
function Rewards:newTable(size, field, cellWidth, cellHeight, fill)
  local view = cc.TableView:create(size)
  view:registerScriptHandler(function()
    return #self[field]
  end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
  view:registerScriptHandler(function()
    return cellWidth, cellHeight
  end, cc.TABLECELL_SIZE_FOR_INDEX)
  view:registerScriptHandler(function(_, row)
    local cell = view:dequeueCell() or cc.TableViewCell:create()
    fill(self, cell:removeAllChildren(), self[field][row + 1])
    return cell
  end, cc.TABLECELL_SIZE_AT_INDEX)
  return view
end

---@private
function Rewards:fillTab(cell, tab)
  local skin, dots = self.options.skin, self.options.dots
  local button = Button.new(TAB_WIDTH - GAP, TAB_HEIGHT - GAP, {
    skin = skin,
    plate = tab.id == self.selected and "selected" or "button",
    title = tab.name,
    onClick = function()
      self:select(tab.id)
    end,
  })
  cell:addChild(button:setName("tab:" .. tostring(tab.id)):setPosition((TAB_WIDTH - GAP) / 2, TAB_HEIGHT / 2))
  if dots and tab.dot then
    RedDot.attach(button, dots, tab.dot, { skin = skin })
  end
end

---@private
function Rewards:fillRow(cell, reward)
  local skin, width = self.options.skin, self:getContentSize().width
  local textWidth = width - CLAIM_WIDTH - 6 * GAP
  cell:addChild(skin:newPlate("slot", width, ROW_HEIGHT - GAP):setPosition(width / 2, ROW_HEIGHT / 2))
  cell:addChild(skin:newText(reward.name, 17, cc.rect(2 * GAP, ROW_HEIGHT - 34, textWidth, 24)))
  cell:addChild(skin:newText(reward.about or "", 13, cc.rect(2 * GAP, ROW_HEIGHT - 54, textWidth, 20), skin.muted))

  local prizes, x = cc.Node:create():setPosition(2 * GAP, 2 * GAP + ICON / 2), 0
  for _, item in ipairs(reward.items or {}) do
    local label = skin:newLabel("×" .. rules.shortCount(item.count or 1), 14, skin.accent):setAnchorPoint(0, 0.5)
    prizes:addChild(skin:newIcon(item.icon or item.id, ICON):setPosition(x + ICON / 2, 0))
    prizes:addChild(label:setPosition(x + ICON + 3, 0))
    x = x + ICON + label:getContentSize().width + 2 * GAP
  end
  cell:addChild(prizes:setScale(math.min(1, textWidth / math.max(x, 1))))

  local ready = reward.state == "ready"
  local button = Button.new(CLAIM_WIDTH, 44, {
    skin = skin,
    onClick = function()
      if self.options.onClaim then
        self.options.onClaim(reward)
      end
    end,
  })
  button:setAvailable(ready, skin:word(ready and "claim" or reward.state)):setName("claim:" .. tostring(reward.id))
  cell:addChild(button:setPosition(width - CLAIM_WIDTH / 2 - 2 * GAP, ROW_HEIGHT / 2))
end

return Rewards
