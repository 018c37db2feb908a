--- The icons that open the windows: left of the minimap, or beneath it on an upright phone.
local Button = require("moonstage.ui.button")
local RedDot = require("moonstage.ui.red_dot")
local UIManager = require("moonstage.ui_manager")
local skin = require("hud.skin")
local text = require("hud.words")

---@class MenuPanel: moonstage.Panel, Class
local MenuPanel = class("MenuPanel", UIManager.Panel)

MenuPanel.layer, MenuPanel.resident = "hud", true

--- Rewards come last, so that their icon leaves no gap when it goes with the last gift.
local ICONS = { "settings", "shop", "bag", "rewards" }
local WIDTH, HEIGHT, GAP, MIN_WIDTH = 58, 62, 5, 680

---@param dots HudDots
function MenuPanel:ctor(dots)
  self.icons = {}
  for index, name in ipairs(ICONS) do
    local icon = Button.new(WIDTH, HEIGHT, {
      skin = skin,
      plate = "slot",
      onClick = function()
        self.manager:showToScene(name)
      end,
    })
    icon.caption = skin:newLabel("", 11):setPosition(0, 11 - HEIGHT / 2)
    icon.face:addChild(skin:newIcon("icon-" .. name, 40):setPosition(0, 7)):addChild(icon.caption)
    self.icons[index] = icon:setName("icon:" .. name)
    self:addChild(icon)
  end
  RedDot.attach(assert(self:getChildByName("icon:bag")), dots, "bag", { skin = skin })
  RedDot.attach(assert(self:getChildByName("icon:settings")), dots, "settings", { skin = skin })
  local options = { skin = skin, numbered = true, hidesParent = true }
  RedDot.attach(assert(self:getChildByName("icon:rewards")), dots, "rewards", options)
end

---@param size cc.Size
function MenuPanel:layOut(size)
  for index, icon in ipairs(self.icons) do
    icon.caption:setString(text("hud." .. ICONS[index]))
    if size.width < MIN_WIDTH then
      icon:setPosition(size.width - 38, size.height - 142 - index * (HEIGHT + GAP))
    else
      icon:setPosition(size.width - 126 - index * (WIDTH + GAP), size.height - 10 - HEIGHT / 2)
    end
  end
end

return MenuPanel
