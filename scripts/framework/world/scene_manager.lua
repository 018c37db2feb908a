--- The map and all that stands on it, kept in step with the server's messages.
local Camera = require("moonstage.world.camera")

---@class moonstage.Entity What the server said of it, with any fields of the game's own.
---@field id string|number
---@field node cc.Node Its box takes taps. It may have `face(dx, dy)` and `setWalking(walking)`.
---@field walking? boolean
---@field [string] any

---@class moonstage.MapPlan
---@field grid cc.NavGrid
---@field title? string
---@field bounds? cc.Rect What the camera may show. The default is the grid.
---@field steps? fun(world: moonstage.SceneManager)[] These fill the layers, one a frame, behind the loading screen.

---@class moonstage.SceneManagerOptions
---@field planMap fun(id: string): moonstage.MapPlan
---@field newNode fun(entity: moonstage.Entity): cc.Node
---@field loadingScreen? moonstage.LoadingScreen Or anything with `show(title, progress)` and `hide()`.
---@field onMap? fun(id: string) The map is loaded.
---@field onEnter? fun(entity: moonstage.Entity)
---@field onLeave? fun(entity: moonstage.Entity) Its node is still alive.

---@class moonstage.SceneManager: cc.Node
---@field map? string
---@field grid? cc.NavGrid
---@field hero? moonstage.Entity
---@field arrivals integer Counts the `map` messages.
---@field camera moonstage.Camera
---@field plane cc.Node Holds the four layers, whose space is the map's.
---@field backdrop cc.ParallaxNode
---@field ground cc.Node
---@field actors cc.DepthLayer Entities, and props that they can walk behind.
---@field effects cc.Node
local SceneManager = class("SceneManager", cc.Node)

local WALK_TAG = 0x57414c4b
--- In points: how far a finger may miss.
local TAP_SLOP = 10

local function tell(target, name, ...)
  if target[name] then
    target[name](...)
  end
end

---@param options moonstage.SceneManagerOptions
function SceneManager:ctor(options)
  assert(options and options.planMap and options.newNode, "a scene manager needs planMap and newNode")
  self.options, self.entities, self.arrivals = options, {}, 0
  self.camera = Camera.new(cc.Director:getInstance():getWinSize())
  self.plane, self.backdrop, self.ground = cc.Node:create(), cc.ParallaxNode:create(), cc.Node:create()
  self.actors, self.effects = cc.DepthLayer:create(), cc.Node:create()
  self.plane:addChild(self.backdrop):addChild(self.ground):addChild(self.actors):addChild(self.effects)
  self:addChild(self.plane)
  -- After the game's own updates, so that the camera sees where the hero ends the frame.
  self:scheduleUpdateWithPriorityLua(handler(self, self.update), 1)
end

--- Whether there is a map, and it has finished loading.
---@return boolean
function SceneManager:isReady()
  return self.map ~= nil and self.loading == nil
end

---@param id string|number
---@return moonstage.Entity?
function SceneManager:get(id)
  return self.entities[id]
end

--- Iterates over `id, entity`, the hero included.
---@return fun(entities: table, id?: string|number): string|number, moonstage.Entity
---@return table
function SceneManager:each()
  return pairs(self.entities)
end

--- The entity nearest the hero that passes a test.
---@param accepts fun(entity: moonstage.Entity): any
---@return moonstage.Entity?
function SceneManager:nearest(accepts)
  local nearest, least = nil, math.huge
  for _, entity in pairs(self.entities) do
    local distance = self.hero and entity ~= self.hero and accepts(entity) and self:distanceTo(entity)
    if distance and distance < least then
      nearest, least = entity, distance
    end
  end
  return nearest
end

--- From the hero.
---@param entity moonstage.Entity
---@return number
function SceneManager:distanceTo(entity)
  local x, y = self.hero.node:getPosition()
  local otherX, otherY = entity.node:getPosition()
  return math.sqrt((otherX - x) ^ 2 + (otherY - y) ^ 2)
end

--- The front entity at a point of the map, other than the hero.
---@param point cc.Point
---@return moonstage.Entity?
function SceneManager:pick(point)
  for _, node in ipairs(self.actors:hitTest(point, TAP_SLOP)) do
    if node.entity and node.entity ~= self.hero then
      return node.entity
    end
  end
end

--- Adds an entity, in place of any with its id.
---@param entity table With `id`, `x` and `y`; and `path` and `speed` if it is walking.
---@return moonstage.Entity
function SceneManager:add(entity)
  self:remove(entity.id)
  local node = self.options.newNode(entity)
  entity.node, node.entity = node, entity
  self.entities[entity.id] = entity
  self.actors:addChild(node:setPosition(entity.x, entity.y))
  if entity.path then
    self:walk(entity, entity.path, entity.speed)
  end
  tell(self.options, "onEnter", entity)
  return entity
end

---@param id string|number
function SceneManager:remove(id)
  local entity = self.entities[id]
  if entity then
    self.entities[id] = nil
    self.hero = self.hero ~= entity and self.hero or nil
    tell(self.options, "onLeave", entity)
    entity.node:removeFromParent()
  end
end

--- Marks an entity as walking or standing, for one that the caller moves itself.
---@param entity moonstage.Entity
---@param walking boolean
function SceneManager:setWalking(entity, walking)
  if walking ~= (entity.walking == true) then
    entity.walking = walking
    tell(entity.node, "setWalking", entity.node, walking)
  end
end

--- Walks an entity from wherever it is shown to the path's second point, and on to its end.
---@param entity moonstage.Entity
---@param path cc.Point[]
---@param speed number In points a second.
function SceneManager:walk(entity, path, speed)
  local node, points = entity.node, { cc.p(entity.node:getPosition()) }
  for i = math.min(2, #path), #path do
    points[#points + 1] = path[i]
  end
  local walk = cc.FollowPath:create(points, speed, node.face and handler(node, node.face), function()
    self:setWalking(entity, false)
  end)
  node:stopActionByTag(WALK_TAG):runAction(walk:setTag(WALK_TAG))
  self:setWalking(entity, true)
end

---@param entity moonstage.Entity
function SceneManager:halt(entity)
  entity.node:stopActionByTag(WALK_TAG)
  self:setWalking(entity, false)
end

--- Empties the stage and starts to load a map. Entities may be added at once.
---@param id string
---@param hero table As for `add`.
function SceneManager:changeMap(id, hero)
  local plan = self.options.planMap(id)
  for entityId in pairs(self.entities) do
    self:remove(entityId)
  end
  for _, layer in ipairs(self.plane:getChildren()) do
    layer:removeAllChildren()
  end
  local grid, cell = plan.grid, plan.grid:getCellSize()
  self.map, self.grid, self.arrivals = id, grid, self.arrivals + 1
  self.camera.bounds = plan.bounds or cc.rect(0, 0, grid:getColumns() * cell, grid:getRows() * cell)
  self.loading = { title = plan.title or id, steps = plan.steps or {}, done = 0 }
  self:showProgress()
  self.hero = self:add(hero)
end

---@private
function SceneManager:showProgress()
  local screen, loading = self.options.loadingScreen, self.loading
  if screen and loading then
    screen:show(loading.title, loading.done / math.max(1, #loading.steps))
  elseif screen then
    screen:hide()
  end
end

---@private
function SceneManager:load()
  local loading = self.loading
  local step = loading.steps[loading.done + 1]
  loading.done, self.loading = loading.done + 1, step and loading
  self:showProgress()
  if step then
    step(self)
  else
    tell(self.options, "onMap", self.map)
  end
end

---@private
function SceneManager:update(seconds)
  if self.hero then
    local x, y = self.hero.node:getPosition()
    self.camera:follow(x, y, not self.loading and seconds or nil)
    self.plane:setPosition(self.camera:getOffset())
  end
  if self.loading then
    self:load()
  end
end

local receivers = {}

function receivers.map(world, message)
  world:changeMap(message.map, message.hero)
end

function receivers.enter(world, message)
  world:add(message.entity)
end

function receivers.leave(world, message)
  world:remove(message.id)
end

function receivers.move(world, message)
  if world.entities[message.id] then
    world:walk(world.entities[message.id], message.path, message.speed)
  end
end

function receivers.place(world, message)
  local entity = world.entities[message.id]
  if entity then
    world:halt(entity)
    entity.node:setPosition(message.x, message.y)
  end
end

--- Applies a `map`, `enter`, `leave`, `move` or `place` message. One about an entity that has left does nothing.
---@param message { type: string }
---@return boolean known Whether it is of one of those types.
function SceneManager:receive(message)
  tell(receivers, message.type, self, message)
  return receivers[message.type] ~= nil
end

return SceneManager
