local P = require("harness")
local tree = require("tree")
local node, watch = tree.node, tree.watch
local log, flush = P.recorder()

local function family()
  local parent = watch(P.keep(node("p")), log)
  local a, b = watch(node("a", parent, 1), log), watch(node("b", parent, -1), log)
  watch(node("a1", a), log)
  P.defer(function()
    parent:removeFromParent()
    flush("at the end")
  end)
  return parent, a, b
end

P.probe("order", function(scene)
  local parent, a = family()
  flush("built")
  scene:addChild(parent)
  flush("added")
  P.wait()
  parent:removeFromParent(false)
  flush("removed without cleanup")
  scene:addChild(parent)
  flush("added again")
  a:removeFromParent()
  flush("child removed")
  parent:removeFromParent()
  flush("removed")
  parent:removeAllChildren()
  flush("emptied off stage")
end)

P.probe("removeAll", function(scene)
  local parent, a, b = family()
  scene:addChild(parent)
  watch(b, log, {
    exit = function()
      log(a:getParent(), b:getParent(), parent:getChildrenCount(), tolua.isnull(a))
    end,
  })
  flush("added")
  parent:removeAllChildren()
  flush("emptied")
end)

P.probe("state", function(scene)
  local parent, child = node("p"), node("c")
  local function look()
    log(parent:isRunning(), child:isRunning(), child:getParent())
  end
  local all = { enter = look, enterTransitionFinish = look, exitTransitionStart = look, exit = look, cleanup = look }
  parent:addChild(watch(child, log, all))
  scene:addChild(watch(parent, log, all))
  flush("entering")
  parent:removeFromParent()
  flush("leaving")
end)

for _, event in ipairs({ "enter", "enterTransitionFinish", "exitTransitionStart", "exit", "cleanup" }) do
  P.probe("adds in " .. event, function(scene)
    local parent, added = P.keep(node("p")), nil
    scene:addChild(watch(parent, log, {
      [event] = function()
        added = watch(node("new"), log)
        parent:addChild(added)
      end,
    }))
    flush("added")
    parent:removeFromParent()
    flush("removed")
    P.say("running", added:isRunning())
  end)
end

P.probe("removes a child", function(scene)
  for _, event in ipairs({ "enter", "enterTransitionFinish", "exitTransitionStart", "exit", "cleanup" }) do
    local parent = node("p")
    local child = watch(node("c", parent), log)
    scene:addChild(watch(parent, log, {
      [event] = function()
        child:removeFromParent()
      end,
    }))
    parent:removeFromParent()
    flush(event)
  end
end)

P.probe("removes itself", function(scene)
  local own = P.keep(node("own"))
  scene:addChild(watch(own, log, {
    enterTransitionFinish = function()
      own:removeFromParent()
    end,
  }))
  flush("in finish")
end)

P.probe("actions in handlers", function(scene)
  for _, event in ipairs({ "enter", "exit", "cleanup" }) do
    local n = P.keep(node("n"))
    scene:addChild(watch(n, function() end, {
      [event] = function()
        n:runAction(cc.MoveBy:create(1, cc.p(60, 0)))
      end,
    }))
    n:removeFromParent(event ~= "exit")
    P.wait(3)
    P.say(event, n:getNumberOfRunningActions(), n:getPositionX())
    n:cleanup()
  end
end)

P.probe("handlers", function(scene)
  local n = watch(node("n"), log)
  n:registerScriptHandler(function(...)
    log("second", ...)
  end)
  scene:addChild(n)
  flush("replaced")
  n:cleanup()
  flush("cleanup by hand")
  n:unregisterScriptHandler()
  n:removeFromParent()
  flush("unregistered")
  watch(node("unowned"), log)
  P.wait()
  flush("dies unowned")
end)

P.probe("methods", function(scene)
  local n = node("n")
  for _, name in ipairs({ "onEnter", "onEnterTransitionFinish", "onExitTransitionStart", "onExit", "onCleanup" }) do
    n[name] = function(self)
      log(name, self == n)
    end
  end
  P.say("chains", n:enableNodeEvents() == n)
  n:onNodeEvent("enter", function(...)
    log("callback", ...)
  end)
  scene:addChild(n)
  n:removeFromParent()
  flush("all")
  n:disableNodeEvents()
  scene:addChild(n)
  flush("disabled")
end)

P.probe("pause", function(scene)
  local n = node("n", scene)
  local function start()
    n:stopAllActions()
    n:setPositionX(0)
    n:runAction(cc.MoveBy:create(1, cc.p(60, 0)))
    n:scheduleUpdateWithPriorityLua(function()
      log("update")
    end, 0)
  end
  local function report(name)
    P.wait(3)
    log(n:getPositionX())
    flush(name)
  end
  n:pause()
  start()
  report("started after a pause")
  n:pause()
  report("paused")
  n:runAction(cc.MoveBy:create(1, cc.p(600, 0)))
  report("another joins the paused")
  start()
  report("started over")
  n:pause()
  P.keep(n):removeFromParent(false)
  report("off stage")
  n:resume()
  report("resumed off stage")
  start()
  report("started off stage")
  n:pause()
  scene:addChild(n)
  report("entered")
  scene:pause()
  report("parent paused")
  n:removeFromParent()
  scene:addChild(n)
  report("cleaned up")
end)
