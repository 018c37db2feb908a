local RedDot = require("moonstage.ui.red_dot")
local RedDots = require("moonstage.red_dots")
local check = require("check")
local driver = require("moonstage.driver")
local equal = check.equal

local dots

local function dispatch(event)
  cc.Director:getInstance():getEventDispatcher():dispatchCustomEvent(event)
end

local function test(name, body)
  check.test(name, function(scene)
    local handlers = driver.stats().handlers
    dots = RedDots.new()
    driver.wait()
    body(scene)
    scene:removeAllChildren()
    dots:dispose()
    driver.wait()
    equal(driver.stats().handlers, handlers)
  end)
end

test("parents add up predicates, counts and a server's message", function()
  dots:define("settings/account/bind-phone", { predicate = tostring })
  dots:define("settings/news", { count = string.len })
  dots:apply({ ["settings/account/email"] = true, ["mail/inbox"] = 4 })
  driver.wait()
  equal(dots:getCount("settings/account"), 2)
  equal(dots:getCount("settings"), 2 + #"settings/news")
  equal(dots:getCount("mail"), 4)
  equal(dots:isLit("unknown"), false)
end)

test("many events in a frame ask each rule that names them once, and no other", function()
  local asked, heard = {}, {}
  local function count(path)
    asked[#asked + 1] = path
    return #asked
  end
  dots:define("a/one", { count = count, events = { "x", "y" } }):define("a/two", { count = count, events = { "z" } })
  driver.wait()
  dots:watch("a", function(total)
    heard[#heard + 1] = total
  end)
  dispatch("x")
  dispatch("y")
  dots:markDirty("a/one")
  equal(#asked, 2)
  driver.wait(3)
  equal(table.concat(asked, " "), "a/one a/two a/one")
  equal(table.concat(heard, " "), "3 5")
end)

test("a hidden child does not light its parent, and a group's icon hides with its last child", function(scene)
  local unlocked, icon = true, cc.Node:create()
  local function isUnlocked()
    return unlocked
  end
  dots:define("events/arena", { visible = isUnlocked, events = { "level" } })
  dots:apply({ ["events/arena"] = 120, ["events/fair"] = 0 })
  local dot = RedDot.attach(icon, dots, "events", { hidesParent = true, numbered = true })
  scene:addChild(icon)
  driver.wait()
  assert(check.shows(icon, "99+") and icon:isVisible())
  unlocked = false
  dispatch("level")
  driver.wait()
  assert(icon:isVisible() and not dot:isVisible())
  dots:setHidden("events/fair", true)
  driver.wait()
  assert(not icon:isVisible())
  unlocked = true
  dispatch("level")
  driver.wait()
  assert(icon:isVisible() and dot:isVisible())
end)

test("a view that was off stage catches up", function(scene)
  local dot = RedDot.new(dots, "mail"):retain()
  scene:addChild(dot):removeChild(dot)
  dots:setCount("mail", 1)
  driver.wait()
  assert(not dot:isVisible())
  scene:addChild(dot)
  assert(dot:isVisible())
  dot:release()
end)

test("a live reload replaces a predicate, and the dot follows with no event", function(scene)
  local mail = require("mail")
  local dot = RedDot.attach(scene, dots:define("mail/inbox", { predicate = mail.hasNews }), "mail")
  mail.unread = 3
  driver.wait(2)
  assert(not dot:isVisible())
  assert(driver.reload("mail", (cc.FileUtils:getInstance():getStringFromFile("mail.lua"):gsub("> 5", "== 3"))))
  driver.wait()
  assert(dot:isVisible())
end)

test("a rule that fails is reported, keeps its count, and stops no other", function()
  local value = 2
  dots:define("a/odd", {
    count = function()
      return value
    end,
  })
  driver.wait()
  value = "many"
  dots:markDirty("a/odd")
  dots:setCount("a/plain", 1)
  local problems = check.reports(driver.wait)
  assert(#problems == 1 and problems[1]:find("'a/odd' must be a finite number"))
  equal(dots:getCount("a"), 3)
end)

test("bad paths and counts are refused, and a bad message changes nothing", function()
  for _, path in ipairs({ "", "/a", "a/", "a//b", 7 }) do
    check.fails("is not a red dot's path", dots.define, dots, path)
  end
  check.fails("must be a finite number", dots.apply, dots, { a = 1, b = 0 / 0, c = 1 })
  check.fails("'predicate' of the red dot 'a' must be a function", dots.define, dots, "a", { predicate = true })
  check.fails("no red dot is defined at 'a'", dots.markDirty, dots, "a")
end)

test("random changes give what counting the whole tree gives", function()
  math.randomseed(7)
  local model = {}
  local function recount(path)
    local node, total, any = model[path], 0, false
    for _, name in ipairs({ "/a", "/b" }) do
      if model[path .. name] then
        local count, shown = recount(path .. name)
        total, any = total + count, any or shown
      end
    end
    local shown = not node.hidden and (any or not node.group)
    return shown and total + node.own or 0, shown
  end
  for _ = 1, 600 do
    local path, roll = "r", math.random(6)
    local trail = { path }
    for _ = 1, math.random(3) do
      path = path .. (math.random(2) == 1 and "/a" or "/b")
      trail[#trail + 1] = path
    end
    if roll == 1 then
      dots:remove(path)
      for other in pairs(model) do
        model[other] = other:sub(1, #path) ~= path and model[other] or nil
      end
    else
      for _, step in ipairs(trail) do
        model[step] = model[step] or { own = 0 }
        model[step].group = model[step].group or step ~= path
      end
      if roll <= 3 then
        model[path].hidden = math.random(3) == 1
        dots:setHidden(path, model[path].hidden)
      else
        model[path].own = math.random(0, 3)
        dots:setCount(path, model[path].own)
      end
    end
    if math.random(4) == 1 then
      dots:flush()
      for other in pairs(model) do
        local count, shown = recount(other)
        equal(dots:getCount(other), count)
        equal(dots:isVisible(other), shown)
      end
    end
  end
end)
