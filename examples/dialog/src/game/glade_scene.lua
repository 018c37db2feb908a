--- The example: walk about a glade, collect shards, and talk to the keeper, whose words come from the server.
local Controls = require("game.controls")
local DialogClient = require("moonstage.dialog.client")
local Glade = require("game.glade")
local Hero = require("game.hero")
local Hud = require("game.hud")
local Shards = require("game.shards")
local art = require("game.art")
local rules = require("game.rules")

---@class GladeScene: cc.Scene
local GladeScene = class("GladeScene", cc.Scene)

--- Relative to the page, where `moonstage dev` runs server/dialogs.config.js.
local SERVER = "/dialogs"
local TOKEN_KEY = "guestToken"
--- How far from the middle the camera may look.
local SIGHT = cc.size(600, 440)

function GladeScene:ctor()
  self.backdrop = cc.LayerColor:create(cc.c4b(art.colors.grass.r, art.colors.grass.g, art.colors.grass.b, 255))
  self.glade, self.hud = Glade.new(), Hud.new()
  self:addChild(self.backdrop):addChild(self.glade):addChild(self.hud)
  self.hero = self.glade:place(Hero.new(), rules.START)
  self.shards, self.controls = Shards.new(self.glade), Controls.new(self)
  self:layOut()
  self:scatterShards()
  self.hud:notify("Tap or use the arrows to walk. Tap the keeper to talk.", 6)

  local resize = cc.EventListenerCustom:create("glview_window_resized", handler(self, self.layOut))
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(resize, self)
  self:scheduleUpdateWithPriorityLua(handler(self, self.update), 0)
  self:enableNodeEvents()
  self.dialogs = DialogClient.new({
    url = SERVER,
    token = cc.UserDefault:getInstance():getStringForKey(TOKEN_KEY),
    onToken = handler(self, self.onToken),
    onStatus = handler(self.hud, self.hud.setStatus),
    onProfile = handler(self, self.onProfile),
    onReward = handler(self, self.onReward),
    onRefused = handler(self, self.onDialogLost),
    onFailure = handler(self, self.onDialogLost),
  })
end

function GladeScene:onCleanup()
  self.dialogs:close()
end

--- Fills a screen of any shape: a phone shows less of the glade, and a large screen shows it larger.
function GladeScene:layOut()
  local view = cc.Director:getInstance():getOpenGLView()
  local frame = view:getFrameSize()
  local zoom = math.max(frame.width / 1100, frame.height / 860, math.min(1, frame.width / 390, frame.height / 360))
  self.size = cc.size(frame.width / zoom, frame.height / zoom)
  view:setDesignResolutionSize(self.size.width, self.size.height, cc.ResolutionPolicy.EXACT_FIT)
  self.backdrop:setContentSize(self.size)
  self.hud:layOut(self.size)
  self:follow(1)
end

--- Moves the camera part of the way to the hero. While a dialog covers the foot of the screen, it looks lower.
---@param part number From 0 to 1.
function GladeScene:follow(part)
  local hero, half = self.hero:getPoint(), cc.p(self.size.width / 2, self.size.height / 2)
  local reach = cc.p(math.max(0, SIGHT.width - half.x), math.max(0, SIGHT.height - half.y))
  local look = cc.pGetClampPoint(cc.p(hero.x, hero.y + 30), cc.pMul(reach, -1), reach)
  if self.dialogs and self.dialogs:isDialogOpen() then
    look.y = rules.KEEPER.y + 40 - 0.4 * half.y
  end
  self.glade:setPosition(cc.pLerp(cc.p(self.glade:getPosition()), cc.pSub(half, look), part))
end

---@param seconds number
function GladeScene:update(seconds)
  local point, direction = self.hero:getPoint(), self.controls:getDirection()
  if direction or self.dialogs:isDialogOpen() then
    self.goal, self.wantsToTalk = nil, false
  end
  if self.wantsToTalk and rules.canTalk(point) then
    self:talk()
  end
  local goal = direction and cc.pAdd(point, cc.pMul(direction, rules.SPEED)) or self.goal
  self.hero:stepTo(goal and not self.dialogs:isDialogOpen() and rules.walk(point, goal, seconds) or point)
  if self.shards:collectNear(self.hero:getPoint()) then
    self:onShardCollected()
  end
  self:follow(1 - math.exp(-6 * seconds))
end

---@param location cc.Point In design coordinates.
function GladeScene:onTap(location)
  local point = self.glade:convertToNodeSpace(location)
  self.wantsToTalk = self.glade:isOnKeeper(point)
  self.goal = self.wantsToTalk and rules.KEEPER or rules.confine(point)
  self.glade:mark(self.goal)
end

---@param location cc.Point In design coordinates.
function GladeScene:onDrag(location)
  if not self.wantsToTalk then
    self.goal = rules.confine(self.glade:convertToNodeSpace(location))
  end
end

function GladeScene:onTalkKey()
  self.goal, self.wantsToTalk = rules.KEEPER, true
end

function GladeScene:talk()
  self.goal, self.wantsToTalk = nil, false
  if not self.dialogs:talk("keeper") then
    self.hud:notify("The keeper sleeps until the server answers.")
  end
end

function GladeScene:scatterShards()
  self.shards:scatter()
  self.hud:setShards(0, #rules.SHARDS)
end

function GladeScene:onShardCollected()
  local collected = self.shards:countCollected()
  self.hud:setShards(collected, #rules.SHARDS)
  if collected == #rules.SHARDS then
    self.hud:notify("You found every shard! More are falling…")
    self:runAction(cc.Sequence:create(cc.DelayTime:create(4), cc.CallFunc:create(handler(self, self.scatterShards))))
  end
end

---@param token string
function GladeScene:onToken(token)
  cc.UserDefault:getInstance():setStringForKey(TOKEN_KEY, token)
end

--- The server's word on what the player owns.
---@param profile { coins: integer, lantern?: string }
function GladeScene:onProfile(profile)
  self.hud:setCoins(profile.coins)
  self.hero:carry(profile.lantern)
end

---@param reward { coins: integer, item: string }
function GladeScene:onReward(reward)
  self.hud:notify(("You received a %s and %d coins."):format(reward.item, reward.coins), 5)
end

---@param cause string|moonstage.DialogFailure
function GladeScene:onDialogLost(cause)
  print("The dialog ended: " .. (type(cause) == "table" and cause.message or cause))
  self.hud:notify("The keeper has lost his thread. Try again.")
end

return GladeScene
