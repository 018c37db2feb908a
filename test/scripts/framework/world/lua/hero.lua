local commands = require("moonstage.world.commands")
local driver = require("moonstage.driver")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

test("the hero walks round a wall, and then runs the next command", function()
  local game, called = fixture.start(), nil
  game.hero:push({ type = "move", x = 125, y = 5 })
  game.hero:push({
    type = "call",
    run = function()
      called = fixture.where(game.world.hero)
    end,
  })
  fixture.waitFor(function()
    assert(game.world.grid:isOpenAt(game.hero:getPlace()))
    return called
  end)
  same(called, { 125, 5 })
end)

test("an unreachable goal is reported, and the hero stays", function()
  local game = fixture.start()
  game.hero:push({ type = "move", x = 175, y = 35 })
  game.settle()
  same({ game.log, fixture.where(game.world.hero) }, { { "failed unreachable" }, { 5, 5 } })
end)

test("a visit to another map takes the portal, and walks up to the NPC once it is in view", function()
  local game = fixture.start()
  game.hero:push({ type = "visit", target = "cook", map = "cellar", x = 60, y = 5 })
  fixture.waitFor(function()
    return game.world.map == "cellar"
  end)
  local cook = game.world:add({ id = "cook", x = 85, y = 5 })
  game.settle()
  same(game.log, { "portal cellar", "visit cook" })
  assert(math.abs(game.world:distanceTo(cook) - 14) <= 1)
end)

test("a long frame does not carry the hero onto the NPC, even one behind a counter", function()
  local game = fixture.start()
  local scheduler = cc.Director:getInstance():getScheduler()
  scheduler:setTimeScale(60)
  for _, x in ipairs({ 50, 95 }) do
    local npc = game.world:add({ id = x, x = x, y = 5 })
    game.hero:push({ type = "visit", target = x })
    game.settle()
    same(math.floor(game.world:distanceTo(npc)), 14)
  end
  scheduler:setTimeScale(1)
end)

test("a portal that the server never answers, and an NPC who is not there, end the command", function()
  local game = fixture.start()
  game.deaf = true
  game.hero:push({ type = "move", map = "cellar", x = 5, y = 5 })
  game.settle()
  game.hero:push({ type = "visit", target = "ghost", x = 30, y = 30 })
  game.settle()
  same(game.log, { "portal cellar", "failed no-answer", "failed gone" })
end)

test("a cast walks into range first, fails in its cooldown, and waits it out if patient", function()
  local game = fixture.start()
  local rat = game.world:add({ id = "rat", species = "rat", x = 80, y = 5 })
  game.hero:push({ type = "cast", skill = "jab" })
  game.hero:push({ type = "cast", skill = "jab" })
  game.settle()
  assert(math.abs(game.world:distanceTo(rat) - 29) <= 1)
  game.hero:push({ type = "cast", skill = "jab", target = "rat", patient = true })
  game.settle()
  same(game.log, { "jab rat", "failed cooldown", "jab rat" })
end)

test("a hero whom the server puts back goes on from there", function()
  local game = fixture.start()
  game.hero:push({ type = "move", x = 85, y = 5 })
  driver.wait(10)
  game.world:receive({ type = "place", id = "me", x = 5, y = 45 })
  game.settle()
  same(fixture.where(game.world.hero), { 85, 5 })
end)

test("a command under way runs the new code after a reload", function()
  local game = fixture.start()
  local source = 'require("moonstage.world.commands").hum = { update = function() return %s end }'
  require("hum")
  game.hero:push({ type = "hum" })
  driver.wait(3)
  same(game.hero:isIdle(), false)
  assert(driver.reload("hum", source:format("true")))
  driver.wait()
  same(game.hero:isIdle(), true)
  commands.hum = nil
end)
