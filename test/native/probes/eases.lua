local P = require("harness")

local CASES = {}
for family in
  ("Sine Exponential Bounce Back Elastic QuadraticAction CubicAction QuarticAction QuinticAction CircleAction"):gmatch(
    "%S+"
  )
do
  for _, ends in ipairs({ "In", "Out", "InOut" }) do
    CASES[#CASES + 1] = { "Ease" .. family .. ends }
  end
end
for _, ends in ipairs({ "In", "Out", "InOut" }) do
  CASES[#CASES + 1] = { "Ease" .. ends, 2.5 }
  CASES[#CASES + 1] = { "Ease" .. ends, 0.3 }
  CASES[#CASES + 1] = { "EaseElastic" .. ends, 0.7 }
end
CASES[#CASES + 1] = { "EaseElasticInOut", 0 }

local function curve(name, action)
  local node, values = cc.Node:create(), {}
  action:startWithTarget(node)
  for index, fraction in ipairs({ 0, 0.01, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 0.99, 1 }) do
    action:update(fraction)
    values[index] = node:getPositionX()
  end
  P.say(name, tolua.type(action), values)
end

local function move()
  return cc.MoveBy:create(2, cc.p(1000, 0))
end

P.atOnce("curves", function()
  for _, case in ipairs(CASES) do
    local name, action = table.concat(case, " "), cc[case[1]]:create(move(), unpack(case, 2))
    curve(name, action)
    curve(name .. " reverse", action:reverse())
  end
end)

P.atOnce("settings", function()
  local inner = move()
  local rated, elastic = cc.EaseIn:create(inner, 2), cc.EaseElasticOut:create(move())
  P.say("defaults", rated:getRate(), elastic:getPeriod(), rated:getInnerAction() == inner, rated:getDuration())
  curve("rate", rated:setRate(4):clone())
  curve("period", elastic:setPeriod(0.1):clone())
  curve("plain rate", cc.EaseRateAction:create(move(), 3))
  local bezier = cc.EaseBezierAction:create(move()):setBezierParamer(0, 0.9, 0.2, 1)
  curve("bezier", bezier:clone())
  curve("bezier reverse", bezier:reverse())
end)
