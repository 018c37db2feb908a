local UIManager = require("moonstage.ui_manager")
local check = require("check")
local driver = require("moonstage.driver")
local equal, director = check.equal, cc.Director:getInstance()

local log, ui

local Probe = class("Probe", UIManager.Panel)

function Probe:ctor(fields)
  for key, value in pairs(fields or {}) do
    self[key] = value
  end
  self.updates, self.ticks, self.pings = 0, 0, 0
  self:every(0.1, function()
    self.ticks = self.ticks + 1
  end)
  self:subscribe("ping", function()
    self.pings = self.pings + 1
  end)
end

function Probe:onOpen(argument)
  log[#log + 1] = "open " .. self:getName() .. (argument or "")
end

function Probe:onClose()
  log[#log + 1] = "close " .. self:getName()
end

function Probe:onDestroy()
  log[#log + 1] = "destroy " .. self:getName()
end

function Probe:update()
  self.updates = self.updates + 1
end

local function show(name, fields)
  return ui:showToScene(ui:register(name, Probe):getOrCreatePanel(name, fields))
end

local function ping()
  director:getEventDispatcher():dispatchCustomEvent("ping")
end

local function test(name, body)
  check.test(name, function(scene)
    log, ui = {}, UIManager.getInstance()
    body(scene)
    ui:dispose()
  end)
end

test("a name gives the same panel until it is closed", function()
  local panel = show("bag")
  equal(ui:getOrCreatePanel("bag"), panel)
  equal(ui:showToScene("bag", "!"), panel)
  panel:close()
  equal(ui:getPanel("bag"), nil)
  local another = show("bag")
  driver.wait(2)
  equal(ui:getPanel("bag"), another)
  equal(table.concat(log, ", "), "open bag, open bag!, close bag, open bag, destroy bag")
end)

test("closing marks a panel, and the next update destroys it with its timers and subscriptions", function()
  local panel = show("bag"):retain()
  driver.wait(20)
  ping()
  assert(panel.updates >= 19 and panel.ticks >= 2 and panel.pings == 1)
  local updates, ticks = panel.updates, panel.ticks
  panel:close()
  panel:close()
  assert(panel:getParent() and not panel:isVisible())
  ping()
  driver.wait(20)
  equal(panel:getParent(), nil)
  director:getRunningScene():addChild(panel)
  driver.wait(20)
  ping()
  assert(panel.updates == updates and panel.ticks == ticks and panel.pings == 1)
  check.fails("panel 'bag' has been closed", ui.showToScene, ui, panel)
  panel:release()
end)

test("a panel that is never shown is released, and using it says so", function()
  local panel = ui:register("bag", Probe):getOrCreatePanel("bag")
  driver.wait(3)
  assert(tolua.isnull(panel))
  check.fails("panel 'bag' was released because it was never shown", ui.showToScene, ui, panel)
  check.fails("panel 'bag' was released because it was never shown", function()
    panel:setVisible(true)
  end)
  assert(show("bag") ~= panel)
end)

test("back goes by layer and then by the order of showing, and spares resident panels", function()
  local hud = show("hud", { layer = "hud", resident = true })
  local popup, first, second = show("popup", { layer = "popup" }), show("first"), show("second")
  ui:showToScene(first)
  assert(hud:getLocalZOrder() < second:getLocalZOrder() and first:getLocalZOrder() < popup:getLocalZOrder())
  for _, panel in ipairs({ popup, first, second }) do
    equal(ui:getTopPanel(), panel)
    driver.key(cc.KeyCode.KEY_ESCAPE)
    assert(tolua.isnull(panel))
  end
  equal(ui:back(), false)
  ui:closeAll()
  equal(ui:getPanel("hud"), hud)
end)

test("onBack can keep a panel open, and a covering panel hides those beneath until it closes", function()
  local function refuse()
    return true
  end
  local under, over = show("under", { onBack = refuse }), show("over", { covers = true })
  driver.wait(3)
  assert(not under:isVisible() and under.updates == 0 and over.updates > 0)
  assert(ui:back() and ui:back())
  driver.wait(3)
  assert(under:isVisible() and under.updates > 0)
end)

test("a modal panel keeps touches and keys from the game", function(scene)
  local heard = 0
  local function hear()
    heard = heard + 1
  end
  scene:addChild(ccui.Layout:create():setContentSize(960, 640):setTouchEnabled(true):addClickEventListener(hear))
  require("moonstage.ui.common").onKey(scene, hear)
  local function poke()
    driver.key(cc.KeyCode.KEY_1)
    driver.tap(20, 20)
  end
  local panel = show("ask", { modal = true })
  poke()
  equal(heard, 0)
  panel.closesOnShade = true
  poke()
  equal(heard, 0)
  poke()
  equal(heard, 2)
end)

test("a resident panel follows the scene with its timers and subscriptions, and others close", function()
  local hud = show("hud", { resident = true })
  local changes = {
    function(scene)
      director:replaceScene(scene)
    end,
    function(scene)
      director:replaceScene(cc.TransitionFade:create(0.1, scene))
    end,
    function(scene)
      director:pushScene(scene)
    end,
    function()
      director:popScene()
    end,
  }
  for _, change in ipairs(changes) do
    local bag = show("bag")
    change(cc.Scene:create())
    local pings = hud.pings
    for _ = 1, 15 do
      driver.wait()
      ping()
      -- A transition turns the dispatcher off.
      pings = pings + (director:getEventDispatcher():isEnabled() and 1 or 0)
    end
    equal(hud.pings, pings)
    local ticks = hud.ticks
    driver.wait(10)
    assert(tolua.isnull(bag) and hud:getScene() == director:getRunningScene() and hud.ticks > ticks)
  end
end)

test("panels can be shown in a scene that is yet to run", function()
  show("old")
  local scene = cc.Scene:create()
  ui:attachTo(scene)
  local panel = show("new")
  director:replaceScene(scene)
  driver.wait(5)
  assert(panel:isRunning() and ui:getPanel("old") == nil)
end)

test("a panel that is removed as a node counts as closed", function()
  show("bag", { modal = true }):removeFromParent()
  driver.wait(3)
  equal(table.concat(log, ", "), "open bag, close bag, destroy bag")
end)

test("an error in one panel's update does not stop another's", function()
  local function broken(self)
    self:close()
    error("boom")
  end
  show("broken", { update = broken })
  local sound = show("sound")
  equal(#check.reports(function()
    driver.wait(4)
  end), 1)
  assert(sound.updates >= 3)
end)

test("mistakes are named", function()
  check.fails("no panel is registered as 'nope'", ui.showToScene, ui, "nope")
  check.fails("none of hud, window, popup, top", show, "bag", { layer = "roof" })
  check.fails("subclass of UIManager.Panel", ui.showToScene, ui:register("bare", class("Bare", cc.Node)), "bare")
  check.fails("bad argument #1 to 'showToScene'", ui.showToScene, ui, cc.Node:create())
end)

test("opening and closing a thousand times leaves no node or handler", function()
  show("bag"):close()
  driver.wait(2)
  local before = driver.stats()
  for round = 1, 1000 do
    show("bag", { modal = true }):close()
    if round % 50 == 0 then
      driver.wait(2)
    end
  end
  equal(driver.stats().nodes, before.nodes)
  equal(driver.stats().handlers, before.handlers)
end)
