local kit = require("kit")

local function frame(index)
  return cc.SpriteFrame:create("actions/face.png", cc.rect(48 * (index - 1), 0, 48, 48))
end

local function face(tile, accent, x, y)
  return kit.place(tile, cc.Sprite:createWithSpriteFrame(frame(1)):setColor(kit.accents[accent]), x, y)
end

local function loop(node, ...)
  node:runAction(cc.RepeatForever:create(cc.Sequence:create(...)))
end

local function thereAndBack(node, action)
  loop(node, action, cc.DelayTime:create(0.3), action:reverse(), cc.DelayTime:create(0.3))
end

local function jumps(tile)
  thereAndBack(face(tile, 1, -100, -60), cc.JumpBy:create(1.5, cc.p(200, 0), 110, 3))
end

local function splines(tile)
  local points = { cc.p(-100, -60), cc.p(-60, 60), cc.p(10, -40), cc.p(100, 60) }
  kit.place(tile, cc.DrawNode:create(), 0, 0):drawCatmullRom(points, 80, kit.paint(kit.muted))
  thereAndBack(face(tile, 2, -100, -60), cc.CatmullRomTo:create(2, points))
end

local function eases(tile)
  for row, ease in ipairs({ cc.EaseSineInOut, cc.EaseBackOut, cc.EaseElasticOut, cc.EaseBounceOut }) do
    local runner = face(tile, row, -100, 115 - 46 * row):setScale(0.7)
    thereAndBack(runner, ease:create(cc.MoveBy:create(1.2, cc.p(160, 0))))
  end
end

local function spawns(tile)
  local turn, grow = cc.RotateBy:create(1.5, 360), cc.ScaleBy:create(1.5, 2.5)
  thereAndBack(face(tile, 3, 0, 0), cc.Spawn:create(turn, grow, cc.TintBy:create(1.5, -130, 40, 110)))
end

local function looks(tile)
  local blinking = cc.Animation:createWithSpriteFrames({ frame(1), frame(2), frame(3), frame(2), frame(1) }, 0.07)
  loop(face(tile, 4, -80, 0), cc.Animate:create(blinking), cc.DelayTime:create(0.8))
  thereAndBack(face(tile, 5, 0, 0), cc.FadeOut:create(0.8))
  thereAndBack(face(tile, 1, 80, 0), cc.SkewBy:create(0.8, 30, 0))
end

local function timers(tile)
  local ring = cc.ProgressTimer:create(cc.Sprite:create("effects/ring.png")):setColor(kit.accents[2])
  local bar = cc.ProgressTimer:create(cc.Sprite:createWithSpriteFrame(frame(1))):setColor(kit.accents[3])
  bar:setType(cc.PROGRESS_TIMER_TYPE_BAR):setMidpoint(cc.p(0, 0)):setBarChangeRate(cc.p(0, 1))
  for _, timer in ipairs({ ring, bar }) do
    thereAndBack(kit.place(tile, timer:setScale(1.3), 0, 0), cc.ProgressFromTo:create(2, 10, 100))
  end
end

local function build(page)
  jumps(kit.tile(page, 1, "JumpBy and its reverse"))
  splines(kit.tile(page, 2, "CatmullRomTo"))
  eases(kit.tile(page, 3, "Sine, back, elastic and bounce"))
  spawns(kit.tile(page, 4, "Spawn: rotate, scale and tint"))
  looks(kit.tile(page, 5, "Animate, fade and skew"))
  timers(kit.tile(page, 6, "ProgressTimer: radial and bar"))
end

return { title = "Actions", build = build }
