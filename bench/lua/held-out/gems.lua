-- A match-three board: runs are found, cleared and refilled until it settles.
local SIDE, COLOURS = 9, 5

local function newBoard()
  local board, seed = {}, 7
  function board.draw()
    seed = seed * 16807 % 2147483647
    return { colour = seed % COLOURS }
  end
  for x = 1, SIDE do
    board[x] = {}
    for y = 1, SIDE do
      board[x][y] = board.draw()
    end
  end
  return board
end

local function colourAt(board, x, y)
  local gem = board[x] and board[x][y]
  return gem and gem.colour
end

local function matches(board)
  local found = {}
  local function look(x, y, dx, dy)
    local colour = colourAt(board, x, y)
    if colour == colourAt(board, x + dx, y + dy) and colour == colourAt(board, x + 2 * dx, y + 2 * dy) then
      for step = 0, 2 do
        found[board[x + step * dx][y + step * dy]] = true
      end
    end
  end
  for x = 1, SIDE do
    for y = 1, SIDE do
      look(x, y, 1, 0)
      look(x, y, 0, 1)
    end
  end
  return found
end

local function settle(board)
  local cleared, found = 0, matches(board)
  while next(found) do
    for _, column in ipairs(board) do
      for y = SIDE, 1, -1 do
        if found[column[y]] then
          table.remove(column, y)
          table.insert(column, board.draw())
          cleared = cleared + 1
        end
      end
    end
    found = matches(board)
  end
  return cleared
end

return function()
  local board, score = newBoard(), 0
  for move = 1, 400 do
    local x, y = move % (SIDE - 1) + 1, move * 5 % SIDE + 1
    board[x][y], board[x + 1][y] = board[x + 1][y], board[x][y]
    score = score + settle(board)
  end
  return score
end
