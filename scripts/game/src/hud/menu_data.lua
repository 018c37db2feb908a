--- The game's state, in the shapes that the framework's menus take.
local data = require("game.data")
local text = require("hud.words")

local menuData = {}

local function describe(id)
  return { id = id, icon = "item-" .. id, name = text("item." .. id), about = text("item." .. id .. ".about") }
end

local function usableFirst(a, b)
  if a.usable ~= b.usable then
    return a.usable
  end
  return a.id < b.id
end

---@param counts table<string, integer>
---@return moonstage.Item[]
function menuData.items(counts)
  local items = {}
  for id, count in pairs(counts) do
    local item = describe(id)
    item.count, item.usable = count, data.items[id] ~= nil and data.items[id].use ~= nil
    items[#items + 1] = item
  end
  table.sort(items, usableFirst)
  return items
end

---@return moonstage.ShopCategory[]
function menuData.categories()
  local categories = {}
  for index, category in ipairs(data.shop) do
    local goods = {}
    for place, offer in ipairs(category.goods) do
      goods[place] = describe(offer.item)
      goods[place].price = offer.price
    end
    categories[index] = { id = category.id, name = text("shop." .. category.id), goods = goods }
  end
  return categories
end

local function toReward(game, gift)
  local what, needed = next(gift.needs)
  local items = menuData.items(gift.items)
  table.insert(items, 1, { id = "coin", count = gift.gold })
  return {
    id = gift.id,
    name = text("gift." .. gift.id),
    about = text("hud.progress", math.min(game.profile[what], needed), needed),
    state = game.profile.claimed[gift.id] and "claimed" or game:canClaim(gift) and "ready" or "locked",
    items = items,
  }
end

---@param game Game
---@return moonstage.RewardTab[]
function menuData.tabs(game)
  local tabs, byId = {}, {}
  for _, gift in ipairs(data.gifts) do
    if not byId[gift.tab] then
      byId[gift.tab] = { id = gift.tab, name = text("tab." .. gift.tab), dot = "rewards/" .. gift.tab, rewards = {} }
      tabs[#tabs + 1] = byId[gift.tab]
    end
    table.insert(byId[gift.tab].rewards, toReward(game, gift))
  end
  return tabs
end

return menuData
