---@alias cc.Size { width: number, height: number }
---@alias cc.Rect { x: number, y: number, width: number, height: number }

---@param width number
---@param height number
---@return cc.Size
function cc.size(width, height)
  return { width = width, height = height }
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return cc.Rect
function cc.rect(x, y, width, height)
  return { x = x, y = y, width = width, height = height }
end

---@param rect cc.Rect
---@return number
function cc.rectGetMinX(rect)
  return rect.x
end

---@param rect cc.Rect
---@return number
function cc.rectGetMidX(rect)
  return rect.x + rect.width / 2
end

---@param rect cc.Rect
---@return number
function cc.rectGetMaxX(rect)
  return rect.x + rect.width
end

---@param rect cc.Rect
---@return number
function cc.rectGetMinY(rect)
  return rect.y
end

---@param rect cc.Rect
---@return number
function cc.rectGetMidY(rect)
  return rect.y + rect.height / 2
end

---@param rect cc.Rect
---@return number
function cc.rectGetMaxY(rect)
  return rect.y + rect.height
end

---@param a cc.Rect
---@param b cc.Rect
---@return boolean
function cc.rectEqualToRect(a, b)
  return a.x == b.x and a.y == b.y and a.width == b.width and a.height == b.height
end

--- The edges count as inside.
---@param rect cc.Rect
---@param point cc.Point
---@return boolean
function cc.rectContainsPoint(rect, point)
  local x, y = point.x, point.y
  return rect.x <= x and x <= rect.x + rect.width and rect.y <= y and y <= rect.y + rect.height
end

local function spanned(a, b, pickStart, pickEnd)
  local x, y = pickStart(a.x, b.x), pickStart(a.y, b.y)
  return cc.rect(x, y, pickEnd(a.x + a.width, b.x + b.width) - x, pickEnd(a.y + a.height, b.y + b.height) - y)
end

---@param a cc.Rect
---@param b cc.Rect
---@return cc.Rect
function cc.rectUnion(a, b)
  return spanned(a, b, math.min, math.max)
end

--- Its width or height is negative when the two are apart.
---@param a cc.Rect
---@param b cc.Rect
---@return cc.Rect
function cc.rectIntersection(a, b)
  return spanned(a, b, math.max, math.min)
end

--- Rectangles that touch count.
---@param a cc.Rect
---@param b cc.Rect
---@return boolean
function cc.rectIntersectsRect(a, b)
  local shared = spanned(a, b, math.max, math.min)
  return shared.width >= 0 and shared.height >= 0
end
