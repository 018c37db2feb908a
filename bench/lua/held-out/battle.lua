-- A turn-based battle: stats by name, buffs that expire, and a log of events.
local SKILLS = {
  slash = { power = 12, cooldown = 0 },
  burn = { power = 5, cooldown = 3, buff = { stat = "defence", amount = -3, turns = 3 } },
  rally = { power = 0, cooldown = 5, buff = { stat = "attack", amount = 4, turns = 4 }, onSelf = true },
}
local ORDER = { "rally", "burn", "slash" }

local Unit = {}
Unit.__index = Unit

function Unit.new(id, side)
  local base = { attack = 10 + id % 7, defence = 4 + id % 5, speed = id * 7 % 23 }
  return setmetatable({ id = id, side = side, health = 400, base = base, buffs = {}, ready = {} }, Unit)
end

function Unit:stat(name)
  local value = self.base[name]
  for _, buff in ipairs(self.buffs) do
    if buff.stat == name then
      value = value + buff.amount
    end
  end
  return math.max(value, 0)
end

function Unit:choose(turn)
  for _, name in ipairs(ORDER) do
    if (self.ready[name] or 0) <= turn then
      self.ready[name] = turn + SKILLS[name].cooldown
      return SKILLS[name], name
    end
  end
end

function Unit:expire(turn)
  for i = #self.buffs, 1, -1 do
    if self.buffs[i].ends <= turn then
      table.remove(self.buffs, i)
    end
  end
end

local function weakest(units, side)
  local best
  for _, unit in ipairs(units) do
    if unit.side ~= side and unit.health > 0 and (not best or unit.health < best.health) then
      best = unit
    end
  end
  return best
end

local function fight(first)
  local units, events = {}, {}
  for id = first, first + 9 do
    table.insert(units, Unit.new(id, id % 2 == 0 and "red" or "blue"))
  end
  for turn = 1, 40 do
    for _, unit in ipairs(units) do
      local target = unit.health > 0 and weakest(units, unit.side)
      if target then
        unit:expire(turn)
        local skill, name = unit:choose(turn)
        local damage = math.floor(skill.power * unit:stat("attack") / (5 + target:stat("defence")))
        target.health = target.health - damage
        if skill.buff then
          local buff = { stat = skill.buff.stat, amount = skill.buff.amount, ends = turn + skill.buff.turns }
          table.insert((skill.onSelf and unit or target).buffs, buff)
        end
        events[#events + 1] = { by = unit.id, skill = name, damage = damage }
      end
    end
  end
  return #events + events[#events].damage
end

return function()
  local total = 0
  for first = 1, 60 do
    total = total + fight(first)
  end
  return total
end
