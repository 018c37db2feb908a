--- The rules of a skill wheel: where its icons are, how a finger turns it, and where it comes to rest.
--- A rotation is in degrees clockwise, as a node's is. An angle is in degrees anticlockwise from the x axis.
local rules = {}

--- The angle of an icon. They follow the first one anticlockwise.
---@param index integer
---@param count integer
---@param firstAngle number
---@return number
function rules.angleOf(index, count, firstAngle)
  return firstAngle + (index - 1) * 360 / count
end

--- The rotation from one point to another about the origin, by the shorter way.
---@param from cc.Point
---@param to cc.Point
---@return number
function rules.turnBetween(from, to)
  return -math.deg(math.atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y))
end

--- Where a wheel comes to rest, in notches. A turn goes on to a notch once it is `threshold` of the way there.
---@param notch integer Where it last rested.
---@param rotation number
---@param count integer
---@param threshold number
---@return integer
function rules.restingNotch(notch, rotation, count, threshold)
  local turned = rotation * count / 360 - notch
  local whole = math.floor(math.abs(turned) + 1 - threshold)
  return notch + (turned < 0 and -whole or whole)
end

--- What a cooling icon reads: whole seconds, and tenths in the last one.
---@param seconds number
---@return string
function rules.countdown(seconds)
  return seconds > 0.9 and tostring(math.ceil(seconds)) or ("%.1f"):format(math.ceil(seconds * 10) / 10)
end

return rules
