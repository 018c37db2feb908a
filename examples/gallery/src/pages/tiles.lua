local kit = require("kit")

local WIDTH, HEIGHT, ZOOM = 452, 480, 2

--- Adds a captioned window to the page, and returns the node that it clips.
local function window(page, x, caption)
  local panel = kit.place(page, kit.box(WIDTH, HEIGHT + 40), x, 20)
  kit.place(panel, kit.label(caption, 15, kit.muted), WIDTH / 2, 22)
  local clip = cc.ClippingRectangleNode:create(cc.rect(10, 0, WIDTH - 20, HEIGHT - 14))
  return kit.place(panel, clip, 0, 44)
end

--- The view follows a walker along a route from the map's object layer.
local function meadow(view)
  local map = kit.place(view, cc.TMXTiledMap:create("tiles/meadow.tmx"):setScale(ZOOM), 0, 0)
  local route = map:getObjectGroup("routes"):getObject("round")
  local walker = cc.DrawNode:create():drawDot(cc.p(0, 0), 6, kit.paint(kit.ink))
  local legs = {}
  for i, point in ipairs(route.points) do
    legs[i] = cc.MoveTo:create(7, cc.p(route.x + point.x, route.y - point.y))
  end
  map:addChild(walker:setPosition(route.x, route.y), 2)
  walker:runAction(cc.RepeatForever:create(cc.Sequence:create(legs)))
  kit.animate(map, function()
    map:setPosition(WIDTH / 2 - ZOOM * walker:getPositionX(), HEIGHT / 2 - ZOOM * walker:getPositionY())
  end)
end

--- Each tile of water becomes a sprite, which keeps its place in the order of drawing.
local function island(view)
  local map = cc.TMXTiledMap:create("tiles/island.tmx"):setScale(1.875):setAnchorPoint(0.5, 0.5)
  local ground, size = kit.place(view, map, WIDTH / 2, HEIGHT / 2 - 20):getLayer("ground"), map:getMapSize()
  for row = 0, size.height - 1 do
    for column = 0, size.width - 1 do
      local cell = cc.p(column, row)
      if ground:getTileGIDAt(cell) == 2 then
        local water, level = ground:getTileAt(cell), ground:getPositionAt(cell).y
        kit.animate(water, function(seconds)
          water:setPositionY(level + 2 * math.sin(3 * seconds - 0.7 * (row + column)))
        end)
      end
    end
  end
end

local function build(page)
  meadow(window(page, 20, "Orthogonal: two layers, flipped arrows, a route"))
  island(window(page, 488, "Isometric, with tiles as sprites"))
end

return { title = "Tile maps", build = build }
