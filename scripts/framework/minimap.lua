--- A round window on a picture of the map. The hero stays at its centre, which is the node's position.
local Skin = require("moonstage.ui.skin")
local common = require("moonstage.ui.common")
local rules = require("moonstage.ui.minimap_rules")

---@class moonstage.Minimap: cc.Node
---@field sheet cc.Node Holds the picture and the dots. Its anchor point is the hero's place.
---@field coordinates cc.Label
local Minimap = class("Minimap", cc.Node)

---@class moonstage.MinimapOptions
---@field getHero fun(): number?, number? The hero's place, asked each frame.
---@field getEntities? fun(): { x: number, y: number, kind: string? }[] Asked at each refresh.
---@field range? number How near an NPC must be, in the map's units. The default is as far as the window shows.
local DEFAULTS = {
  skin = Skin,
  radius = 64,
  --- Of the picture.
  zoom = 1,
  --- Seconds between refreshes of the coordinates and the dots.
  interval = 0.5,
}

---@param options moonstage.MinimapOptions
function Minimap:ctor(options)
  if type(options) ~= "table" or type(options.getHero) ~= "function" then
    error("a minimap needs the option getHero, a function that gives the hero's x and y", 3)
  end
  options = common.withDefaults(options, DEFAULTS)
  local skin, radius = options.skin, options.radius
  self.options, self.dots, self.sheet = options, {}, cc.Node:create()
  local stencil = cc.DrawNode:create():drawDot(cc.p(0, 0), radius, cc.c4f(1, 1, 1, 1))
  self.coordinates = skin:newLabel("", 12):enableOutline(skin.panel, 2):setPosition(0, 14 - radius)
  self:addChild(skin:newDisc("map", radius)):addChild(cc.ClippingNode:create(stencil):addChild(self.sheet))
  self:addChild(skin:newDisc("rim", radius)):addChild(skin:newMark("hero")):addChild(self.coordinates)
  self:scheduleUpdateWithPriorityLua(handler(self, self.follow), 1)
  common.every(self, options.interval, handler(self, self.refresh))
end

--- Shows another map, or with nil none.
---@param map moonstage.MinimapArea?
---@param picture cc.Node? Its content size stands for the whole map.
function Minimap:setMap(map, picture)
  local size = map and picture and picture:getContentSize()
  if map and not (size and math.min(size.width, size.height, map.width or 0, map.height or 0, map.cell or 0) > 0) then
    error("a minimap's map needs a width, a height and a cell above 0, and a picture with a content size", 2)
  end
  if picture then
    picture:retain():autorelease()
  end
  self.sheet:removeAllChildren()
  self.map, self.dots, self.heroX = map, {}, nil
  self.coordinates:setString("")
  if map then
    local zoom = self.options.zoom
    self.ratio = cc.p(size.width * zoom / map.width, size.height * zoom / map.height)
    self.sheet:setContentSize(size.width * zoom, size.height * zoom)
    self.sheet:addChild(picture:setAnchorPoint(0, 0):setPosition(0, 0):setScale(zoom))
    self:follow()
    self:refresh()
  end
end

--- Brings the coordinates and the dots up to date, as the timer does.
function Minimap:refresh()
  local options, map = self.options, self.map
  if not map or not self.heroX then
    return
  end
  local x, y, ratio = self.heroX, self.heroY, self.ratio
  self.coordinates:setString(("%d, %d"):format(rules.cellOf(map, x, y)))
  local range = options.range or options.radius / math.min(ratio.x, ratio.y)
  local near = rules.nearbyNpcs(options.getEntities and options.getEntities() or {}, x, y, range)
  for index, npc in ipairs(near) do
    if not self.dots[index] then
      self.dots[index] = options.skin:newMark("npc")
      self.sheet:addChild(self.dots[index], 1)
    end
    self.dots[index]:setPosition(npc.x * ratio.x, npc.y * ratio.y)
  end
  for _ = #near + 1, #self.dots do
    table.remove(self.dots):removeFromParent()
  end
end

---@private
function Minimap:follow()
  if self.map then
    local x, y = self.options.getHero()
    if x and (x ~= self.heroX or y ~= self.heroY) then
      self.heroX, self.heroY = x, y
      self.sheet:setAnchorPoint(x / self.map.width, y / self.map.height)
    end
  end
end

return Minimap
