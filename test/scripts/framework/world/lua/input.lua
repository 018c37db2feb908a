local Input = require("moonstage.world.input")
local driver = require("moonstage.driver")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

local function start()
  local game = fixture.start()
  Input.new({
    hero = game.hero,
    onSelect = function(entity)
      game.selected = entity.id
    end,
  })
  return game
end

test("a tap on an entity selects it, and moves nobody", function()
  local game = start()
  game.world:add({ id = "cook", x = 60, y = 10 })
  fixture.tap(game.world.plane, 60, 20)
  same({ game.selected, game.hero:isIdle(), game.world.ground:getChildrenCount() }, { "cook", true, 0 })
end)

test("a tap on the ground shows a passing effect, and replaces the hero's commands with a move", function()
  local game = start()
  game.hero:push({ type = "move", map = "cellar", x = 5, y = 5 })
  fixture.tap(game.world.plane, 75, 25)
  same(game.world.ground:getChildrenCount(), 1)
  game.settle()
  same({ game.log, fixture.where(game.world.hero), game.world.ground:getChildrenCount() }, { {}, { 75, 25 }, 0 })
end)

test("a tap on a wall leads to the ground beside it, and a drag nowhere", function()
  local game = start()
  driver.drag(400, 300, 450, 300)
  same(game.hero:isIdle(), true)
  fixture.tap(game.world.plane, 92, 25)
  game.settle()
  same(fixture.where(game.world.hero), { 85, 25 })
end)

test("a key interrupts the commands, and steers until it is released", function()
  local game = start()
  game.hero:push({ type = "move", map = "cellar", x = 5, y = 5 })
  driver.key(cc.KeyCode.KEY_RIGHT_ARROW)
  driver.wait(5)
  same({ game.hero:isIdle(), fixture.where(game.world.hero) }, { true, { 7, 5 } })
end)

test("a steered hero slides along a wall", function()
  local game = start()
  game.hero:steer(5, -1)
  driver.wait(90)
  local place = game.hero:getPlace()
  assert(place.x > 87 and place.x < 90 and place.y >= 0 and place.y < 1)
end)
