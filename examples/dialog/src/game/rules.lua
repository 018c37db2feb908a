--- The glade's map and its rules, with nothing of how they look. The origin is the middle of the clearing.
local rules = {}

--- Points a second.
rules.SPEED = 190
--- The hero stays inside this ellipse; the forest is outside it.
rules.CLEARING = { x = 0, y = 0, width = 470, height = 300 }
rules.POND = { x = -235, y = 105, width = 132, height = 76 }
rules.KEEPER = { x = 95, y = 70, width = 30, height = 16 }
rules.START = { x = -50, y = 10 }
rules.ROCKS = {
  { x = 290, y = -70, width = 36, height = 18 },
  { x = -150, y = -170, width = 36, height = 18 },
  { x = 205, y = 190, width = 36, height = 18 },
}
rules.SHARDS = {
  { x = -130, y = -70 },
  { x = 110, y = -110 },
  { x = -10, y = 190 },
  { x = 340, y = 70 },
  { x = -370, y = -50 },
  { x = 10, y = -230 },
  { x = 270, y = -170 },
}

local PICK_UP_REACH, TALK_REACH = 32, 80

--- How far out a point lies in an ellipse, whose `width` and `height` are its radii: 0 at the middle, 1 at the edge.
---@param ellipse cc.Rect
---@param point cc.Point
---@return number
function rules.depth(ellipse, point)
  return cc.pGetLength(cc.p((point.x - ellipse.x) / ellipse.width, (point.y - ellipse.y) / ellipse.height))
end

local function ontoEdge(ellipse, point)
  local depth = math.max(rules.depth(ellipse, point), 0.001)
  return cc.p(ellipse.x + (point.x - ellipse.x) / depth, ellipse.y + (point.y - ellipse.y) / depth)
end

--- The nearest place to stand, so that a walk slides round whatever is in the way.
---@param point cc.Point
---@return cc.Point
function rules.confine(point)
  for _, obstacle in ipairs({ rules.POND, rules.KEEPER, unpack(rules.ROCKS) }) do
    if rules.depth(obstacle, point) < 1 then
      point = ontoEdge(obstacle, point)
    end
  end
  return rules.depth(rules.CLEARING, point) > 1 and ontoEdge(rules.CLEARING, point) or point
end

--- Where a walk towards `goal` has got to after some time.
---@param from cc.Point
---@param goal cc.Point
---@param seconds number
---@return cc.Point
function rules.walk(from, goal, seconds)
  local way = cc.pSub(goal, from)
  local stride = math.min(rules.SPEED * seconds, cc.pGetLength(way))
  return rules.confine(cc.pAdd(from, cc.pMul(cc.pNormalize(way), stride)))
end

---@param hero cc.Point
---@param shard cc.Point
---@return boolean
function rules.canPickUp(hero, shard)
  return cc.pGetDistance(hero, shard) < PICK_UP_REACH
end

---@param hero cc.Point
---@return boolean
function rules.canTalk(hero)
  return cc.pGetDistance(hero, rules.KEEPER) < TALK_REACH
end

return rules
