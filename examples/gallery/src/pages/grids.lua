local art = require("art")
local kit = require("kit")

local CELLS = cc.size(15, 10)

--- Adds a picture that plays an effect forwards and backwards. `make` is given the picture's centre on the screen.
local function show(page, index, caption, make)
  local holder = kit.tile(page, index, caption)
  -- A grid covers a part of the screen, wherever its node is.
  local centre = holder:convertToWorldSpace(cc.p(0, 0))
  local area = cc.rect(centre.x - art.WIDTH / 2, centre.y - art.HEIGHT / 2, art.WIDTH, art.HEIGHT)
  local grid, effect = cc.NodeGrid:create(area):addChild(art.landscape()), make(centre)
  holder:addChild(grid)
  grid:runAction(cc.RepeatForever:create(cc.Sequence:create(effect, effect:reverse())))
end

local function build(page)
  show(page, 1, "Ripple3D", function(centre)
    return cc.Ripple3D:create(3, cc.size(32, 24), centre, 110, 4, 30)
  end)
  show(page, 2, "Liquid, growing and dying away", function()
    return cc.AccelDeccelAmplitude:create(cc.Liquid:create(3, CELLS, 4, 12), 3)
  end)
  show(page, 3, "Twirl", function(centre)
    return cc.Twirl:create(3, CELLS, centre, 1, 0.15)
  end)
  show(page, 4, "ShuffleTiles", function()
    return cc.EaseSineInOut:create(cc.ShuffleTiles:create(1.5, cc.size(8, 6), 7))
  end)
  show(page, 5, "FadeOutTRTiles", function()
    return cc.FadeOutTRTiles:create(1.5, CELLS)
  end)
  show(page, 6, "TurnOffTiles", function()
    return cc.TurnOffTiles:create(1.5, CELLS)
  end)
end

return { title = "Grid effects", build = build }
