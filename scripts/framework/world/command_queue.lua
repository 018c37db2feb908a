--- Runs commands one after another. A command is plain data, and its `type` names the kind that carries it out, so
--- one that is waiting or under way runs new code after a reload.

---@class moonstage.Command
---@field type string

---@class moonstage.CommandKind
---@field update fun(owner: any, command: table, seconds: number): boolean?, string? True when it is done; false and a
--- reason when it has failed; nothing while it goes on.
---@field stop? fun(owner: any, command: table) Called once when a command that has begun ends, however it ends.

---@class moonstage.CommandQueue
local CommandQueue = class("CommandQueue")

---@param kinds table<string, moonstage.CommandKind>
---@param owner? any Passed to the kinds' functions.
function CommandQueue:ctor(kinds, owner)
  self.kinds, self.owner, self.waiting = kinds, owner, {}
end

---@param command moonstage.Command
function CommandQueue:push(command)
  local kind = type(command) == "table" and command.type
  if not self.kinds[kind] then
    error(("there is no command of type '%s'"):format(tostring(kind or nil)), 2)
  end
  self.waiting[#self.waiting + 1] = command
end

--- Drops the command that is under way and all that wait.
function CommandQueue:clear()
  self.waiting = {}
  self:finish()
end

---@return boolean
function CommandQueue:isIdle()
  return self.current == nil and #self.waiting == 0
end

--- Advances the first command. One that fails or raises an error takes those behind it along.
---@param seconds number
---@return string? reason Why a command failed.
---@return moonstage.Command? command
function CommandQueue:update(seconds)
  self.current = self.current or table.remove(self.waiting, 1)
  local command = self.current
  if not command then
    return
  end
  local ran, done, reason = xpcall(self.kinds[command.type].update, __G__TRACKBACK__, self.owner, command, seconds)
  if self.current ~= command then
    return
  elseif not ran or done == false then
    self:clear()
    return ran and reason or "error", command
  elseif done then
    self:finish()
  end
end

---@private
function CommandQueue:finish()
  local command = self.current
  self.current = nil
  local stop = command and self.kinds[command.type].stop
  if stop then
    stop(self.owner, command)
  end
end

return CommandQueue
