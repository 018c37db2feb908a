local P = require("harness")

local p = cc.p
local NODE = "getPosition getContentSize getAnchorPoint getTag getOpacity getName getChildrenCount"
local MAP = NODE .. " getMapSize getTileSize getMapOrientation getProperties"
local LAYER = NODE
  .. " getLocalZOrder getLayerName getLayerSize getMapTileSize getLayerOrientation getProperties getTileSet"
local TILE = NODE .. " getTextureRect getRotation isFlippedX isFlippedY getPositionZ getParent"

local function town(class)
  return (class or cc.TMXTiledMap):create("tiles/town.tmx")
end

local function cells(layer)
  local all = {}
  for index = 0, 11 do
    all[index + 1] = layer:getTileGIDAt(p(index % 4, math.floor(index / 4)))
  end
  return all
end

local function mapXml(attributes, layerAttributes)
  return ([[<map %s width="3" height="3" tilewidth="20" tileheight="10">
    <tileset firstgid="1" tilewidth="20" tileheight="10"><tileoffset x="3" y="2"/><image source="set.png"/></tileset>
    <layer name="a" width="3" height="3" %s><data encoding="csv">1,2,3,4,5,6,7,8,9</data></layer>
  </map>]]):format(attributes, layerAttributes or "")
end

P.atOnce("map", function()
  local map = town()
  P.say("type", map, map:getChildren(), tolua.iskindof(map:getLayer("ground"), "cc.SpriteBatchNode"))
  P.ask("map", map, MAP .. " getLayerNum getResourceFile isCascadeOpacityEnabled")
  P.say("left out", map:getLayer("hidden"), map:getLayer("bare"), map:getLayer("nowhere"), map:getObjectGroup("x"))
  for _, layer in ipairs({ "ground", "water" }) do
    P.ask(layer, map:getLayer(layer), LAYER .. " getBlendFunc getTexture isCascadeOpacityEnabled isVisible")
    P.say(layer .. ".cells", cells(map:getLayer(layer)))
  end
end)

P.atOnce("properties", function()
  local map = town()
  local ground, things = map:getLayer("ground"), map:getObjectGroup("things")
  P.say(
    "found",
    map:getProperty("level"),
    map:getProperty("empty"),
    ground:getProperty("cost"),
    things:getProperty("wave")
  )
  P.say("absent", map:getProperty("a"), ground:getProperty("b"), things:getProperty("c"))
  for _, gid in ipairs({ 0, 1, 2, 3, 18, 19, 99 }) do
    P.say("tile " .. gid, (map:getPropertiesForGID(gid)))
  end
  for index, owner in ipairs({ map, ground, things }) do
    P.case("set " .. index, function()
      owner:setProperties({ text = "a", number = 1.5, flag = true, list = { 1, "b" } })
      return owner:getProperties(), owner:getProperty("number"), owner:getProperty("flag")
    end)
  end
end)

P.atOnce("objects", function()
  local map = town()
  for index, group in ipairs(map:getObjectGroups()) do
    P.ask("group " .. index, group, "getGroupName getPositionOffset getProperties")
    for place, object in ipairs(group:getObjects()) do
      P.say("object " .. index .. " " .. place, object)
    end
  end
  local things = map:getObjectGroup("things")
  local door = things:getObject("door")
  P.say("types", things, type(door.id), type(door.x), type(door.width), type(things:getObject("chest").gid))
  P.say("by name", door.id, things:getObject("nothing"), things:getObject("").x)
  door.x = 99
  P.say("a copy", things:getObject("door").x)
  things:setGroupName("stuff"):setPositionOffset(p(1, 2)):setObjects({ { name = "own", x = 1 } })
  P.say("changed", map:getObjectGroup("stuff") == things, things:getPositionOffset(), things:getObject("own"))
  P.case("new", function()
    local group = cc.TMXObjectGroup:new()
    map:setObjectGroups({ group })
    return group:getGroupName(), group:getObjects(), #map:getObjectGroups(), tolua.iskindof(group, "cc.Ref")
  end)
end)

P.atOnce("sprites", function()
  local map = town()
  local ground = map:getLayer("ground")
  for index = 0, 7 do
    local cell = p(index % 4, math.floor(index / 4))
    P.say("flags " .. index, ground:getTileGIDAt(cell, 0))
    if ground:getTileAt(cell) then
      P.ask("tile " .. index, ground:getTileAt(cell), TILE)
    end
  end
  P.say("one argument", ground:getTileGIDAt(p(0, 1)))
  P.say(
    "same",
    ground:getTileAt(p(0, 0)) == ground:getTileAt(p(0, 0)),
    ground:getTileAt(p(2, 0)),
    ground:getChildrenCount()
  )
  P.say(
    "fraction",
    ground:getTileGIDAt(p(1.9, 0.9)),
    ground:getPositionAt(p(1.5, 0.25)),
    ground:getPositionAt(p(-2, 7))
  )
  P.say("order", ground:getTileAt(p(3, 0)):getLocalZOrder())
  P.ask("spaced", map:getLayer("water"):getTileAt(p(1, 1)), TILE)
end)

P.atOnce("changes", function()
  local ground = town():getLayer("ground")
  P.say("set", cells(ground:setTileGID(5, p(2, 0)):setTileGID(0, p(0, 0)):removeTileAt(p(3, 2)):removeTileAt(p(1, 2))))
  P.say("with flags", ground:setTileGID(4, p(1, 2), 0x40000000):getTileGIDAt(p(1, 2), 0))
  P.say("flags in the number", ground:setTileGID(0x20000004, p(2, 2)):getTileGIDAt(p(2, 2), 0))
  local tile = ground:getTileAt(p(1, 0)):setPosition(5, 6)
  ground:setTileGID(7, p(1, 0))
  P.say("sprite follows", tile:getTextureRect(), tile:getPosition())
  P.keep(tile)
  ground:removeTileAt(p(1, 0))
  P.say("sprite removed", tile:getParent(), ground:getChildrenCount())
  ground:getTileAt(p(3, 0)):removeFromParent()
  ground:removeChild(ground:getTileAt(p(0, 2)))
  P.say("cells of removed sprites", cells(ground))
  tile = ground:getTileAt(p(2, 0))
  P.say(
    "colour",
    ground:setOpacity(100):setColor(cc.c3b(1, 2, 3)):getOpacity(),
    tile:getDisplayedOpacity(),
    tile:getDisplayedColor()
  )
  ground:removeAllChildren()
  P.say("all removed", ground:getChildrenCount(), cells(ground))
end)

P.atOnce("setters", function()
  local map = town()
  map:setMapSize(cc.size(9, 8)):setTileSize(cc.size(7, 6)):setMapOrientation(2)
  P.ask("map", map, "getMapSize getTileSize getMapOrientation getContentSize")
  local ground = map:getLayer("ground")
  P.say("renamed", ground:setLayerName("soil") == map:getLayer("soil"))
  for _, call in ipairs({
    { "setMapTileSize", cc.size(8, 4) },
    { "setLayerOrientation", 2 },
    { "setLayerSize", cc.size(3, 4) },
  }) do
    P.case(call[1], function()
      ground[call[1]](ground, call[2])
      return ground:getPositionAt(p(1, 1)), ground:getContentSize(), (ground:getTileGIDAt(p(0, 1)))
    end)
  end
  P.case("tileset", function()
    local water = map:getLayer("water")
    local set = water:getTileSet()
    return set:getRectForGID(17), set:getRectForGID(22), ground:setTileSet(set):getTileSet() == set
  end)
  P.case("layer info", function()
    local info = cc.TMXLayerInfo:new()
    return info:getProperties(), info:setProperties({ a = "b" }):getProperties(), cc.TMXTilesetInfo:new()
  end)
  P.case("from a file", function()
    local fresh = cc.TMXTiledMap:new()
    local before = fresh:getMapSize()
    return before, fresh:initWithTMXFile("tiles/town.tmx"), fresh:getContentSize(), fresh:getChildrenCount()
  end)
  P.case("from text", function()
    local fresh = cc.TMXTiledMap:new()
    return fresh:initWithXML(mapXml('orientation="isometric"'), "tiles"), fresh:getMapOrientation(), fresh:getLayerNum()
  end)
  P.say("missing file", cc.TMXTiledMap:create("tiles/none.tmx"))
end)

P.atOnce("orientations", function()
  for _, attributes in ipairs({
    'orientation="orthogonal" renderorder="left-up"',
    'orientation="isometric"',
    'orientation="staggered" staggeraxis="y" staggerindex="odd"',
    'orientation="staggered" staggeraxis="x" staggerindex="even"',
    'orientation="hexagonal"',
    'orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd"',
    'orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="even"',
    'orientation="hexagonal" hexsidelength="5" staggeraxis="y" staggerindex="odd"',
    'orientation="hexagonal" hexsidelength="5" staggeraxis="y" staggerindex="even"',
  }) do
    local name = attributes:gsub('%w+="', ""):gsub('"', "")
    local map = cc.TMXTiledMap:createWithXML(mapXml(attributes, 'x="2" y="1"'), "tiles")
    local layer, places = map:getLayer("a"), {}
    for index, cell in ipairs({ p(0, 0), p(1, 0), p(0, 1), p(1, 1), p(2, 2), p(1.5, 1.5), p(-1, -1) }) do
      places[index] = layer:getPositionAt(cell)
    end
    P.say(name, map:getMapOrientation(), map:getContentSize(), p(layer:getPosition()), places)
  end
end)

P.atOnce("scaled", function()
  local director = cc.Director:getInstance()
  director:setContentScaleFactor(2)
  P.defer(function()
    director:setContentScaleFactor(1)
  end)
  director:getTextureCache():removeAllTextures()
  local map = town()
  local water = map:getLayer("water")
  P.say("sizes", map:getContentSize(), map:getTileSize(), water:getMapTileSize(), water:getPosition())
  P.say("tile", water:getPositionAt(p(1, 1)), water:getTileAt(p(1, 1)):getTextureRect())
  P.say("objects", map:getObjectGroup("things"):getObject("door"), map:getObjectGroup("things"):getObject("pond"))
  director:getTextureCache():removeAllTextures()
end)

P.atOnce("fast", function()
  local map = town(ccexp.TMXTiledMap)
  local ground = map:getLayer("ground")
  P.say("type", map, map:getChildren())
  P.ask("map", map, MAP)
  P.ask("ground", ground, LAYER)
  P.ask("water", map:getLayer("water"), "getPosition getOpacity")
  P.say("cells", cells(ground), ground:getTileGIDAt(p(1, 1), 0))
  P.ask("tile", ground:getTileAt(p(1, 0)), TILE)
  P.say("changed", cells(ground:setTileGID(9, p(1, 0)):removeTileAt(p(0, 0)):setTileGID(2, p(2, 0))))
  P.say(
    "properties",
    map:getPropertiesForGID(1),
    ground:getProperty("cost"),
    map:getObjectGroup("things"):getObject("door").x
  )
  P.say("own child", ground:addChild(cc.Node:create()):getChildrenCount())
  local iso = ccexp.TMXTiledMap:createWithXML(mapXml('orientation="isometric"', 'x="2" y="1"'), "tiles"):getLayer("a")
  P.say("isometric", iso:getPositionAt(p(0, 0)), iso:getPositionAt(p(2, 1)), iso:getPosition())
end)

P.atOnce("atlas", function()
  local atlas = cc.TileMapAtlas:create("tiles/set.png", "tiles/cells.tga", 20, 10)
  P.ask("new", atlas, NODE .. " getTexture getBlendFunc getColor")
  P.say("cells", atlas:getTileAt(p(0, 0)), atlas:getTileAt(p(2, 0)), atlas:getTileAt(p(1, 1)))
  P.say("set", atlas:setTile(cc.c3b(7, 8, 9), p(1, 1)):getTileAt(p(1, 1)))
  P.case("init", function()
    local fresh = cc.TileMapAtlas:new()
    return fresh:initWithTileFile("tiles/set.png", "tiles/cells.tga", 8, 4), fresh:getContentSize()
  end)
end)
