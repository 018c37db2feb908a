--- The icons that open the windows: left of the minimap, or beneath it on an upright phone.
local Button = require("moonstage.ui.button")
local RedDot = require("moonstage.ui.red_dot")
local UIManager = require("moonstage.ui_manager")
local art = require("game.art")
local skin = require("hud.skin")
local text = require("hud.words")

---@class MenuPanel: moonstage.Panel
local MenuPanel = class("MenuPanel", UIManager.Panel)

MenuPanel.layer, MenuPanel.resident = "hud", true

--- Rewards come last, so that their icon leaves no gap when it goes with the last gift.
local ICONS = { "settings", "shop", "bag", "rewards" }
local SIZE, SPACING, UPRIGHT_SPACING, LEAST_WIDTH = 48, 60, 68, 660

---@param dots HudDots
function MenuPanel:ctor(dots)
  self.icons = {}
  for index, name in ipairs(ICONS) do
    local icon = Button.new(SIZE, SIZE, {
      onClick = function()
        self.manager:showToScene(name)
      end,
    })
    icon.caption = art.label("", 12):setPosition(0, -SIZE / 2 - 6)
    icon.face:addChild(art.sprite("ui/icon-" .. name)):addChild(icon.caption)
    self.icons[index] = icon:setName("icon:" .. name)
    self:addChild(icon)
  end
  RedDot.attach(self:getChildByName("icon:bag"), dots, "bag", { skin = skin })
  local options = { skin = skin, numbered = true, hidesParent = true }
  RedDot.attach(self:getChildByName("icon:rewards"), dots, "rewards", options)
end

---@param size cc.Size
function MenuPanel:layOut(size)
  for index, icon in ipairs(self.icons) do
    icon.caption:setString(text("hud." .. ICONS[index]))
    if size.width < LEAST_WIDTH then
      icon:setPosition(size.width - 38, size.height - 138 - index * UPRIGHT_SPACING)
    else
      icon:setPosition(size.width - 130 - index * SPACING, size.height - 36)
    end
  end
end

return MenuPanel
