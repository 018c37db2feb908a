--- The game's one scene: the sky, the world, the interface over it, and the screens that cover them all.
local Button = require("moonstage.ui.button")
local Figure = require("game.view.figure")
local Game = require("game.game")
local Hud = require("hud.hud")
local Input = require("moonstage.world.input")
local LoadingScreen = require("moonstage.world.loading_screen")
local TaskBar = require("moonstage.world.task_bar")
local Toasts = require("game.view.toasts")
local art = require("game.art")
local combat = require("game.view.combat")
local common = require("moonstage.ui.common")
local scenery = require("game.view.scenery")
local skin = require("hud.skin")
local text = require("game.text")
local theme = require("game.theme")

---@class GameScene: cc.Scene, Class
---@field game Game
local Scene = class("GameScene", cc.Scene)

--- In design units: the least that the screen's short and long sides show, and the most that it shows either way.
local SHORT, LONG, MAX_SIZE = 420, 700, cc.size(1180, 900)
--- The connecting screen covers dialogs too.
local COVER_Z = 20000

local function newClickEffect()
  return art.sprite("world/click"):setScale(0.7)
end

function Scene:ctor()
  self.loading = LoadingScreen.new({ paper = theme.ink }, art.sprite("ui/logo"))
  self.connecting = LoadingScreen.new({ paper = theme.ink }, art.sprite("ui/logo"))
  local game = Game.new({
    planMap = scenery.planMap,
    newMapPicture = scenery.newMapPicture,
    newNode = Figure.new,
    loadingScreen = self.loading,
  })
  self.game, self.sky, self.toasts = game, cc.LayerGradient:create(theme.ink, theme.ink), Toasts.new()
  self.taskBar, self.hud, self.combat = TaskBar.new(game.quests), Hud.new(game), combat.newView(game)
  self:addChild(self.sky):addChild(game.world):addChild(self.taskBar):addChild(self.hud):addChild(self.toasts)
  self:addChild(self.loading):addChild(self.connecting, COVER_Z)
  self.resume = Button.new(160, 44, {
    skin = skin,
    onClick = function()
      game.connection:reopen()
    end,
  })
  self:addChild(self.resume, COVER_Z)
  self.input = Input.new({
    hero = game.hero,
    onSelect = handler(game, game.select),
    isBlocked = handler(game, game.isTalking),
    newClickEffect = newClickEffect,
  })

  self:follow("glview_window_resized", self.layOut)
  self:follow("game.status", self.showStatus)
  self:follow("game.map", self.showSky)
  self:follow("game.toast", self.showToast)
  self:follow("game.reward", self.showReward)
  self:follow("game.hit", self.showHit)
  self:follow("game.entities", self.dress)
  for _, name in ipairs({ "game.target", "game.profile", "game.language" }) do
    self:follow(name, self.dressAll)
  end
  self:scheduleUpdateWithPriorityLua(handler(self, self.update), 0)
  self:enableNodeEvents()
  self:layOut()
  self:showStatus()
end

--- Calls a method with the payload of each custom event of a name.
---@private
function Scene:follow(name, method)
  common.onEvent(self, name, function(event)
    ---@cast event { data: any }
    method(self, event.data)
  end)
end

function Scene:onCleanup()
  self.game.connection:close()
end

--- Fills a screen of any shape: a phone shows less of the map, and a large screen shows it larger.
function Scene:layOut()
  local view = cc.Director:getInstance():getOpenGLView()
  local frame = view:getFrameSize()
  local short, long = math.min(frame.width, frame.height), math.max(frame.width, frame.height)
  local zoom = math.max(frame.width / MAX_SIZE.width, frame.height / MAX_SIZE.height, 1)
  zoom = math.min(zoom, short / SHORT, long / LONG)
  local size = cc.size(frame.width / zoom, frame.height / zoom)
  view:setDesignResolutionSize(size.width, size.height, cc.ResolutionPolicy.EXACT_FIT)
  self.size, self.game.world.camera.view = size, size
  self.sky:setContentSize(size)
  self.resume:setPosition(size.width / 2, size.height / 2 - 90)
  self.taskBar:setPosition(12, size.height - 100)
  for _, layer in ipairs({ self.hud, self.loading, self.connecting }) do
    layer:layOut(size)
  end
end

---@private
function Scene:showStatus()
  self.resume:setLook("primary", text("status.resume")):setVisible(self.game.status == "refused")
  if self.game.status == "online" then
    self.connecting:hide()
  else
    self.connecting:show(text("status." .. self.game.status))
  end
end

---@private
function Scene:showSky()
  local sky = theme.maps[self.game.map.theme].sky
  self.sky:setStartColor(sky[1]):setEndColor(sky[2])
end

---@private
function Scene:showToast(words)
  self.toasts:show(words)
  self:placeToasts()
end

---@private
function Scene:showReward(reward)
  self.toasts:showReward(reward, theme.gold)
  self:placeToasts()
end

---@private
function Scene:showHit(hit)
  local attacker, target = self.game.world:get(hit.attacker), self.game.world:get(hit.target)
  if attacker and target then
    attacker.node:face(target.node:getPositionX() - attacker.node:getPositionX())
    attacker.node:attack()
  end
  self.combat:show(hit)
end

---@private
function Scene:dress(entity)
  local step = self.game.tasks.step
  entity.node:setSelected(entity == self.game.target)
  entity.node:setMarked(step ~= nil and step.kind == "talk" and step.target == entity.id)
  entity.node:showName()
end

---@private
function Scene:dressAll()
  for _, entity in self.game.world:each() do
    self:dress(entity)
  end
end

---@private
function Scene:placeToasts()
  if self.toasts:getChildrenCount() > 0 then
    local size, window = self.size, self.hud.ui:getTopPanel()
    local top = window and window:getPositionY() + window:getContentSize().height
    self.toasts:layOut(size, size.height - (size.width < LONG and 250 or 80), top)
  end
end

--- While a dialog covers the foot of the screen, the camera looks lower.
---@private
function Scene:update(seconds)
  self.game.world.camera.shift.y = self.game:isTalking() and -0.15 * self.size.height or 24
  if self.hud.ui:getTopPanel() then
    self.game:stopPursuit()
  end
  self.game:update(seconds)
  self:placeToasts()
end

return Scene
