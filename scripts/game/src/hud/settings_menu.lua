--- Two tabs: the language with a reminder of the controls, and the hero's account.
local Button = require("moonstage.ui.button")
local RedDot = require("moonstage.ui.red_dot")
local skin = require("hud.skin")
local text = require("hud.words")

---@class SettingsMenu: cc.Node, Class
local Settings = class("SettingsMenu", cc.Node)

local TABS = { "general", "account" }
local LANGUAGES = { { id = "en", name = "English" }, { id = "zh", name = "中文" } }
local GAP, ROW_HEIGHT = 8, 44
local MAX_KEY_LENGTH = 64

---@param game Game
---@param dots HudDots
function Settings:ctor(game, dots)
  self.game, self.dots, self.tab = game, dots, TABS[1]
end

--- Follows a change of the profile.
function Settings:showBinding()
  if self.size and self.bound ~= self.game.profile.bound then
    self:layOut(self.size)
  end
end

---@param size cc.Size
function Settings:layOut(size)
  self.size, self.bound = size, self.game.profile.bound
  self:removeAllChildren()
  for column, tab in ipairs(TABS) do
    local button = self:addButton(
      column,
      size.height,
      tab == self.tab and "selected" or "slot",
      text("hud." .. tab),
      function()
        self.tab = tab
        self:layOut(size)
      end
    )
    RedDot.attach(button:setName("tab:" .. tab), self.dots, "settings/" .. tab, { skin = skin })
  end
  local top = size.height - ROW_HEIGHT - GAP
  if self.tab == "general" then
    self:showGeneral(top)
  else
    self:showAccount(top)
  end
end

--- Adds a button in one of two columns.
---@private
function Settings:addButton(column, top, plate, title, onClick)
  local width = self.size.width / 2
  local button = Button.new(width - GAP, ROW_HEIGHT, { skin = skin, plate = plate, title = title, onClick = onClick })
  self:addChild(button:setPosition((column - 0.5) * width, top - ROW_HEIGHT / 2))
  return button
end

---@private
function Settings:addText(words, bottom, top)
  local box = cc.rect(GAP, bottom, self.size.width - 2 * GAP, top - bottom)
  self:addChild(skin:newText(words, 14, box, skin.muted):setLineSpacing(6):setName("about"))
end

---@private
function Settings:showGeneral(top)
  for column, language in ipairs(LANGUAGES) do
    local plate = language.id == text.language and "selected" or "button"
    self
      :addButton(column, top, plate, language.name, function()
        self.game:setLanguage(language.id)
      end)
      :setName("language:" .. language.id)
  end
  self:addText(text("hud.help"), 0, top - ROW_HEIGHT - GAP)
end

---@private
function Settings:showAccount(top)
  local game, connection = self.game, self.game.connection
  if self.bound then
    self:addText(text("hud.bound", connection.getToken()), ROW_HEIGHT + GAP, top)
  else
    self:addText(text("hud.unbound"), 2 * (ROW_HEIGHT + GAP), top)
    local button = self:addButton(1.5, 2 * ROW_HEIGHT + GAP, "primary", text("hud.bind"), handler(game, game.bind))
    RedDot.attach(button:setName("bind"), self.dots, "settings/account/bind", { skin = skin })
  end
  local box = cc.size(self.size.width - GAP, ROW_HEIGHT)
  local field = ccui.EditBox:create(box, skin:newPlate("slot", box.width, box.height) --[[@as ccui.Scale9Sprite]])
  field:setMaxLength(MAX_KEY_LENGTH):setFontSize(14):setPlaceholderFontSize(14):setPlaceHolder(text("hud.enterKey"))
  -- A field can be copied from.
  field:setText(self.bound and connection.getToken() or "")
  field:registerScriptEditBoxHandler(function(event, _, byReturnKey)
    local key = event == "return" and byReturnKey and field:getText():match("%S+")
    if key then
      connection:send({ type = "switch", key = key })
    end
  end)
  self:addChild(field:setName("key"):setPosition(self.size.width / 2, ROW_HEIGHT / 2))
end

return Settings
