--- The client's model: what the server has said, and what the player can do. Views follow its custom events.
local Connection = require("game.connection")
local Hero = require("moonstage.world.hero")
local Quests = require("moonstage.world.quests")
local Routes = require("moonstage.world.routes")
local SceneManager = require("moonstage.world.scene_manager")
local Skills = require("moonstage.world.skills")
local Tasks = require("game.tasks")
local data = require("game.data")
local text = require("game.text")

---@class GameLooks
---@field planMap fun(id: string): moonstage.MapPlan
---@field newNode fun(entity: moonstage.Entity): cc.Node
---@field newMapPicture fun(id: string): cc.Node
---@field loadingScreen moonstage.LoadingScreen

---@alias GameStatus "connecting"|"online"|"refused"|"outdated"|"unreadable"

---@class Game: Class
---@field status GameStatus
---@field buying? boolean Whether a purchase is with the server.
---@field map? table Its `id` and `theme`; `columns`, `rows` and `cell`; and `width` and `height` in points.
---@field target? moonstage.Entity
---@field world moonstage.SceneManager
local Game = class("Game")

--- Free and quick, so quests fight with it.
local BASIC_SKILL = "spark"
local REPORT_SECONDS = 0.15
--- In points: a hero who stops this near a portal goes through it.
local PORTAL_PULL = 40

local function isHostile(entity)
  return entity.kind == "monster" and entity.hp > 0
end

---@param looks GameLooks
function Game:ctor(looks)
  self.looks, self.status, self.now, self.clockOffset, self.reportedAt = looks, "connecting", 0, 0, 0
  self.profile = { level = 1, xp = 0, nextXp = 1, gold = 0, kills = 0, quests = 0, step = 0, count = 0 }
  self.profile.bag, self.profile.claimed = {}, {}
  self.vitals = { hp = 1, maxHp = 1, mp = 0, maxMp = 1 }
  self.world = SceneManager.new({
    planMap = looks.planMap,
    newNode = looks.newNode,
    loadingScreen = looks.loadingScreen,
    onEnter = handler(self, self.onEnter),
    onLeave = handler(self, self.onLeave),
  })
  self.skills = Skills.new({
    list = data.skills,
    isHostile = isHostile,
    now = function()
      return self.now
    end,
    getMana = function()
      return self.vitals.mp
    end,
  })
  self.hero = Hero.new({
    world = self.world,
    speed = data.rules.heroSpeed,
    routes = Routes.new(data.maps, data.gridOf),
    skills = self.skills,
    onPortal = handler(self, self.onPortal),
    onVisit = handler(self, self.onVisit),
    onCast = handler(self, self.onCast),
    onFail = handler(self, self.refuse),
  })
  self.quests = Quests.new({
    hero = self.hero,
    now = handler(self, self.serverTime),
    isBusy = handler(self, self.isTalking),
    chooseSkill = function()
      return BASIC_SKILL
    end,
  })
  self.tasks, self.connection = Tasks.new(self), Connection.new(self)
end

--- Dispatches a custom event, whose `data` field holds the payload.
---@param name string
---@param payload? any
function Game:emit(name, payload)
  local event = cc.EventCustom:new(name)
  event.data = payload
  cc.Director:getInstance():getEventDispatcher():dispatchEvent(event)
end

---@param words string
function Game:toast(words)
  self:emit("game.toast", words)
end

--- Tells the player why something did not happen.
---@param reason string
function Game:refuse(reason)
  self:toast(text(text.has("refused." .. reason) and "refused." .. reason or "refused.other"))
end

---@return number seconds
function Game:serverTime()
  return self.now + self.clockOffset
end

---@return boolean
function Game:isTalking()
  return self.connection:isDialogOpen()
end

---@return number x
---@return number y
function Game:heroPosition()
  if not self.world.hero then
    return 0, 0
  end
  return self.world.hero.node:getPosition()
end

--- The present map, at four units to a cell.
---@return cc.Node
function Game:newMapPicture()
  return self.looks.newMapPicture(self.map.id)
end

---@param gift { id: string, needs: table<string, integer> }
---@return boolean
function Game:canClaim(gift)
  for what, needed in pairs(gift.needs) do
    if self.profile[what] < needed then
      return false
    end
  end
  return self.known == true and not self.profile.claimed[gift.id]
end

--- Ends the pursuit of a task, and the fight that it led to.
function Game:stopPursuit()
  if self.quests.following then
    self.hero:interrupt()
  end
end

--- Selects an entity, and talks to it or attacks it.
---@param entity moonstage.Entity
function Game:select(entity)
  self:setTarget(entity)
  if entity.kind == "npc" then
    self.hero:interrupt({ type = "visit", target = entity.id })
  elseif isHostile(entity) then
    self.hero:interrupt({ type = "cast", skill = BASIC_SKILL, target = entity.id, patient = true })
  end
end

--- Casts at once if it can, which leaves a quest's pursuit alone; otherwise the hero walks into range first.
---@param id string
function Game:cast(id)
  local world, skills = self.world, self.skills
  if self.status ~= "online" or not world:isReady() then
    return
  end
  local target = skills:chooseTarget(id, world, self.target)
  local ready, reason = skills:check(id, target and world:distanceTo(target))
  if ready then
    self:onCast(skills:begin(id), target)
  elseif reason == "range" and target then
    self.hero:interrupt({ type = "cast", skill = id, target = target.id })
  else
    self:refuse(assert(reason))
  end
end

---@param item string
function Game:buy(item)
  self.connection:send({ type = "buy", item = item })
  self:setBuying(self.status == "online")
end

---@param buying boolean
function Game:setBuying(buying)
  self.buying = buying
  self:emit("game.buying")
end

--- Has the server note that the player has been given their key.
function Game:bind()
  self.connection:send({ type = "bind" })
end

---@param item string
function Game:use(item)
  self.connection:send({ type = "use", item = item })
end

---@param gift string
function Game:claim(gift)
  self.connection:send({ type = "claim", gift = gift })
end

---@param language "en"|"zh"
function Game:setLanguage(language)
  text.setLanguage(language)
  self.connection:send({ type = "language", language = language })
  self.tasks:refresh()
  self:emit("game.language")
end

---@param status GameStatus
function Game:setStatus(status)
  if status ~= self.status then
    self.status, self.buying = status, false
    self.hero:interrupt()
    self:emit("game.status")
  end
end

---@param profile table The server's word on what the player has.
function Game:setProfile(profile)
  if self.known and profile.level > self.profile.level then
    self:toast(text("toast.level", profile.level))
  end
  self.profile, self.known = profile, true
  self.tasks:refresh()
  self:emit("game.profile")
end

---@private
function Game:setTarget(entity)
  if entity ~= self.target then
    self.target = entity
    self:emit("game.target")
  end
end

--- Tells the server where the hero is, if it has moved.
---@param urgent boolean Otherwise it is told only a few times a second.
function Game:reportPosition(urgent)
  if not self.world.hero or not urgent and self.now - self.reportedAt < REPORT_SECONDS then
    return
  end
  local x, y = self:heroPosition()
  self.reportedAt = self.now
  if x ~= self.reported.x or y ~= self.reported.y then
    self.reported = cc.p(x, y)
    self.connection:send({ type = "walk", x = x, y = y })
  end
end

--- Sends a request that the server judges by where the hero is.
---@private
function Game:ask(message)
  self:reportPosition(true)
  self.connection:send(message)
end

---@private
function Game:onPortal(portal)
  self:ask({ type = "portal", id = portal.id })
end

---@private
function Game:onVisit(entity)
  self:setTarget(entity)
  self:ask({ type = "talk", id = entity.id })
end

---@private
function Game:onCast(skill, target)
  self:setTarget(skill.range and target or self.target)
  self:ask({ type = "cast", skill = skill.id, target = target.id })
  self:emit("game.cooldown", { skill = skill.id, seconds = skill.cooldown })
end

---@private
function Game:onEnter(entity)
  self:emit("game.entities", entity)
end

---@private
function Game:onLeave(entity)
  self:setTarget(self.target ~= entity and self.target or nil)
  self:emit("game.entities", entity)
end

--- A hero who has stopped on a portal, or is steered over one, goes through it.
---@private
function Game:takePortal()
  local command = self.hero.queue.current
  if not self.world:isReady() or not (self.hero:isIdle() or command and command.type == "steer") then
    return
  end
  local here = self.hero:getPlace()
  for _, portal in ipairs(data.maps[here.map].portals) do
    if cc.pGetDistance(here, portal) <= PORTAL_PULL then
      self.hero:interrupt({ type = "move", map = portal.to.map, x = portal.to.x, y = portal.to.y })
    end
  end
end

---@param seconds number
function Game:update(seconds)
  self.now = self.now + seconds
  if self.status == "online" then
    self.quests:update()
    self:takePortal()
    self.hero:update(seconds)
  end
end

return Game
