--- The interface over the world: four resident panels, and the windows that their icons open.
local Dots = require("hud.dots")
local MapPanel = require("hud.map_panel")
local MenuPanel = require("hud.menu_panel")
local SkillPanel = require("hud.skill_panel")
local StatusPanel = require("hud.status_panel")
local UIManager = require("moonstage.ui_manager")
local common = require("moonstage.ui.common")
local skin = require("hud.skin")
local windows = require("hud.windows")

---@class Hud: cc.Node, Class
---@field ui moonstage.UIManager
---@field dots HudDots
---@field skills SkillPanel
local Hud = class("Hud", cc.Node)

---@param game Game
function Hud:ctor(game)
  local ui = UIManager.new({ skin = skin }):attachTo(self)
  self.game, self.ui, self.dots = game, ui, Dots.new(game)
  for name, make in pairs(windows) do
    ui:register(name, handler(self, make))
  end
  self:showResident("status", StatusPanel, game)
  self:showResident("map", MapPanel, game)
  self:showResident("menu", MenuPanel, self.dots)
  self.skills = self:showResident("skills", SkillPanel, game) --[[@as SkillPanel]]
  common.onEvent(self, "game.language", handler(self, self.layOut))
  common.onEvent(self, "game.shop", handler(self, self.openShop))
  common.onEvent(self, "game.status", handler(ui, ui.closeAll))
  self:enableNodeEvents()
end

--- Fits the panels to the screen, in the present language.
function Hud:layOut()
  self.ui:layOut()
end

---@private
function Hud:showResident(name, maker, argument)
  return self.ui:showToScene(self.ui:register(name, maker):getOrCreatePanel(name, argument))
end

---@private
function Hud:openShop()
  self.ui:showToScene("shop")
end

---@private
function Hud:onCleanup()
  self.ui:dispose()
  self.dots:dispose()
end

return Hud
