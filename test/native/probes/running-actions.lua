local P = require("harness")
local tree = require("tree")
local manager = cc.Director:getInstance():getActionManager()
local note, flush = P.recorder()
local now = tree.clock()

local function call(name, f)
  return P.callFunc(function(...)
    note(name, now())
    return f and f(...)
  end)
end

local function move(seconds, x)
  return cc.MoveBy:create(seconds, cc.p(x, 0))
end
local function delay(seconds)
  return cc.DelayTime:create(seconds)
end
local function sequence(...)
  return cc.Sequence:create(...)
end

local function settle(name, frames)
  P.wait(frames)
  flush(name)
  now = tree.clock()
end

P.probe("calls", function(scene)
  local cases = {
    function()
      return call("a")
    end,
    function()
      return sequence(call("a"), call("b"), call("c"))
    end,
    function()
      return sequence(call("a"), delay(0), call("b"))
    end,
    function()
      return sequence(delay(0), delay(0), delay(0), call("a"))
    end,
    function()
      return sequence(call("a"), delay(0.04), call("b"), call("c"), delay(0.04), call("d"))
    end,
    function()
      return cc.Spawn:create(call("a"), delay(0.04), call("b"))
    end,
    function()
      return cc.Spawn:create(call("a"), call("b"))
    end,
    function()
      return cc.Spawn:create(call("a"))
    end,
    function()
      return cc.Spawn:create(sequence(delay(0.02), call("a")), delay(0.07))
    end,
    function()
      return sequence(cc.Spawn:create(call("a"), call("b")), delay(0.04), call("c"))
    end,
    function()
      return sequence(delay(0.02), cc.Spawn:create(call("a"), delay(0.04)), call("b"))
    end,
    function()
      return sequence(delay(0.02), sequence(call("a"), call("b")), delay(0.04))
    end,
    function()
      return cc.Repeat:create(call("a"), 3)
    end,
    function()
      return cc.Repeat:create(sequence(call("a"), delay(0.03)), 3)
    end,
    function()
      return cc.Repeat:create(sequence(delay(0.03), call("a")), 3)
    end,
    function()
      return cc.Repeat:create(sequence(delay(0.004), call("a")), 6)
    end,
    function()
      return cc.Repeat:create(sequence(call("a")), 2)
    end,
    function()
      return sequence(cc.Repeat:create(call("a"), 2), delay(0.03), call("b"))
    end,
    function()
      return cc.RepeatForever:create(sequence(call("a"), delay(0.04)))
    end,
    function()
      return cc.RepeatForever:create(sequence(delay(0.04), call("a")))
    end,
    function()
      return cc.RepeatForever:create(sequence(delay(0.005), call("a")))
    end,
    function()
      return cc.RepeatForever:create(sequence(delay(0), call("a")))
    end,
    function()
      return cc.RepeatForever:create(sequence(call("a")))
    end,
    function()
      return P.keep(sequence(call("a"), delay(0.04), call("b"))):reverse()
    end,
    function()
      return P.keep(sequence(call("a"), delay(0.04), call("b"))):clone()
    end,
    function()
      return cc.EaseBackOut:create(sequence(delay(0.11), call("a")))
    end,
    function()
      return cc.EaseElasticOut:create(sequence(delay(0.11), call("a")))
    end,
    function()
      return cc.EaseBackIn:create(sequence(call("a"), delay(0.11)))
    end,
    function()
      return cc.EaseExponentialIn:create(sequence(delay(0.05), call("a")))
    end,
    function()
      return cc.Speed:create(sequence(delay(0.1), call("a")), 3)
    end,
    function()
      return cc.TargetedAction:create(
        tree.node("other", scene),
        call("a", function(n)
          note(n:getName())
        end)
      )
    end,
  }
  for index, make in ipairs(cases) do
    local node = tree.node("n", scene)
    now = tree.clock()
    node:runAction(make())
    P.wait(9)
    note(node:getNumberOfRunningActions())
    flush(tostring(index))
    node:removeFromParent()
  end
end)

P.probe("arguments", function(scene)
  local function report(...)
    note(select("#", ...), ...)
  end
  scene:runAction(P.callFunc(report))
  scene:runAction(P.callFunc(report, { 1, 2 }))
  settle("given", 1)
  scene:runAction(P.callFunc(report, 5))
  settle("not a table", 1)
  P.case("execute", function()
    P.main(function()
      cc.CallFunc:create(report):execute()
    end)
  end)
  flush("executed")
end)

P.probe("from callbacks", function(scene)
  local function run(name, make)
    local node = tree.node("n", scene)
    now = tree.clock()
    node:runAction(make(node))
    P.wait(7)
    note(tolua.isnull(node) or node:getPositionX())
    flush(name)
    scene:removeAllChildren()
  end
  run("stops all", function(n)
    return sequence(
      delay(0.02),
      call("a", function()
        n:stopAllActions()
      end),
      call("b"),
      move(0.04, 40),
      call("c")
    )
  end)
  run("removes", function(n)
    return sequence(
      delay(0.02),
      call("a", function()
        n:removeFromParent()
      end),
      call("b"),
      delay(0.03),
      call("c")
    )
  end)
  run("RemoveSelf", function()
    return sequence(
      delay(0.02),
      cc.RemoveSelf:create(),
      call("a", function(n)
        note(n:getParent())
      end)
    )
  end)
  run("RemoveSelf early", function()
    return sequence(cc.RemoveSelf:create(false), delay(0.03), call("a"))
  end)
  run("pauses", function(n)
    n:runAction(call("a", function()
      n:pause()
    end))
    return call("b")
  end)
  run("chains", function(n)
    local second = P.keep(call("second"))
    return call("first", function()
      n:runAction(second)
    end)
  end)
  run("starts over", function(n)
    local second = P.keep(move(0.05, 50))
    return sequence(
      delay(0.02),
      call("a", function()
        n:stopAllActions():runAction(second)
      end)
    )
  end)
  run("starts another node", function()
    local second, other = P.keep(call("second")), tree.node("other", scene)
    return call("first", function()
      other:runAction(second)
    end)
  end)
  run("starts an earlier node", function()
    local second, other = P.keep(call("second")), tree.node("other", scene)
    other:runAction(delay(1))
    return call("first", function()
      other:runAction(second)
    end)
  end)
  run("stops a later one", function(n)
    n:runAction(call("a", function()
      n:stopActionByTag(3)
    end))
    return call("b"):setTag(3)
  end)
  run("counts", function(n)
    return sequence(
      delay(0.02),
      call("a", function()
        note(n:getNumberOfRunningActions())
      end)
    )
  end)
end)

P.probe("tags", function(scene)
  local node = tree.node("n", scene)
  local function start()
    node:stopAllActions()
    for index, tag in ipairs({ 1, 2, 1, 3 }) do
      node:runAction(delay(index):setTag(tag):setFlags(index))
    end
  end
  start()
  P.say("found", node:getActionByTag(1):getDuration(), node:getActionByTag(9), node:getNumberOfRunningActionsByTag(1))
  P.say("stop one", node:stopActionByTag(1):getActionByTag(1):getDuration())
  start()
  P.say("stop all", node:stopAllActionsByTag(1):getNumberOfRunningActions())
  start()
  P.say("flags", node:stopActionsByFlags(2):stopActionsByFlags(0):getNumberOfRunningActions())
  P.say("manager", manager:getNumberOfRunningActionsInTarget(node), manager:getActionByTag(3, node):getFlags())
  P.say("clone", node:getActionByTag(3):clone():getTag(), node:getActionByTag(3):clone():getFlags())
  P.say("through another node", scene:stopAction(node:getActionByTag(3)) and node:getNumberOfRunningActions())
  P.case("nil", function()
    return node:stopAction(nil):getNumberOfRunningActions()
  end)
end)

P.probe("state", function(scene)
  local node, action = tree.node("n", scene), P.keep(move(0.04, 40))
  local function look()
    return action:isDone(), action:getElapsed(), action:getTarget(), action:getOriginalTarget(), node:getPositionX()
  end
  P.say("new", look())
  P.say("result", node:runAction(action) == action, action:getTag(), action:getFlags())
  tree.trace("frames", 5, look)
  node:runAction(action)
  tree.trace("again", 2, look)
  node:stopAction(action)
  P.say("stopped", look())
  node:runAction(action:setDuration(0.02))
  tree.trace("shorter", 3, look)
  local loose = node:runAction(delay(0.01))
  tree.trace("life", 3, function()
    return tolua.isnull(loose)
  end)
  action:startWithTarget(node)
  action:step(1)
  action:step(0.01)
  P.say("by hand", look())
  action:stop()
  P.say("stopped by hand", look())
  local instant = cc.Hide:create()
  P.say("instant", instant:getDuration())
  node:runAction(cc.Blink:create(1, 1))
  P.wait(2)
  P.say("blink stopped", node:stopAllActions():isVisible())
end)

P.probe("shared", function(scene)
  local a, b, action = tree.node("a", scene), tree.node("b", scene), P.keep(move(0.09, 90))
  local part = move(0.04, 40)
  a:runAction(sequence(part, part))
  tree.trace("twice in a sequence", 6, function()
    return a:getPositionX()
  end)
  a:setPositionX(0):runAction(action)
  b:runAction(action)
  tree.trace("on two nodes", 7, function()
    return a:getPositionX(), b:getPositionX()
  end)
end)

P.probe("stacking", function(scene)
  local node = tree.node("n", scene)
  node:runAction(cc.MoveTo:create(0.09, cc.p(90, 0)))
  node:runAction(cc.JumpBy:create(0.06, cc.p(0, 30), 10, 1))
  node:runAction(cc.CatmullRomBy:create(0.07, { cc.p(0, 0), cc.p(5, 5), cc.p(9, 0) }))
  P.wait(2)
  node:setPositionY(500)
  tree.trace("moves", 6, function()
    return node:getPosition()
  end)
  node:runAction(cc.RotateBy:create(0.05, 50))
  node:runAction(cc.RotateBy:create(0.08, 8))
  tree.trace("turns", 6, function()
    return node:getRotation()
  end)
end)

P.probe("speed", function(scene)
  local node = tree.node("n", scene)
  local speed = node:runAction(cc.Speed:create(cc.RepeatForever:create(move(0.1, 60)), 2))
  for _, rate in ipairs({ 2, 0, 0.5, -1, 20 }) do
    speed:setSpeed(rate)
    tree.trace("at " .. speed:getSpeed(), 4, function()
      return node:getPositionX()
    end)
  end
  P.say("parts", speed:getInnerAction(), speed:reverse():getSpeed(), speed:clone():getInnerAction():getInnerAction())
end)

P.probe("follow", function(scene)
  local hero = tree.node("hero", scene)
  local follows = {
    cc.Follow:create(hero),
    cc.Follow:create(hero, cc.rect(0, 0, 2000, 700)),
    cc.Follow:create(hero, cc.rect(-100, -100, 500, 2000)),
    cc.Follow:create(hero, cc.rect(0, 0, 500, 300)),
    cc.Follow:createWithOffset(hero, 10, 20, cc.rect(0, 0, 0, 0)),
  }
  local cameras = {}
  for index, follow in ipairs(follows) do
    cameras[index] = tree.node("camera", scene)
    cameras[index]:runAction(follow)
  end
  P.say("bounded", follows[1]:isBoundarySet(), follows[2]:isBoundarySet())
  for _, place in ipairs({ cc.p(10, 10), cc.p(900, 350), cc.p(3000, 3000) }) do
    hero:setPosition(place)
    P.wait()
    for _, camera in ipairs(cameras) do
      note(camera:getPosition())
    end
    flush(P.show(place))
  end
  hero:removeFromParent()
  P.wait()
  P.say("ended", cameras[1]:getNumberOfRunningActions())
end)

P.probe("manager", function(scene)
  local a, b = tree.node("a", scene), tree.node("b", scene)
  local function places()
    return a:getPositionX(), b:getPositionX()
  end
  a:runAction(move(1, 60))
  manager:addAction(move(1, 60), b, true)
  tree.trace("added paused", 3, places)
  local paused = manager:pauseAllRunningActions()
  P.say("all paused", tree.names(paused), manager:getNumberOfRunningActionsInTarget(a))
  tree.trace("at rest", 2, places)
  manager:resumeTargets(paused)
  manager:resumeTarget(b)
  manager:pauseTarget(a)
  tree.trace("swapped", 3, places)
  manager:removeAllActions()
  manager:pauseTarget(a)
  a:runAction(move(1, 60))
  tree.trace("paused with none", 3, places)
  local loose = tree.node("loose")
  manager:addAction(move(1, 60), P.keep(loose), false)
  tree.trace("off stage", 3, function()
    return loose:getPositionX()
  end)
  loose:stopAllActions()
end)

P.probe("ownership", function(scene)
  local loose = tree.node("loose")
  loose:runAction(delay(1))
  P.say("count", loose:getReferenceCount())
  tree.trace("unowned", 2, function()
    return tolua.isnull(loose)
  end)
  local moved = tree.node("moved", scene)
  P.wait()
  moved:runAction(move(1, 60))
  moved:removeFromParent(false)
  P.say("removed without cleanup", tolua.isnull(moved))
  scene:addChild(moved)
  tree.trace("added again", 3, function()
    return moved:getPositionX()
  end)
  moved:removeFromParent(false)
  P.wait()
  P.say("left out", tolua.isnull(moved))
end)

P.probe("own manager", function(scene)
  local own, node = P.keep(cc.ActionManager:new()), tree.node("n", scene)
  node:runAction(move(1, 1000))
  node:setActionManager(own)
  node:runAction(move(1, 60))
  P.wait(3)
  P.say(
    "at rest",
    node:getPositionX(),
    own:getNumberOfRunningActions(),
    manager:getNumberOfRunningActionsInTarget(node)
  )
  own:update(0.1)
  own:update(0.5)
  P.say("driven", node:getPositionX(), node:getActionManager() == own, node:getNumberOfRunningActions())
  node:pause()
  own:update(0.1)
  P.say("paused", node:getPositionX())
  node:removeFromParent()
  P.say("cleaned up", own:getNumberOfRunningActions())
end)

P.probe("values", function(scene)
  local timer = cc.ProgressTimer:create(cc.Sprite:create("a.png")):setPercentage(100)
  scene:addChild(timer)
  timer:runAction(sequence(cc.ProgressTo:create(0.04, 40), cc.ProgressFromTo:create(0.04, -20, 150):reverse()))
  tree.trace("progress", 7, function()
    return timer:getPercentage()
  end)
end)
