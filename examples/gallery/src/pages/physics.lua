local kit = require("kit")

local ORIGIN = cc.p(0, 0)
local WOOD = cc.PhysicsMaterial(0.1, 0.3, 0.8)
local RUBBER = cc.PhysicsMaterial(0.2, 1, 0.8)
local WALL = cc.PhysicsMaterial(1, 0.7, 0.8)
local MAX_BALLS = 40

local function box(page, x, y, width, height, color)
  local node = cc.DrawNode:create()
  node:drawSolidRect(cc.p(-width / 2, -height / 2), cc.p(width / 2, height / 2), kit.paint(color))
  node:setPhysicsBody(cc.PhysicsBody:createBox(cc.size(width, height), WOOD))
  return kit.place(page, node, x, y):getPhysicsBody():setContactTestBitmask(1)
end

local function ball(page, x, y, radius, color)
  local node = cc.DrawNode:create():drawDot(ORIGIN, radius, kit.paint(color))
  node:drawDot(cc.p(radius / 2, 0), radius / 5, kit.paint(kit.panel))
  node:setPhysicsBody(cc.PhysicsBody:createCircle(radius, RUBBER))
  return kit.place(page, node, x, y):getPhysicsBody():setContactTestBitmask(1)
end

local function pyramid(page)
  for row = 0, 6 do
    for column = 0, 6 - row do
      box(page, 370 + 34 * column + 17 * row, 56 + 30 * row, 30, 30, kit.accents[row % #kit.accents + 1])
    end
  end
end

local function chain(page, world, walls)
  local previous = walls
  for link = 1, 9 do
    local left = 260 - 24 * link
    local body = link < 9 and box(page, left + 12, 460, 22, 8, kit.muted) or ball(page, left, 460, 22, kit.accents[1])
    world:addJoint(cc.PhysicsJointPin:construct(previous, body, cc.p(left + 24, 460)):setCollisionEnable(false))
    previous = body:setMass(link < 9 and 60 or 200)
  end
end

local function mill(page, world, walls)
  local blade = box(page, 790, 150, 190, 14, kit.accents[2])
  world:addJoint(cc.PhysicsJointPin:construct(walls, blade, cc.p(790, 150)))
  world:addJoint(cc.PhysicsJointMotor:construct(walls, blade, 1.5):setMaxForce(1e8))
end

--- A ray sweeps the page, and ends at the first thing that it meets.
local function beam(page, world)
  local line, from = kit.place(page, cc.DrawNode:create(), 0, 0), cc.p(560, 500)
  kit.animate(line, function(seconds)
    local to = cc.pAdd(from, cc.pMul(cc.pForAngle(0.8 * math.sin(seconds / 2) - math.pi / 2), 900))
    world:rayCast(function(_, hit)
      line:clear():drawSegment(from, hit.contact, 0.75, kit.paint(kit.accents[3], 0.6))
      line:drawDot(hit.contact, 4, kit.paint(kit.accents[3]))
    end, from, to)
  end)
end

local function build(page)
  local scene = page:getScene()
  scene:initWithPhysics()
  local world = scene:getPhysicsWorld():setGravity(cc.p(0, -600)):setFixedUpdateRate(240)
  local area = kit.place(page, kit.box(920, 500), 20, 40)
  local walls = cc.PhysicsBody:createEdgeBox(cc.size(960, 540), WALL, 20)
  area:setPhysicsBody(walls)
  pyramid(page)
  chain(page, world, walls)
  mill(page, world, walls)
  beam(page, world)

  local balls, contacts = {}, 0
  local caption = kit.place(page, kit.label("", 15, kit.muted), 480, 20)
  local listener = cc.EventListenerPhysicsContact:create()
  listener:registerScriptHandler(function()
    contacts = contacts + 1
    caption:setString(("Tap to drop a ball. Contacts so far: %d"):format(contacts))
    return true
  end, cc.Handler.EVENT_PHYSICS_CONTACT_BEGIN)
  page:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, page)

  local taps = cc.EventListenerTouchOneByOne:create()
  taps:registerScriptHandler(function(touch)
    if kit.hits(area, touch) then
      local at = touch:getLocation()
      balls[#balls + 1] = ball(page, at.x, at.y, 14, kit.accents[4]):getNode()
      if #balls > MAX_BALLS then
        table.remove(balls, 1):removeFromParent()
      end
    end
  end, cc.Handler.EVENT_TOUCH_BEGAN)
  page:getEventDispatcher():addEventListenerWithSceneGraphPriority(taps, page)

  local debug = kit.place(page, kit.box(120, 36, cc.c3b(52, 60, 98)), 808, 492)
  kit.place(debug, kit.label("Debug draw", 15), 60, 18)
  kit.onTap(debug, function()
    world:setDebugDrawMask(cc.PhysicsWorld.DEBUGDRAW_ALL - world:getDebugDrawMask())
  end)
end

return { title = "Physics", build = build }
