--- What the client checks before it asks the server to cast: target, cooldown, cost and range. The server decides.

---@class moonstage.Skill
---@field id string
---@field range? number In points. A skill without one is cast on the hero.
---@field cooldown? number In seconds.
---@field cost? number

---@class moonstage.SkillsOptions
---@field list moonstage.Skill[] Read at each use, so that an edit in place counts at once.
---@field now fun(): number In seconds.
---@field isHostile fun(entity: moonstage.Entity): boolean Whether it can be attacked now.
---@field getMana? fun(): number What costs are paid from. Without it, all is free.

---@class moonstage.Skills
local Skills = class("Skills")

---@param options moonstage.SkillsOptions
function Skills:ctor(options)
  assert(options and options.list and options.now and options.isHostile, "skills need a list, now and isHostile")
  self.options, self.readyAt = options, {}
end

---@param id string
---@return moonstage.Skill
function Skills:get(id)
  for _, skill in ipairs(self.options.list) do
    if skill.id == id then
      return skill
    end
  end
  error(("there is no skill '%s'"):format(tostring(id)), 2)
end

---@param id string
---@return number left In seconds; 0 when it is ready.
---@return number whole
function Skills:cooldown(id)
  return math.max(0, (self.readyAt[id] or -math.huge) - self.options.now()), self:get(id).cooldown or 0
end

---@param entity moonstage.Entity
---@return boolean
function Skills:isHostile(entity)
  return self.options.isHostile(entity)
end

--- The hero for a skill with no range; else the selected entity if it is hostile; else the nearest that is.
---@param id string
---@param world moonstage.SceneManager
---@param selected? moonstage.Entity
---@return moonstage.Entity?
function Skills:chooseTarget(id, world, selected)
  local isHostile = self.options.isHostile
  if not self:get(id).range then
    return world.hero
  end
  return selected and isHostile(selected) and selected or world:nearest(isHostile)
end

--- Range comes last, since it is the one refusal that walking mends.
---@param id string
---@param distance? number To the target; nil when there is none.
---@return boolean ready
---@return ("no-target"|"cooldown"|"cost"|"range")? reason
function Skills:check(id, distance)
  local skill, getMana = self:get(id), self.options.getMana
  local reason = not distance and "no-target"
    or self:cooldown(id) > 0 and "cooldown"
    or getMana and getMana() < (skill.cost or 0) and "cost"
    or skill.range and distance > skill.range and "range"
  return not reason, reason or nil
end

--- Starts the cooldown.
---@param id string
---@return moonstage.Skill
function Skills:begin(id)
  local skill = self:get(id)
  self.readyAt[id] = self.options.now() + (skill.cooldown or 0)
  return skill
end

--- Ends the cooldown of a cast that the server refused.
---@param id string
function Skills:refund(id)
  self.readyAt[id] = nil
end

return Skills
