local Board = require("board")
local Connection = require("connection")
local address = require("address")

local TILE, GAP = 62, 4
local ORIGIN = cc.p(40, 40)
local EMPTY = 0x2b3350
local RETRY_SECONDS = 3

local function colorOf(rgb)
  return cc.c3b(math.floor(rgb / 0x10000), math.floor(rgb / 0x100) % 0x100, rgb % 0x100)
end

local function addLabel(parent, text, size, x, y)
  local label = cc.Label:createWithSystemFont(text, "sans-serif", size)
  label:setAnchorPoint(0, 0.5):setPosition(x, y)
  parent:addChild(label)
  return label
end

local BoardScene = class("BoardScene", cc.Scene)

function BoardScene:ctor()
  self.grid, self.standings = cc.Node:create():setPosition(ORIGIN), cc.Node:create()
  self:addChild(cc.LayerColor:create(cc.c4b(22, 26, 43, 255))):addChild(self.grid):addChild(self.standings)
  addLabel(self, "Mosaic", 36, ORIGIN.x, 590)
  self.status = addLabel(self, "Sign in to play.", 20, 200, 586)
  self:listenForTouches()
  self:scheduleUpdateWithPriorityLua(handler(self, self.poll), 0)
  studio.Account.signIn(function(token)
    self.token = token
    self:connect()
  end)
end

function BoardScene:connect()
  self.status:setString("Connecting…")
  self.connection = Connection.new(address)
  self.connection:send({ token = self.token })
end

function BoardScene:poll()
  local problem = self.connection and self.connection:poll(handler(self, self.onEvent))
  if problem then
    self.connection:close()
    self.connection, self.board = nil, nil
    self.status:setString(("No connection to the server (%s). Trying again…"):format(problem))
    self:runAction(
      cc.Sequence:create(cc.DelayTime:create(RETRY_SECONDS), cc.CallFunc:create(handler(self, self.connect)))
    )
  end
end

function BoardScene:onEvent(event)
  if event.board then
    self.board = Board.new(event.board)
    self.status:setString("Tap or drag to claim tiles.")
    self:layTiles()
  else
    self.board:apply(event)
  end
  self:refresh()
end

function BoardScene:layTiles()
  local columns = self.board.columns
  self.grid:removeAllChildren()
  for index = 0, columns * self.board.rows - 1 do
    local tile = cc.LayerColor:create(cc.c4b(0, 0, 0, 255), TILE - GAP, TILE - GAP)
    self.grid:addChild(tile:setPosition(index % columns * TILE, math.floor(index / columns) * TILE), 0, index)
  end
end

function BoardScene:refresh()
  local board = self.board
  for _, tile in ipairs(self.grid:getChildren()) do
    local owner = board:ownerOf(tile:getTag())
    tile:setColor(colorOf(owner and owner.color or EMPTY))
  end
  self.standings:removeAllChildren()
  for place, standing in ipairs(board:standings()) do
    local player, y = standing.player, 580 - 70 * place
    local text = ("%s%s: %d"):format(player.name, player.id == board.you and " (you)" or "", standing.tiles)
    addLabel(self.standings, text, 22, 690, y):setColor(colorOf(player.color))
    addLabel(self.standings, "id " .. player.id, 14, 690, y - 24):setOpacity(150)
  end
end

--- A tile changes only when the server says so.
function BoardScene:claimAt(touch)
  local board, point = self.board, self.grid:convertToNodeSpace(touch:getLocation())
  local column, row = math.floor(point.x / TILE), math.floor(point.y / TILE)
  if board and column >= 0 and column < board.columns and row >= 0 and row < board.rows then
    local index = row * board.columns + column
    if board.owners[index] ~= board.you then
      self.connection:send({ claim = { index = index, owner = board.you } })
    end
  end
  return true
end

function BoardScene:listenForTouches()
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:registerScriptHandler(handler(self, self.claimAt), cc.Handler.EVENT_TOUCH_BEGAN)
  listener:registerScriptHandler(handler(self, self.claimAt), cc.Handler.EVENT_TOUCH_MOVED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)
end

return BoardScene
