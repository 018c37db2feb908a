--- The choice of language, above a reminder of the controls.
local Button = require("moonstage.ui.button")
local skin = require("hud.skin")
local text = require("hud.words")

---@class SettingsMenu: cc.Node, Class
local Settings = class("SettingsMenu", cc.Node)

local LANGUAGES = { { id = "en", name = "English" }, { id = "zh", name = "中文" } }
local GAP, BUTTON_HEIGHT = 8, 46

---@param game Game
function Settings:ctor(game)
  self.game = game
end

---@param size cc.Size
function Settings:layOut(size)
  self:removeAllChildren()
  local width = size.width / #LANGUAGES
  for index, language in ipairs(LANGUAGES) do
    local button = Button.new(width - GAP, BUTTON_HEIGHT, {
      skin = skin,
      plate = language.id == text.language and "selected" or "button",
      title = language.name,
      onClick = function()
        self.game:setLanguage(language.id)
      end,
    })
    button:setName("language:" .. language.id):setPosition((index - 0.5) * width, size.height - BUTTON_HEIGHT / 2)
    self:addChild(button)
  end
  local box = cc.rect(GAP, 0, size.width - 2 * GAP, size.height - BUTTON_HEIGHT - GAP)
  self:addChild(skin:newText(text("hud.help"), 14, box, skin.muted):setLineSpacing(6))
end

return Settings
