--- A shop: side categories that drop their goods down and push the rows below, beside the chosen item's details.
local Button = require("moonstage.ui.button")
local Skin = require("moonstage.ui.skin")
local common = require("moonstage.ui.common")
local rules = require("moonstage.ui.menu_rules")

---@class moonstage.ShopMenu: cc.Node
---@field open? any The id of the open category.
---@field item? moonstage.Item The chosen one.
local Shop = class("ShopMenu", cc.Node)

---@class moonstage.ShopOptions
---@field onBuy? fun(item: moonstage.Item)
local DEFAULTS = { skin = Skin, slideSeconds = 0.15 }
local GAP, ROW_HEIGHT, INDENT, MAX_SIDE_WIDTH = 6, 48, 12, 210

local function keyOf(row)
  return row.item and ("item:%s/%s"):format(tostring(row.category.id), tostring(row.item.id))
    or "category:" .. tostring(row.category.id)
end

---@param options? moonstage.ShopOptions
function Shop:ctor(options)
  self.options, self.categories, self.funds = common.withDefaults(options, DEFAULTS), {}, math.huge
end

--- Shows these categories. The open one and the chosen item stay if they are still there; at first, the first are.
---@param categories moonstage.ShopCategory[]
---@return moonstage.ShopMenu self
function Shop:setCategories(categories)
  common.expect(categories, "table", 1, "setCategories")
  local first = categories[1]
  for _, category in ipairs(categories) do
    for _, item in ipairs(category.goods) do
      if type(item.price) ~= "number" then
        error(("the shop's item '%s' has no price"):format(tostring(item.id)), 2)
      end
    end
  end
  if not self.categories[1] or (self.open ~= nil and not common.find(categories, self.open)) then
    self.open = first and first.id
  end
  local open = common.find(categories, self.open)
  local chosen = open and self.item and common.find(open.goods, self.item.id)
  self.categories, self.item = categories, chosen or open and open.goods[1]
  if self.view then
    for _, button in pairs(self.buttons) do
      button:removeFromParent()
    end
    self.buttons = {}
    self:arrange(0)
    self:showItem()
  end
  return self
end

--- What the player can spend. Dearer goods cannot be bought.
---@param funds number
---@return moonstage.ShopMenu self
function Shop:setFunds(funds)
  common.expect(funds, "number", 1, "setFunds")
  self.funds = funds
  if self.view then
    self:showFunds()
  end
  return self
end

--- While a purchase is with the server, Buy says so and takes no taps.
---@param waiting boolean
---@return moonstage.ShopMenu self
function Shop:setWaiting(waiting)
  self.waiting = waiting
  if self.view then
    self:showFunds()
  end
  return self
end

--- Drops a category down and folds the others, or folds it if it is open. Its first item is then the chosen one.
---@param id any
function Shop:toggle(id)
  self.open = self.open ~= id and id or nil
  local open = common.find(self.categories, self.open)
  self.item = open and open.goods[1]
  if self.view then
    self:arrange(self.options.slideSeconds)
    self:showItem()
  end
end

--- Builds the menu at a size.
---@param size cc.Size
---@return moonstage.ShopMenu self
function Shop:layOut(size)
  local skin = self.options.skin
  self:removeAllChildren():setContentSize(size)
  self.side, self.buttons = math.min(MAX_SIDE_WIDTH, math.floor(size.width * 0.48)), {}
  self.view = ccui.ScrollView:create():setContentSize(self.side, size.height):setBounceEnabled(true)
  self.list = ccui.Widget:create()
  self.room = cc.size(size.width - self.side - 2 * GAP, size.height)
  local width, height = self.room.width, self.room.height
  local card = cc.Node:create():setPosition(self.side + 2 * GAP, 0)
  self.details, self.purse = cc.Node:create(), skin:newLabel("", 14, skin.muted):setPosition(width / 2, 74)
  self.buyButton = Button.new(math.min(width - 4 * GAP, 160), 44, { skin = skin, onClick = handler(self, self.buy) })
  card:addChild(skin:newPlate("slot", width, height):setPosition(width / 2, height / 2)):addChild(self.details)
  card:addChild(self.purse):addChild(self.buyButton:setName("buy"):setPosition(width / 2, 36))
  self:addChild(self.view:addChild(self.list)):addChild(card)
  self:arrange(0)
  self:showItem()
  return self
end

---@private
function Shop:buy()
  if self.options.onBuy then
    self.options.onBuy(self.item)
  end
end

---@private
function Shop:tapped(row)
  if not row.item then
    return self:toggle(row.category.id)
  end
  self.item = row.item
  self:arrange(self.options.slideSeconds)
  self:showItem()
end

---@private
function Shop:newRow(row)
  local skin, item = self.options.skin, row.item
  local width, height = self.side - (item and INDENT or 0), ROW_HEIGHT - 4
  local button = Button.new(width, height, {
    skin = skin,
    onClick = function()
      self:tapped(row)
    end,
  })
  local left = (item and 44 or 14) - width / 2
  local box = cc.rect(left, -height / 2, width / 2 - left - (item and GAP or 30), height)
  button.face:addChild(
    skin:newText(item and (item.name or tostring(item.id)) or row.category.name, item and 15 or 16, box)
  )
  if item then
    button.face:addChild(skin:newIcon(item.icon or item.id, 30):setPosition(23 - width / 2, 0))
  else
    button.arrow = skin:newMark("arrow"):setPosition(width / 2 - 20, 0)
    button.face:addChild(button.arrow)
  end
  self.list:addChild(button:setName(keyOf(row)), item and 0 or 1)
  return button
end

--- Slides each row to its place. Goods come out from beneath their category.
---@private
function Shop:arrange(seconds)
  local rows, old = rules.shopRows(self.categories, self.open, ROW_HEIGHT), self.buttons
  local height = math.max(#rows * ROW_HEIGHT, self.room.height)
  self.view:setInnerContainerSize(cc.size(self.side, height))
  self.list:setPositionY(height)
  self.buttons = {}
  local heading
  for _, row in ipairs(rows) do
    local key = keyOf(row)
    local place = cc.p((self.side + (row.item and INDENT or 0)) / 2, -row.top - ROW_HEIGHT / 2 + 2)
    local button = old[key] or self:newRow(row):setPosition(place.x, heading and heading:getPositionY() or place.y)
    old[key], self.buttons[key] = nil, button
    if row.item then
      button:setLook(row.item == self.item and "selected" or "slot")
    else
      heading = button:setLook("button")
      button.arrow:setRotation(row.category.id == self.open and 0 or -90)
    end
    if seconds > 0 then
      button:stopAllActions():runAction(cc.EaseSineOut:create(cc.MoveTo:create(seconds, place)))
    else
      button:stopAllActions():setPosition(place)
    end
  end
  for _, button in pairs(old) do
    button:removeFromParent()
  end
end

---@private
function Shop:showItem()
  local skin, item, details = self.options.skin, self.item, self.details:removeAllChildren()
  local width, top = self.room.width, self.room.height
  if item then
    local textWidth, price = width - 4 * GAP, skin:newLabel(tostring(item.price), 18, skin.accent)
    local about = skin:newText(item.about or "", 14, cc.rect(2 * GAP, 118, textWidth, top - 246), skin.muted, true)
    details:addChild(skin:newIcon(item.icon or item.id, 68):setPosition(width / 2, top - 52))
    details:addChild(
      skin:newText(item.name or tostring(item.id), 18, cc.rect(2 * GAP, top - 122, textWidth, 28), nil, true)
    )
    details:addChild(about:setVerticalAlignment(cc.VERTICAL_TEXT_ALIGNMENT_TOP))
    details:addChild(price:setPosition(width / 2 + 12, 98))
    details:addChild(skin:newMark("coin"):setPosition((width - price:getContentSize().width) / 2 - 3, 98))
  end
  self:showFunds()
end

---@private
function Shop:showFunds()
  local skin, item = self.options.skin, self.item
  local affordable = item ~= nil and item.price <= self.funds
  self.purse:setString(item and self.funds < math.huge and skin:word("funds"):format(self.funds) or "")
  self.purse:setTextColor(affordable and skin.muted or skin.alert)
  self.buyButton:setAvailable(affordable and not self.waiting, skin:word(self.waiting and "waiting" or "buy"))
  self.buyButton:setVisible(item ~= nil)
end

return Shop
