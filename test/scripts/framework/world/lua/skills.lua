local CombatView = require("moonstage.world.combat_view")
local Hits = require("moonstage.world.hits")
local driver = require("moonstage.driver")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

local function hit(amount, time, skill)
  return { attacker = "me", target = "rat", skill = skill or "jab", amount = amount, time = time }
end

test("the target is the selected enemy, or the nearest, or the hero for a skill with no range", function()
  local game = fixture.start()
  local world, skills = game.world, game.skills
  local cook = world:add({ id = "cook", x = 6, y = 5 })
  same(skills:chooseTarget("jab", world, cook), nil)
  world:add({ id = "near", species = "rat", x = 30, y = 5 })
  local far = world:add({ id = "far", species = "rat", x = 60, y = 5 })
  same(skills:chooseTarget("jab", world, cook).id, "near")
  same(skills:chooseTarget("jab", world, far).id, "far")
  same(skills:chooseTarget("rest", world, far).id, "me")
end)

test("target, range, cost and cooldown each refuse a cast", function()
  local game = fixture.start()
  local skills = game.skills
  same({ skills:check("jab", 30) }, { true })
  same({ skills:check("jab", nil) }, { false, "no-target" })
  same({ skills:check("jab", 31) }, { false, "range" })
  game.mana, game.now = 1, 10
  same({ skills:check("jab", 31) }, { false, "cost" })
  skills:begin("jab")
  game.mana, game.now = 2, 10.25
  same({ { skills:cooldown("jab") }, skills:check("jab", 1) }, { { 0.75, 1 }, false, "cooldown" })
  skills:refund("jab")
  same({ skills:check("jab", 1) }, { true })
end)

test("results are taken in order, once, by attacker, target and skill, and stale ones are dropped", function()
  local hits = Hits.new(3)
  for _, each in ipairs({ hit(1, 0), hit(2, 2, "kick"), hit(3, 2), hit(4, 3) }) do
    hits:store(each)
  end
  same(hits:take("you", "rat", "jab", 3), nil)
  same(hits:take("me", "rat", "jab", 3.5).amount, 3)
  same(hits:take("me", "rat", "jab", 3.5).amount, 4)
  same(hits:take("me", "rat", "jab", 3.5), nil)
  same(hits:take("me", "rat", "kick", 5.1), nil)
end)

local function fight(speed)
  local game, landed = fixture.start(), {}
  game.world:add({ id = "rat", x = 65, y = 5 })
  local view = CombatView.new({
    world = game.world,
    now = game.clock,
    newProjectile = function()
      return cc.Node:create(), speed
    end,
    onLand = function(each, point)
      landed[#landed + 1] = { each.amount, point.x, point.y }
    end,
  })
  view:show(hit(12, game.now))
  return game.world, landed
end

test("the number floats when the projectile lands on a target that has moved, and then all is gone", function()
  local world, landed = fight(120)
  driver.wait(20)
  world:receive({ type = "place", id = "rat", x = 65, y = 25 })
  same(landed, {})
  driver.wait(20)
  same({ landed, world.effects:getChildren()[1]:getString() }, { { { 12, 65, 35 } }, "12" })
  driver.wait(60)
  same(world.effects:getChildrenCount(), 0)
end)

test("a projectile whose target has left lands where it was", function()
  local world, landed = fight(120)
  world:remove("rat")
  driver.wait(40)
  same(landed, { { 12, 65, 15 } })
end)

test("a projectile that lands after its result went stale floats nothing", function()
  local world, landed = fight(15)
  driver.wait(245)
  same({ landed, world.effects:getChildrenCount() }, { {}, 0 })
end)
