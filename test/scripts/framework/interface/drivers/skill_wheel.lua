local SkillWheel = require("moonstage.skill_wheel")
local check = require("check")
local driver = require("moonstage.driver")
local equal, near = check.equal, check.near

local wheel, casts

local function at(angle)
  return 480 + 118 * math.cos(math.rad(angle)), 320 + 118 * math.sin(math.rad(angle))
end

local function turn(from, to)
  local x, y = at(from)
  driver.drag(x, y, at(to))
end

local function expectIconAt(id, angle, tolerance)
  local x, y = at(angle)
  near(cc.pGetDistance(cc.p(check.middle(wheel:getIcon(id))), cc.p(x, y)), 0, tolerance)
end

local function expectUpright()
  for id = 1, 9 do
    near(wheel:getIcon(id):getNodeToWorldAffineTransform().a, 1, 1e-5)
  end
end

local function test(name, body)
  check.test(name, function(scene)
    local skills = {}
    for id = 1, 9 do
      skills[id] = { id = id }
    end
    casts = ""
    wheel = SkillWheel.new(skills, {
      firstAngle = 90,
      onCast = function(id)
        casts = casts .. id
      end,
      onCooling = function()
        casts = casts .. "-"
      end,
    })
    scene:addChild(wheel:setPosition(480, 320))
    body(scene)
  end)
end

test("a tap casts and a drag does not, however it ends", function()
  driver.tap(at(130))
  turn(90, 92)
  equal(casts, "21")
  turn(90, 98)
  turn(90, 170)
  driver.tap(480, 320)
  equal(casts, "21")
end)

test("it follows the finger both ways, snaps to a notch, and keeps its icons upright", function()
  turn(130, 102)
  expectIconAt(2, 102, 4)
  for _ = 1, 20 do
    expectUpright()
    driver.wait()
  end
  expectIconAt(2, 90)
  equal(wheel:getFirstSkill(), 2)
  turn(90, 165)
  driver.wait(20)
  expectIconAt(9, 90)
  expectUpright()
end)

test("a short drag springs back", function()
  turn(90, 100)
  expectIconAt(1, 100, 4)
  driver.wait(20)
  expectIconAt(1, 90)
end)

test("drags that catch it mid-snap take it round and round", function()
  for _, way in ipairs({ -1, 1 }) do
    for _ = 1, 11 do
      turn(180, 180 + way * 40)
    end
    driver.wait(20)
    expectIconAt(way < 0 and 3 or 1, 90)
  end
  wheel:turnTo(6)
  driver.wait(20)
  driver.tap(at(90))
  equal(casts, "6")
end)

test("keys cast, but not while the wheel is hidden", function(scene)
  driver.key(cc.KeyCode.KEY_9)
  wheel:setSkills({ { id = "x", key = cc.KeyCode.KEY_Q, keyLabel = "Q" } })
  driver.key(cc.KeyCode.KEY_1)
  driver.key(cc.KeyCode.KEY_Q)
  scene:setVisible(false)
  driver.key(cc.KeyCode.KEY_Q)
  driver.tap(at(90))
  equal(casts, "9x")
end)

test("a cooling skill sweeps, counts down and cannot be cast", function()
  driver.wait()
  local idle = driver.stats().quads
  wheel:setCooldown(1, 2)
  driver.wait(2)
  local full = driver.stats().quads
  driver.tap(at(90))
  driver.key(cc.KeyCode.KEY_1)
  driver.wait(85)
  assert(check.shows(wheel:getIcon(1), "0.5") and driver.stats().quads < full and driver.stats().quads > idle + 3)
  driver.wait(35)
  equal(driver.stats().quads, idle)
  driver.tap(at(90))
  equal(casts, "--1")
end)
