--- A small world that owes nothing to the demo: two maps of 10-point cells, and a server that always agrees.
local Hero = require("moonstage.world.hero")
local Routes = require("moonstage.world.routes")
local SceneManager = require("moonstage.world.scene_manager")
local Skills = require("moonstage.world.skills")
local driver = require("moonstage.driver")

local fixture = {}

local LINES = {
  field = {
    "....................",
    ".........#......###.",
    ".........#......#.#.",
    ".........#......###.",
    ".........#..........",
    ".........#..........",
  },
  cellar = { "..........", ".........." },
}
local MAPS = {
  field = { portals = { { x = 5, y = 55, to = { map = "cellar", x = 5, y = 5 } } } },
  cellar = { portals = { { x = 95, y = 15, to = { map = "field", x = 15, y = 55 } } } },
}

local function gridOf(map)
  return cc.NavGrid:createWithLines(LINES[map], "#", 10)
end

local function describe(value)
  if type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = tostring(key) .. "=" .. describe(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, " ") .. "}"
end

function fixture.same(actual, expected)
  if describe(actual) ~= describe(expected) then
    error(("expected %s, got %s"):format(describe(expected), describe(actual)), 2)
  end
end

function fixture.waitFor(condition)
  for _ = 1, 1200 do
    if condition() then
      return
    end
    driver.wait()
  end
  error("it never happened", 2)
end

function fixture.where(entity)
  return { entity.node:getPosition() }
end

function fixture.tap(node, x, y)
  local point = node:convertToWorldSpace(cc.p(x, y))
  driver.tap(point.x, point.y)
end

--- A fresh scene with the hero at 5, 5 of the field. `log` lists what the hero asked of the server.
function fixture.start(worldOptions)
  local game = { log = {}, now = 0, mana = 10, scene = cc.Scene:create() }
  local function note(line)
    game.log[#game.log + 1] = line
  end
  local options = worldOptions or {}
  options.planMap = options.planMap or function(map)
    return { grid = gridOf(map) }
  end
  function options.newNode()
    return cc.Node:create():setContentSize(10, 20):setAnchorPoint(0.5, 0)
  end
  function game.clock()
    return game.now
  end
  function game.arrive(place)
    game.world:receive({ type = "map", map = place.map, hero = { id = "me", x = place.x, y = place.y } })
  end
  function game.settle()
    fixture.waitFor(function()
      return game.hero:isIdle()
    end)
  end
  game.world = SceneManager.new(options)
  game.skills = Skills.new({
    list = { { id = "jab", range = 30, cooldown = 1, cost = 2 }, { id = "rest", cooldown = 5 } },
    now = game.clock,
    getMana = function()
      return game.mana
    end,
    isHostile = function(entity)
      return entity.species ~= nil
    end,
  })
  game.hero = Hero.new({
    world = game.world,
    speed = 120,
    reach = 15,
    routes = Routes.new(MAPS, gridOf),
    skills = game.skills,
    onPortal = function(portal)
      note("portal " .. portal.to.map)
      return game.deaf or game.arrive(portal.to)
    end,
    onVisit = function(entity)
      note("visit " .. entity.id)
    end,
    onCast = function(skill, target)
      note(skill.id .. " " .. target.id)
    end,
    onFail = function(reason)
      note("failed " .. reason)
    end,
  })
  game.scene:addChild(game.world):scheduleUpdateWithPriorityLua(function(seconds)
    game.now = game.now + seconds
    if game.quests then
      game.quests:update()
    end
    game.hero:update(seconds)
  end, 0)
  cc.Director:getInstance():replaceScene(game.scene)
  game.arrive({ map = "field", x = 5, y = 5 })
  driver.wait(3)
  return game
end

--- Runs one test, and prints its name once it has passed.
function fixture.test(name, body)
  body()
  print("ok " .. name)
end

return fixture
