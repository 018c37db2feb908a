local art = require("art")
local kit = require("kit")

local function multiplex(tile)
  local layers, shown = cc.LayerMultiplex:create():setContentSize(art.WIDTH, art.HEIGHT), 0
  for index, color in ipairs(kit.accents) do
    local layer = cc.LayerColor:create(cc.c4b(color.r, color.g, color.b, 255), art.WIDTH, art.HEIGHT)
    kit.place(layer, kit.label("Layer " .. index, 32, kit.panel), art.WIDTH / 2, art.HEIGHT / 2)
    layers:addLayer(layer)
  end
  kit.onTap(kit.place(tile, layers, -art.WIDTH / 2, -art.HEIGHT / 2), function()
    shown = (shown + 1) % #kit.accents
    layers:switchTo(shown)
  end)
end

local function veil(tile)
  local gradient = cc.LayerGradient:create(cc.c4b(34, 40, 66, 255), cc.c4b(34, 40, 66, 0), cc.p(1, 0))
  tile:addChild(art.landscape())
  kit.place(tile, gradient:setContentSize(art.WIDTH, art.HEIGHT), -art.WIDTH / 2, -art.HEIGHT / 2)
end

--- The landscape's texture, which stays painted while the parent is on stage.
local function textureFor(parent)
  return kit.place(parent, art.photograph():setVisible(false), 0, 0):getSprite():getTexture()
end

local function pieces(tile)
  local batch = kit.place(tile, cc.SpriteBatchNode:createWithTexture(textureFor(tile)), -100, -68)
  for column = 0, 5 do
    for row = 0, 4 do
      local piece = cc.Sprite:createWithTexture(batch:getTexture(), cc.rect(40 * column, 34 * row, 40, 34))
      kit.animate(kit.place(batch, piece:setFlippedY(true), 40 * column, 34 * row), function(seconds)
        piece:setScale(0.85 + 0.15 * math.sin(2 * seconds + column + row))
      end)
    end
  end
end

--- Adds a node whose handler paints the landscape's texture. A render texture's rows run upwards, so y is mirrored.
local function painted(tile, paint)
  local texture = textureFor(tile)
  kit.place(tile, gl.glNodeCreate():setScaleY(-1), 0, 0):registerScriptDrawHandler(function(transform)
    cc.Director:getInstance():loadMatrix(cc.MATRIX_STACK_TYPE.MODELVIEW, transform)
    paint(texture)
  end)
end

local function additive(tile)
  for i, color in ipairs({ cc.c4f(1, 0.1, 0.2, 1), cc.c4f(0.1, 0.9, 0.2, 1), cc.c4f(0.1, 0.2, 1, 1) }) do
    local turn = i * 2 * math.pi / 3
    local light = cc.DrawNode:create():setBlendFunc(gl.ONE, gl.ONE):drawDot(cc.p(0, 0), 56, color)
    kit.place(tile, light, 34 * math.sin(turn), 34 * math.cos(turn) - 8)
  end
end

local function build(page)
  multiplex(kit.tile(page, 1, "LayerMultiplex: tap to switch"))
  veil(kit.tile(page, 2, "A gradient of opacity"))
  additive(kit.tile(page, 3, "Additive blending"))
  pieces(kit.tile(page, 4, "SpriteBatchNode"))
  painted(kit.tile(page, 5, "Texture2D:drawAtPoint"), function(texture)
    texture:drawAtPoint(cc.p(-art.WIDTH / 2, -art.HEIGHT / 2))
  end)
  painted(kit.tile(page, 6, "Texture2D:drawInRect"), function(texture)
    texture:drawInRect(cc.rect(-120, -85, 60, 170))
    texture:drawInRect(cc.rect(-50, -85, 170, 60))
    texture:drawInRect(cc.rect(-50, -15, 170, 100))
  end)
end

return { title = "Layers and batches", build = build }
