--- A connection to a dialog server that keeps itself up: it pings, gives up on silence, and reconnects with back-off.
local json = require("moonstage.json")

---@class moonstage.LinkListener
---@field onOpen fun(self)
---@field onMessage fun(self, message: table) It is empty for a message that is not a JSON object or list.
---@field onDown fun(self, code: integer, reason: string)
---@field onTick fun(self, seconds: number)

---@class moonstage.DialogLink
local Link = class("DialogLink")

-- All in seconds.
local FIRST_DELAY, MAX_DELAY = 0.5, 30
local PING_AFTER, GIVE_UP_AFTER = 15, 30
local STEADY_AFTER = 5

local ABNORMAL = 1006

--- Seconds to wait after this many failures in a row. The spread keeps clients from all returning at once; it comes
--- from the clock so that the game's own random numbers are left alone.
---@param failures integer From 1.
---@return number
function Link.backOff(failures)
  local spread = 0.5 + 0.5 * (os.clock() * 7919 % 1)
  return spread * math.min(FIRST_DELAY * 2 ^ (failures - 1), MAX_DELAY)
end

---@param url string
---@param listener moonstage.LinkListener
function Link:ctor(url, listener)
  self.url, self.listener = url, listener
end

function Link:start()
  if self.timer then
    return
  end
  self.failures = 0
  self.timer = cc.Director:getInstance():getScheduler():scheduleScriptFunc(handler(self, self.tick), 0, false)
  self:connect()
end

function Link:stop()
  if self.timer then
    cc.Director:getInstance():getScheduler():unscheduleScriptEntry(self.timer)
  end
  self.timer = nil
  self:drop()
end

--- A message that cannot be sent is dropped.
---@param message table
function Link:send(message)
  if self.socket and self.socket:getReadyState() == cc.WEBSOCKET_STATE_OPEN then
    self.socket:sendString(json.encode(message))
  end
end

---@private
function Link:connect()
  local socket = cc.WebSocket:create(self.url)
  self.socket, self.age, self.silence, self.pinged, self.heard = socket, 0, 0, false, false
  local function on(event, method)
    socket:registerScriptHandler(function(...)
      if self.socket == socket then
        self[method](self, ...)
      end
    end, event)
  end
  on(cc.WEBSOCKET_OPEN, "opened")
  on(cc.WEBSOCKET_MESSAGE, "received")
  on(cc.WEBSOCKET_CLOSE, "lost")
end

---@private
function Link:drop()
  if self.socket then
    self.socket:close()
  end
  self.socket = nil
end

---@private
function Link:opened()
  self.age = 0
  self.listener:onOpen()
end

---@private
function Link:received(data)
  self.silence, self.pinged, self.heard = 0, false, true
  local decoded, message = pcall(json.decode, data)
  self.listener:onMessage(decoded and type(message) == "table" and message or {})
end

---@private
function Link:lost(reason, code)
  -- A server that accepts connections and drops them at once must not be hammered either.
  local wasSteady = self.heard and self.age >= STEADY_AFTER
  self.failures = wasSteady and 1 or self.failures + 1
  self.delay = Link.backOff(self.failures)
  self:drop()
  self.listener:onDown(code, reason)
end

---@private
function Link:tick(seconds)
  if not self.socket then
    self.delay = self.delay - seconds
    if self.delay <= 0 then
      self:connect()
    end
    return
  end
  self.age, self.silence = self.age + seconds, self.silence + seconds
  if self.silence >= GIVE_UP_AFTER then
    return self:lost("the server is silent", ABNORMAL)
  end
  if self.silence >= PING_AFTER and not self.pinged then
    self.pinged = true
    self:send({ type = "ping" })
  end
  self.listener:onTick(seconds)
end

return Link
