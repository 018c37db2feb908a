--- The game's two lines to its server: /world for what moves, and /dialogs for talk, the profile and rewards.
local DialogClient = require("moonstage.dialog.client")
local Link = require("moonstage.dialog.link")
local config = require("game.config")
local messages = require("game.messages")
local text = require("game.text")

---@class Connection: Class, moonstage.LinkListener
---@field dialogs? moonstage.DialogClient
local Connection = class("Connection")

local VERSION = 1
local TOKEN_KEY = "token"
--- Close codes after which trying again cannot help, and the status that each leaves.
local FINAL = { [4002] = "outdated", [4004] = "refused" }

--- The secret by which the server knows the hero.
---@return string
function Connection.getToken()
  return cc.UserDefault:getInstance():getStringForKey(TOKEN_KEY)
end

---@param game Game
function Connection:ctor(game)
  self.game, self.link = game, Link.new(config.server .. "/world", self)
  self.link:start()
end

--- A message is dropped while the game is not online.
---@param message table
function Connection:send(message)
  if self.welcomed then
    self.link:send(message)
  end
end

function Connection:close()
  self.welcomed = false
  self.link:stop()
  if self.dialogs then
    self.dialogs:close()
  end
end

--- Connects again, and takes the hero over from any other client.
---@param token? string That of another hero, to play from now on.
function Connection:reopen(token)
  if token then
    cc.UserDefault:getInstance():setStringForKey(TOKEN_KEY, token)
    self.game.known = false
  end
  self.problem = nil
  self:close()
  self.link:start()
  self:updateStatus()
end

---@return boolean
function Connection:isDialogOpen()
  return self.dialogs ~= nil and self.dialogs:isDialogOpen()
end

---@private
function Connection:updateStatus()
  local online = self.welcomed and self.dialogs and self.dialogs.status == "online"
  self.game:setStatus(self.problem or online and "online" or "connecting")
end

---@private
function Connection:welcome(token)
  local game = self.game
  cc.UserDefault:getInstance():setStringForKey(TOKEN_KEY, token)
  self.welcomed, self.problem = true, nil
  game.tasks:forgetEvents()
  self:send({ type = "language", language = text.language })
  if self.dialogs then
    -- The server is back, so the other line need not wait out its back-off.
    self.dialogs:close()
    self.dialogs:connect()
    return
  end
  self.dialogs = DialogClient.new({
    url = config.server .. "/dialogs",
    token = self.getToken,
    onStatus = handler(self, self.updateStatus),
    onProfile = handler(game, game.setProfile),
    onReward = function(reward)
      game:emit("game.reward", reward)
    end,
    onRefused = handler(game, game.refuse),
  })
end

---@private
function Connection:onOpen()
  self.link:send({ type = "hello", version = VERSION, token = self.getToken() })
end

---@private
function Connection:onMessage(message)
  local game = self.game
  game.clockOffset = (message.time or game:serverTime()) - game.now
  if message.type == "welcome" then
    self:welcome(message.token)
  elseif messages[message.type] then
    messages[message.type](game, message)
  else
    game.world:receive(message)
  end
end

---@private
function Connection:onDown(code, reason)
  self.welcomed, self.problem = false, FINAL[code] or reason == "unreadable" and reason or nil
  if FINAL[code] then
    self:close()
  end
  self:updateStatus()
end

--- The server hears of the hero's position a few times a second.
---@private
function Connection:onTick()
  self.game:reportPosition(false)
end

return Connection
