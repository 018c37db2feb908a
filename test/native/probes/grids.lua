local P = require("harness")
local tree = require("tree")

local CELLS = cc.size(4, 2)
local GRID_GETTERS = "isActive getGridSize getGridRect getStep getReuseGrid isTextureFlipped"

local function running(scene, action, rect)
  local node = rect and cc.NodeGrid:create(rect) or cc.NodeGrid:create()
  scene:addChild(node)
  node:runAction(action)
  return node
end

P.atOnce("grids", function(scene)
  P.ask("node", cc.NodeGrid:create(), "getGrid getGridRect getContentSize")
  local centre = cc.p(1, 2)
  for name, arguments in pairs({
    Shaky3D = { CELLS, 5, true },
    Waves3D = { CELLS, 2, 10 },
    Waves = { CELLS, 2, 10, true, false },
    Liquid = { CELLS, 2, 10 },
    Ripple3D = { CELLS, centre, 50, 2, 10 },
    Twirl = { CELLS, centre, 2, 10 },
    Lens3D = { CELLS, centre, 50 },
    FlipX3D = {},
    FlipY3D = {},
    PageTurn3D = { CELLS },
    ShakyTiles3D = { CELLS, 5, true },
    ShatteredTiles3D = { CELLS, 5, true },
    ShuffleTiles = { CELLS, 3 },
    TurnOffTiles = { CELLS },
    FadeOutTRTiles = { CELLS },
    FadeOutBLTiles = { CELLS },
    FadeOutUpTiles = { CELLS },
    FadeOutDownTiles = { CELLS },
    WavesTiles3D = { CELLS, 2, 10 },
    JumpTiles3D = { CELLS, 2, 10 },
    SplitRows = { 3 },
    SplitCols = { 5 },
  }) do
    local action = cc[name]:create(1.5, unpack(arguments))
    local grid = running(scene, action:clone()):getGrid()
    local amplitude = action.getAmplitude and { action:getAmplitude(), action:getAmplitudeRate() }
    local position = action.getPosition and action:getPosition()
    P.say(
      name,
      action:clone(),
      action:reverse():getDuration(),
      grid,
      grid:getGridSize(),
      grid:getStep(),
      amplitude,
      position
    )
  end
end)

P.atOnce("settings", function(scene)
  local page = cc.PageTurn3D:create(1, CELLS)
  local node = running(scene, page, cc.rect(10, 20, 200, 100))
  P.ask("page", node:getGrid(), GRID_GETTERS .. " getNeedDepthTestForBlit")
  P.say("page", page:getGridRect(), page:getGrid() == node:getGrid())
  P.ask("tiled", cc.TiledGrid3D:create(cc.size(8, 4)), GRID_GETTERS)
  local lens = cc.Lens3D:create(1, CELLS, cc.p(1, 2), 50)
  P.say("lens", lens:getLensEffect())
  lens:setLensEffect(0.25)
  lens:setPosition(cc.p(3, 4))
  P.say("changed lens", lens:getLensEffect(), lens:getPosition())
  local waves = cc.Waves3D:new()
  P.say("initialized", waves:initWithDuration(2, CELLS, 3, 40), waves:getDuration(), waves:getAmplitude())
end)

P.atOnce("fades", function()
  for _, name in ipairs({ "TR", "BL", "Up", "Down" }) do
    local fade, sizes = cc["FadeOut" .. name .. "Tiles"]:create(1, cc.size(6, 5)), {}
    for _, time in ipairs({ 0, 0.4, 1 }) do
      for _, tile in ipairs({ cc.size(0, 0), cc.size(2, 1), cc.size(5, 4) }) do
        sizes[#sizes + 1] = math.min(fade:testFunc(tile, time), 2)
      end
    end
    P.say(name, sizes)
  end
end)

P.probe("reuse", function(scene)
  local function waves()
    return cc.Waves3D:create(0.04, CELLS, 1, 10)
  end
  local steps =
    { waves(), cc.ReuseGrid:create(2), waves(), waves(), waves(), cc.DelayTime:create(0.04), cc.StopGrid:create() }
  local node = running(scene, cc.Sequence:create(steps))
  local first
  tree.trace("grid", 15, function()
    local grid = node:getGrid()
    first = first or P.keep(grid)
    return grid == first, grid:isActive(), grid:getReuseGrid()
  end)
end)
