local kit = require("kit")

local WIDTH, HEIGHT, WORLD = 960, 560, 3000

local function hills(height, wavelength, color)
  local draw, paint = cc.DrawNode:create(), kit.paint(color)
  local function top(x)
    return cc.p(x, height + 40 * math.sin(x / wavelength) + 16 * math.sin(2.7 * x / wavelength))
  end
  for x = 0, WORLD, 12 do
    draw:drawSolidPoly({ cc.p(x, 0), cc.p(x + 13, 0), top(x + 13), top(x) }, 4, paint)
  end
  return draw
end

local function build(page)
  local window = kit.place(page, cc.ClippingRectangleNode:create(cc.rect(0, 0, WIDTH, HEIGHT)), 0, 0)
  local world = kit.place(window, cc.Node:create(), 0, 0)
  local parallax = kit.place(world, cc.ParallaxNode:create(), 0, 0)
  local moon = cc.DrawNode:create():drawDot(cc.p(0, 0), 44, kit.paint(kit.accents[1]))
  parallax:addChild(moon, 0, cc.p(0, 1), cc.p(780, 460))
  parallax:addChild(hills(290, 130, cc.c3b(48, 56, 100)), 1, cc.p(0.2, 1), cc.p(0, 0))
  parallax:addChild(hills(190, 100, cc.c3b(62, 88, 136)), 2, cc.p(0.5, 1), cc.p(0, 0))
  parallax:addChild(hills(80, 70, cc.c3b(74, 140, 156)), 3, cc.p(1, 1), cc.p(0, 0))

  local streak = kit.place(world, cc.MotionStreak:create(1, 3, 30, kit.accents[3], "effects/ribbon.png"), 200, 300)
  local flier = kit.place(world, cc.DrawNode:create():drawDot(cc.p(0, 0), 14, kit.paint(kit.ink)), 200, 300)
  local flight = cc.JumpBy:create(9, cc.p(WORLD - 400, 0), 150, 12)
  for _, node in ipairs({ streak, flier }) do
    node:runAction(cc.RepeatForever:create(cc.Sequence:create(flight:clone(), flight:reverse())))
  end
  world:runAction(cc.Follow:create(flier, cc.rect(0, 0, WORLD, cc.Director:getInstance():getWinSize().height)))
  kit.place(page, kit.label("ParallaxNode, Follow and MotionStreak", 15, kit.muted), 170, HEIGHT - 24)
end

return { title = "Parallax", build = build }
