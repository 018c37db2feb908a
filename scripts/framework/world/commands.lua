--- The kinds of command that a hero knows. A game may add its own to this table.
--- A command keeps its progress in its own fields, so push a new table each time.

---@type table<string, moonstage.CommandKind>
local commands = { move = {}, visit = {}, cast = {}, call = {}, steer = {} }

local USUAL_REACH = 64
--- In seconds.
local PORTAL_PATIENCE, CHASE_INTERVAL = 10, 0.3
--- In points.
local ARRIVED = 0.5

local function halt(hero)
  if hero.world.hero then
    hero.world:halt(hero.world.hero)
  end
end

--- Cuts a length off a path's end, so that the hero stops in time however long a frame is.
local function shorten(path, length)
  while length > 0 and #path > 1 do
    local last, before = table.remove(path), path[#path]
    local leg = cc.pGetDistance(last, before)
    if leg > length then
      path[#path + 1] = cc.pLerp(last, before, length / leg)
    end
    length = length - leg
  end
  return path
end

--- Starts to walk to a point, or to within a distance of it.
local function setOut(hero, point, within)
  local world = hero.world
  local path = world.grid:findPath(hero:getPlace(), point)
  if not path then
    return false, "unreachable"
  end
  world:walk(world.hero, shorten(path, within - ARRIVED), hero.options.speed)
end

local function firstLeg(hero, command)
  local here, routes = hero:getPlace(), hero.options.routes
  local goal = { map = command.map, x = command.x, y = command.y }
  if not routes then
    return goal.map == here.map and goal or nil, "unreachable"
  end
  local legs, reason = routes:find(here, goal, command.by)
  return legs and legs[1], reason
end

--- Heads for the command's place. The route is found afresh on each map, wherever the server has put the hero.
local function travel(hero, command, seconds)
  local world = hero.world
  if command.arrivals ~= world.arrivals then
    command.map = command.map or world.map
    local leg, reason = firstLeg(hero, command)
    if not leg then
      return false, reason
    end
    command.arrivals, command.leg, command.waited = world.arrivals, leg, nil
  end
  local leg = command.leg
  local within = not leg.portal and command.within or world.hero.walking and 0 or ARRIVED
  if command.waited then
    command.waited = command.waited + seconds
    if command.waited > PORTAL_PATIENCE then
      return false, "no-answer"
    end
  elseif cc.pGetDistance(hero:getPlace(), leg) <= within then
    if not leg.portal then
      return true
    end
    command.waited = 0
    hero:tell("onPortal", leg.portal)
  elseif not world.hero.walking then
    return setOut(hero, leg, within)
  end
end

--- Goes after an entity, which may be moving, until it is within a distance.
local function approach(hero, command, entity, within, seconds)
  local world = hero.world
  if world:distanceTo(entity) <= math.max(within, ARRIVED) then
    halt(hero)
    return true
  end
  command.chased = (command.chased or math.huge) + seconds
  if command.chased >= CHASE_INTERVAL or not world.hero.walking then
    command.chased = 0
    local point = cc.p(entity.node:getPosition())
    -- For an entity on a blocked cell, this picks the hero's side of the wall.
    local beside = cc.pAdd(point, cc.pMul(cc.pNormalize(cc.pSub(hero:getPlace(), point)), ARRIVED))
    local spot = world.grid:isOpenAt(point) and point or world.grid:getNearestOpen(beside, within - ARRIVED) or point
    return setOut(hero, spot, within - cc.pGetDistance(spot, point))
  end
end

local function face(hero, entity)
  local node = hero.world.hero.node
  if node.face and entity.node ~= node then
    node:face(entity.node:getPositionX() - node:getPositionX(), entity.node:getPositionY() - node:getPositionY())
  end
end

--- `{ x, y, map?, within?, by? }` walks to a place, and `{ target, within? }` up to an entity.
function commands.move.update(hero, command, seconds)
  if not command.target then
    return travel(hero, command, seconds)
  end
  local entity = hero.world:get(command.target)
  if not entity then
    return false, "gone"
  end
  return approach(hero, command, entity, command.within or USUAL_REACH, seconds)
end

--- `{ target, map?, x?, y? }` walks up to an entity. Until that is in view, it heads for the place.
function commands.visit.update(hero, command, seconds)
  local entity = hero.world:get(command.target)
  if entity then
    local done, reason = approach(hero, command, entity, hero.options.reach or USUAL_REACH, seconds)
    if done then
      face(hero, entity)
      hero:tell("onVisit", entity)
    end
    return done, reason
  elseif not command.x then
    return false, "gone"
  end
  local done, reason = travel(hero, command, seconds)
  if done ~= nil then
    return false, reason or "gone"
  end
end

--- `{ skill, target?, patient? }` walks into range and casts. If patient, it waits out a cooldown, and ends with no
--- cast when its target falls meanwhile.
function commands.cast.update(hero, command, seconds)
  local world, skills = hero.world, assert(hero.options.skills, "the hero was given no skills")
  local target = skills:chooseTarget(command.skill, world, command.target and world:get(command.target))
  if command.patient and command.target and not (target and (target.id == command.target or target == world.hero)) then
    return true
  end
  local ready, reason = skills:check(command.skill, target and world:distanceTo(target))
  if reason == "range" then
    command.target = target.id
    local done, why = approach(hero, command, target, skills:get(command.skill).range, seconds)
    if done == false then
      return false, why
    end
    return
  elseif reason == "cooldown" and command.patient then
    return halt(hero)
  elseif ready then
    face(hero, target)
    hero:tell("onCast", skills:begin(command.skill), target)
  end
  return ready, reason
end

--- `{ run }` calls a function.
function commands.call.update(_, command)
  command.run()
  return true
end

--- `{ direction }` walks that way until it is interrupted.
function commands.steer.update(hero, command, seconds)
  local world, from = hero.world, hero:getPlace()
  local node, step = world.hero.node, cc.pMul(command.direction, hero.options.speed * seconds)
  world:setWalking(world.hero, true)
  if node.face then
    node:face(step.x, step.y)
  end
  for _, to in ipairs({ cc.pAdd(from, step), cc.p(from.x + step.x, from.y), cc.p(from.x, from.y + step.y) }) do
    if (to.x ~= from.x or to.y ~= from.y) and world.grid:isClear(from, to) then
      node:setPosition(to)
      return
    end
  end
end

commands.move.stop, commands.visit.stop, commands.cast.stop, commands.steer.stop = halt, halt, halt, halt

return commands
