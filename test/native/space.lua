-- What the physics probes share.
local P = require("harness")

local space = {}

---Declares a probe whose `body(world, put, scene)` runs in a world with no gravity.
---`put(body, x, y, parent)` gives the body a node of 20 by 20 points, and returns the body and the node.
function space.probe(name, body)
  P.probe(name, function()
    local scene = cc.Scene:createWithPhysics()
    cc.Director:getInstance():replaceScene(scene)
    P.wait(2)
    local world = scene:getPhysicsWorld()
    world:setGravity(cc.p(0, 0))
    local function put(physicsBody, x, y, parent)
      local node = cc.Node:create():setContentSize(cc.size(20, 20)):setAnchorPoint(cc.p(0.5, 0.5))
      node:setPosition(x or 100, y or 100):setPhysicsBody(physicsBody);
      (parent or scene):addChild(node)
      return physicsBody, node
    end
    body(world, put, scene)
  end)
end

function space.ball(restitution, friction)
  return cc.PhysicsBody:createCircle(10, cc.PhysicsMaterial(0.1, restitution or 0, friction or 0))
end

function space.box(restitution, friction, width, height)
  local material = cc.PhysicsMaterial(0.1, restitution or 0, friction or 0)
  return cc.PhysicsBody:createBox(cc.size(width or 20, height or 20), material)
end

---Where a body's node is, and how the body moves.
function space.state(body)
  local node = body:getNode()
  return { cc.p(node:getPosition()), node:getRotation(), body:getVelocity(), body:getAngularVelocity() }
end

---Prints the state of some bodies after each of some waits, in frames.
function space.trace(name, waits, ...)
  local states = {}
  for _, frames in ipairs(waits) do
    P.wait(frames)
    for _, body in ipairs({ ... }) do
      states[#states + 1] = space.state(body)
    end
  end
  P.say(name, states)
end

return space
