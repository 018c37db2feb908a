---@alias cc.Point { x: number, y: number }

--- A point from two numbers, or a copy of one.
---@param x number|cc.Point
---@param y? number
---@return cc.Point
function cc.p(x, y)
  if y == nil and type(x) == "table" then
    return { x = x.x, y = x.y }
  end
  return { x = x, y = y }
end

---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pAdd(a, b)
  return { x = a.x + b.x, y = a.y + b.y }
end

---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pSub(a, b)
  return { x = a.x - b.x, y = a.y - b.y }
end

---@param v cc.Point
---@param factor number
---@return cc.Point
function cc.pMul(v, factor)
  return { x = v.x * factor, y = v.y * factor }
end

---@param a cc.Point
---@param b cc.Point
---@param fraction number
---@return cc.Point
function cc.pLerp(a, b, fraction)
  return { x = a.x + (b.x - a.x) * fraction, y = a.y + (b.y - a.y) * fraction }
end

---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pMidpoint(a, b)
  return cc.pLerp(a, b, 0.5)
end

---@param a cc.Point
---@param b cc.Point
---@return number
function cc.pDot(a, b)
  return a.x * b.x + a.y * b.y
end

---@param a cc.Point
---@param b cc.Point
---@return number
function cc.pCross(a, b)
  return a.x * b.y - a.y * b.x
end

---@param v cc.Point
---@return number
function cc.pLengthSQ(v)
  return cc.pDot(v, v)
end

---@param v cc.Point
---@return number
function cc.pGetLength(v)
  return math.sqrt(cc.pDot(v, v))
end

---@param a cc.Point
---@param b cc.Point
---@return number
function cc.pDistanceSQ(a, b)
  return cc.pLengthSQ(cc.pSub(a, b))
end

---@param a cc.Point
---@param b cc.Point
---@return number
function cc.pGetDistance(a, b)
  return math.sqrt(cc.pDistanceSQ(a, b))
end

--- The same direction at length 1; (1, 0) for a zero vector.
---@param v cc.Point
---@return cc.Point
function cc.pNormalize(v)
  local length = cc.pGetLength(v)
  return length > 0 and cc.p(v.x / length, v.y / length) or cc.p(1, 0)
end

--- Turned a quarter anticlockwise.
---@param v cc.Point
---@return cc.Point
function cc.pPerp(v)
  return { x = -v.y, y = v.x }
end

--- The part of `a` that lies along `b`.
---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pProject(a, b)
  return cc.pMul(b, cc.pDot(a, b) / cc.pLengthSQ(b))
end

---@param radians number
---@return cc.Point
function cc.pForAngle(radians)
  return { x = math.cos(radians), y = math.sin(radians) }
end

---@param v cc.Point
---@return number radians
function cc.pToAngleSelf(v)
  return math.atan2(v.y, v.x)
end

--- The turn from `a` to `b`, anticlockwise.
---@param a cc.Point
---@param b cc.Point
---@return number radians
function cc.pGetAngle(a, b)
  a, b = cc.pNormalize(a), cc.pNormalize(b)
  return math.atan2(cc.pCross(a, b), cc.pDot(a, b))
end

--- The product of the two as complex numbers.
---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pRotate(a, b)
  return cc.pAdd(cc.pMul(a, b.x), cc.pMul(cc.pPerp(a), b.y))
end

---@param point cc.Point
---@param pivot cc.Point
---@param radians number
---@return cc.Point
function cc.pRotateByAngle(point, pivot, radians)
  return cc.pAdd(pivot, cc.pRotate(cc.pSub(point, pivot), cc.pForAngle(radians)))
end

--- The bounds may come in either order.
---@param value number
---@param a number
---@param b number
---@return number
function cc.clampf(value, a, b)
  return math.min(math.max(value, math.min(a, b)), math.max(a, b))
end

---@param point cc.Point
---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pGetClampPoint(point, a, b)
  return { x = cc.clampf(point.x, a.x, b.x), y = cc.clampf(point.y, a.y, b.y) }
end

--- A quarter turn clockwise.
---@param v cc.Point
---@return cc.Point
function cc.RPerp(v)
  return { x = v.y, y = -v.x }
end

--- Undoes `cc.pRotate(a, b)` for a `b` of length 1.
---@param a cc.Point
---@param b cc.Point
---@return cc.Point
function cc.pUnrotate(a, b)
  return cc.pRotate(a, { x = b.x, y = -b.y })
end

---@param size cc.Size
---@return cc.Point
function cc.pFromSize(size)
  return { x = size.width, y = size.height }
end

---@param a cc.Point
---@param b cc.Point
---@param variance number The most that each coordinate may differ by.
---@return boolean
function cc.pFuzzyEqual(a, b, variance)
  return math.abs(a.x - b.x) <= variance and math.abs(a.y - b.y) <= variance
end
