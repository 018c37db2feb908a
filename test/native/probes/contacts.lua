local P = require("harness")
local space = require("space")

local p, ball, box, trace = cc.p, space.ball, space.box, space.trace
local PHASES = { "BEGIN", "PRESOLVE", "POSTSOLVE", "SEPARATE" }

---Listens for the phases that `handlers` names.
local function listen(scene, handlers, listener)
  listener = listener or cc.EventListenerPhysicsContact:create()
  P.main(function()
    for phase, handler in pairs(handlers) do
      listener:registerScriptHandler(handler, cc.Handler["EVENT_PHYSICS_CONTACT_" .. phase])
    end
  end)
  scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
  return listener
end

local function always(answer)
  return function()
    return answer
  end
end

---Throws one ball at another, and prints the events and the end of it.
local function collide(name, prepare, answers)
  space.probe(name, function(world, put, scene)
    local a = put(ball(1):setTag(1):setContactTestBitmask(-1):setVelocity(p(480, 0)), 100)
    local b = put(ball(1):setTag(2):setContactTestBitmask(-1), 133)
    local log, flush = P.recorder()
    local handlers = {}
    for _, phase in ipairs(PHASES) do
      handlers[phase] = function(contact)
        log(phase, contact:getEventCode())
        return (answers or {})[phase] ~= false
      end
    end
    listen(scene, handlers)
    prepare(a, b, scene, world, log)
    for _ = 1, 9 do
      P.wait()
      log("-")
    end
    flush("events")
    P.say("end", space.state(a), space.state(b))
  end)
end

local function nothing() end
collide("plain", nothing)
collide("begin declines", nothing, { BEGIN = false })
collide("presolve declines", nothing, { PRESOLVE = false })
collide("one does not report", function(a)
  a:setContactTestBitmask(0)
end)
collide("masks part them", function(a, b)
  a:setCategoryBitmask(1)
  b:setCollisionBitmask(2)
end)
collide("positive group", function(a, b)
  a:setGroup(3):setCollisionBitmask(0)
  b:setGroup(3)
end)
collide("negative group", function(a, b)
  a:setGroup(-3)
  b:setGroup(-3)
end)
collide("sensor", function(_, b)
  b:getFirstShape():setSensor(true)
end)
collide("wall", function(_, b)
  b:setDynamic(false)
end)
collide("neither dynamic", function(a, b)
  a:setDynamic(false):setVelocity(p(480, 0))
  b:setDynamic(false)
end)
collide("disabled", function(_, b)
  b:setEnabled(false)
end)
collide("paused scene", function(_, _, scene)
  scene:pause()
end)
collide("silent handler", function(_, _, scene)
  listen(scene, { BEGIN = nothing })
end)
collide("a number for an answer", function(_, _, scene)
  listen(scene, { BEGIN = always(1) })
end)
collide("zero for an answer", function(_, _, scene)
  listen(scene, { BEGIN = always(0) })
end)
collide("later listener agrees", function(_, _, scene)
  listen(scene, { BEGIN = always(true) })
end, { BEGIN = false })
collide("later listener has no handler", function(_, _, scene)
  listen(scene, { SEPARATE = nothing })
end, { BEGIN = false })
collide("ignored", function(_, _, scene)
  listen(scene, {
    PRESOLVE = function(_, solve)
      solve:ignore()
      return true
    end,
  })
end)
collide("solved otherwise", function(_, _, scene, _, log)
  listen(scene, {
    PRESOLVE = function(_, solve)
      log(solve, solve:getRestitution(), solve:getFriction(), solve:getSurfaceVelocity())
      solve:setRestitution(0.25):setFriction(0.5)
      return true
    end,
    POSTSOLVE = function(_, solve)
      log(solve, solve:getRestitution(), solve:getFriction())
    end,
  })
end)
collide("leaves in the handler", function(_, b, scene)
  listen(scene, {
    BEGIN = function()
      b:removeFromWorld()
      return true
    end,
  })
end)
collide("changed in the handler", function(a, b, scene)
  listen(scene, {
    BEGIN = function()
      a:setVelocity(p(0, 60))
      b:getNode():setPosition(300, 300)
      return false
    end,
  })
end)
collide("for two bodies", function(a, b, scene, _, log)
  for index, listener in ipairs({
    cc.EventListenerPhysicsContactWithBodies:create(b, a),
    cc.EventListenerPhysicsContactWithBodies:create(a, ball()),
    cc.EventListenerPhysicsContactWithShapes:create(a:getFirstShape(), b:getFirstShape()),
    cc.EventListenerPhysicsContactWithGroup:create(4),
    cc.EventListenerPhysicsContactWithGroup:create(5),
  }) do
    listen(scene, {
      BEGIN = function()
        log(index)
        return true
      end,
    }, listener)
  end
  a:setGroup(4)
end)

local function wall()
  return cc.PhysicsBody:createEdgeSegment(p(0, -50), p(0, 50), cc.PhysicsMaterial(1, 1, 0))
end

space.probe("data", function(world, put, scene)
  local seen
  listen(scene, {
    BEGIN = function(contact)
      local data = contact:getContactData()
      seen = { contact:getShapeA():getBody():getTag(), data.normal, data.points, data.POINT_MAX }
      return true
    end,
  })
  local makers = { ball = ball, box = box, wall = wall }
  for _, pair in ipairs({
    "ball ball",
    "ball box",
    "box ball",
    "box box",
    "ball wall",
    "wall ball",
    "box wall",
    "wall box",
  }) do
    for _, mover in ipairs({ 1, 2 }) do
      local bodies = {}
      for kind in pair:gmatch("%S+") do
        local tag = #bodies + 1
        bodies[tag] = put(makers[kind](1):setTag(tag):setContactTestBitmask(-1), 60 + 40 * tag, 97 + 3 * tag)
      end
      bodies[mover]:setVelocity(p(mover == 1 and 420 or -420, 0))
      P.wait(7)
      P.say(pair .. " " .. mover, seen)
      for _, body in ipairs(world:getAllBodies()) do
        body:getNode():removeFromParent()
      end
    end
  end
end)

space.probe("removal", function(_, put, scene)
  local log, flush = P.recorder()
  listen(scene, {
    BEGIN = always(false),
    SEPARATE = function(contact)
      log(contact:getShapeA():getBody():getNode() ~= nil, contact:getShapeB():getBody():getNode() ~= nil)
    end,
  })
  put(ball():setContactTestBitmask(-1))
  for _, remove in ipairs({ "removeFromWorld", "removeAllShapes", "setEnabled", "node" }) do
    local body, node = put(ball():setContactTestBitmask(-1), 105)
    P.wait(2)
    P.main(function()
      if remove == "node" then
        node:removeFromParent()
      else
        body[remove](body, unpack(remove == "setEnabled" and { false } or {}))
      end
    end)
    log("then")
    P.wait(2)
    flush(remove)
  end
end)

space.probe("ground", function(world, put)
  world:setGravity(p(0, -500))
  put(box(1, 1, 2000, 20):setDynamic(false), 900, 0)
  put(cc.PhysicsBody:createEdgeSegment(p(-900, 0), p(900, 0), cc.PhysicsMaterial(1, 1, 1), 2), 900, 308)
  for _, level in ipairs({ 0, 300 }) do
    trace("bounce " .. level, { 20, 10, 20 }, (put(ball(0.7), 100, level + 50)))
    trace("rest " .. level, { 20, 40 }, (put(box(0, 0.5), 200, level + 30)))
    trace("slide " .. level, { 10, 30 }, (put(box(0, 0.2):setVelocity(p(100, 0)), 300, level + 20)))
    trace("roll " .. level, { 10, 30 }, (put(ball(0, 0.5):setVelocity(p(100, 0)), 500, level + 20)))
    trace("sunk " .. level, { 1, 1, 20 }, (put(ball(), 50, level + 14)))
    local low, high = put(box(0, 0.5), 1500, level + 20), put(box(0, 0.5), 1500, level + 42)
    trace("stack " .. level, { 50 }, low, high)
  end
  local lift = put(box(0, 1, 100, 20):setDynamic(false):setVelocity(p(20, 30)), 100, 600)
  trace("lift", { 30 }, lift, (put(box(0, 1), 100, 620)))
end)

local function joint(kind, getters, ...)
  local arguments = { ... }
  local name = kind .. " " .. #arguments
  space.probe(name, function(world, put)
    world:setGravity(p(0, -100))
    local a = put(box():setGravityEnable(false):setAngularVelocity(1), 100, 100)
    local b, node = put(ball():setVelocity(p(30, 20)), 160, 100)
    node:setRotation(10)
    P.wait()
    local class = cc["PhysicsJoint" .. kind]
    local made = class:construct(a, b, unpack(arguments))
    P.say("made", made, made:getWorld(), #a:getJoints())
    world:addJoint(made)
    trace("held", { 1, 1, 20 }, a, b)
    P.ask("joint", made, "getTag isCollisionEnabled " .. getters)
  end)
end

joint("Fixed", "", p(130, 100))
joint("Pin", "", p(130, 100))
joint("Pin", "", p(30, 0), p(-30, 0))
joint("Distance", "getDistance", p(5, 0), p(0, 5))
joint("Limit", "getMin getMax getAnchr1 getAnchr2", p(5, 0), p(0, 5))
joint("Limit", "getMin getMax", p(5, 0), p(0, 5), 20, 58)
joint("Spring", "getRestLength getStiffness getDamping getAnchr1 getAnchr2", p(5, 0), p(0, 5), 500, 3)
joint("Groove", "getGrooveA getGrooveB getAnchr2", p(40, 0), p(80, 0), p(0, 0))
joint("RotarySpring", "getRestAngle getStiffness getDamping", 3000, 60)
joint("RotaryLimit", "getMin getMax", -0.3, 0.2)
joint("RotaryLimit", "getMin getMax")
joint("Ratchet", "getAngle getPhase getRatchet", 0, 0.5)
joint("Gear", "getPhase getRatio", 0.1, 2)
joint("Motor", "getRate", 3)

space.probe("joints", function(world, put)
  world:setGravity(p(0, -100))
  local function hang(x)
    local a, b = put(box():setDynamic(false), x, 200), put(ball(), x, 150)
    local made = cc.PhysicsJointDistance:construct(a, b, p(0, 0), p(0, 0))
    world:addJoint(made)
    P.wait(2)
    return made, a, b
  end
  local made, a, b = hang(100)
  P.say("parts", made:getBodyA() == a, made:getBodyB() == b, made:getWorld() == world, made:setTag(3):getTag())
  P.say("enabled", made:isEnabled())
  trace("lengthened", { 20 }, made:setDistance(60):getBodyB())
  trace("weak", { 10 }, made:setMaxForce(1000):getBodyB())
  P.say("force", made:getMaxForce())
  made, a, b = hang(200)
  world:removeJoint(made)
  P.say("removed", #a:getJoints(), #b:getJoints())
  trace("dropped", { 5 }, b)
  made, a = hang(300)
  made:removeFormWorld()
  P.say("out of the world", made:getWorld(), #a:getJoints())
  made = hang(400)
  trace("disabled", { 5 }, made:setEnable(false):getBodyB())
  made = hang(500)
  trace("enabled and disabled", { 5 }, made:setEnable(true):setEnable(false):getBodyB())
  a, b = select(2, hang(600))
  a:getNode():removeFromParent()
  P.say("other end gone", #b:getJoints())
  a, b = select(2, hang(700))
  world:removeAllJoints()
  P.say("all removed", #a:getJoints(), #b:getJoints())
  a, b = put(box():setDynamic(false), 800, 200), put(ball(), 800, 150)
  made = cc.PhysicsJointLimit:construct(a, b, p(0, 0), p(0, 0))
  world:addJoint(made)
  trace("rope made at once", { 1, 10 }, b)
  P.say("its length", made:getMax())
  a, b = put(box():setDynamic(false), 900, 200), put(ball(), 905, 200)
  world:addJoint(cc.PhysicsJointPin:construct(a, b, p(905, 200)):setCollisionEnable(false))
  trace("overlapping", { 5 }, b)
  a, b = put(box():setDynamic(false), 100, 400), put(box():setGravityEnable(false), 150, 400)
  world:addJoint(cc.PhysicsJointRotarySpring:construct(a, b, 30000, 600):setRestAngle(0.5))
  trace("wound", { 1, 20 }, b)
end)
