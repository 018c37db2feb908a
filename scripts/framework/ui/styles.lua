--- What the framework's stock views share to draw themselves. It is not for games.
local styles = {}

local CORNER_STEPS = 5

--- Points of a quarter circle of radius 1, from the x axis up.
local ARC = {}
for step = 0, CORNER_STEPS do
  ARC[step + 1] = cc.pForAngle(step / CORNER_STEPS * math.pi / 2)
end

--- A table that reads from `own`, and failing that from `stock`. It changes neither, and follows edits to both.
---@private
---@generic T: table
---@param own table?
---@param stock T
---@return T
function styles.over(own, stock)
  return setmetatable({}, {
    __index = function(_, key)
      return own and own[key] or stock[key]
    end,
  })
end

--- A colour as a `cc.DrawNode` takes it.
---@private
---@param color cc.Color4B
---@param alpha? number From 0 to 1, in place of the colour's own.
---@return cc.Color4F
function styles.floats(color, alpha)
  return cc.c4f(color.r / 255, color.g / 255, color.b / 255, alpha or (color.a or 255) / 255)
end

--- The outline of a box with round corners, anticlockwise.
---@private
---@param box cc.Rect
---@param radius number
---@return cc.Point[]
function styles.rounded(box, radius)
  radius = math.min(radius, box.width / 2, box.height / 2)
  local points, count = {}, #ARC
  local left, right = box.x + radius, box.x + box.width - radius
  local bottom, top = box.y + radius, box.y + box.height - radius
  for i, unit in ipairs(ARC) do
    local a, b = unit.x * radius, unit.y * radius
    points[i] = { x = right + a, y = top + b }
    points[i + count] = { x = left - b, y = top + a }
    points[i + 2 * count] = { x = left - a, y = bottom - b }
    points[i + 3 * count] = { x = right + b, y = bottom - a }
  end
  return points
end

return styles
