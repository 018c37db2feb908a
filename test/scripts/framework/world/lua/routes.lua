local Routes = require("moonstage.world.routes")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

local function at(map, x)
  return { map = map, x = x or 0, y = 0 }
end

local function portal(to, fields)
  fields = fields or {}
  fields.x, fields.y, fields.to = fields.x or 0, 0, at(to, fields.arrive)
  return fields
end

local function way(routes, from, to, by)
  local legs, cost = routes:find(from, to, by)
  local names = {}
  for i, leg in ipairs(legs or {}) do
    names[i] = leg.map
  end
  return table.concat(names, " ") .. ": " .. cost
end

test("the fewest portals and the least cost may be different ways", function()
  local routes = Routes.new({
    a = { portals = { portal("c", { x = 100, cost = 50 }), portal("b", { x = 10 }) } },
    b = { portals = { portal("c", { x = 10 }), portal("a") } },
    c = {},
  })
  same(way(routes, at("a"), at("c", 5)), "a c: 155")
  same(way(routes, at("a"), at("c", 5), "cost"), "a b c: 25")
  same(way(routes, at("a"), at("a", 7)), "a: 7")
end)

test("another country is reached only by way of the border", function()
  local routes = Routes.new({
    town = { country = "north", portals = { portal("port"), portal("gate") } },
    gate = { country = "north", portals = { portal("port", { border = true }) } },
    port = { country = "south", portals = { portal("town") } },
  })
  same(way(routes, at("town"), at("port")), "town gate port: 0")
  same(way(routes, at("port"), at("town")), ": unreachable")
end)

test("a dungeon is entered by its entrance, and is no short cut", function()
  local routes = Routes.new({
    town = { portals = { portal("deep"), portal("hall", { entrance = true }), portal("road") } },
    hall = { dungeon = "mine", portals = { portal("deep"), portal("far") } },
    deep = { dungeon = "mine", portals = { portal("hall") } },
    road = { portals = { portal("hill") } },
    hill = { portals = { portal("far") } },
    far = {},
  })
  same(way(routes, at("town"), at("deep")), "town hall deep: 0")
  same(way(routes, at("town"), at("far")), "town road hill far: 0")
  same(way(routes, at("deep"), at("far")), "deep hall far: 0")
end)

test("a map that a wall divides is crossed by way of another", function()
  local maps = { a = { portals = { portal("b") } }, b = { portals = { portal("a", { arrive = 4 }) } } }
  local routes = Routes.new(maps, function()
    return cc.NavGrid:createWithLines({ "..#.." }, "#")
  end)
  same(way(routes, at("a"), at("a", 3)), "a b a: 1")
  same(way(routes, at("a"), at("a", 2)), ": unreachable")
  same(way(routes, at("a"), at("moon")), ": unknown-map")
end)
