--- Talks to a dialog server: shows the dialogs that it sends, and returns the player's choices.
local Link = require("moonstage.dialog.link")
local Runner = require("moonstage.dialog.runner")
local host = require("moonstage.host")
local messages = require("moonstage.dialog.messages")

---@alias moonstage.DialogStatus "connecting"|"online"|"refused"|"closed"

---@class moonstage.DialogClientOptions
---@field url string
---@field token? string|fun(): string? A function is asked at each connection.
---@field newPanel? fun(): moonstage.DialogView The default is the stock panel, on the running scene.
---@field methods? string[]
---@field globals? table
---@field limits? table
---@field onStatus? fun(status: moonstage.DialogStatus, reason?: string)
---@field onToken? fun(token: string) The server has made a guest; keep the token to be the same player next time.
---@field onProfile? fun(profile: any)
---@field onReward? fun(reward: any) Once for each reward, after the profile that includes it.
---@field onRefused? fun(reason: string)
---@field onFailure? fun(failure: moonstage.DialogFailure) The default prints it.

---@class moonstage.DialogClient
---@field status moonstage.DialogStatus
---@field player? string
---@field profile any
local Client = class("DialogClient")

local VERSION = 1
--- Close codes after which trying again cannot help: a refused token, and another version.
local FINAL = { [4001] = true, [4002] = true }

--- The start of a string, cut between characters.
local function clip(text, most)
  local start = text:sub(1, most)
  return #text > most and (start:gsub("[\192-\255][\128-\191]*$", "")) or start
end

--- Connects at once.
---@param options moonstage.DialogClientOptions
function Client:ctor(options)
  assert(type(options) == "table" and type(options.url) == "string", "a dialog client needs a url")
  self.options, self.link = options, Link.new(options.url, self)
  self:connect()
end

--- Connects again, after `close` or a refusal.
function Client:connect()
  if self.status ~= "online" then
    self.link:start()
    self:setStatus("connecting")
  end
end

--- Asks for an NPC's dialog.
---@param npc string
---@return boolean asked False while the client is not online.
function Client:talk(npc)
  assert(type(npc) == "string" and #npc <= 128, "an NPC's name is a string of at most 128 bytes")
  if self.status == "online" then
    self.link:send({ type = "talk", npc = npc })
  end
  return self.status == "online"
end

---@return boolean
function Client:isDialogOpen()
  return self.dialog ~= nil
end

--- Closes the dialog and the connection.
function Client:close()
  self:shutDown("closed")
end

---@private
function Client:shutDown(status, reason)
  if self.dialog then
    self.dialog.runner:close()
  end
  self.pending = nil
  self.link:stop()
  self:setStatus(status, reason)
end

--- An error in one of the game's callbacks is reported, and does not leave a message half handled.
---@private
function Client:emit(name, ...)
  if self.options[name] then
    xpcall(self.options[name], __G__TRACKBACK__, ...)
  end
end

---@private
function Client:setStatus(status, reason)
  if status ~= self.status then
    self.status = status
    host.traceDialog(status, self.options.url, reason)
    self:emit("onStatus", status, reason)
  end
end

---@private
function Client:onOpen()
  local token = self.options.token
  if type(token) == "function" then
    token = token()
  end
  self.link:send({ type = "hello", version = VERSION, token = token ~= "" and token or self.guestToken })
end

---@private
function Client:onDown(code, reason)
  if FINAL[code] then
    self:shutDown("refused", reason)
  else
    self:setStatus("connecting", reason)
  end
end

---@private
function Client:onTick(seconds)
  local pending = self.pending
  if pending and pending.delay then
    pending.delay = pending.delay - seconds
    if pending.delay <= 0 then
      self:sendPending()
    end
  end
end

--- A choice is sent until it is answered. The server knows a repeat.
---@private
function Client:sendPending()
  local pending = self.pending
  if pending and self.status == "online" then
    pending.delay = nil
    self.link:send({ type = "choose", id = pending.id, choice = pending.choice })
  end
end

---@private
function Client:setPending(pending)
  self.pending = pending
  local panel = self.dialog and self.dialog.panel
  if panel and panel.setWaiting then
    panel:setWaiting(pending ~= nil)
  end
end

--- Closes the open dialog without telling the server, which has ended it already.
---@private
function Client:endDialog()
  local dialog = self.dialog
  self.dialog, self.pending = nil, nil
  if dialog then
    dialog.runner:close()
  end
end

---@private
function Client:dialogClosed(dialog, failure)
  if self.dialog ~= dialog then
    return
  end
  self.dialog = nil
  if failure then
    local report = { type = "failed", id = dialog.id, kind = failure.kind, limit = failure.limit, line = failure.line }
    report.message, report.chunk = clip(failure.message, 1000), clip(failure.chunk, 200)
    self:sendWhenOnline(report)
    self:emit("onFailure", failure)
    if not self.options.onFailure then
      print("A dialog failed: " .. report.message)
    end
  elseif not self.pending then
    self:sendWhenOnline({ type = "close", id = dialog.id })
  end
end

--- Sends a dialog's last word, now or when the client is next online.
---@private
function Client:sendWhenOnline(message)
  self.unsent = self.status ~= "online" and message or nil
  if message and not self.unsent then
    self.link:send(message)
  end
end

---@private
function Client:applyProfile(message)
  self.profile = message.profile
  self:emit("onProfile", message.profile)
  for _, grant in ipairs(message.rewards or {}) do
    if grant.serial > self.serial then
      self.serial = grant.serial
      host.traceDialog("rewarded", "server", grant.reward)
      self:emit("onReward", grant.reward)
    end
  end
end

--- What to do for each type of message. Others are ignored, so that the protocol can grow.
local receive = {}

function receive.welcome(client, message)
  local rewards = message.rewards or {}
  local latest = #rewards > 0 and rewards[#rewards].serial or 0
  -- Rewards from before this client met the player are old news; those that it missed while away are not.
  client.serial = client.player and client.player == message.player and math.min(client.serial, latest) or latest
  client.player = message.player
  if message.token then
    client.guestToken = message.token
    client:emit("onToken", message.token)
  end
  local changed = client.status ~= "online"
  client.status = "online"
  host.traceDialog("online", client.options.url)
  client:sendPending()
  client:sendWhenOnline(client.unsent)
  client:applyProfile(message)
  if changed and client.status == "online" then
    client:emit("onStatus", "online")
  end
end

function receive.update(client, message)
  client:applyProfile(message)
end

function receive.dialog(client, message)
  if message.id == client.lastShown then
    return
  end
  client:endDialog()
  local options = client.options
  local panel = options.newPanel and options.newPanel() or require("moonstage.dialog.panel").new()
  local dialog = { id = message.id, panel = panel }
  dialog.runner = Runner.new({
    source = message.source,
    name = message.name,
    args = message.args,
    panel = panel,
    methods = options.methods,
    globals = options.globals,
    limits = options.limits,
    onSend = function(choice)
      if not client.pending then
        client:setPending({ id = dialog.id, choice = choice, failures = 0 })
        client:sendPending()
      end
    end,
    onClose = function(failure)
      client:dialogClosed(dialog, failure)
    end,
  })
  client.dialog, client.lastShown = dialog, dialog.id
  dialog.runner:start()
end

function receive.close(client, message)
  if message.id == client.lastShown then
    client:endDialog()
  end
end

function receive.refused(client, message)
  local pending, reason = client.pending, message.reason
  host.traceDialog("refused", "server", reason)
  if message.id ~= nil then
    if not pending or pending.id ~= message.id or reason == "repeated" then
      return
    elseif reason == "unavailable" then
      pending.failures = pending.failures + 1
      pending.delay = Link.backOff(pending.failures)
      return
    elseif reason == "not-offered" then
      client:setPending(nil)
    else
      client:endDialog()
    end
  end
  client:emit("onRefused", reason)
end

--- Tells both programmers of a message that breaks the protocol.
---@private
function Client:reject(message, problem)
  local hasId = type(message.id) == "string" or type(message.id) == "number"
  local id = hasId and clip(tostring(message.id), 128) or ""
  problem = "the dialog server sent a malformed message: " .. problem
  if message.type == "dialog" then
    self:endDialog()
  end
  -- A server might answer each report with the same message again.
  if self.lastProblem == id .. problem then
    return
  end
  self.lastProblem = id .. problem
  host.warn(problem)
  host.traceDialog("failed", "server", problem)
  self.link:send({ type = "failed", id = id, kind = "protocol", message = problem })
end

---@private
function Client:onMessage(message)
  local problem = messages.findProblem(message)
  if problem then
    self:reject(message, problem)
  elseif receive[message.type] and (self.status == "online" or message.type == "welcome") then
    receive[message.type](self, message)
  end
end

return Client
