--- The player's figure: it carries out a queue of commands, and tells the game what to ask of the server.
local CommandQueue = require("moonstage.world.command_queue")
local commands = require("moonstage.world.commands")

---@class moonstage.HeroOptions
---@field world moonstage.SceneManager
---@field speed number In points a second.
---@field routes? moonstage.Routes For goals on other maps.
---@field skills? moonstage.Skills For `cast`.
---@field reach? number How near `visit` goes. The default is 64.
---@field onPortal? fun(portal: moonstage.Portal) The server should answer with a `map` message.
---@field onVisit? fun(entity: moonstage.Entity)
---@field onCast? fun(skill: moonstage.Skill, target: moonstage.Entity)
---@field onFail? fun(reason: string, command: moonstage.Command)

---@class moonstage.Hero
---@field world moonstage.SceneManager
---@field queue moonstage.CommandQueue
---@field breaks integer Counts the times that its commands were interrupted, or failed.
local Hero = class("Hero")

---@param options moonstage.HeroOptions
function Hero:ctor(options)
  assert(options and options.world and options.speed, "a hero needs a world and a speed")
  self.options, self.world, self.breaks = options, options.world, 0
  self.queue = CommandQueue.new(commands, self)
end

--- Adds a command behind the others.
---@param command moonstage.Command
function Hero:push(command)
  self.queue:push(command)
end

--- Drops all commands for the player's own, if one is given.
---@param command? moonstage.Command
function Hero:interrupt(command)
  self.breaks = self.breaks + 1
  self.queue:clear()
  if command then
    self.queue:push(command)
  end
end

--- Walks in a direction, sliding along walls, until it is given 0, 0. This interrupts the commands.
---@param dx number
---@param dy number
function Hero:steer(dx, dy)
  local first = self.queue.current or self.queue.waiting[1]
  if dx ~= 0 or dy ~= 0 then
    self:interrupt({ type = "steer", direction = cc.pNormalize(cc.p(dx, dy)) })
  elseif first and first.type == "steer" then
    self:interrupt()
  end
end

---@return boolean
function Hero:isIdle()
  return self.queue:isIdle()
end

---@return moonstage.Place
function Hero:getPlace()
  local x, y = self.world.hero.node:getPosition()
  return { map = self.world.map, x = x, y = y }
end

--- Call it once a frame. Commands rest while a map loads.
---@param seconds number
function Hero:update(seconds)
  if not self.world:isReady() or not self.world.hero then
    return
  end
  local reason, command = self.queue:update(seconds)
  if reason then
    self.breaks = self.breaks + 1
    self:tell("onFail", reason, command)
  end
end

--- Calls one of the options' functions, if it was given.
---@param name string
---@param ... any For that function.
function Hero:tell(name, ...)
  if self.options[name] then
    self.options[name](...)
  end
end

return Hero
