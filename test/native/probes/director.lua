local P = require("harness")
local tree = require("tree")
local director = cc.Director:getInstance()
local dispatcher, view = director:getEventDispatcher(), director:getOpenGLView()
local log, flush = P.recorder()

local function on(name, f)
  local listener = cc.EventListenerCustom:create("director_" .. name, f)
  dispatcher:addEventListenerWithFixedPriority(listener, 1)
  P.defer(function()
    dispatcher:removeEventListener(listener)
  end)
end

P.atOnce("getters", function()
  P.ask(
    "director",
    director,
    [[getWinSize getWinSizeInPixels getVisibleSize getVisibleOrigin getSafeAreaRect
    getContentScaleFactor getAnimationInterval getDeltaTime getFrameRate isPaused isDisplayStats getZEye
    isNextDeltaTimeZero getScheduler getActionManager getEventDispatcher getTextureCache]]
  )
  P.ask(
    "view",
    view,
    [[getFrameSize getDesignResolutionSize getVisibleRect getScaleX getScaleY
    getFrameZoomFactor getContentScaleFactor getRetinaFactor isRetinaDisplay isOpenGLReady isScissorEnabled
    windowShouldClose getAllTouches]]
  )
end)

P.probe("frame events", function(scene)
  local now = tree.clock()
  for name in
    ([[before_update after_update before_draw after_visit after_draw before_set_next_scene
    after_set_next_scene projection_changed]]):gmatch("%S+")
  do
    on(name, function(event)
      log(now(), event:getEventName():sub(10))
    end)
  end
  scene:scheduleUpdateWithPriorityLua(function()
    log("update")
  end, 0)
  P.wait()
  flush("a frame")
  director:replaceScene(tree.watch(cc.Scene:create():setName("next"), log))
  P.wait()
  director:getRunningScene():unregisterScriptHandler()
  flush("with a new scene")
  view:setDesignResolutionSize(960, 640, cc.ResolutionPolicy.SHOW_ALL)
  flush("a new design size")
end)

P.probe("pause", function(scene)
  local frames, now = 0, tree.clock()
  on("before_update", function()
    log("before", now())
  end)
  on("after_draw", function()
    frames = frames + 1
    log("drawn", director:isPaused(), director:getAnimationInterval(), scene:getPositionX())
    if frames == 3 then
      director:resume()
    end
  end)
  scene:runAction(cc.MoveBy:create(1, cc.p(60, 0)))
  director:pause()
  director:pause()
  P.wait(2)
  flush("frames")
end)

P.atOnce("resolution", function()
  P.defer(function()
    view:setDesignResolutionSize(960, 640, cc.ResolutionPolicy.SHOW_ALL)
  end)
  for name in ("EXACT_FIT NO_BORDER SHOW_ALL FIXED_HEIGHT FIXED_WIDTH"):gmatch("%S+") do
    for _, size in ipairs({ cc.size(1136, 641), cc.size(500, 700) }) do
      local label = name .. " " .. size.width
      view:setDesignResolutionSize(size.width, size.height, cc.ResolutionPolicy[name])
      P.say(
        label,
        director:getWinSize(),
        director:getVisibleSize(),
        director:getVisibleOrigin(),
        view:getViewPortRect()
      )
      P.say(
        label .. " scale",
        view:getScaleX(),
        view:getScaleY(),
        view:getResolutionPolicy(),
        cc.Layer:create():getContentSize()
      )
    end
  end
  view:setDesignResolutionSize(0, 0, cc.ResolutionPolicy.SHOW_ALL)
  P.say("no size", director:getWinSize())
end)

P.atOnce("content scale", function()
  P.defer(function()
    director:setContentScaleFactor(1)
  end)
  director:setContentScaleFactor(2)
  P.ask("director", director, "getWinSize getWinSizeInPixels getContentScaleFactor")
  local sprite = cc.Sprite:create("a.png")
  P.ask("sprite", sprite, "getContentSize getTextureRect")
  P.ask("texture", sprite:getTexture(), "getContentSize getContentSizeInPixels getPixelsWide")
  P.ask(
    "frame",
    cc.SpriteFrame:create("a.png", cc.rect(1, 2, 10, 6)),
    "getRect getRectInPixels getOriginalSizeInPixels"
  )
end)

P.probe("settings", function()
  director:setAnimationInterval(1 / 30)
  P.say("interval", director:getAnimationInterval())
  director:setAnimationInterval(1 / 60)
  P.case("zero step", function()
    return director:setNextDeltaTimeZero(true):isNextDeltaTimeZero(), director:setNextDeltaTimeZero(false)
  end)
  P.case("stopped and started", function()
    return director:stopAnimation():startAnimation():setNextDeltaTimeZero(false)
  end)
  P.case("view name", function()
    return view:setViewName("probe"):getViewName()
  end)
  local before = director:getTotalFrames()
  P.wait(3)
  P.say("frames", director:getTotalFrames() - before)
end)

P.probe("own managers", function(scene)
  local actions, scheduler = director:getActionManager(), director:getScheduler()
  local ownActions, ownScheduler = P.keep(cc.ActionManager:new()), P.keep(cc.Scheduler:new())
  P.keep(actions)
  P.keep(scheduler)
  director:setActionManager(ownActions)
  director:setScheduler(ownScheduler)
  local node = tree.node("n", scene)
  director:setActionManager(actions)
  director:setScheduler(scheduler)
  P.say("new nodes", node:getActionManager() == ownActions, node:getScheduler() == ownScheduler)
  P.say("older nodes", scene:getActionManager() == actions, scene:getScheduler() == scheduler)
end)
