--- The skill wheel, in the lower right corner.
local SkillWheel = require("moonstage.skill_wheel")
local UIManager = require("moonstage.ui_manager")
local data = require("game.data")
local skin = require("hud.skin")

---@class SkillPanel: moonstage.Panel, Class
---@field wheel moonstage.SkillWheel
local SkillPanel = class("SkillPanel", UIManager.Panel)

SkillPanel.layer, SkillPanel.resident = "hud", true

local INSET = 42

---@param game Game
function SkillPanel:ctor(game)
  local skills = {}
  for index, skill in ipairs(data.skills) do
    skills[index] = { id = skill.id, icon = "skill-" .. skill.id }
  end
  -- The game judges a cooling skill too, and says why it refuses.
  local cast = handler(game, game.cast)
  self.wheel = SkillWheel.new(skills, { skin = skin, onCast = cast, onCooling = cast })
  self:addChild(self.wheel)
  self:subscribe("game.cooldown", handler(self, self.showCooldown))
end

---@param size cc.Size
function SkillPanel:layOut(size)
  self:setPosition(size.width - INSET, INSET)
end

---@private
function SkillPanel:showCooldown(event)
  self.wheel:setCooldown(event.data.skill, event.data.seconds)
end

return SkillPanel
