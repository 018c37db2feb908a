local P = require("harness")
local tree = require("tree")
local dispatcher = cc.Director:getInstance():getEventDispatcher()
local log, flush = P.recorder()
local PHASES = { "BEGAN", "MOVED", "ENDED", "CANCELLED" }

-- `place` is a node or a fixed priority.
local function add(listener, place)
  if type(place) == "number" then
    dispatcher:addEventListenerWithFixedPriority(listener, place)
    P.defer(function()
      return tolua.isnull(listener) or dispatcher:removeEventListener(listener)
    end)
  else
    dispatcher:addEventListenerWithSceneGraphPriority(listener, place)
  end
  return listener
end

-- Claims every touch, unless `handlers.BEGAN` says otherwise.
local function touchListener(name, place, handlers)
  local listener = cc.EventListenerTouchOneByOne:create()
  for _, phase in ipairs(PHASES) do
    listener:registerScriptHandler(function(touch, event)
      log(name, phase:sub(1, 1))
      -- Native knows a claimed touch by its address, which the next touch would otherwise reuse.
      P.keep(touch)
      if handlers and handlers[phase] then
        return handlers[phase](touch, event)
      end
      return true
    end, cc.Handler["EVENT_TOUCH_" .. phase])
  end
  return add(listener, place)
end

local function tap(name)
  P.tap(100, 100)
  flush(name)
end

P.probe("order", function(scene)
  local a, b = tree.node("a", scene), tree.node("b", scene)
  local behind, front = tree.node("behind", a, -1), tree.node("front", a)
  for _, node in ipairs({ behind, a, b, front }) do
    touchListener(node:getName(), node)
  end
  touchListener("a again", a)
  touchListener("+2", 2)
  local first = touchListener("+1", 1)
  touchListener("+1 again", 1)
  touchListener("-1", -1)
  tap("plain")
  a:setLocalZOrder(1)
  dispatcher:setPriority(first, -3)
  tap("reordered")
  behind:setGlobalZOrder(1)
  b:setVisible(false)
  tap("global z, and hidden")
  front:pause()
  first:setEnabled(false)
  tap("paused")
  dispatcher:pauseEventListenersForTarget(a, true)
  tap("tree paused")
  touchListener("new", a)
  tap("added to a paused node")
  dispatcher:resumeEventListenersForTarget(a)
  tap("one resumed")
  dispatcher:removeEventListenersForTarget(a, true)
  b:cleanup()
  tap("removed")
  P.keep(b):removeFromParent()
  tap("off stage")
  scene:addChild(b)
  tap("back on stage")
end)

P.probe("claims", function(scene)
  for index, result in ipairs({
    { true },
    { false },
    {},
    { 0 },
    { 1 },
    { 0.5 },
    { -2 },
    { "1" },
    { "yes" },
    { {} },
    { scene },
  }) do
    local listener = touchListener("l", scene, {
      BEGAN = function()
        return unpack(result)
      end,
    })
    tap(index .. " " .. type(result[1]))
    dispatcher:removeEventListener(listener)
  end
  local silent = cc.EventListenerTouchOneByOne:create()
  silent:registerScriptHandler(function()
    log("ended")
  end, cc.Handler.EVENT_TOUCH_ENDED)
  P.say("available", P.try(silent.checkAvailable, silent), silent:isSwallowTouches(), silent:isEnabled())
  add(silent, scene)
  P.say("count", silent:getReferenceCount())
  tap("no began handler")
end)

P.probe("swallowing", function(scene)
  local low, high = tree.node("low", scene), tree.node("high", scene)
  touchListener("low", low)
  local handlers = {}
  local top = touchListener("high", high, handlers):setSwallowTouches(true)
  tap("swallowed")
  top:setSwallowTouches(false)
  P.touch(0, 1, 1)
  top:setSwallowTouches(true)
  P.touch(1, 2, 2)
  P.touch(3, 2, 2)
  flush("swallows after began")
  top:setSwallowTouches(false)
  handlers.BEGAN = function(_, event)
    event:stopPropagation()
    return true
  end
  tap("stopped")
  handlers.BEGAN = nil
  P.touch(0, 1, 1)
  top:setEnabled(false)
  P.touch(2, 1, 1)
  top:setEnabled(true)
  flush("disabled while held")
  top:setSwallowTouches(true)
  handlers.BEGAN = function()
    dispatcher:removeEventListener(top)
    return true
  end
  tap("removed in began")
  top = touchListener("high", high, {
    ENDED = function()
      high:removeFromParent()
    end,
  }):setSwallowTouches(true)
  tap("node removed in ended")
end)

P.probe("during a dispatch", function(scene)
  local low, high = P.keep(tree.node("low", scene)), tree.node("high", scene)
  local below, handlers = touchListener("low", low), {}
  touchListener("high", high, handlers)
  local function once(name, f)
    handlers.BEGAN = function()
      handlers.BEGAN = nil
      f()
      return true
    end
    tap(name)
  end
  once("disables", function()
    below:setEnabled(false)
  end)
  once("enables", function()
    below:setEnabled(true)
  end)
  once("takes off stage", function()
    low:removeFromParent()
  end)
  once("puts on stage", function()
    scene:addChild(low, -1)
  end)
  once("adds", function()
    touchListener("new", low)
  end)
  once("removes", function()
    dispatcher:removeEventListener(below)
  end)
  once("raises", function()
    low:setLocalZOrder(5)
  end)
end)

P.probe("values", function(scene)
  local node, first = tree.node("n", scene):setPosition(10, 10):setContentSize(20, 20):setAnchorPoint(1, 1), nil
  local function report(touch, event)
    first = first or touch
    local name = PHASES[event:getEventCode() + 1]
    P.ask(
      name,
      touch,
      [[getId getLocation getPreviousLocation getStartLocation getDelta getLocationInView
      getPreviousLocationInView getStartLocationInView getCurrentForce getMaxForce]]
    )
    P.ask(name, event, "getType getCurrentTarget isStopped")
    P.say(
      name,
      touch,
      event,
      touch == first,
      node:convertTouchToNodeSpace(touch),
      node:convertTouchToNodeSpaceAR(touch)
    )
    P.case(name .. " held", function()
      return #cc.Director:getInstance():getOpenGLView():getAllTouches()
    end)
    return true
  end
  touchListener("l", node, { BEGAN = report, MOVED = report, ENDED = report })
  P.touch(0, 100, 200)
  P.touch(1, 130, 180)
  P.touch(2, 140, 170)
  flush("calls")
end)

P.probe("fingers", function(scene)
  local all = cc.EventListenerTouchAllAtOnce:create()
  for _, phase in ipairs(PHASES) do
    all:registerScriptHandler(function(touches)
      local ids = {}
      for index, touch in ipairs(touches) do
        ids[index] = touch:getId()
      end
      log("all", phase:sub(1, 1), ids)
    end, cc.Handler["EVENT_TOUCHES_" .. phase])
  end
  add(all, -5)
  touchListener("left", scene, {
    BEGAN = function(touch)
      return touch:getLocation().x < 50
    end,
  }):setSwallowTouches(true)
  local a, b, c = { id = 7, x = 100, y = 5 }, { id = 3, x = 10, y = 5 }, { id = 9, x = 200, y = 5 }
  P.touches(0, { a, b, c })
  flush("three down")
  P.touches(1, { c, a })
  P.touches(2, { a })
  flush("one up")
  P.touches(0, { { id = 20, x = 300, y = 5 } })
  flush("its id again")
  P.touches(1, { { id = 55, x = 1, y = 1 } })
  flush("unknown finger")
  P.touches(3, { b, c, { id = 20, x = 300, y = 5 } })
  flush("cancelled")
end)

P.probe("keys", function(scene)
  local function keyListener(name, place, stops)
    local listener = cc.EventListenerKeyboard:create()
    for _, phase in ipairs({ "PRESSED", "RELEASED" }) do
      listener:registerScriptHandler(function(key, event)
        log(name, phase:sub(1, 1), key, event, event:getType())
        return stops and event:stopPropagation()
      end, cc.Handler["EVENT_KEYBOARD_" .. phase])
    end
    return add(listener, place)
  end
  local function press(name, key)
    P.key(key, true)
    P.key(key, false)
    flush(name)
  end
  keyListener("scene", scene)
  keyListener("child", tree.node("child", scene))
  keyListener("fixed", 1)
  press("order", cc.KeyCode.KEY_A)
  keyListener("stops", tree.node("top", scene), true)
  press("stopped", cc.KeyCode.KEY_ESCAPE)
  dispatcher:removeEventListenersForType(cc.EVENT_KEYBOARD)
  local layer = cc.Layer:create()
  scene:addChild(layer)
  layer:registerScriptKeypadHandler(log)
  layer:setKeyboardEnabled(true)
  press("keypad back", cc.KeyCode.KEY_ESCAPE)
end)

P.probe("mouse", function(scene)
  -- Until a design size is set, native has no viewport to measure the cursor by.
  cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(960, 640, cc.ResolutionPolicy.SHOW_ALL)
  local listener, previous = cc.EventListenerMouse:create(), nil
  for _, phase in ipairs({ "DOWN", "UP", "MOVE", "SCROLL" }) do
    listener:registerScriptHandler(function(event)
      log(phase, event:getMouseButton(), event:getCursorX(), event:getCursorY(), event:getScrollX(), event:getScrollY())
      log(event, event:getType(), event:getLocation(), event:getLocationInView())
      previous = event:getPreviousLocation()
      log(event:getStartLocation())
    end, cc.Handler["EVENT_MOUSE_" .. phase])
  end
  add(listener, scene)
  touchListener("touch", scene)
  for index, step in ipairs({
    { "move", 10, 20 },
    { "down", 10, 20, 0 },
    { "move", 30, 50 },
    { "up", 30, 50, 0 },
    { "down", 30, 50, 1 },
    { "move", 40, 60 },
    { "up", 40, 60, 1 },
  }) do
    P.mouse(unpack(step))
    flush(index .. " " .. step[1])
  end
  P.scroll(1, 2)
  flush("scroll")
  P.say("previous place", previous)
end)

P.probe("layers", function(scene)
  local layers = {}
  local function layer(name, ...)
    local made = cc.Layer:create()
    layers[#layers + 1] = made
    made:registerScriptTouchHandler(function(...)
      log(name, ...)
      return true
    end, ...)
    scene:addChild(made)
    return made
  end
  P.ask("new", cc.Layer:create(), "isTouchEnabled getTouchMode isSwallowsTouches isKeyboardEnabled")
  local low = layer("low")
  tap("not enabled")
  low:setTouchEnabled(true)
  tap("enabled")
  P.ask("registered", low, "isTouchEnabled getTouchMode isSwallowsTouches")
  local high = layer("high")
  high:setTouchEnabled(true)
  tap("swallows by default")
  high:setSwallowsTouches(false)
  tap("lets through")
  high:unregisterScriptTouchHandler()
  tap("unregistered")
  layer("first", false, -1, false):setTouchEnabled(true)
  layer("last", false, 1, false):setTouchEnabled(true)
  tap("priorities")
  for _, each in ipairs(layers) do
    each:setTouchEnabled(false)
  end
  layer("many", true):setTouchEnabled(true)
  tap("all at once")
  scene:removeAllChildren()
  local early = cc.Layer:create()
  scene:addChild(early)
  early:setTouchEnabled(true)
  early:registerScriptTouchHandler(function(phase)
    log(phase)
    return true
  end)
  tap("enabled first")
end)

P.probe("made by hand", function(scene)
  local mouse = cc.EventListenerMouse:create()
  mouse:registerScriptHandler(function(event)
    log(event:getCursorX(), event:getMouseButton(), event:getScrollY())
  end, cc.Handler.EVENT_MOUSE_DOWN)
  add(mouse, scene)
  P.case("mouse", function()
    dispatcher:dispatchEvent(cc.EventMouse:new(1):setCursorPosition(3, 4):setMouseButton(1):setScrollData(5, 6))
  end)
  flush("heard")
  P.case("touch", function()
    local touch = cc.Touch:new():setTouchInfo(2, 10, 20):setTouchInfo(2, 15, 30)
    return touch:getId(), touch:getLocation(), touch:getStartLocation(), touch:getDelta()
  end)
  P.case("touch event", function()
    return cc.EventTouch:new():setEventCode(2):getEventCode()
  end)
  P.case("event", function()
    return cc.Event:new(5):getType()
  end)
end)
