local art = require("art")
local kit = require("kit")

local SOLID = cc.c4f(1, 1, 1, 1)

local function disc(radius)
  return cc.DrawNode:create():drawDot(cc.p(0, 0), radius, SOLID)
end

local function spinningStar()
  local corners = kit.star(5, 84, 44)
  local star = cc.DrawNode:create():drawSolidPoly(corners, #corners, SOLID)
  kit.animate(star, function(seconds)
    star:setRotation(seconds * 20)
  end)
  return star
end

local function clipped(stencil, content)
  return cc.ClippingNode:create(stencil):addChild(content or art.landscape())
end

local function lettering()
  return clipped(kit.label("MOON", 72):enableBold()):setAlphaThreshold(0.5)
end

local function nested()
  local hole = disc(34)
  kit.animate(hole, function(seconds)
    hole:setPosition(60 * math.cos(seconds), 40 * math.sin(seconds))
  end)
  return clipped(disc(84), clipped(hole):setInverted(true))
end

local function turnedRectangle()
  local picture = art.landscape()
  local window = cc.ClippingRectangleNode:create(cc.rect(-68, -46, 136, 92)):addChild(picture)
  kit.animate(window, function(seconds)
    window:setRotation(20 + seconds * 20)
    picture:setRotation(-window:getRotation())
  end)
  return window
end

local function avatars()
  local rows = cc.Node:create()
  for i = 0, 4 do
    local row = kit.place(rows, kit.box(240, 58, cc.c3b(52, 60, 98)), -120, 50 - i * 66)
    kit.place(row, clipped(disc(23), art.landscape():setScale(0.32)), 34, 29)
    kit.place(row, kit.label("A round avatar", 17), 140, 29)
  end
  kit.animate(rows, function(seconds)
    rows:setPositionY(seconds * 24 % 66)
  end)
  return cc.ClippingRectangleNode:create(cc.rect(-120, -85, 240, 170)):addChild(rows)
end

local function build(page)
  kit.tile(page, 1, "A stencil"):addChild(clipped(spinningStar()))
  kit.tile(page, 2, "Inverted"):addChild(clipped(spinningStar()):setInverted(true))
  kit.tile(page, 3, "Text, by its alpha"):addChild(lettering())
  kit.tile(page, 4, "Nested"):addChild(nested())
  kit.tile(page, 5, "A rectangle that turns"):addChild(turnedRectangle())
  kit.tile(page, 6, "Stencils in a clipped list"):addChild(avatars())
end

return { title = "Clipping", build = build }
