--- Whether the line through `a` and `b` meets that through `c` and `d`, and how far along each it does: 0 is at the
--- first point and 1 at the second.
---@param a cc.Point
---@param b cc.Point
---@param c cc.Point
---@param d cc.Point
---@return boolean meets
---@return number alongFirst
---@return number alongSecond
function cc.pIsLineIntersect(a, b, c, d)
  local first, second, gap = cc.pSub(b, a), cc.pSub(d, c), cc.pSub(c, a)
  local cross = cc.pCross(first, second)
  if cross == 0 then
    return false, 0, 0
  end
  return true, cc.pCross(gap, second) / cross, cc.pCross(gap, first) / cross
end

-- The native function that a project's own cocos/ folder builds on.
rawset(_G, "vec2_isLineIntersect", cc.pIsLineIntersect)

---@param a cc.Point
---@param b cc.Point
---@param c cc.Point
---@param d cc.Point
---@return boolean
function cc.pIsSegmentIntersect(a, b, c, d)
  local meets, s, t = cc.pIsLineIntersect(a, b, c, d)
  return meets and s >= 0 and s <= 1 and t >= 0 and t <= 1
end

--- Where two lines meet; the origin for parallel ones.
---@param a cc.Point
---@param b cc.Point
---@param c cc.Point
---@param d cc.Point
---@return cc.Point
function cc.pGetIntersectPoint(a, b, c, d)
  local meets, s = cc.pIsLineIntersect(a, b, c, d)
  return meets and cc.pLerp(a, b, s) or cc.p(0, 0)
end
