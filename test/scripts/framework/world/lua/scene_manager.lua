local Camera = require("moonstage.world.camera")
local LoadingScreen = require("moonstage.world.loading_screen")
local driver = require("moonstage.driver")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

local function enter(world, id, x, y)
  world:receive({ type = "enter", entity = { id = id, x = x, y = y } })
  return world:get(id)
end

test("entities come, move and go by messages, and leave nothing behind", function()
  local world = fixture.start().world
  local before = driver.stats()
  enter(world, 7, 0, 0)
  local other = enter(world, 7, 20, 5)
  world:receive({ type = "move", id = 7, path = { cc.p(21, 5), cc.p(50, 5), cc.p(50, 35) }, speed = 60 })
  driver.wait(45)
  assert(other.walking and cc.pGetDistance(cc.p(other.node:getPosition()), cc.p(50, 20)) < 1e-3)
  driver.wait(20)
  same({ fixture.where(other), other.walking }, { { 50, 35 }, false })
  world:receive({ type = "move", id = 7, path = { cc.p(50, 35), cc.p(0, 0) }, speed = 1 })
  world:receive({ type = "leave", id = 7 })
  same(world:receive({ type = "move", id = 7, path = { cc.p(0, 0) }, speed = 1 }), true)
  same(world:receive({ type = "chat" }), false)
  driver.wait()
  same(driver.stats(), before)
end)

test("the lower of two entities is in front, and takes the tap", function()
  local world = fixture.start().world
  local near = enter(world, "near", 50, 10)
  enter(world, "far", 50, 15)
  same(world:pick(cc.p(50, 20)).id, "near")
  world:receive({ type = "place", id = "near", x = 50, y = 18 })
  same(world:pick(cc.p(50, 20)).id, "far")
  same(world:pick(cc.p(50, 47)) == near, true)
  same(world:pick(cc.p(5, 10)), nil)
end)

test("a map is built a step a frame behind the loading screen, and the old one is gone", function()
  local screen, built, loaded = LoadingScreen.new():retain(), 0, {}
  local function step(world)
    built = built + 1
    world.ground:addChild(cc.Node:create())
  end
  local game = fixture.start({
    loadingScreen = screen,
    planMap = function(map)
      return { grid = cc.NavGrid:create(9, 9, 10), title = map:upper(), steps = { step, step } }
    end,
    onMap = function(map)
      loaded[#loaded + 1] = map
    end,
  })
  game.scene:addChild(screen)
  screen:release()
  driver.wait(2)
  enter(game.world, "old", 1, 1)
  game.arrive({ map = "cellar", x = 5, y = 5 })
  enter(game.world, "early", 1, 1)
  driver.wait()
  same({ screen:isShowing(), screen.title:getString(), built, game.world:isReady() }, { true, "CELLAR", 3, false })
  driver.wait(30)
  same({ screen:isVisible(), game.world.ground:getChildrenCount(), loaded }, { false, 2, { "field", "cellar" } })
  same({ game.world:get("old") == nil, game.world:get("early") ~= nil }, { true, true })
end)

test("the camera follows the hero, and the backdrop moves at its own ratio", function()
  local world = fixture.start({
    planMap = function()
      return { grid = cc.NavGrid:create(400, 400, 10) }
    end,
  }).world
  local cloud = cc.Node:create()
  world.backdrop:addChild(cloud, 0, cc.p(0.5, 0.5), cc.p(0, 0))
  world:receive({ type = "place", id = "me", x = 1480, y = 320 })
  driver.wait(240)
  assert(cc.pGetDistance(world.hero.node:convertToWorldSpaceAR(cc.p(0, 0)), cc.p(480, 320)) < 0.01)
  assert(cc.pGetDistance(cloud:convertToWorldSpace(cc.p(0, 0)), cc.p(-500, 0)) < 0.01)
end)

test("the camera stays inside its bounds, and centres a map that is smaller than the view", function()
  local camera = Camera.new(cc.size(100, 100))
  camera.bounds = cc.rect(0, 0, 500, 60)
  camera:follow(490, 0)
  same({ camera:getOffset() }, { -400, 20 })
end)
