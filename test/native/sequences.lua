-- Makes seeded sequences of random API calls, and prints all that a script can see of their effects.
-- Callbacks make calls too, from the same numbers, so a difference in the order of callbacks soon shows.
local P = require("harness")
local randomAction = require("random-actions")
local seeded = require("seeded")
local int, pick, flag, point = seeded.int, seeded.pick, seeded.flag, seeded.point
local director = cc.Director:getInstance()
local scheduler, dispatcher, manager =
  director:getScheduler(), director:getEventDispatcher(), director:getActionManager()

local SLOTS, FRAMES, CALLS_IN_CALLBACKS = 6, 40, 6

local scene, nodes, retained, timers, listeners, budget, serial
local log, flush

local function alive(object)
  return not tolua.isnull(object) and object or nil
end

local CALLS = {}

local function call()
  local slot, entry = int(1, SLOTS), pick(CALLS)
  local node = alive(nodes[slot])
  entry = node and entry or CALLS[1]
  log(entry.name .. slot)
  entry.run(node, slot)
end

-- A callback that notes its call, and sometimes makes one of its own.
local function callback(kind)
  serial = serial + 1
  local name, owner = kind .. serial, nodes
  return function()
    if owner == nodes then
      log("@" .. name)
      if budget > 0 and int(1, 3) == 1 then
        budget = budget - 1
        call()
      end
    end
  end
end

local function isWithin(node, ancestor)
  return node ~= nil and (node == ancestor or isWithin(node:getParent(), ancestor))
end

-- Children are sorted at once, since native also sorts them at times of its own, when it dispatches an event.
local function addTo(parent, node, z)
  parent:addChild(node, z)
  parent:sortAllChildren()
end

local function listen(listener, node)
  listeners[#listeners + 1] = listener
  if int(1, 4) == 1 then
    dispatcher:addEventListenerWithFixedPriority(listener, pick({ -2, -1, 1, 2 }))
  else
    dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
  end
end

local function define(name, weight, run)
  for _ = 1, weight do
    CALLS[#CALLS + 1] = { name = name, run = run }
  end
end

define("create", 1, function(node, slot)
  local owner = nodes
  if not node then
    nodes[slot] = (flag() and cc.Node:create() or cc.Sprite:create("a.png")):setTag(slot)
    nodes[slot]:registerScriptHandler(function(event)
      return owner == nodes and log("@" .. event .. slot)
    end)
    addTo(scene, nodes[slot]:retain(), 0)
  end
end)
define("destroy", 1, function(node, slot)
  nodes[slot] = nil
  node:removeFromParent()
  node:cleanup()
  node:removeAllChildren()
  node:release()
end)
define("add", 5, function(node)
  local parent = alive(nodes[int(1, SLOTS)])
  if not node:getParent() then
    addTo(parent and not isWithin(parent, node) and parent or scene, node, int(-1, 1))
  end
end)
define("move", 3, function(node)
  local parent = alive(nodes[int(1, SLOTS)])
  if parent and not isWithin(parent, node) then
    node:removeFromParent(flag())
    addTo(parent, node, node:getLocalZOrder())
  end
end)
define("remove", 2, function(node)
  node:removeFromParent(flag())
end)
define("empty", 1, function(node)
  node:removeAllChildren(flag())
end)
define("z", 2, function(node)
  (node:setLocalZOrder(int(-1, 1)):getParent() or node):sortAllChildren()
end)
define("reorder", 1, function(node)
  local parent = node:getParent()
  return parent and parent:reorderChild(node, int(-1, 1)):sortAllChildren()
end)
define("globalZ", 1, function(node)
  node:setGlobalZOrder(int(-1, 1))
end)
define("place", 1, function(node)
  node:setPosition(point())
end)
define("turn", 1, function(node)
  node:setRotation(int(-400, 400))
end)
define("shape", 1, function(node)
  node:setAnchorPoint(int(0, 4) / 4, 1):setIgnoreAnchorPointForPosition(flag()):setSkewX(int(0, 30))
end)
define("size", 1, function(node)
  node:setContentSize(int(0, 80), int(0, 80)):setScaleY(int(1, 4) / 2)
end)
define("show", 1, function(node)
  node:setVisible(flag())
end)
define("tint", 2, function(node)
  node:setOpacity(int(0, 255)):setColor(cc.c3b(int(0, 255), 0, 0))
end)
define("cascade", 2, function(node)
  node:setCascadeOpacityEnabled(flag()):setCascadeColorEnabled(flag())
end)
define("run", 10, function(node)
  node:runAction(randomAction(node, alive(nodes[int(1, SLOTS)]), callback):setTag(int(1, 3)))
end)
define("stop", 1, function(node)
  node:stopActionByTag(int(1, 3))
end)
define("stopTagged", 1, function(node)
  node:stopAllActionsByTag(int(1, 3))
end)
define("stopAll", 1, function(node)
  node:stopAllActions()
end)
define("pause", 1, function(node)
  node:pause()
end)
define("resume", 2, function(node)
  node:resume()
end)
define("pauseActions", 1, function(node)
  manager[flag() and "pauseTarget" or "resumeTarget"](manager, node)
end)
define("update", 2, function(node)
  node:scheduleUpdateWithPriorityLua(callback("update"), int(-1, 1))
end)
define("noUpdate", 1, function(node)
  node:unscheduleUpdate()
end)
define("timer", 1, function()
  timers[#timers + 1] = scheduler:scheduleScriptFunc(callback("timer"), seeded.seconds(), false)
end)
define("noTimer", 1, function()
  scheduler:unscheduleScriptEntry(#timers > 0 and pick(timers) or 0)
end)
define("timeScale", 1, function()
  scheduler:setTimeScale(pick({ 0.5, 1, 1, 3 }))
end)
define("custom", 2, function(node)
  listen(cc.EventListenerCustom:create("e", callback("custom")), node)
end)
define("send", 2, function()
  dispatcher:dispatchEvent(cc.EventCustom:new("e"))
end)
define("touch", 3, function(node)
  local listener, began, claims = cc.EventListenerTouchOneByOne:create(), callback("began"), int(1, 3) > 1
  listener:registerScriptHandler(function(touch)
    -- Native knows a claimed touch by its address, which the next touch would otherwise reuse.
    retained[#retained + 1] = touch:retain()
    began()
    return claims
  end, cc.Handler.EVENT_TOUCH_BEGAN)
  listener:registerScriptHandler(callback("ended"), cc.Handler.EVENT_TOUCH_ENDED)
  listen(listener:setSwallowTouches(int(1, 3) == 1), node)
end)
define("touches", 1, function(node)
  local listener = cc.EventListenerTouchAllAtOnce:create()
  listener:registerScriptHandler(callback("allBegan"), cc.Handler.EVENT_TOUCHES_BEGAN)
  listener:registerScriptHandler(callback("allEnded"), cc.Handler.EVENT_TOUCHES_ENDED)
  listen(listener, node)
end)
define("keys", 1, function(node)
  local listener, pressed, stops = cc.EventListenerKeyboard:create(), callback("key"), int(1, 4) == 1
  listener:registerScriptHandler(function(_, event)
    pressed()
    return stops and event:stopPropagation()
  end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  listen(listener, node)
end)
define("unlisten", 1, function()
  local listener = #listeners > 0 and alive(pick(listeners))
  return listener and dispatcher:removeEventListener(listener)
end)
define("enable", 1, function()
  local listener = #listeners > 0 and alive(pick(listeners))
  return listener and listener:setEnabled(flag())
end)
define("pauseListeners", 1, function(node)
  dispatcher[pick({ "pause", "resume", "resume" }) .. "EventListenersForTarget"](dispatcher, node, flag())
end)
define("unlistenNode", 1, function(node)
  dispatcher:removeEventListenersForTarget(node, flag())
end)

-- Native keeps what a former parent passed on, until the colour or opacity is next set.
local function refreshTint(node)
  if node and node ~= scene then
    refreshTint(node:getParent())
    node:setOpacity(node:getOpacity()):setColor(node:getColor())
  end
end

local function describe(node)
  refreshTint(node)
  local parent, tags = node:getParent(), {}
  for index, child in ipairs(node:getChildren()) do
    tags[index] = child:getTag()
  end
  log(parent and parent:getTag() or "-", tags, node:isRunning(), node:isVisible(), node:getNumberOfRunningActions())
  log(
    node:getBoundingBox(),
    node:convertToWorldSpace(cc.p(1, 1)),
    node:getDisplayedOpacity(),
    node:getDisplayedColor().r
  )
end

local function clear()
  local dying = nodes
  nodes = {}
  for slot = 1, SLOTS do
    if alive(dying[slot]) then
      retained[#retained + 1] = dying[slot]
      dying[slot]:cleanup()
    end
  end
  for _, id in ipairs(timers) do
    scheduler:unscheduleScriptEntry(id)
  end
  for _, listener in ipairs(listeners) do
    dispatcher:removeEventListener(alive(listener))
  end
  for _, object in ipairs(retained) do
    object:release()
  end
  scheduler:setTimeScale(1)
end

local function playFrame(frame, every)
  budget = CALLS_IN_CALLBACKS
  for _ = 1, int(0, frame <= 4 and 12 or 3) do
    call()
  end
  if frame % every == 0 then
    for slot = 1, SLOTS do
      if alive(nodes[slot]) then
        describe(nodes[slot])
      end
    end
    flush(tostring(frame))
  end
end

---Declares a probe for each seed from `first` to `last`, which prints a line after `every` frames, a divisor of 40.
return function(first, last, every)
  for seed = first, last do
    P.probe("seed " .. seed, function(running)
      seeded.seed(seed)
      scene, nodes, retained, timers, listeners, serial = running, {}, {}, {}, {}, 0
      log, flush = P.recorder()
      P.defer(clear)
      for frame = 1, FRAMES do
        P.main(function()
          playFrame(frame, every)
        end)
        if frame % 4 == 0 and frame < FRAMES - 4 then
          P.touch(frame % 8 == 0 and 2 or 0, 100, 100)
        elseif frame % 4 == 2 then
          P.key(cc.KeyCode.KEY_A, frame % 8 == 2)
        elseif frame < FRAMES then
          P.wait()
        end
      end
    end)
  end
end
