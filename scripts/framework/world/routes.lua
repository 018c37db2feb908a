--- Finds the way from a point on one map to a point on another.

---@class moonstage.Place: cc.Point
---@field map string

---@class moonstage.Portal: cc.Point
---@field to moonstage.Place
---@field cost? number Counted with the points walked. The default is 0.
---@field border? boolean Only such a portal leads from one country to another.
---@field entrance? boolean Only such a portal leads into a dungeon.

---@class moonstage.RouteMap
---@field portals? moonstage.Portal[]
---@field country? string
---@field dungeon? string The floors of one dungeon share this name.

---@class moonstage.Leg: moonstage.Place Where to walk to on one map.
---@field portal? moonstage.Portal To take there. The last leg has none.

---@class moonstage.Routes
local Routes = class("Routes")

---@param maps table<string, moonstage.RouteMap>
---@param gridOf? fun(map: string): cc.NavGrid? Without a grid, a map is taken to be open ground.
function Routes:ctor(maps, gridOf)
  self.maps, self.gridOf = maps, gridOf
end

--- The length of the walk between two points of one map, if there is one.
---@private
function Routes:measure(from, to)
  local grid = self.gridOf and self.gridOf(from.map)
  if not grid then
    return cc.pGetDistance(from, to)
  end
  local _, length = grid:findPath(from, to)
  return length
end

--- A dungeon is no short cut: it is entered only to reach a goal inside it.
local function allows(portal, here, there, destination)
  if not there or here.country and there.country and here.country ~= there.country and not portal.border then
    return false
  end
  local entering = there.dungeon and there.dungeon ~= here.dungeon
  return not entering or portal.entrance and there.dungeon == destination.dungeon
end

local function isBetter(a, b, by)
  if by == "portals" and a.portals ~= b.portals then
    return a.portals < b.portals
  end
  return a.cost < b.cost or a.cost == b.cost and a.portals < b.portals
end

local function takeBest(trails, by)
  local best = 1
  for i = 2, #trails do
    best = isBetter(trails[i], trails[best], by) and i or best
  end
  return table.remove(trails, best)
end

local function legsOf(trail)
  local legs = {}
  while trail.leg do
    table.insert(legs, 1, trail.leg)
    trail = trail.before
  end
  return legs
end

--- Adds the trail that goes on from another to a portal, or to the goal.
---@private
function Routes:extend(trails, trail, point, portal)
  local length = self:measure(trail.at, point)
  if length then
    trails[#trails + 1] = {
      before = trail,
      leg = { map = trail.at.map, x = point.x, y = point.y, portal = portal },
      at = portal and portal.to,
      portals = trail.portals + (portal and 1 or 0),
      cost = trail.cost + length + (portal and portal.cost or 0),
    }
  end
end

---@param from moonstage.Place
---@param goal moonstage.Place
---@param by? "portals"|"cost" The fewest portals, which is the default, or the least cost.
---@return moonstage.Leg[]? legs
---@return number|"unknown-map"|"unreachable" costOrReason
function Routes:find(from, goal, by)
  by = by or "portals"
  if by ~= "portals" and by ~= "cost" then
    error(('bad argument #3 to \'find\' ("portals" or "cost" expected, got %s)'):format(tostring(by)), 2)
  end
  local maps = self.maps
  if not maps[from.map] or not maps[goal.map] then
    return nil, "unknown-map"
  end
  local trails, reached = { { at = from, portals = 0, cost = 0 } }, {}
  while #trails > 0 do
    local trail = takeBest(trails, by)
    local at = trail.at
    if not at then
      return legsOf(trail), trail.cost
    elseif not reached[at] then
      reached[at] = true
      if at.map == goal.map then
        self:extend(trails, trail, goal)
      end
      for _, portal in ipairs(maps[at.map].portals or {}) do
        if not reached[portal.to] and allows(portal, maps[at.map], maps[portal.to.map], maps[goal.map]) then
          self:extend(trails, trail, portal, portal)
        end
      end
    end
  end
  return nil, "unreachable"
end

return Routes
