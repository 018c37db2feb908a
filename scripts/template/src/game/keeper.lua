--- Talks to the keeper, whose words and coins are the server's to decide.
local DialogClient = require("moonstage.dialog.client")

---@class Keeper: Class
local Keeper = class("Keeper")

--- `moonstage dev` serves this address. A shipped game names its own server, as "wss://example.com/dialogs".
local SERVER = "/dialogs"

---@param say fun(text: string) Shows a line to the player.
function Keeper:ctor(say)
  self.say = say
end

--- The first talk connects, so the rest of the game needs no server.
function Keeper:talk()
  self.client = self.client or self:connect()
  self.wanted = not self.client:talk("keeper")
  if self.wanted then
    self.say("Waiting for the keeper's server...")
  end
end

---@private
---@return moonstage.DialogClient
function Keeper:connect()
  local saved = cc.UserDefault:getInstance()
  return DialogClient.new({
    url = SERVER,
    -- The server makes a guest, and knows them again by this token.
    token = saved:getStringForKey("guestToken"),
    onToken = function(token)
      saved:setStringForKey("guestToken", token)
    end,
    onStatus = function(status)
      if status == "online" and self.wanted then
        self:talk()
      end
    end,
    onProfile = function(profile)
      self.say(("Coins: %d"):format(profile.coins))
    end,
  })
end

return Keeper
