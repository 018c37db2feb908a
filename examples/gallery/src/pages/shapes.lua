local kit = require("kit")

local ORIGIN = cc.p(0, 0)

local function accent(index, alpha)
  return kit.paint(kit.accents[(index - 1) % #kit.accents + 1], alpha)
end

local function polygons(draw)
  local star = kit.star(5, 90, 40)
  draw:drawPolygon(star, #star, accent(1, 0.35), 2, accent(1))
  kit.animate(draw, function(seconds)
    draw:setRotation(seconds * 15)
  end)
end

local function dots(draw)
  for i = 1, 5 do
    local x = 48 * (i - 3)
    draw:drawSegment(cc.p(x, -70), cc.p(x, 24 * i - 84), 14, accent(i))
    draw:drawDot(cc.p(x, 24 * i - 46), 4 + 2 * i, accent(i, 0.6))
  end
end

local function curves(draw)
  local points = { cc.p(-120, -60), cc.p(-70, 60), cc.p(-10, -20), cc.p(50, 80), cc.p(120, 10) }
  draw:drawCardinalSpline(points, 0, 120, accent(2))
  draw:drawCubicBezier(points[1], cc.p(-20, -130), cc.p(40, 30), cc.p(120, -70), 60, accent(3))
  draw:drawPoints(points, #points, 8, kit.paint(kit.ink))
end

local function circles(draw)
  for i = 1, 4 do
    draw:drawCircle(ORIGIN, 22 * i + 6, math.pi / 2, i == 4 and 72 or i + 3, false, accent(i))
  end
  draw:drawSolidCircle(ORIGIN, 10, 0, 32, accent(5))
end

local function gradients(tile)
  local from, to = cc.c4b(255, 128, 140, 255), cc.c4b(90, 120, 255, 255)
  local layer = kit.place(tile, cc.LayerGradient:create(from, to):setContentSize(240, 170), -120, -85)
  kit.animate(layer, function(seconds)
    layer:setVector(cc.p(math.cos(seconds), math.sin(seconds)))
  end)
end

local function wave(tile)
  local node, now = kit.place(tile, gl.glNodeCreate(), 0, 0), 0
  kit.animate(node, function(seconds)
    now = seconds
  end)
  node:registerScriptDrawHandler(function(transform)
    local points = {}
    for x = -120, 120, 4 do
      points[#points + 1] = cc.p(x, 70 * math.cos(x / 76) * math.sin(x / 14 + 3 * now))
    end
    cc.Director:getInstance():loadMatrix(cc.MATRIX_STACK_TYPE.MODELVIEW, transform)
    gl.lineWidth(3)
    cc.DrawPrimitives.drawColor4B(196, 148, 255, 255)
    cc.DrawPrimitives.drawPoly(points, #points, false)
  end)
end

local function build(page)
  local drawings = {
    { "Concave polygon with a border", polygons },
    { "Dots and segments", dots },
    { "Splines, curves and points", curves },
    { "Circles of few and many segments", circles },
  }
  for index, drawing in ipairs(drawings) do
    drawing[2](kit.place(kit.tile(page, index, drawing[1]), cc.DrawNode:create(), 0, 0))
  end
  gradients(kit.tile(page, 5, "LayerGradient"))
  wave(kit.tile(page, 6, "DrawPrimitives in a draw handler"))
end

return { title = "Shapes", build = build }
