--- The makers of the HUD's windows, by the name that each is registered under. Each is given the HUD.
local BagMenu = require("moonstage.ui.bag_menu")
local RewardsMenu = require("moonstage.ui.rewards_menu")
local SettingsMenu = require("hud.settings_menu")
local ShopMenu = require("moonstage.ui.shop_menu")
local Toasts = require("game.view.toasts")
local Window = require("moonstage.ui.window")
local menuData = require("hud.menu_data")
local skin = require("hud.skin")
local text = require("hud.words")

local windows = {}

--- A window that leaves room for a toast above it.
local function framed(name, menu, width, height)
  local title = text("hud." .. name)
  return Window.new(menu, { skin = skin, title = title, width = width, height = height, headroom = Toasts.HEADROOM })
end

--- A window whose menu is filled now, and again at each of an event.
local function newWindow(name, menu, event, fill)
  local window = framed(name, menu, 520, 430)
  window:subscribe(event, fill)
  fill()
  return window
end

--- Passes the id of a menu's item to a method of the game.
local function byId(game, method)
  return function(item)
    method(game, item.id)
  end
end

function windows.bag(hud)
  local game = hud.game
  local bag = BagMenu.new({ skin = skin, onUse = byId(game, game.use), capacity = 35 })
  return newWindow("bag", bag, "game.profile", function()
    bag:setItems(menuData.items(game.profile.bag))
    hud.dots:seeBag()
  end)
end

function windows.rewards(hud)
  local game = hud.game
  local rewards = RewardsMenu.new({ skin = skin, dots = hud.dots, onClaim = byId(game, game.claim) })
  return newWindow("rewards", rewards, "game.profile", function()
    rewards:setTabs(menuData.tabs(game))
  end)
end

function windows.shop(hud)
  local game = hud.game
  local shop = ShopMenu.new({ skin = skin, onBuy = byId(game, game.buy) }):setCategories(menuData.categories())
  local function fill()
    shop:setFunds(game.profile.gold):setWaiting(game.buying == true)
  end
  local window = newWindow("shop", shop, "game.profile", fill)
  window:subscribe("game.buying", fill)
  return window
end

function windows.settings(hud)
  local menu = SettingsMenu.new(hud.game, hud.dots)
  local window = framed("settings", menu, 400, 280)
  window:subscribe("game.profile", handler(menu, menu.showBinding))
  window:subscribe("game.language", function()
    window:setTitle(text("hud.settings"))
  end)
  return window
end

return windows
