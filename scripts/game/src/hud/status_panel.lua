--- The portrait, with the level, health, mana, experience and gold.
local UIManager = require("moonstage.ui_manager")
local art = require("game.art")
local rules = require("moonstage.ui.menu_rules")
local skin = require("hud.skin")
local text = require("hud.words")
local theme = require("game.theme")

---@class StatusPanel: moonstage.Panel, Class
local Status = class("StatusPanel", UIManager.Panel)

Status.layer, Status.resident = "hud", true

local WIDTH, HEIGHT, MARGIN = 230, 82, 12
local BAR_LEFT, BAR_RIGHT = 78, 218
local TRACK = cc.c4f(0.07, 0.08, 0.17, 1)
local HEALTH = { y = 42, radius = 6.5, color = cc.c4f(0.9, 0.31, 0.37, 1) }
local MANA = { y = 26, radius = 6.5, color = cc.c4f(0.25, 0.5, 0.84, 1) }
local EXPERIENCE = { y = 14, radius = 2, color = cc.c4f(0.73, 0.89, 0.43, 1) }

local function drawBar(canvas, bar, value, most)
  local left, right = BAR_LEFT + bar.radius, BAR_RIGHT - bar.radius
  canvas:drawSegment(cc.p(left, bar.y), cc.p(right, bar.y), bar.radius + 1, TRACK)
  if value > 0 then
    local part = math.min(value / most, 1)
    canvas:drawSegment(cc.p(left, bar.y), cc.p(left + (right - left) * part, bar.y), bar.radius, bar.color)
  end
end

---@param game Game
function Status:ctor(game)
  self.game, self.bars = game, cc.DrawNode:create()
  self:addChild(ccui.Layout:create():setContentSize(WIDTH, HEIGHT):setTouchEnabled(true))
  self:addChild(skin:newPlate("panel", WIDTH, HEIGHT):setPosition(WIDTH / 2, HEIGHT / 2))
  self:addChild(art.sprite("ui/portrait"):setPosition(41, HEIGHT / 2)):addChild(self.bars)
  self.level = skin:newLabel("", 14):setAnchorPoint(0, 0.5):setPosition(BAR_LEFT + 2, 63)
  self.gold = skin:newLabel("", 14, theme.gold):setAnchorPoint(1, 0.5):setPosition(BAR_RIGHT - 22, 63)
  self.health = skin:newLabel("", 11):setPosition((BAR_LEFT + BAR_RIGHT) / 2, HEALTH.y)
  self.mana = skin:newLabel("", 11):setPosition((BAR_LEFT + BAR_RIGHT) / 2, MANA.y)
  self:addChild(skin:newIcon("coin", 18):setPosition(BAR_RIGHT - 10, 63))
  self:addChild(self.level):addChild(self.gold):addChild(self.health):addChild(self.mana)
  for _, event in ipairs({ "game.profile", "game.vitals", "game.language" }) do
    self:subscribe(event, handler(self, self.refresh))
  end
  self:refresh()
end

---@param size cc.Size
function Status:layOut(size)
  self:setPosition(MARGIN, size.height - HEIGHT - 10)
end

---@private
function Status:refresh()
  local profile, vitals = self.game.profile, self.game.vitals
  self.level:setString(text("hud.level", profile.level))
  self.gold:setString(rules.shortCount(profile.gold))
  self.health:setString(("%d / %d"):format(vitals.hp, vitals.maxHp))
  self.mana:setString(("%d / %d"):format(vitals.mp, vitals.maxMp))
  drawBar(self.bars:clear(), HEALTH, vitals.hp, vitals.maxHp)
  drawBar(self.bars, MANA, vitals.mp, vitals.maxMp)
  drawBar(self.bars, EXPERIENCE, profile.xp, profile.nextXp)
end

return Status
