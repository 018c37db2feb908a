local LoadingScreen = require("moonstage.world.loading_screen")
local Quests = require("moonstage.world.quests")
local TaskBar = require("moonstage.world.task_bar")
local driver = require("moonstage.driver")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

local function start()
  local game = fixture.start()
  game.quests = Quests.new({
    hero = game.hero,
    now = game.clock,
    isBusy = function()
      return game.busy
    end,
    chooseSkill = function()
      return "jab"
    end,
  })
  game.bar = TaskBar.new(game.quests):setPosition(0, 600)
  game.scene:addChild(game.bar)
  function game.step(kind, target, x, y)
    game.quests:set({ id = "q", title = "Q", step = { kind = kind, target = target, map = "field", x = x, y = y } })
  end
  return game
end

local function titles(bar)
  driver.wait(2)
  local all = {}
  for i, row in ipairs(bar.rows) do
    all[i] = row.task.title
  end
  return all
end

test("the bar sorts by priority, keeps equals in place, and drops a temporary entry when it ends", function()
  local game = start()
  game.quests:set({ id = "a", title = "A" })
  game.quests:set({ id = "b", title = "B" })
  game.quests:set({ id = "sale", title = "Sale", priority = 5, endsAt = game.now + 1 })
  game.quests:set({ id = "a", title = "A again" })
  same(titles(game.bar), { "Sale", "A again", "B" })
  game.quests:set({ id = "b", title = "B", priority = 1 })
  driver.wait(60)
  same(titles(game.bar), { "B", "A again" })
end)

test("a tap talks once, waits for the dialog, and goes on to fight by itself", function()
  local game = start()
  game.world:add({ id = "cook", x = 50, y = 5 })
  game.world:add({ id = "cat", species = "cat", x = 55, y = 5 })
  game.world:add({ id = "rat", species = "rat", x = 130, y = 5 })
  game.step("talk", "cook", 50, 5)
  driver.wait(2)
  fixture.tap(game.bar.rows[1], 20, 10)
  driver.wait(90)
  game.busy = true
  game.step("kill", "rat", 130, 5)
  driver.wait(200)
  same(game.log, { "visit cook" })
  game.busy = false
  fixture.waitFor(function()
    return #game.log == 3
  end)
  game.quests:remove("q")
  driver.wait(90)
  same({ game.log, game.quests.following }, { { "visit cook", "jab rat", "jab rat" } })
end)

test("the player's own move ends the pursuit, also of later steps", function()
  local game = start()
  game.world:add({ id = "cook", x = 80, y = 5 })
  game.step("kill", "rat", 150, 5)
  game.quests:follow("q")
  driver.wait(5)
  game.hero:interrupt({ type = "move", x = 5, y = 25 })
  game.step("talk", "cook", 80, 5)
  driver.wait(120)
  same({ game.log, fixture.where(game.world.hero), game.quests.following }, { {}, { 5, 25 } })
end)

test("the hero keeps behind a slower escort all the way", function()
  local game = start()
  game.world.grid = cc.NavGrid:create(100, 6, 10)
  local monk = game.world:add({ id = "monk", x = 20, y = 5, path = { cc.p(20, 5), cc.p(500, 5) }, speed = 60 })
  game.step("escort", "monk", 20, 5)
  game.quests:follow("q")
  fixture.waitFor(function()
    assert(game.world:distanceTo(monk) < 120 and game.hero:getPlace().x < monk.node:getPositionX())
    return not monk.walking
  end)
  assert(game.hero:getPlace().x > 380)
end)

test("a step that cannot be reached is reported once", function()
  local game = start()
  game.step("kill", "rat", 175, 35)
  game.quests:follow("q")
  driver.wait(30)
  same({ game.log, game.quests.following }, { { "failed unreachable" } })
end)

test("a bar inside a hidden node takes no taps", function()
  local game = start()
  local holder = cc.Node:create():setVisible(false)
  game.scene:addChild(holder:addChild(game.bar:retain():autorelease():removeFromParent(false)))
  game.step("talk", "ghost", 150, 5)
  driver.wait(2)
  fixture.tap(game.bar.rows[1], 20, 10)
  same(game.quests.following, nil)
  holder:setVisible(true)
  fixture.tap(game.bar.rows[1], 20, 10)
  same(game.quests.following, "q")
end)

test("a bar and a loading screen can share one style, which stays as it was given", function()
  local game, style = start(), { font = "serif" }
  local bar = TaskBar.new(game.quests, style)
  game.scene:addChild(bar):addChild(LoadingScreen.new(style))
  game.quests:set({ id = "a", title = "A" })
  same(titles(bar), { "A" })
  same(getmetatable(style), nil)
end)
