local P = require("harness")
local p = cc.p

local function position(n)
  return n:getPosition()
end
local function rotation(n)
  return n:getRotationSkewX(), n:getRotationSkewY()
end
local function scale(n)
  return n:getScaleX(), n:getScaleY()
end
local function skew(n)
  return n:getSkewX(), n:getSkewY()
end
local function opacity(n)
  return n:getOpacity()
end
local function color(n)
  return n:getColor()
end
local function visible(n)
  return n:isVisible()
end
local function flips(n)
  return n:isFlippedX(), n:isFlippedY()
end
local function depth(n)
  return n:getPosition3D()
end
local function tilt(n)
  return n:getRotation3D()
end

local T, PATH = 0.105, { p(0, 0), p(40, 80), p(100, -20), p(160, 30) }
local CURVE = { p(10, 90), p(80, -50), p(120, 10) }

-- The class, what to read, whether it has a reverse, and the arguments of `create`.
local CASES = {
  { "MoveBy", position, true, T, p(100, -50) },
  { "MoveBy", depth, false, T, cc.vec3(1, 2, 30) },
  { "MoveBy", position, true, 0, p(100, -50) },
  { "MoveBy", position, false, -1, p(100, -50) },
  { "MoveTo", position, false, T, p(100, -50) },
  { "MoveTo", position, false, 0.1, cc.vec3(1, 2, 30) },
  { "JumpBy", position, true, T, p(100, 20), 50, 2 },
  { "JumpBy", position, true, T, p(100, 20), 50, 0 },
  { "JumpTo", position, false, T, p(100, 20), -30, 1.9 },
  { "BezierBy", position, true, T, CURVE },
  { "BezierTo", position, false, T, CURVE },
  { "CardinalSplineBy", position, true, T, PATH, 0.2 },
  { "CardinalSplineBy", position, true, T, CURVE, 0 },
  { "CatmullRomBy", position, true, T, PATH },
  { "CatmullRomTo", position, true, T, CURVE },
  { "RotateBy", rotation, true, T, 450 },
  { "RotateBy", rotation, true, T, 30, -60 },
  { "RotateBy", tilt, true, T, cc.vec3(10, 20, 30) },
  { "RotateTo", rotation, false, T, 90 },
  { "RotateTo", rotation, false, T, 270 },
  { "RotateTo", rotation, false, T, 720 },
  { "RotateTo", rotation, false, T, -180 },
  { "RotateTo", rotation, false, T, 10, 300 },
  { "RotateTo", tilt, false, T, cc.vec3(10, 200, 30) },
  { "ScaleBy", scale, true, T, 3 },
  { "ScaleBy", scale, true, T, 2, -0.5 },
  { "ScaleBy", scale, true, T, 2, 3, 4 },
  { "ScaleTo", scale, false, T, 0 },
  { "ScaleTo", scale, false, T, 2, 3 },
  { "ScaleTo", scale, false, T, 2, 3, 4 },
  { "SkewBy", skew, true, T, 20, -400 },
  { "SkewTo", skew, false, T, 250, -20 },
  { "FadeIn", opacity, false, T },
  { "FadeOut", opacity, false, T },
  { "FadeTo", opacity, false, T, 7 },
  { "FadeTo", opacity, false, T, 300 },
  { "TintTo", color, false, T, 255, 0, 17 },
  { "TintTo", color, false, T, cc.c3b(0, 255, 17) },
  { "TintBy", color, true, T, 20, -40, 30 },
  { "TintBy", color, true, T, 255, -255, 100 },
  { "Blink", visible, true, T, 2 },
  { "Blink", visible, true, T, 0 },
  { "DelayTime", position, true, T },
  { "Place", position, true, p(3, 4) },
  { "Hide", visible, true },
  { "Show", visible, true },
  { "ToggleVisibility", visible, true },
  { "FlipX", flips, true, true },
  { "FlipY", flips, true, false },
}

local function target(scene)
  local sprite = cc.Sprite:create("a.png"):setPosition(20, 30):setRotation(400):setScale(1.5):setSkewX(200):setSkewY(5)
  scene:addChild(sprite:setOpacity(100):setColor(cc.c3b(100, 150, 200)))
  return sprite
end

-- Runs the actions side by side, and prints what each did in every frame until it was done.
local function play(scene, runs, frames)
  for _, run in ipairs(runs) do
    run.node, run.log, run.flush = target(scene), P.recorder()
    run.log(tolua.type(run.action), run.action:getDuration())
    run.node:runAction(run.action)
  end
  for _ = 1, frames do
    P.wait()
    for _, run in ipairs(runs) do
      if not run.done then
        run.log(run.read(run.node))
        run.done = run.node:getNumberOfRunningActions() == 0
      end
    end
  end
  for _, run in ipairs(runs) do
    run.flush(run.name)
  end
end

P.probe("each", function(scene)
  local runs = {}
  for index, case in ipairs(CASES) do
    local class, name = cc[case[1]], index .. " " .. case[1]
    local action = class:create(unpack(case, 4))
    runs[#runs + 1] = { name = name, read = case[2], action = action }
    runs[#runs + 1] = { name = name .. " clone", read = case[2], action = action:clone() }
    if case[3] then
      runs[#runs + 1] = { name = name .. " reverse", read = case[2], action = action:reverse() }
    end
  end
  play(scene, runs, 10)
end)

P.probe("fade back", function(scene)
  for _, class in ipairs({ "FadeIn", "FadeOut" }) do
    local fade = cc[class]:create(0.04)
    play(scene, { { name = class, read = opacity, action = cc.Sequence:create(fade, fade:reverse()) } }, 7)
    fade = P.keep(cc[class]:create(0.04))
    play(scene, { { name = class .. " never run", read = opacity, action = fade:reverse():clone() } }, 4)
  end
end)

local function move(seconds, x)
  return cc.MoveBy:create(seconds, p(x, 0))
end
local function moveTo(seconds, x)
  return cc.MoveTo:create(seconds, p(x, 0))
end
local function sequence(...)
  return cc.Sequence:create(...)
end

local COMPOUNDS = {
  function()
    return sequence(move(0.04, 10), moveTo(0.05, 100), cc.Place:create(p(7, 7)), move(0.03, 10))
  end,
  function()
    return sequence({ move(0.04, 10), move(0.001, 100), move(0.001, 1000), move(0.04, 10) })
  end,
  function()
    return sequence(move(0.04, 10))
  end,
  function()
    return sequence(move(0.04, 10), nil, move(0.04, 20), nil)
  end,
  function()
    return sequence(move(0.04, 10), move(0.06, 100)):reverse()
  end,
  function()
    return sequence(cc.Place:create(p(1, 1)), cc.Place:create(p(2, 2)))
  end,
  function()
    return sequence(move(0, 5), move(0, 50), move(0.03, 500))
  end,
  function()
    return cc.Spawn:create(move(0.04, 10), move(0.09, 100))
  end,
  function()
    return cc.Spawn:create({ move(0.04, 10), move(0.09, 100), move(0.02, 1000) }):reverse()
  end,
  function()
    return cc.Spawn:create(moveTo(0.04, 10), moveTo(0.09, 100))
  end,
  function()
    return cc.Spawn:create(move(0.05, 10), cc.Place:create(p(500, 0)))
  end,
  function()
    return cc.Repeat:create(move(0.04, 10), 3)
  end,
  function()
    return cc.Repeat:create(move(0.005, 10), 9)
  end,
  function()
    return cc.Repeat:create(move(0.04, 10), 0)
  end,
  function()
    return cc.Repeat:create(move(0.04, 10), 2):reverse()
  end,
  function()
    return cc.Repeat:create(sequence(moveTo(0.03, 100), moveTo(0.03, 0)), 2)
  end,
  function()
    return sequence(cc.Repeat:create(move(0.03, 10), 2), move(0.03, 100))
  end,
  function()
    return cc.Repeat:create(cc.Repeat:create(move(0.025, 10), 2), 2)
  end,
  function()
    return cc.RepeatForever:create(move(0.04, 10))
  end,
  function()
    return cc.RepeatForever:create(move(0.004, 10))
  end,
  function()
    return cc.RepeatForever:create(move(0, 10))
  end,
  function()
    return cc.RepeatForever:create(sequence(moveTo(0.03, 100), moveTo(0.03, 0)))
  end,
  function()
    return cc.RepeatForever:create(cc.Repeat:create(move(0.02, 10), 2)):reverse()
  end,
  function()
    return sequence(move(0.03, 10), cc.RepeatForever:create(move(0.04, 100)), move(0.03, 1000))
  end,
  function()
    return cc.Spawn:create(move(0.05, 10), cc.RepeatForever:create(move(0.04, 100)))
  end,
  function()
    return cc.EaseIn:create(sequence(move(0.05, 10), move(0.06, 100)), 2)
  end,
  function()
    return cc.EaseBackOut:create(sequence(move(0.05, 10), move(0.06, 100)))
  end,
  function()
    return cc.EaseBackIn:create(sequence(move(0.05, 10), move(0.06, 100)))
  end,
  function()
    return cc.EaseElasticOut:create(cc.Spawn:create(move(0.05, 10), move(0.11, 100)))
  end,
  function()
    return cc.EaseBounceOut:create(sequence(move(0.13, 10), move(0.02, 100)))
  end,
  function()
    return cc.EaseSineOut:create(cc.Repeat:create(move(0.04, 10), 3))
  end,
  function()
    return cc.EaseBackOut:create(cc.JumpBy:create(T, p(50, 0), 40, 1))
  end,
  function()
    return cc.EaseBackInOut:create(cc.CatmullRomBy:create(T, PATH))
  end,
  function()
    return cc.EaseIn:create(cc.EaseOut:create(move(T, 100), 3), 2)
  end,
}

P.probe("compounds", function(scene)
  local runs = {}
  for index, make in ipairs(COMPOUNDS) do
    runs[index] = { name = tostring(index), read = position, action = make() }
  end
  play(scene, runs, 12)
end)

P.probe("overshoot", function(scene)
  play(scene, {
    { name = "fade", read = opacity, action = cc.EaseBackOut:create(cc.FadeIn:create(T)) },
    { name = "tint", read = color, action = cc.EaseBackIn:create(cc.TintTo:create(T, 0, 255, 0)) },
  }, 9)
end)

P.probe("length", function(scene)
  local pending, frame, log, flush = {}, 0, P.recorder()
  local lengths = { 1 / 60, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5 }
  for _, seconds in ipairs(lengths) do
    pending[#pending + 1] = sequence(
      cc.DelayTime:create(seconds),
      P.callFunc(function()
        log(seconds, frame)
      end)
    )
  end
  for _, action in ipairs(pending) do
    scene:runAction(action)
  end
  for count = 1, 305 do
    frame = count
    P.wait()
  end
  flush("frames")
end)

P.atOnce("no reverse", function()
  for index, case in ipairs(CASES) do
    if case[1]:find("To$") and not case[3] then
      local action = cc[case[1]]:create(unpack(case, 4))
      P.case(index .. " " .. case[1], action.reverse, action)
    end
  end
end)
