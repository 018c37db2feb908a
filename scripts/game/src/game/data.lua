--- The game's content, from the files that the server reads too.
local json = require("moonstage.json")

local data = {}

for _, name in ipairs({ "rules", "maps", "skills", "items", "quests", "shop", "gifts" }) do
  data[name] = json.decode(cc.FileUtils:getInstance():getStringFromFile("data/" .. name .. ".json"))
end

local grids = {}

---@param map string
---@return cc.NavGrid
function data.gridOf(map)
  grids[map] = grids[map] or cc.NavGrid:createWithLines(data.maps[map].lines, data.rules.blocked, data.rules.cell)
  return grids[map]
end

--- Visits each cell from the top row down, with the character that stands for it.
---@param map string
---@param visit fun(mark: string, column: integer, row: integer)
function data.eachCell(map, visit)
  local lines = data.maps[map].lines
  for i, line in ipairs(lines) do
    for column = 0, #line - 1 do
      visit(line:sub(column + 1, column + 1), column, #lines - i)
    end
  end
end

return data
