-- Changes of scene as games make them: twice in a frame, during a transition, and from a scene's own handlers.
local P = require("harness")
local tree = require("tree")

local director = cc.Director:getInstance()
local log, flush = P.recorder()

local function newScene(name, handlers)
  local scene = cc.Scene:create()
  scene:setName(name)
  return tree.watch(scene, log, handlers)
end

---Lets frames pass, and prints the events of each.
local function watch(name, frames)
  for frame = 1, frames do
    P.wait()
    log("#" .. frame)
  end
  local running = director:getRunningScene()
  log(running:getName(), director:getEventDispatcher():isEnabled())
  flush(name)
end

local function start()
  director:replaceScene(newScene("old"))
  P.wait(2)
  flush("started")
end

P.probe("twice", function()
  start()
  director:replaceScene(newScene("a"))
  director:replaceScene(newScene("b"))
  watch("replaced", 2)
  director:pushScene(newScene("c"))
  director:popScene()
  watch("pushed and popped", 2)
  director:pushScene(newScene("d"))
  director:pushScene(newScene("e"))
  watch("pushed", 2)
  director:popScene()
  watch("popped", 2)
  director:popScene()
  director:replaceScene(newScene("f"))
  watch("popped and replaced", 2)
end)

P.probe("from handlers", function()
  start()
  for _, event in ipairs({ "enter", "enterTransitionFinish" }) do
    director:replaceScene(newScene("a", {
      [event] = function()
        director:getRunningScene():runAction(cc.Sequence:create(
          cc.DelayTime:create(0),
          cc.CallFunc:create(function()
            director:replaceScene(newScene("b"))
          end)
        ))
      end,
    }))
    watch(event, 4)
  end
end)

P.probe("pushed transition", function()
  start()
  director:pushScene(cc.TransitionMoveInR:create(0.05, newScene("a")))
  watch("pushed", 8)
  director:popScene()
  watch("popped", 2)
  director:replaceScene(cc.TransitionFade:create(0, newScene("b")))
  watch("of no length", 6)
end)

P.probe("during", function()
  start()
  local old, new = director:getRunningScene(), newScene("a")
  local leaving, coming = tree.node("leaving", old), tree.node("coming", new)
  P.keep(leaving):runAction(cc.MoveBy:create(1, cc.p(60, 0)))
  coming:runAction(cc.MoveBy:create(1, cc.p(60, 0)))
  director:replaceScene(cc.TransitionSlideInL:create(0.1, new))
  P.wait(3)
  P.say("running", tolua.type(director:getRunningScene()), old:isRunning(), new:isRunning(), new:getParent())
  new:addChild(tree.watch(tree.node("added"), log))
  tree.trace("actions", 8, function()
    return leaving:getPositionX(), coming:getPositionX()
  end)
  watch("events", 1)
  P.say("placed", new:getPositionX(), new:getScale(), new:isVisible())
end)

P.probe("interrupted", function()
  start()
  director:replaceScene(cc.TransitionFade:create(0.2, newScene("a")))
  watch("first", 3)
  director:replaceScene(newScene("b"))
  watch("by a scene", 16)
end)

P.probe("lengths", function()
  local names = [[Fade CrossFade MoveInT SlideInB RotoZoom JumpZoom ShrinkGrow FlipX ZoomFlipAngular FadeTR TurnOffTiles
    SplitCols ProgressRadialCW ProgressInOut]]
  local function framesOf(name, seconds)
    local clock, scene = tree.clock(), cc.Scene:create()
    director:replaceScene(cc["Transition" .. name]:create(seconds, scene))
    repeat
      P.wait()
    until director:getRunningScene() == scene
    return clock()
  end
  for name in names:gmatch("%S+") do
    P.say(name, framesOf(name, 0.21), framesOf(name, 0.5), framesOf(name, 1))
  end
end)
