-- Random trees of actions. They keep clear of the differences that docs/actions.md lists.
local seeded = require("seeded")
local int, pick, flag, point = seeded.int, seeded.pick, seeded.flag, seeded.point

local EASES = { "SineIn", "SineInOut", "QuadraticActionInOut", "CubicActionOut", "QuinticActionIn" }
-- These overshoot or swing back, so they get a single action, and none of colour.
local SWINGS = { "BackIn", "BackOut", "BackInOut", "BounceOut", "BounceIn", "ElasticOut", "ElasticInOut" }

local function angle()
  return int(-400, 400) + 0.3
end
local function channel()
  return int(0, 255)
end
local function factor()
  return int(2, 6) / 4
end
local function count()
  return int(1, 3)
end
local function small()
  return int(0, 30)
end
local function points()
  return { point(), point(), point() }
end

-- Each is a class, and what makes its arguments after the duration.
local REVERSIBLE = {
  { "DelayTime" },
  { "MoveBy", point },
  { "JumpBy", point, small, count },
  { "BezierBy", points },
  { "RotateBy", angle },
  { "ScaleBy", factor },
  { "Blink", count },
}
local ABSOLUTE = {
  { "MoveTo", point },
  { "JumpTo", point, small, count },
  { "BezierTo", points },
  { "RotateTo", angle },
  { "ScaleTo", factor, factor },
  { "SkewTo", small, small },
  { "CatmullRomTo", points },
}
local COLOURS = { { "FadeTo", channel }, { "FadeIn" }, { "FadeOut" }, { "TintTo", channel, channel, channel } }

local function simple(kinds)
  local kind, values = pick(kinds), { seeded.seconds() }
  for index = 2, #kind do
    values[index] = kind[index]()
  end
  return cc[kind[1]]:create(unpack(values))
end

local function animate()
  local animation = cc.Animation:create()
  for index = 1, count() do
    animation:addSpriteFrame(cc.SpriteFrame:create("a.png", cc.rect(0, 0, 10 * index, 10)))
  end
  animation:setDelayPerUnit(pick({ 0.021, 0.05, 0.1 }))
  animation:setLoops(count())
  return cc.Animate:create(animation)
end

---Gives an action for `node`. `callback(kind)` makes the function of a CallFunc, and `other` may be acted on too.
return function(node, other, callback)
  local finite

  local function instant()
    local kind = int(1, 7)
    if kind <= 3 then
      return cc.CallFunc:create(callback("call"))
    end
    return kind == 4 and cc.Place:create(point()) or cc[pick({ "ToggleVisibility", "Show", "Hide" })]:create()
  end

  local function single()
    local kind = int(1, 12)
    if kind == 1 and tolua.type(node) == "cc.Sprite" then
      return animate()
    elseif kind == 2 then
      return cc["Ease" .. pick(SWINGS)]:create(simple(flag() and REVERSIBLE or { ABSOLUTE[int(1, 6)] }))
    elseif kind == 3 then
      local there = cc.Spawn:create(simple(REVERSIBLE), cc.Repeat:create(simple(REVERSIBLE), count()))
      return cc.Sequence:create(there, there:reverse())
    elseif kind == 4 and other then
      return cc.TargetedAction:create(other, simple(REVERSIBLE))
    elseif kind == 5 then
      return cc.Sequence:create(simple(COLOURS), simple(ABSOLUTE)):clone()
    end
    return simple(pick({ REVERSIBLE, ABSOLUTE, COLOURS }))
  end

  local function interval(depth)
    local kind = depth > 0 and int(1, 8) or 8
    if kind <= 4 then
      local parts = {}
      for index = 1, int(1, 4) do
        parts[index] = (kind == 4 and index == 1 and interval or finite)(depth - 1)
      end
      return (kind == 4 and cc.Spawn or cc.Sequence):create(parts)
    elseif kind == 5 then
      return cc.Repeat:create(finite(depth - 1), count())
    elseif kind == 6 then
      return cc["Ease" .. pick(EASES)]:create(interval(depth - 1))
    end
    return single()
  end

  function finite(depth)
    return int(1, 3) == 1 and instant() or interval(depth)
  end

  local kind = int(1, 10)
  if kind == 1 then
    -- How often a round of no length fits into a frame is a matter of rounding.
    local round = interval(2)
    return round:getDuration() > 0.001 and cc.RepeatForever:create(round) or round
  elseif kind == 2 then
    return cc.Speed:create(interval(2), int(1, 6) / 2)
  elseif kind == 3 then
    return cc.Sequence:create(finite(1), cc.RemoveSelf:create(flag()))
  end
  return finite(3)
end
