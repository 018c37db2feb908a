-- Breadth-first search over a grid of rows.
local SIDE = 150
local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local function flood(walls)
  local distances, queue, head = { [SIDE + 1] = 0 }, { { 1, 1 } }, 1
  while queue[head] do
    local x, y = queue[head][1], queue[head][2]
    head = head + 1
    for i = 1, #STEPS do
      local nx, ny = x + STEPS[i][1], y + STEPS[i][2]
      if walls[ny] and walls[ny][nx] == false and not distances[ny * SIDE + nx] then
        distances[ny * SIDE + nx] = distances[y * SIDE + x] + 1
        queue[#queue + 1] = { nx, ny }
      end
    end
  end
  return head + distances[queue[#queue][2] * SIDE + queue[#queue][1]]
end

return function()
  local walls = {}
  for y = 1, SIDE do
    walls[y] = {}
    for x = 1, SIDE do
      walls[y][x] = x % 4 == 0 and (x * 7 + y * 3) % 11 > 1
    end
  end
  return flood(walls) + flood(walls) + flood(walls)
end
