-- What the server has told of the board. Ids are past 2^53, so they are strings, which serve as keys.

---@class Board
local Board = class("Board")

---@param message table A `mosaic.Board`.
function Board:ctor(message)
  self.columns, self.rows, self.you = message.columns, message.rows, message.you
  self.players, self.owners = {}, {}
  for _, player in ipairs(message.players) do
    self.players[player.id] = player
  end
  for _, tile in ipairs(message.tiles) do
    self.owners[tile.index] = tile.owner
  end
end

---@param event table A `mosaic.Event` that is not the first.
function Board:apply(event)
  if event.joined then
    self.players[event.joined.id] = event.joined
  elseif event.claimed then
    self.owners[event.claimed.index] = event.claimed.owner
  elseif event.left then
    self.players[event.left] = nil
  end
end

---@param index integer
---@return table? player
function Board:ownerOf(index)
  return self.players[self.owners[index]]
end

---@return { player: table, tiles: integer }[] standings The most tiles first.
function Board:standings()
  local counts, standings = {}, {}
  for _, id in pairs(self.owners) do
    counts[id] = (counts[id] or 0) + 1
  end
  for id, player in pairs(self.players) do
    standings[#standings + 1] = { player = player, tiles = counts[id] or 0 }
  end
  table.sort(standings, function(a, b)
    return a.tiles > b.tiles or (a.tiles == b.tiles and a.player.id < b.player.id)
  end)
  return standings
end

return Board
