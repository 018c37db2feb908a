local Minimap = require("moonstage.minimap")
local Skin = require("moonstage.ui.skin")
local check = require("check")
local driver = require("moonstage.driver")
local equal, near = check.equal, check.near

local minimap, picture, hero, entities

local skin = Skin.new({
  newMark = function(self, kind)
    return Skin.newMark(self, kind):setName(kind)
  end,
})

local function test(name, body)
  check.test(name, function(scene)
    hero, entities = cc.p(100, 260), {}
    minimap = Minimap.new({
      skin = skin,
      getHero = function()
        return hero.x, hero.y
      end,
      getEntities = function()
        return entities
      end,
    })
    picture = cc.LayerColor:create(cc.c4b(0, 90, 0, 255), 400, 200)
    scene:addChild(minimap:setPosition(800, 500))
    minimap:setMap({ width = 4000, height = 2000, cell = 50 }, picture)
    body(scene)
  end)
end

test("the map moves by its anchor point, and the hero stays at the centre", function()
  hero = cc.p(3000, 500)
  driver.wait(2)
  near(minimap.sheet:getAnchorPoint().x, 0.75)
  near(minimap.sheet:getAnchorPoint().y, 0.25)
  near(cc.pGetDistance(picture:convertToWorldSpace(cc.p(300, 50)), cc.p(800, 500)), 0)
  near(cc.pGetDistance(cc.p(check.middle("hero")), cc.p(800, 500)), 0)
end)

test("the coordinates follow on a timer, and stay within the grid", function()
  assert(check.shows(minimap, "2, 5"))
  hero = cc.p(4000, 0)
  driver.wait(10)
  assert(check.shows(minimap, "2, 5"))
  driver.wait(25)
  assert(check.shows(minimap, "79, 0"))
end)

test("only nearby NPCs have dots", function()
  entities = { { x = 400, y = 260, kind = "npc" }, { x = 900, y = 260 }, { x = 120, y = 260, kind = "monster" } }
  driver.wait(35)
  equal(#minimap.dots, 1)
  near(check.middle("npc"), 830)
  hero = cc.p(3000, 260)
  driver.wait(35)
  equal(check.named("npc"), nil)
end)

test("another map replaces the picture, and a bad one is refused", function()
  check.fails("a picture with a content size", minimap.setMap, minimap, { width = 9, height = 9, cell = 1 })
  check.fails("needs the option getHero", Minimap.new, {})
  minimap:setMap(nil)
  driver.wait(35)
  assert(tolua.isnull(picture) and not check.shows(minimap, "2, 5"))
end)
