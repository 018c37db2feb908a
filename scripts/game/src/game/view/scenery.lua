--- Draws a map from its lines of text. A space is sky, `.` ground, `:` path, `~` water, `T` a tree, `o` a rock,
--- `i` a lamp, `H` the door of a house and `#` the rest of it.
local art = require("game.art")
local common = require("moonstage.ui.common")
local data = require("game.data")
local text = require("game.text")
local theme = require("game.theme")

local scenery = {}

local CELL = data.rules.cell
--- In points: how much sky the camera may show around the island.
local SKY_MARGIN = 220
local PICTURE_CELL = 4
local SURFACES = { [":"] = "path", ["~"] = "water" }
--- Under the layer's other children, such as the ring of a tap.
local Z = { cliff = -6, ground = -5, shore = -4, water = -3, path = -2, decor = -1 }

--- The same number from 0 to 1 for the same arguments.
local function chance(a, b, salt)
  return math.sin(a * 127.1 + b * 311.7 + salt * 74.7) * 43758.5453 % 1
end

local function put(layer, name, column, row, z)
  local sprite = art.sprite("world/" .. name):setPosition((column + 0.5) * CELL, (row + 0.5) * CELL)
  layer:addChild(sprite, z or 0)
  return sprite
end

local function addSky(world, id)
  local grid, tint = data.gridOf(id), theme.maps[data.maps[id].theme].cloud
  local width, height = grid:getColumns() * CELL, grid:getRows() * CELL
  world.backdrop:addChild(art.sprite("world/moon"), 0, cc.p(0.04, 0.04), cc.p(330, 520))
  for depth, ratio in ipairs({ 0.15, 0.3, 0.55 }) do
    for i = 1, 5 + 3 * depth do
      local far = depth == 1
      local sprite = art.sprite(far and "world/isle" or "world/cloud-" .. i % 2 + 1):setColor(tint)
      local x = (i - chance(i, depth, 1)) / (5 + 3 * depth) * (1200 + ratio * width) - 200
      local y = chance(i, depth, 2) * (1000 + ratio * height) - 150
      local holder, drift = cc.Node:create():addChild(sprite), cc.MoveBy:create(14 + i, cc.p(160 * ratio, 0))
      art.loop(sprite:setScale(0.4 + 0.3 * depth):setOpacity(far and 120 or 190), drift, drift:reverse())
      world.backdrop:addChild(holder, depth, cc.p(ratio, ratio), cc.p(x, y))
    end
  end
end

local function addLand(world, id)
  local map = data.maps[id]
  data.eachCell(id, function(mark, column, row)
    if mark == " " then
      return
    end
    local below = map.lines[#map.lines - row + 1]
    if not below or below:sub(column + 1, column + 1) == " " then
      put(world.ground, map.theme .. "-cliff", column, row, Z.cliff):setAnchorPoint(0.5, 1)
    end
    put(world.ground, map.theme .. "-ground", column, row, Z.ground)
  end)
end

local function addSurfaces(world, id)
  local prefix = data.maps[id].theme .. "-"
  data.eachCell(id, function(mark, column, row)
    if mark == "~" then
      put(world.ground, prefix .. "shore", column, row, Z.shore)
    end
    if SURFACES[mark] then
      put(world.ground, prefix .. SURFACES[mark], column, row, Z[SURFACES[mark]])
    elseif mark == "." and chance(column, row, 3) < 0.3 then
      local x, y = column + 0.5 * chance(column, row, 4) - 0.25, row + 0.5 * chance(column, row, 5) - 0.25
      put(world.ground, prefix .. "decor-" .. math.floor(3 * chance(column, row, 6)) + 1, x, y, Z.decor)
    end
  end)
end

local function addProps(world, id)
  local look = data.maps[id].theme
  local props = { T = look .. "-tree", o = look .. "-rock", i = "lamp", H = look == "desert" and "tent" or "house" }
  data.eachCell(id, function(mark, column, row)
    if props[mark] then
      local name = mark == "T" and chance(column, row, 8) < 0.3 and props.T .. "-2" or props[mark]
      local prop = put(world.actors, name, column, row - 0.2):setAnchorPoint(art.FOOT)
      prop:setScale((mark == "T" or mark == "o") and 0.85 + 0.25 * chance(column, row, 7) or 1)
    end
  end)
end

local function addPortals(world, id)
  for _, portal in ipairs(data.maps[id].portals) do
    local ring = art.sprite("world/portal"):setPosition(portal.x, portal.y)
    local swell = cc.EaseSineInOut:create(cc.ScaleBy:create(0.9, 1.1))
    local sign = art.label("", 13):setPosition(portal.x, portal.y + 46)
    local function write()
      sign:setString(text("map." .. portal.to.map))
    end
    write()
    world.ground:addChild(art.loop(ring, swell, swell:reverse())):addChild(sign)
    common.onEvent(sign, "game.language", write)
  end
end

---@param id string
---@return moonstage.MapPlan
function scenery.planMap(id)
  local grid, steps = data.gridOf(id), {}
  for i, add in ipairs({ addSky, addLand, addSurfaces, addProps, addPortals }) do
    steps[i] = function(world)
      add(world, id)
    end
  end
  local width, height = grid:getColumns() * CELL + 2 * SKY_MARGIN, grid:getRows() * CELL + 2 * SKY_MARGIN
  return {
    grid = grid,
    steps = steps,
    title = text("map." .. id) .. " · " .. text("country." .. data.maps[id].country),
    bounds = cc.rect(-SKY_MARGIN, -SKY_MARGIN, width, height),
  }
end

--- The whole map in small, for the minimap.
---@param id string
---@return cc.Node
function scenery.newMapPicture(id)
  local grid, colors, canvas = data.gridOf(id), theme.maps[data.maps[id].theme].cells, cc.DrawNode:create()
  data.eachCell(id, function(mark, column, row)
    if mark ~= " " then
      local color = colors[SURFACES[mark] or mark == "." and "ground" or "solid"]
      local from = cc.p(column * PICTURE_CELL, row * PICTURE_CELL)
      local to = cc.p(from.x + PICTURE_CELL, from.y + PICTURE_CELL)
      canvas:drawSolidRect(from, to, cc.c4f(color.r / 255, color.g / 255, color.b / 255, 1))
    end
  end)
  return canvas:setContentSize(grid:getColumns() * PICTURE_CELL, grid:getRows() * PICTURE_CELL)
end

return scenery
