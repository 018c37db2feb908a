--- Hot updates for a running game: check, then download, then apply. Callbacks run inside a later frame.
--- A step that is refused passes nil, a message and a code, and leaves the game as it was.
local host = package.loaded["moonstage.host.update"]

local update = {}

---@class moonstage.Release
---@field sequence integer For the bundled build, the `release` of config.json, or 0.
---@field label? string

---@class moonstage.Offer: moonstage.Release
---@field files integer What is left to download.
---@field bytes integer

---@class moonstage.Applied
---@field live boolean False when the game runs the old release until it next starts.
---@field reason? string Why it could not be swapped in now.
---@field report? moonstage.ReloadReport

local function ignore() end

local function enabledHost()
  return host or error("this game has no update site; ask update.isEnabled() first", 3)
end

--- Whether the game was started with an update site.
---@return boolean
function update.isEnabled()
  return host ~= nil
end

--- The release that is running.
---@return moonstage.Release
function update.current()
  return host and host.getCurrent() or { sequence = 0 }
end

--- Asks the site for a newer release. With neither an offer nor a message, the game is up to date.
---@param onDone fun(offer?: moonstage.Offer, message?: string, code?: string)
function update.check(onDone)
  enabledHost().check(onDone)
end

--- Stores what the last check offered. After a refusal or a restart it goes on from the files that it has.
---@param onDone fun(ok?: true, message?: string, code?: string)
---@param onProgress? fun(done: integer, total: integer) In bytes, at most once a frame.
function update.download(onDone, onProgress)
  enabledHost().download(onProgress or ignore, onDone)
end

--- Installs what was downloaded. With "now" it is also swapped into the running game, if all of it can be.
---@param when "now"|"next-start"
---@param onDone? fun(applied?: moonstage.Applied, message?: string, code?: string)
function update.apply(when, onDone)
  if when ~= "now" and when ~= "next-start" then
    error(('bad argument #1 to \'apply\' ("now" or "next-start" expected, got %s)'):format(tostring(when)), 2)
  end
  enabledHost().apply(when == "now", onDone or ignore)
end

--- Ends a check or a download, whose callback then gets the code "cancelled".
function update.cancel()
  if host then
    host.cancel()
  end
end

--- Starts the game afresh after this frame.
---@return boolean restarting False where the host cannot do that.
function update.restart()
  return host ~= nil and host.restart()
end

--- Ends the running release's trial early. Call it where the game has shown that it works, as in the lobby.
function update.confirm()
  if host then
    host.confirm()
  end
end

--- The channel whose releases this install takes beside everyone's, if any.
---@return string?
function update.channel()
  return host and host.getChannel()
end

--- Joins a channel, or with nil leaves it. The choice is kept, and counts from the next check or start.
---@param name? string
function update.setChannel(name)
  enabledHost().setChannel(name)
end

--- The last release that failed its trial, with the error and its traceback, for the game to report.
---@return { sequence: integer, message: string }?
function update.lastFailure()
  return host and host.getLastFailure()
end

--- Forgets that failure, once it is reported. The release is still not tried again.
function update.clearFailure()
  if host then
    host.clearFailure()
  end
end

return update
