--- A picture for the pages that need one, drawn from shapes.
local kit = require("kit")

local art = { WIDTH = 240, HEIGHT = 170 }

local function ridge(draw, color, heights)
  local corners = { cc.p(art.WIDTH, 0), cc.p(0, 0) }
  for i, height in ipairs(heights) do
    corners[#corners + 1] = cc.p((i - 1) * art.WIDTH / (#heights - 1), height)
  end
  draw:drawSolidPoly(corners, #corners, kit.paint(color))
  draw:drawPoly({ unpack(corners, 3) }, #heights, false, kit.paint(color))
end

--- Hills under the moon, centred on the node's position.
---@return cc.Node
function art.landscape()
  local sky = cc.LayerGradient:create(cc.c4b(70, 80, 190, 255), cc.c4b(255, 150, 130, 255))
  sky:setContentSize(art.WIDTH, art.HEIGHT):setIgnoreAnchorPointForPosition(false)
  local draw = kit.place(sky, cc.DrawNode:create(1), 0, 0)
  for i = 1, 14 do
    draw:drawDot(cc.p(8 + i * 67 % 224, 100 + i * 29 % 62), 0.8 + i % 3 * 0.4, kit.paint(kit.ink))
  end
  draw:drawDot(cc.p(150, 108), 36, kit.paint(kit.ink, 0.15)):drawDot(cc.p(150, 108), 26, cc.c4f(1, 0.93, 0.7, 1))
  ridge(draw, cc.c3b(96, 72, 150), { 60, 96, 64, 84, 52, 70, 58 })
  ridge(kit.place(sky, cc.DrawNode:create(1), 0, 0), cc.c3b(36, 112, 122), { 40, 24, 48, 30, 54, 34 })
  return sky
end

--- Calls back now, and again whenever a lost WebGL context has emptied the render texture.
---@param canvas cc.RenderTexture
---@param paint fun()
function art.keepPainted(canvas, paint)
  local listener = cc.EventListenerCustom:create("event_renderer_recreated", paint)
  canvas:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, canvas)
  paint()
end

--- The landscape as a texture, which `getSprite()` shows.
---@return cc.RenderTexture
function art.photograph()
  local canvas = cc.RenderTexture:create(art.WIDTH, art.HEIGHT)
  art.keepPainted(canvas, function()
    canvas:begin()
    art.landscape():setPosition(art.WIDTH / 2, art.HEIGHT / 2):visit()
    canvas:endToLua()
  end)
  return canvas
end

return art
