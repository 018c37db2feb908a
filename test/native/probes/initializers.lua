-- Actions made with `new`, and then given their arguments with `init...`.
local P = require("harness")
local p = cc.p

local function move(x)
  return cc.MoveBy:create(1, p(x or 100, 0))
end

local function report(name, action, ...)
  local sprite = cc.Sprite:create("a.png")
  action:startWithTarget(sprite)
  action:step(0)
  action:step(0.75)
  P.say(name, action, ...)
  P.say(
    name .. " shows",
    sprite:getBoundingBox(),
    sprite:getOpacity(),
    sprite:getColor(),
    sprite:isVisible(),
    sprite:isFlippedX()
  )
end

P.atOnce("actions", function(scene)
  for index, case in ipairs({
    { "MoveBy", "initWithDuration", 1, p(10, 20) },
    { "MoveTo", "initWithDuration", 1, p(10, 20) },
    { "JumpBy", "initWithDuration", 1, p(10, 20), 30, 1 },
    { "JumpTo", "initWithDuration", 1, p(10, 20), 30, 1 },
    { "RotateBy", "initWithDuration", 1, 40 },
    { "RotateTo", "initWithDuration", 1, 40, 20 },
    { "ScaleTo", "initWithDuration", 1, 2, 3 },
    { "ScaleBy", "initWithDuration", 1, 2 },
    { "SkewTo", "initWithDuration", 1, 20, 30 },
    { "SkewBy", "initWithDuration", 1, 20, 30 },
    { "FadeTo", "initWithDuration", 1, 50 },
    { "FadeOut", "initWithDuration", 1, 50 },
    { "TintTo", "initWithDuration", 1, 10, 20, 30 },
    { "TintBy", "initWithDuration", 1, -10, -20, -30 },
    { "Blink", "initWithDuration", 1, 3 },
    { "DelayTime", "initWithDuration", 1 },
    { "Place", "initWithPosition", p(5, 6) },
    { "FlipX", "initWithFlipX", true },
    { "Sequence", "initWithTwoActions", move(), move(10) },
    { "Spawn", "initWithTwoActions", move(), move(10) },
    { "Repeat", "initWithAction", move(), 2 },
    { "RepeatForever", "initWithAction", move() },
    { "Speed", "initWithAction", move(), 0.5 },
    { "EaseSineIn", "initWithAction", move() },
    { "EaseIn", "initWithAction", move(), 3 },
    { "EaseElasticOut", "initWithAction", move(), 0.4 },
    { "TargetedAction", "initWithTarget", scene, cc.DelayTime:create(1) },
    { "Follow", "initWithTarget", scene },
    { "Follow", "initWithTargetAndOffset", scene, 5, 6 },
    { "Animate", "initWithAnimation", cc.Animation:create():addSpriteFrameWithFile("b.png"):setDelayPerUnit(1) },
  }) do
    local name = index .. " " .. case[1]
    P.case(name .. " fails", function()
      local action = cc[case[1]]:new()
      report(name, action, action[case[2]](action, unpack(case, 3)))
    end)
  end
  P.case("instant fails", function()
    report("instant", cc.Hide:new())
  end)
end)

P.atOnce("parts", function(scene)
  local wrappers = { cc.Repeat:create(move(), 1), cc.RepeatForever:create(move()), cc.Speed:create(move(), 1) }
  for _, wrapper in ipairs(wrappers) do
    P.case(tolua.type(wrapper) .. " fails", function()
      report(tolua.type(wrapper), wrapper:setInnerAction(move(-40)))
    end)
  end
  P.case("targets", function()
    local action, other = move(), cc.Node:create()
    action:startWithTarget(scene)
    action:setTarget(other):update(0.5)
    return other:getPositionX(), action:setOriginalTarget(other):getOriginalTarget() == other
  end)
  P.case("amplitude", function()
    return move():setAmplitudeRate(2):getAmplitudeRate()
  end)
end)
