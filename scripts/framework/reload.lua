--- What a module can say about its own reloading. Call these at its top level.
local host = require("moonstage.host.reload")

local reload = {}

---@class moonstage.ReloadReport Each item reads "module: name".
---@field modules string[]
---@field changed string[]
---@field added string[]
---@field removed string[]
---@field kept string[] State that stays as the game has made it.
---@field pending string[] Calls of a top level that were edited or deleted, and so wait for the next start.
---@field stale string[] Functions that the game holds, and that still run an old body.
---@field needsRestart string[] Why the game is not yet what a restart would make it.

--- Has `migrate` called each time that this module is reloaded, once the new code is in place, and never at a first
--- load. It sees the module's live locals. If it raises an error, the whole reload is undone.
---@param migrate fun()
function reload.onReload(migrate)
  if type(migrate) ~= "function" then
    error(("bad argument #1 to 'onReload' (function expected, got %s)"):format(type(migrate)), 2)
  end
  host.onReload(migrate, debug.getinfo(2, "S").source)
end

--- Declares that a change to this module takes effect only when the game restarts.
---@param reason? string
function reload.needsRestart(reason)
  host.needsRestart(tostring(reason or "it says so"), debug.getinfo(2, "S").source)
end

--- Whether the code is running as part of a reload.
---@return boolean
function reload.isReloading()
  return host.isReloading()
end

return reload
