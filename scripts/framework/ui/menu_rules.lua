--- The rules of the bag, rewards and shop menus.
local rules = {}

---@class moonstage.Item
---@field id any
---@field name? string
---@field about? string
---@field icon? any For `Skin:newIcon`. The default is the id.
---@field count? integer In a bag or a reward. The default is 1.
---@field stack? integer The most that one slot of a bag holds.
---@field usable? boolean
---@field price? number In a shop.

--- Fills a bag's slots, in the order of the items.
---@param items moonstage.Item[]
---@return { item: moonstage.Item, count: integer }[]
function rules.stacks(items)
  local stacks = {}
  for _, item in ipairs(items) do
    local count = item.count or 1
    local most = item.stack or math.max(count, 1)
    if not (most >= 1 and count / most <= 10000) then
      error(("the item '%s' must fit 10,000 slots of at least one each"):format(tostring(item.id)), 0)
    end
    for left = count, 1, -most do
      stacks[#stacks + 1] = { item = item, count = math.min(left, most) }
    end
  end
  return stacks
end

--- As many square slots to a row as fit, widened to fill it.
---@param width number
---@param least number The least side of a slot, with its gap.
---@param slots integer
---@return integer columns, integer rows, number side
function rules.grid(width, least, slots)
  local columns = math.max(1, math.floor(width / least))
  return columns, math.ceil(slots / columns), width / columns
end

--- A count that fits the corner of a slot.
---@param count number
---@return string
function rules.shortCount(count)
  for _, unit in ipairs({ { 1e10, 1e9, "B" }, { 1e7, 1e6, "M" }, { 1e4, 1e3, "K" } }) do
    if count >= unit[1] then
      return math.floor(count / unit[2]) .. unit[3]
    end
  end
  return tostring(count)
end

---@class moonstage.Reward
---@field id any
---@field name string
---@field about? string
---@field state "ready"|"locked"|"claimed"
---@field items? moonstage.Item[]

--- Those that are ready come first and those that are claimed last, and otherwise they keep their order.
---@param rewards moonstage.Reward[]
---@return moonstage.Reward[]
function rules.sortRewards(rewards)
  local groups, sorted = { ready = {}, locked = {}, claimed = {} }, {}
  for _, reward in ipairs(rewards) do
    if not groups[reward.state] then
      local problem = "the state of the reward '%s' must be ready, locked or claimed, not %s"
      error(problem:format(tostring(reward.id), tostring(reward.state)), 0)
    end
    table.insert(groups[reward.state], reward)
  end
  for _, state in ipairs({ "ready", "locked", "claimed" }) do
    for _, reward in ipairs(groups[state]) do
      sorted[#sorted + 1] = reward
    end
  end
  return sorted
end

---@class moonstage.ShopCategory
---@field id any
---@field name string
---@field goods moonstage.Item[]

--- The rows of a shop's side list: each category, and beneath the open one its goods.
---@param categories moonstage.ShopCategory[]
---@param open any The id of a category, or nil.
---@param rowHeight number
---@return { category: moonstage.ShopCategory, item: moonstage.Item?, top: number }[] rows `top` counts downwards.
function rules.shopRows(categories, open, rowHeight)
  local rows = {}
  for _, category in ipairs(categories) do
    rows[#rows + 1] = { category = category, top = #rows * rowHeight }
    for _, item in ipairs(category.id == open and category.goods or {}) do
      rows[#rows + 1] = { category = category, item = item, top = #rows * rowHeight }
    end
  end
  return rows
end

return rules
