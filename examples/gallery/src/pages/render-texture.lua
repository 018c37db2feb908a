local art = require("art")
local kit = require("kit")

local WIDTH, HEIGHT = 440, 440

local function panel(page, x, caption)
  local box = kit.place(page, kit.box(WIDTH + 12, HEIGHT + 80), x, 20)
  kit.place(box, kit.label(caption, 17, kit.muted), WIDTH / 2 + 6, 36)
  return kit.place(box, cc.Node:create():setContentSize(WIDTH, HEIGHT), 6, 74)
end

local function newCanvas(area)
  return kit.place(area, cc.RenderTexture:create(WIDTH, HEIGHT), WIDTH / 2, HEIGHT / 2)
end

--- Calls back with each stretch of a drag that begins in an area, in the area's space.
local function onDrag(area, callback)
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:registerScriptHandler(function(touch)
    local at = area:convertToNodeSpace(touch:getLocation())
    callback(at, at)
    return kit.hits(area, touch)
  end, cc.Handler.EVENT_TOUCH_BEGAN)
  listener:registerScriptHandler(function(touch)
    callback(area:convertToNodeSpace(touch:getPreviousLocation()), area:convertToNodeSpace(touch:getLocation()))
  end, cc.Handler.EVENT_TOUCH_MOVED)
  area:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, area)
end

local function sketchpad(area)
  local canvas, strokes = newCanvas(area), 0
  local function stroke(from, to)
    strokes = strokes + 1
    local color = kit.accents[math.floor(strokes / 24) % #kit.accents + 1]
    canvas:begin()
    cc.DrawNode:create():drawSegment(from, to, 6, kit.paint(color)):visit()
    canvas:endToLua()
  end
  local function spiral(step)
    return cc.p(WIDTH / 2 + step * math.cos(step / 8), HEIGHT / 2 + step * math.sin(step / 8))
  end
  art.keepPainted(canvas, function()
    canvas:clear(0.06, 0.07, 0.14, 1)
    for step = 1, 118 do
      stroke(spiral(step - 1), spiral(step))
    end
  end)
  onDrag(area, stroke)
end

local function scratchCard(area)
  local window = kit.place(area, cc.ClippingRectangleNode:create(cc.rect(0, 0, WIDTH, HEIGHT)), 0, 0)
  kit.place(window, art.landscape():setScale(HEIGHT / art.HEIGHT), WIDTH / 2, HEIGHT / 2)
  local canvas = newCanvas(area)
  local function scratch(from, to)
    local eraser = cc.DrawNode:create():setBlendFunc(gl.ZERO, gl.ONE_MINUS_SRC_ALPHA)
    canvas:begin()
    eraser:drawSegment(from, to, 30, cc.c4f(1, 1, 1, 1)):visit()
    canvas:endToLua()
  end
  art.keepPainted(canvas, function()
    canvas:clear(0.36, 0.39, 0.52, 1)
    scratch(cc.p(100, 120), cc.p(310, 310))
  end)
  onDrag(area, scratch)
end

local function build(page)
  sketchpad(panel(page, 20, "Drag to paint"))
  scratchCard(panel(page, 488, "Drag to scratch"))
end

return { title = "Render textures", build = build }
