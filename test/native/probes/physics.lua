local P = require("harness")
local space = require("space")

local p, size, ball, box, trace = cc.p, cc.size, space.ball, space.box, space.trace
local BODY =
  [[getMass getMoment isDynamic isEnabled isRotationEnabled isGravityEnabled isResting getTag getName getGroup
  getCategoryBitmask getCollisionBitmask getContactTestBitmask getVelocity getAngularVelocity getLinearDamping
  getAngularDamping getPosition getRotation getPositionOffset getRotationOffset getNode getWorld getJoints getShapes]]
local SHAPE = "getType getArea getMass getMoment getMaterial getOffset getCenter calculateDefaultMoment isSensor getTag"
local MATERIAL = cc.PhysicsMaterial(2, 0.3, 0.7)
local CORNERS = { p(0, 0), p(10, 30), p(40, 20), p(20, 10), p(30, -10) }

P.atOnce("bodies", function()
  P.ask("empty", cc.PhysicsBody:create(), BODY .. " getFirstShape")
  P.say(
    "limits",
    cc.PhysicsBody:create():getVelocityLimit() > 1e38,
    cc.PhysicsBody:create():getAngularVelocityLimit() > 1e38
  )
  P.ask("mass", cc.PhysicsBody:create(5), "getMass getMoment")
  P.ask("moment", cc.PhysicsBody:create(5, 6), "getMass getMoment")
  for index, call in ipairs({
    { "createCircle", 10 },
    { "createCircle", 10, MATERIAL, p(3, 4) },
    { "createBox", size(20, 10) },
    { "createBox", size(20, 10), MATERIAL, p(3, 4) },
    { "createPolygon", CORNERS },
    { "createPolygon", CORNERS, MATERIAL, p(3, 4) },
    { "createEdgeSegment", p(0, 0), p(10, 20) },
    { "createEdgeBox", size(20, 10), MATERIAL, 2, p(3, 4) },
    { "createEdgePolygon", CORNERS },
    { "createEdgeChain", CORNERS, MATERIAL, 2 },
  }) do
    local body = cc.PhysicsBody[call[1]](cc.PhysicsBody, unpack(call, 2))
    local name = index .. " " .. call[1]
    P.ask(name, body, "getMass getMoment isDynamic getFirstShape")
    P.ask(name .. ".shape", body:getFirstShape(), SHAPE)
  end
  P.say("materials", cc.PHYSICSBODY_MATERIAL_DEFAULT, cc.PHYSICSSHAPE_MATERIAL_DEFAULT, cc.PhysicsMaterial(1, 2, 3))
end)

P.atOnce("shapes", function()
  P.ask("circle", cc.PhysicsShapeCircle:create(5), SHAPE .. " getRadius getBody getGroup getCategoryBitmask")
  P.ask("box", cc.PhysicsShapeBox:create(size(20, 10), MATERIAL), SHAPE .. " getSize getPoints getPointsCount")
  P.ask("round box", cc.PhysicsShapeBox:create(size(20, 10), MATERIAL, p(1, 2), 3), SHAPE .. " getSize getPoints")
  local polygon = cc.PhysicsShapePolygon:create(CORNERS, MATERIAL, p(1, 2))
  P.ask("polygon", polygon, "getPoints getPointsCount")
  P.say("corner", polygon:getPoint(1))
  P.ask("segment", cc.PhysicsShapeEdgeSegment:create(p(1, 2), p(3, 4)), "getPointA getPointB getMaterial")
  P.ask("edge box", cc.PhysicsShapeEdgeBox:create(size(20, 10)), "getPoints getPointsCount")
  P.ask("loop", cc.PhysicsShapeEdgePolygon:create(CORNERS), "getPoints getPointsCount")
  P.ask("chain", cc.PhysicsShapeEdgeChain:create(CORNERS), "getPoints getPointsCount")
  local square = { p(0, 0), p(10, 0), p(10, 10), p(0, 10) }
  P.case("circle area", cc.PhysicsShapeCircle.calculateArea, cc.PhysicsShapeCircle, 3)
  P.case("circle moment", cc.PhysicsShapeCircle.calculateMoment, cc.PhysicsShapeCircle, 2, 3, p(1, 1))
  P.case("polygon area", cc.PhysicsShapePolygon.calculateArea, cc.PhysicsShapePolygon, square)
  P.case("clockwise area", cc.PhysicsShapePolygon.calculateArea, cc.PhysicsShapePolygon, CORNERS)
  P.case("polygon moment", cc.PhysicsShapePolygon.calculateMoment, cc.PhysicsShapePolygon, 2, square)
  P.case("centre", cc.PhysicsShape.getPolygonCenter, cc.PhysicsShape, square)
end)

P.atOnce("inertia", function()
  local body, shape = cc.PhysicsBody:create(), cc.PhysicsShapeBox:create(size(2, 3), MATERIAL):setTag(4)
  local function step(name)
    P.say(name, body:getMass(), body:getMoment(), #body:getShapes(), shape:getMass(), shape:getMoment())
  end
  step("added", body:addShape(shape))
  step("weightless", body:addShape(cc.PhysicsShapeCircle:create(3)))
  step("without mass", body:addShape(cc.PhysicsShapeCircle:create(3, MATERIAL), false))
  step("density", shape:setDensity(4))
  step("shape mass", shape:setMass(9):setMoment(8))
  step("material", shape:setMaterial(cc.PhysicsMaterial(1, 0, 0)))
  step("set", body:setMass(50):setMoment(60))
  step("more", body:addMass(5):addMoment(6))
  step("refused", body:setMass(0):setMass(-1))
  step("by tag", body:removeShape(body:getShape(4):getTag()))
  step("too much less", body:addMass(-500):addMoment(-500))
  step("after that", body:addMass(3):addMoment(4))
  step("all gone", body:removeAllShapes())
  local weightless = cc.PhysicsBody:createBox(size(5, 5), cc.PhysicsMaterial(0, 0, 0))
  P.say("no density", weightless:getMass(), weightless:getMoment())
  body = ball():setCategoryBitmask(0xFFFFFFFF):setCollisionBitmask(6):setContactTestBitmask(0x80000000):setGroup(-2)
  P.ask("masks", body, "getCategoryBitmask getCollisionBitmask getContactTestBitmask getGroup")
  P.ask("later shape", body:addShape(cc.PhysicsShapeCircle:create(1)), "getCollisionBitmask getGroup")
end)

space.probe("world", function(world, put, scene)
  local fresh = cc.Scene:createWithPhysics():getPhysicsWorld()
  P.ask(
    "new",
    fresh,
    "getGravity getSpeed getUpdateRate getSubsteps getFixedUpdateRate getDebugDrawMask isAutoStep getAllBodies"
  )
  P.say("plain scene", cc.Scene:create():getPhysicsWorld(), cc.Node:create():getPhysicsBody())
  P.say("rates", fresh:setUpdateRate(3):setUpdateRate(0):getUpdateRate(), fresh:setSubsteps(2):getUpdateRate())
  local body, node = put(ball():setTag(7))
  P.say(
    "joined",
    body:getWorld() == world,
    world:getBody(7) == body,
    node:getComponent("PhysicsBody") == body,
    body:getOwner() == node
  )
  P.say("before a step", body:getPosition(), body:local2World(p(1, 1)))
  P.say("found before a step", world:getShape(p(100, 100)))
  P.wait()
  P.say("after a step", body:getPosition(), world:getShape(p(100, 100)), body:local2World(p(1, 1)))
  P.say("moved node", node:setPosition(200, 100):getPhysicsBody():getPosition())
  P.keep(node):removeFromParent()
  P.say("left", body:getWorld(), #world:getAllBodies(), body:getNode() == node)
  scene:addChild(node)
  P.say("back", body:getWorld() == world, body:removeFromWorld():getWorld(), node:getPhysicsBody() == body)
  local other, second = put(ball():setTag(8))
  P.say("disabled", other:setEnabled(false):getWorld() == world, #world:getAllBodies())
  P.keep(other)
  second:removeComponent(other)
  P.say("taken off", second:getPhysicsBody(), other:getNode(), #world:getAllBodies())
  put(ball():setTag(9))
  put(ball())
  P.say("removed", #world:removeBody(9):getAllBodies(), #world:removeAllBodies():getAllBodies())
end)

space.probe("motion", function(world, put)
  world:setGravity(p(10, -100))
  local waits = { 1, 1, 10 }
  trace("falls", waits, (put(ball())))
  trace("floats", waits, (put(ball():setGravityEnable(false):setVelocity(p(30, 0)):setAngularVelocity(2), 200)))
  trace("not dynamic", waits, (put(ball():setDynamic(false):setVelocity(p(30, 0)):setAngularVelocity(2), 300)))
  trace("stopped by that", waits, (put(ball():setVelocity(p(30, 0)):setDynamic(false), 400)))
  trace(
    "damped",
    waits,
    (put(ball():setVelocity(p(30, 0)):setAngularVelocity(2):setLinearDamping(3):setAngularDamping(5), 500))
  )
  trace(
    "limited",
    waits,
    (put(ball():setVelocity(p(30, 0)):setAngularVelocity(2):setVelocityLimit(9):setAngularVelocityLimit(1), 600))
  )
  trace("disabled", waits, (put(ball():setVelocity(p(30, 0)):setEnabled(false), 700)))
  world:removeAllBodies():setGravity(p(0, 0))
  local function pushed(name, push)
    local body, node = put(box())
    node:setRotation(30)
    P.wait()
    push(body)
    trace(name, { 1, 2 }, body)
    P.say(
      name .. " at points",
      body:getVelocityAtLocalPoint(p(5, 0)),
      body:getVelocityAtWorldPoint(p(90, 90)),
      body:world2Local(p(0, 0))
    )
    node:removeFromParent()
  end
  pushed("impulse", function(body)
    body:applyImpulse(p(400, 0))
  end)
  pushed("impulse off centre", function(body)
    body:applyImpulse(p(400, 0), p(0, 5))
  end)
  pushed("force", function(body)
    body:applyForce(p(4000, 0), p(0, 5)):applyForce(p(0, 2000))
  end)
  pushed("torque", function(body)
    body:applyTorque(90000):applyTorque(50000)
  end)
  pushed("forces reset", function(body)
    body:applyForce(p(4000, 0), p(0, 5)):resetForces()
  end)
  pushed("no rotation", function(body)
    body:setRotationEnable(false):applyImpulse(p(400, 0), p(0, 5))
  end)
  pushed("spinning with no rotation", function(body)
    body:setRotationEnable(false):setAngularVelocity(1)
  end)
  pushed("dynamic again", function(body)
    body:setDynamic(false):setVelocity(p(9, 0)):setDynamic(true):applyImpulse(p(40, 0))
  end)
  local early, node = put(box())
  node:setRotation(90)
  trace("impulse before the first step", { 1 }, early:applyImpulse(p(400, 0)))
  node:setRotation(180)
  trace("impulse after a turn", { 1 }, early:setVelocity(p(0, 0)):applyImpulse(p(400, 0)))
end)

space.probe("steps", function(world, put)
  world:setGravity(p(0, -600))
  local function run(name, waits)
    local body, node = put(ball():setVelocity(p(60, 0)):setLinearDamping(2))
    trace(name, waits or { 1, 1, 1, 5 }, body)
    node:removeFromParent()
  end
  world:setSpeed(2)
  run("speed")
  world:setSpeed(1):setUpdateRate(2)
  run("update rate")
  world:setSubsteps(3)
  run("substeps")
  world:setSubsteps(1):setAutoStep(false)
  local body = put(ball():setVelocity(p(60, 0)):setLinearDamping(2))
  trace("waiting", { 2 }, body)
  world:setSpeed(3):step(0.1):step(0.05):step(0)
  P.say("by hand", space.state(body))
  world:setSpeed(1):setAutoStep(true)
  body:getNode():pause()
  trace("paused node", { 2 }, body)
  local scheduler = cc.Director:getInstance():getScheduler()
  scheduler:setTimeScale(0.5)
  trace("time scale", { 2 }, body)
  scheduler:setTimeScale(1)
  body:getNode():removeFromParent()
  world:setFixedUpdateRate(60)
  run("fixed at the frame rate")
  world:setFixedUpdateRate(97)
  run("fixed")
  P.say("back to no fixed rate", world:setFixedUpdateRate(0):getFixedUpdateRate())
end)

space.probe("nodes", function(_, put, scene)
  local function moving()
    return box():setVelocity(p(60, 0)):setAngularVelocity(3):setCategoryBitmask(0)
  end
  local function report(name, body)
    trace(name, { 1, 1, 8 }, body)
    P.say(
      name .. " body",
      body:getPosition(),
      body:getRotation(),
      body:getRotationOffset(),
      body:getMass(),
      body:getMoment()
    )
  end
  local body, node = put(moving())
  node:setAnchorPoint(p(0, 0))
  report("corner anchor", body)
  body, node = put(moving():setAngularVelocity(0))
  node:setAnchorPoint(p(1, 0.25)):setRotation(20)
  report("corner anchor, no spin", body)
  report("offset", (put(moving():setPositionOffset(p(5, 7)):setRotationOffset(15))))
  body, node = put(moving())
  node:setScale(2, 3)
  report("scaled", body)
  P.ask("scaled shape", body:getFirstShape(), "getArea getMass getMoment")
  body, node = put(moving():setMass(3))
  node:setScale(-2, 2)
  report("mirrored, of a set mass", body)
  body, node = put(ball():setCategoryBitmask(0))
  node:setScale(2, 3)
  report("stretched circle", body)
  node:setScale(2)
  report("scaled circle", body)
  local parent = cc.Node:create():setPosition(300, 200):setRotation(30):setScale(2)
  scene:addChild(parent)
  report("in a parent", (put(moving(), 10, 20, parent)))
  body = moving()
  node = cc.Node:create():setRotation(25):setPosition(50, 50)
  scene:addChild(node:setPhysicsBody(body))
  report("turned before", body)
  body, node = put(moving())
  node:setContentSize(size(60, 60))
  report("resized after", body)
  body, node = put(moving())
  node:runAction(cc.MoveBy:create(0.1, p(0, 30)))
  report("with an action", body)
  local _, carrier = put(moving())
  report("on another body", (put(moving(), 10, 10, carrier)))
  body = put(moving())
  scene:setPosition(30, 40)
  report("in a moved scene", body)
end)

space.probe("queries", function(world, put)
  local tags = {
    put(ball(), 100, 100),
    (put(box(), 200, 100)),
    (put(cc.PhysicsBody:createEdgeSegment(p(0, -50), p(0, 50)), 300, 100)),
  }
  tags[4] = put(ball(), 400, 100)
  tags[4]:getFirstShape():setSensor(true)
  for tag, body in ipairs(tags) do
    body:getFirstShape():setTag(tag)
  end
  P.wait()
  P.main(function()
    local hits = {}
    world:rayCast(function(from, hit)
      hits[hit.shape:getTag()] = { from == world, hit.contact, hit.normal, hit.fraction, hit.start, hit.ended }
      return true
    end, p(0, 104), p(500, 104))
    P.say("ray", hits)
    local function count(query, answer, ...)
      local calls = 0
      world[query](world, function()
        calls = calls + 1
        return answer
      end, ...)
      return calls
    end
    P.say("stopped", count("rayCast", false, p(0, 104), p(500, 104)), count("rayCast", nil, p(0, 104), p(500, 104)))
    world:rayCast(function(_, hit)
      P.say("hit from inside", hit.contact, hit.normal, hit.fraction)
    end, p(104, 103), p(150, 100))
    P.say(
      "from inside",
      count("rayCast", true, p(100, 100), p(150, 100)),
      count("rayCast", true, p(200, 100), p(250, 100))
    )
    P.say(
      "rectangle",
      count("queryRect", true, cc.rect(108, 108, 300, 5)),
      count("queryRect", false, cc.rect(0, 0, 500, 500))
    )
    P.say(
      "point",
      count("queryPoint", true, p(100, 100)),
      count("queryPoint", true, p(109, 109)),
      count("queryPoint", true, p(400, 100))
    )
  end)
  P.say(
    "shapes",
    world:getShapes(p(205, 105)),
    world:getShapes(p(0, 0)),
    world:getShape(p(300.5, 100)),
    world:getShape(p(400, 100))
  )
  P.say("contains", tags[1]:getFirstShape():containsPoint(p(105, 100)), tags[2]:getFirstShape():containsPoint(p(0, 0)))
end)
