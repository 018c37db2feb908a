-- Actions of no length, where the microsecond of a first step decides in which frame a callback comes.
local P = require("harness")
local tree = require("tree")

local Sequence, Spawn, Repeat = cc.Sequence, cc.Spawn, cc.Repeat

local function wait(seconds)
  return cc.DelayTime:create(seconds)
end

-- Each makes an action from `call()`, which gives a CallFunc, and a number of seconds.
local SHAPES = {
  function(call, seconds)
    return Sequence:create(call(), call(), wait(seconds), call())
  end,
  function(call, seconds)
    return Sequence:create(wait(0), call(), wait(seconds), wait(0), call(), wait(seconds))
  end,
  function(call, seconds)
    return Sequence:create(Sequence:create(call()), Repeat:create(call(), 2), call(), wait(seconds))
  end,
  function(call, seconds)
    return Spawn:create(Sequence:create(wait(0), call()), wait(seconds), Sequence:create(wait(0.05), call()))
  end,
  function(call, seconds)
    return Repeat:create(Sequence:create(call(), wait(0), call(), wait(seconds)), 2)
  end,
}

P.probe("callbacks", function(scene)
  for index, shape in ipairs(SHAPES) do
    local clock, log, flush = tree.clock(), P.recorder()
    for hundredths = 0, 15 do
      local function call()
        return P.callFunc(function()
          log(hundredths, clock())
        end)
      end
      tree.node("", scene):runAction(shape(call, hundredths / 100))
    end
    P.wait(22)
    flush(tostring(index))
  end
end)

P.probe("spline", function(scene)
  local node = tree.node("", scene)
  node:runAction(cc.CatmullRomTo:create(0.07, { cc.p(0, 0), cc.p(50, 50), cc.p(100, 0) }))
  P.wait(2)
  node:setPositionY(500)
  tree.trace("pushed aside", 5, function()
    return node:getPosition()
  end)
end)
