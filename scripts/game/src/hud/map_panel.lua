--- The minimap and the map's name, in the upper right corner.
local Minimap = require("moonstage.minimap")
local UIManager = require("moonstage.ui_manager")
local art = require("game.art")
local skin = require("hud.skin")
local text = require("hud.words")
local theme = require("game.theme")

---@class MapPanel: moonstage.Panel, Class
local MapPanel = class("MapPanel", UIManager.Panel)

MapPanel.layer, MapPanel.resident = "hud", true

local RADIUS, INSET = 63, 80

---@param game Game
function MapPanel:ctor(game)
  self.game, self.caption = game, art.label("", 14, theme.gold):setPosition(0, -RADIUS - 18)
  self.minimap = Minimap.new({
    skin = skin,
    radius = RADIUS,
    zoom = 1.5,
    getHero = handler(game, game.heroPosition),
    getEntities = handler(self, self.npcs),
  })
  local blocker = ccui.Layout:create():setContentSize(2 * RADIUS, 2 * RADIUS):setPosition(-RADIUS, -RADIUS)
  self:addChild(blocker:setTouchEnabled(true)):addChild(self.minimap):addChild(self.caption)
  self:subscribe("game.map", handler(self, self.showMap))
  self:subscribe("game.language", handler(self, self.showName))
  self:showMap()
end

---@param size cc.Size
function MapPanel:layOut(size)
  self:setPosition(size.width - INSET, size.height - INSET)
end

---@private
function MapPanel:npcs()
  local npcs = {}
  for _, entity in self.game.world:each() do
    if entity.kind == "npc" then
      npcs[#npcs + 1] = cc.p(entity.node:getPosition())
    end
  end
  return npcs
end

---@private
function MapPanel:showMap()
  self.minimap:setMap(self.game.map, self.game.map and self.game:newMapPicture())
  self:showName()
end

---@private
function MapPanel:showName()
  self.caption:setString(self.game.map and text("map." .. self.game.map.id) or "")
end

return MapPanel
