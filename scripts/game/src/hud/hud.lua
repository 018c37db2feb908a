--- The player's figures, in a line of text.
local theme = require("game.theme")

local Hud = class("Hud", cc.Node)

---@param game Game
function Hud:ctor(game)
  self.game, self.label = game, cc.Label:createWithSystemFont("", theme.font, 16):setAnchorPoint(0, 1)
  self:addChild(self.label)
  for _, name in ipairs({ "game.profile", "game.vitals" }) do
    local listener = cc.EventListenerCustom:create(name, handler(self, self.refresh))
    self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)
  end
end

---@param size cc.Size
function Hud:layOut(size)
  self.label:setPosition(12, size.height - 12)
end

function Hud:refresh()
  local profile, vitals = self.game.profile, self.game.vitals
  self.label:setString(("Lv %d   HP %d   MP %d   %d G"):format(profile.level, vitals.hp, vitals.mp, profile.gold))
end

return Hud
