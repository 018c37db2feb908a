--- The rules of a minimap. Places are in the map's own units, from its lower left corner.
local rules = {}

---@class moonstage.MinimapArea
---@field width number
---@field height number
---@field cell number The side of a grid cell.

--- The column and row of a place, from 0.
---@param map moonstage.MinimapArea
---@param x number
---@param y number
---@return integer, integer
function rules.cellOf(map, x, y)
  local function along(value, length)
    return math.max(0, math.min(math.floor(value / map.cell), math.ceil(length / map.cell) - 1))
  end
  return along(x, map.width), along(y, map.height)
end

--- The NPCs within `range` of a place. An entry with no `kind` counts as one.
---@generic T: { x: number, y: number, kind: string? }
---@param entities T[]
---@param x number
---@param y number
---@param range number
---@return T[]
function rules.nearbyNpcs(entities, x, y, range)
  local near = {}
  for _, entity in ipairs(entities) do
    if (entity.kind or "npc") == "npc" and (entity.x - x) ^ 2 + (entity.y - y) ^ 2 <= range ^ 2 then
      near[#near + 1] = entity
    end
  end
  return near
end

return rules
