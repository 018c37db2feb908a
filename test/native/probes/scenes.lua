local P = require("harness")
local tree = require("tree")
local director = cc.Director:getInstance()
local note, flush = P.recorder()
local now = tree.clock()

local function log(...)
  note(now(), ...)
end

local function newScene(name, handlers)
  local scene = tree.watch(cc.Scene:create():setName(name), log, handlers)
  P.defer(function()
    return tolua.isnull(scene) or scene:unregisterScriptHandler()
  end)
  return scene
end

local function settle(name, frames)
  P.wait(frames or 2)
  note(director:getRunningScene():getName())
  flush(name)
  now = tree.clock()
end

local function begin()
  local first = newScene("a")
  director:replaceScene(first)
  now = tree.clock()
  settle("begun")
  return first
end

P.probe("replace", function()
  local a = begin()
  local function look()
    note(director:getRunningScene():getName(), tolua.isnull(a))
  end
  local b = newScene("b", { enter = look, exit = look })
  director:replaceScene(b)
  P.say("at once", director:getRunningScene() == a, b:isRunning())
  settle("replaced")
  director:replaceScene(newScene("skipped"))
  director:replaceScene(newScene("c"))
  settle("twice in a frame")
  local d = newScene("d")
  director:replaceScene(d)
  director:replaceScene(d)
  settle("the same twice")
  director:replaceScene(d)
  settle("with itself")
  director:replaceScene(newScene("e", {
    enter = function()
      director:replaceScene(newScene("f"))
    end,
  }))
  settle("from enter", 3)
end)

P.probe("stack", function()
  local a = begin()
  director:pushScene(newScene("b"))
  P.case("cleans after a push", director.isSendCleanupToScene, director)
  settle("pushed")
  P.say("below", a:isRunning(), tolua.isnull(a))
  director:popScene()
  P.case("cleans after a pop", director.isSendCleanupToScene, director)
  settle("popped")
  director:pushScene(newScene("b"))
  director:pushScene(newScene("c"))
  settle("two pushed")
  director:popScene()
  settle("one popped")
  director:pushScene(newScene("d"))
  settle("three deep")
  director:replaceScene(newScene("e"))
  settle("top replaced")
  director:popToSceneStackLevel(5)
  settle("to a higher level")
  director:popToRootScene()
  settle("to the root")
  director:pushScene(newScene("b"))
  director:popScene()
  settle("pushed and popped")
  director:pushScene(newScene("b"))
  settle("pushed again")
  director:popScene()
  director:pushScene(newScene("c"))
  settle("popped and pushed")
  director:popScene()
  director:replaceScene(newScene("d"))
  settle("popped and replaced")
  director:pushScene(newScene("e"))
  director:replaceScene(newScene("f"))
  settle("pushed and replaced")
  director:pushScene(newScene("g"))
  settle("last push")
  director:popScene()
  director:popScene()
  settle("two popped")
end)

P.probe("transition", function()
  local a = begin()
  local b = newScene("b", {
    enterTransitionFinish = function()
      note(tolua.type(director:getRunningScene()))
    end,
  })
  local transition = cc.TransitionFade:create(0.1, b)
  P.say("made", transition:getDuration(), transition:getInScene() == b)
  director:replaceScene(transition:setName("t"))
  tree.trace("states", 12, function()
    local alive = not tolua.isnull(a)
    return director:getRunningScene():getName(),
      alive and a:isRunning(),
      b:isRunning(),
      director:getEventDispatcher():isEnabled()
  end)
  settle("replaced")
  director:pushScene(cc.TransitionSlideInL:create(0.05, newScene("c")))
  settle("pushed", 10)
  P.say("below", b:isVisible(), b:getPosition())
  director:popScene()
  settle("popped")
  local d
  d = newScene("d", {
    enter = function()
      d:addChild(tree.watch(tree.node("early"), log))
    end,
  })
  director:replaceScene(cc.TransitionMoveInR:create(0.05, d))
  P.wait(2)
  d:addChild(tree.watch(tree.node("late"), log))
  settle("children", 10)
  d:removeAllChildren()
  director:replaceScene(cc.TransitionCrossFade:create(0, newScene("e")))
  settle("no time", 6)
end)

local TRANSITIONS =
  [[CrossFade Fade FadeBL FadeDown FadeTR FadeUp FlipAngular FlipX FlipY JumpZoom MoveInB MoveInL MoveInR
  MoveInT PageTurn ProgressHorizontal ProgressInOut ProgressOutIn ProgressRadialCCW ProgressRadialCW ProgressVertical
  RotoZoom ShrinkGrow SlideInB SlideInL SlideInR SlideInT SplitCols SplitRows TurnOffTiles
  ZoomFlipAngular ZoomFlipX ZoomFlipY]]

P.probe("kinds", function()
  begin()
  for kind in TRANSITIONS:gmatch("%S+") do
    local class, scene = cc["Transition" .. kind], newScene(kind)
    local transition = kind == "PageTurn" and class:create(0.11, scene, false) or class:create(0.11, scene)
    director:replaceScene(transition)
    settle(kind, 14)
  end
end)

P.probe("input", function(scene)
  local function listen(node, name)
    local listener = cc.EventListenerTouchOneByOne:create()
    listener:registerScriptHandler(function()
      note(name, "began")
      return true
    end, cc.Handler.EVENT_TOUCH_BEGAN)
    listener:registerScriptHandler(function()
      note(name, "ended")
    end, cc.Handler.EVENT_TOUCH_ENDED)
    local dispatcher = director:getEventDispatcher()
    dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
    dispatcher:addEventListenerWithSceneGraphPriority(
      cc.EventListenerCustom:create("e", function()
        note(name, "custom")
      end),
      node
    )
  end
  local incoming = cc.Scene:create()
  listen(scene, "old")
  listen(incoming, "new")
  director:replaceScene(cc.TransitionFade:create(0.1, incoming))
  P.wait()
  P.tap(5, 5)
  director:getEventDispatcher():dispatchEvent(cc.EventCustom:new("e"))
  flush("during")
  P.wait(10)
  P.tap(5, 5)
  flush("after")
end)

P.probe("notification node", function()
  now = tree.clock()
  local overlay = tree.watch(tree.node("overlay"), log)
  P.say("none", director:getNotificationNode())
  director:setNotificationNode(overlay)
  overlay:runAction(cc.MoveBy:create(1, cc.p(60, 0)))
  P.wait(3)
  P.say("set", director:getNotificationNode() == overlay, overlay:getPositionX(), overlay:getScene())
  director:setNotificationNode(nil)
  flush("events")
end)
