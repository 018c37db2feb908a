local BagMenu = require("moonstage.ui.bag_menu")
local RedDots = require("moonstage.red_dots")
local RewardsMenu = require("moonstage.ui.rewards_menu")
local ShopMenu = require("moonstage.ui.shop_menu")
local Skin = require("moonstage.ui.skin")
local UIManager = require("moonstage.ui_manager")
local Window = require("moonstage.ui.window")
local check = require("check")
local driver = require("moonstage.driver")
local equal, near, tap, test = check.equal, check.near, check.tap, check.test

local ui = UIManager.new():register("menu", Window)
local chosen

local function choose(item)
  chosen[#chosen + 1] = item.id
end

local function open(menu)
  chosen = {}
  ui:showToScene(ui:getOrCreatePanel("menu", menu, { title = "Menu" }))
  driver.wait()
  return menu
end

local function heightOf(name)
  return select(2, check.middle(name))
end

local function scroll(name, dx, dy)
  local x, y = check.middle(name)
  driver.drag(x, y, x + dx, y + dy, 20)
  driver.wait(90)
end

test("a bag splits stacks, shows the chosen item, and uses it", function()
  local potion, ore =
    { id = "potion", name = "Potion", count = 25, stack = 20, usable = true }, { id = "ore", count = 3e9 }
  local bag = open(BagMenu.new({ onUse = choose }):setItems({ potion, ore }))
  assert(check.shows(check.named("slot:1"), "20") and check.shows(check.named("slot:2"), "5"))
  tap("slot:3")
  assert(check.shows(bag, "3000M") and not check.named("use"))
  tap("slot:2")
  tap("use")
  assert(check.shows(bag, "Potion") and chosen[1] == "potion")
  bag:setItems({})
  assert(check.shows(bag, "Your bag is empty.") and not check.shows(bag, "20") and not check.named("use"))
  check.fails("'sand' must fit 10,000 slots", bag.setItems, bag, { { id = "sand", count = 1e9, stack = 1 } })
end)

test("a bag grows, scrolls without choosing, and keeps its place when its items change", function()
  local items = {}
  for id = 1, 90 do
    items[id] = { id = id }
  end
  local bag = open(BagMenu.new():setItems(items))
  local top = heightOf("slot:1")
  scroll("slot:26", 0, 100)
  local scrolled = heightOf("slot:1")
  assert(scrolled > top + 80 and bag.selected == nil and check.named("slot:90"))
  items[91] = { id = 91, count = 2 }
  near(bag:setItems(items) and heightOf("slot:1"), scrolled)
  near(bag:setItems({}) and heightOf("slot:1"), top, 10)
end)

test("rewards open on a tab with something ready, which comes first and alone can be claimed", function()
  local dots, tabs = RedDots.new(), {}
  for id = 1, 12 do
    tabs[id] = { id = id, name = "Day " .. id, dot = "days/" .. id, rewards = {} }
  end
  tabs[2].rewards = {
    { id = "old", name = "Old", state = "claimed" },
    { id = "far", name = "Far", state = "locked" },
    { id = "now", name = "Now", state = "ready", items = { { id = "gold", count = 50 } } },
  }
  dots:setCount("days/2", 1)
  dots:flush()
  local menu = open(RewardsMenu.new({ onClaim = choose, dots = dots }):setTabs(tabs))
  assert(heightOf("claim:now") > heightOf("claim:far") and heightOf("claim:far") > heightOf("claim:old"))
  equal(check.named("RedDot"):getParent(), check.named("tab:2"))
  for _, name in ipairs({ "claim:old", "claim:far", "claim:now" }) do
    tap(name)
  end
  equal(table.concat(chosen), "now")
  assert(check.shows(menu, "×50") and not check.named("tab:12"))
  scroll("tab:4", -900, 0)
  tap("tab:12")
  assert(menu:setTabs(tabs).selected == 12 and check.named("tab:12") and not check.named("claim:now"))
  check.fails("must be ready, locked or claimed", menu.setTabs, menu, { { rewards = { { id = "x" } } } })
  dots:dispose()
end)

local categories = {
  { id = "food", name = "Food", goods = { { id = "bread", price = 5 }, { id = "pie", name = "Pie", price = 30 } } },
  { id = "arms", name = "Arms", goods = { { id = "bow", price = 90 } } },
  { id = "pets", name = "Pets", goods = {} },
}

test("a shop scrolls from one of its rows, and does not choose it", function()
  local goods = {}
  for id = 1, 30 do
    goods[id] = { id = id, price = id }
  end
  local shop = open(ShopMenu.new():setCategories({ { id = "all", name = "All", goods = goods } }))
  local top, item = heightOf("category:all"), shop.item
  scroll("item:all/5", 0, 100)
  assert(heightOf("category:all") > top + 80 and shop.item == item)
end)

test("a shop's category drops down and pushes the rows below", function()
  open(ShopMenu.new():setCategories(categories))
  local top = heightOf("category:food")
  near(top - heightOf("category:arms"), 3 * 48)
  tap("category:food")
  driver.wait(3)
  assert(top - heightOf("category:arms") > 48 and top - heightOf("category:arms") < 3 * 48)
  driver.wait(15)
  assert(not check.named("item:food/pie"))
  tap("category:arms")
  driver.wait(15)
  near(heightOf("category:food"), top)
  near(top - heightOf("item:arms/bow"), 2 * 48)
  near(top - heightOf("category:pets"), 3 * 48)
end)

test("a shop sells only what the player can afford, in the skin's words", function()
  local skin = Skin.new({ words = { buy = "购买" } })
  local shop = open(ShopMenu.new({ onBuy = choose, skin = skin }):setCategories(categories):setFunds(29))
  tap("buy")
  tap("item:food/pie")
  tap("buy")
  shop:setFunds(30):setCategories(categories)
  tap("buy")
  equal(table.concat(chosen, " "), "bread pie")
  assert(check.shows(shop, "购买") and check.shows(shop, "You have 30"))
end)

test("a window closes by its cross or its shade but not its frame, and leaves nothing", function()
  local before = driver.stats()
  for _, point in ipairs({ { 732, 522 }, { 5, 5 } }) do
    open(ShopMenu.new():setCategories(categories))
    driver.tap(480, 530)
    assert(ui:getPanel("menu"))
    driver.tap(point[1], point[2])
    driver.wait(2)
    equal(driver.stats().nodes, before.nodes)
    equal(driver.stats().handlers, before.handlers)
  end
end)

test("an open menu runs a reloaded module's new code", function()
  local bag = open(BagMenu.new():setItems({ { id = "ore", count = 2 } }))
  local source = "local rules = {} function rules.stacks(items) return { { item = items[1], count = 77 } } end "
    .. "function rules.grid() return 1, 1, 60 end rules.shortCount = tostring return rules"
  assert(driver.reload("moonstage.ui.menu_rules", source))
  assert(check.shows(bag:setItems(bag.items), "77"))
end)
