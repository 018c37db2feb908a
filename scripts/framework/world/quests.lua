--- The player's tasks in order of priority, and the hero's pursuit of one. Progress is the server's: the game sets a
--- task again whenever that changes.

---@class moonstage.QuestStep: moonstage.Place Where to look for the target.
---@field kind string "talk", "kill", "escort", or one that the game has added to `Quests.steps`.
---@field id? string|number Tells apart steps in a row that have the same kind, target and map.
---@field target? string|number The id of the NPC to talk to or to escort, or the `species` of the entities to kill.

---@class moonstage.Task
---@field id string
---@field title string
---@field text? string
---@field step? moonstage.QuestStep
---@field priority? number The higher comes first, and equals in the order that they came. The default is 0.
---@field endsAt? number A temporary task is removed at this time.

---@class moonstage.QuestsOptions
---@field hero moonstage.Hero
---@field now fun(): number In seconds.
---@field chooseSkill? fun(target: moonstage.Entity): string For kill steps.
---@field isBusy? fun(): boolean The pursuit rests while it is true, as during a dialog.

---@class moonstage.Quests
---@field revision integer Changes whenever the list or the followed task does.
---@field following? string The id of the task that the hero is pursuing.
local Quests = class("Quests")

--- In points: the hero sets off after the escort beyond the first, and stops at the second.
local ESCORT_LEAD, ESCORT_GAP = 110, 56
local NEARBY = 48
--- In seconds: how long a pursuit waits for the server once the hero has done all that it can, and after a dialog.
local ANSWER_SECONDS, AFTER_DIALOG_SECONDS = 10, 1

local function goTo(hero, step)
  local here = hero:getPlace()
  if here.map ~= step.map or cc.pGetDistance(here, step) > NEARBY then
    return { type = "move", map = step.map, x = step.x, y = step.y, within = NEARBY }
  end
end

---@alias moonstage.NextCommand moonstage.Command|false|nil

--- For each kind of step, what an idle hero does next, if anything yet; `false` if it has done all that it can.
--- `begun` is whether it has been asked before.
---@type table<string, fun(quests: moonstage.Quests, step: moonstage.QuestStep, begun: boolean): moonstage.NextCommand>
Quests.steps = {}

function Quests.steps.talk(_, step, begun)
  return not begun and { type = "visit", target = step.target, map = step.map, x = step.x, y = step.y }
end

function Quests.steps.kill(quests, step)
  local hero = quests.hero
  local prey = hero.world.map == step.map
    and hero.world:nearest(function(entity)
      return entity.species == step.target and hero.options.skills:isHostile(entity)
    end)
  if not prey then
    return goTo(hero, step)
  end
  return { type = "cast", skill = quests.options.chooseSkill(prey), target = prey.id, patient = true }
end

function Quests.steps.escort(quests, step)
  local world = quests.hero.world
  local escort = world:get(step.target)
  if not escort then
    return goTo(quests.hero, step)
  end
  return world:distanceTo(escort) > ESCORT_LEAD and { type = "move", target = escort.id, within = ESCORT_GAP } or nil
end

local function isSameStep(a, b)
  return a == b or a and b and a.id == b.id and a.kind == b.kind and a.target == b.target and a.map == b.map
end

---@param options moonstage.QuestsOptions
function Quests:ctor(options)
  assert(options and options.hero and options.now, "quests need a hero and now")
  self.options, self.hero, self.tasks, self.revision = options, options.hero, {}, 0
end

---@param id string
---@return moonstage.Task? task
---@return integer? index
function Quests:get(id)
  for i, task in ipairs(self.tasks) do
    if task.id == id then
      return task, i
    end
  end
end

--- The highest priority first. Do not change it.
---@return moonstage.Task[]
function Quests:list()
  return self.tasks
end

--- Adds a task, or replaces the one with its id. If that is being followed, the hero goes on to its new step.
---@param task moonstage.Task
function Quests:set(task)
  if task.step and not Quests.steps[task.step.kind] then
    error(("task '%s' has a step of unknown kind '%s'"):format(task.id, tostring(task.step.kind)), 2)
  end
  local tasks, priority = self.tasks, task.priority or 0
  local old, at = self:get(task.id)
  if old then
    table.remove(tasks, at)
  end
  if not old or (old.priority or 0) ~= priority then
    at = 1
    while tasks[at] and (tasks[at].priority or 0) >= priority do
      at = at + 1
    end
  end
  table.insert(tasks, at, task)
  self.revision = self.revision + 1
  if self:isPursuing(task.id) and not isSameStep(old.step, task.step) then
    self:follow(task.id)
  end
end

---@param id string
function Quests:remove(id)
  local _, at = self:get(id)
  if at then
    if self:isPursuing(id) then
      self.hero:interrupt()
    end
    table.remove(self.tasks, at)
    self.revision = self.revision + 1
  end
end

--- Has the hero pursue a task, step after step, until it ends or the hero is interrupted.
---@param id string
function Quests:follow(id)
  local task = self:get(id)
  self.hero:interrupt()
  self.following, self.breaks, self.begun = task and task.step and id, self.hero.breaks, false
  self.givesUpAt = nil
  self.revision = self.revision + 1
end

---@private
function Quests:isPursuing(id)
  return self.following == id and self.breaks == self.hero.breaks
end

--- Call it once a frame, before the hero's `update`.
function Quests:update()
  local hero, options = self.hero, self.options
  for i = #self.tasks, 1, -1 do
    local task = self.tasks[i]
    if task.endsAt and task.endsAt <= options.now() then
      self:remove(task.id)
    end
  end
  if not self.following then
    return
  elseif not self:isPursuing(self.following) then
    self.following, self.revision = nil, self.revision + 1
  elseif options.isBusy and options.isBusy() then
    self.givesUpAt = hero:isIdle() and options.now() + AFTER_DIALOG_SECONDS or nil
  elseif hero:isIdle() and hero.world:isReady() then
    self:pursue()
  end
end

---@private
function Quests:pursue()
  local step, now = self:get(self.following).step, self.options.now()
  local command = Quests.steps[step.kind](self, step, self.begun)
  self.begun, self.givesUpAt = true, command == false and (self.givesUpAt or now + ANSWER_SECONDS) or nil
  if command then
    self.hero:push(command)
  elseif self.givesUpAt and now >= self.givesUpAt then
    self.following, self.revision = nil, self.revision + 1
  end
end

return Quests
