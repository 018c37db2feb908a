--- The rules of red dots: a tree of paths, such as "settings/account/bind-phone", whose parents add up their children.
--- A change costs the depth of its path, whatever the size of the tree. `moonstage.ui.red_dot` is the view.
local common = require("moonstage.ui.common")

---@class moonstage.RedDots
local RedDots = class("RedDots")

--- The trees that are not disposed, as a set, which the dev panel reads.
---@private
RedDots.living = {}

---@class moonstage.RedDotRule
---@field predicate? fun(path: string): any A leaf counts 1 while this holds.
---@field count? fun(path: string): number? Or it counts this.
---@field visible? fun(path: string): any While this does not hold, the path is hidden. A group may have one too.
---@field events? string[] The custom events after which to ask again.

local function dispatcher()
  return cc.Director:getInstance():getEventDispatcher()
end

local function toCount(value, path)
  if type(value) == "number" and value < math.huge then
    return math.max(0, math.floor(value))
  elseif value ~= nil and type(value) ~= "boolean" then
    error(
      ("the count of the red dot '%s' must be a finite number or a boolean, not %s"):format(path, tostring(value)),
      0
    )
  end
  return value and 1 or 0
end

local function checkPath(path)
  if type(path) ~= "string" or ("/" .. path .. "/"):find("//", 1, true) then
    error(("'%s' is not a red dot's path, which is names with / between them"):format(tostring(path)), 0)
  end
end

local function ask(node)
  local rule, path = node.rule, node.path
  node.barred = rule.visible ~= nil and not rule.visible(path)
  if rule.predicate then
    node.own = rule.predicate(path) and 1 or 0
  elseif rule.count then
    node.own = toCount(rule.count(path), path)
  end
end

function RedDots:ctor()
  self.nodes, self.dirty, self.changed, self.topics, self.watchers = {}, {}, {}, {}, {}
  self.timer = cc.Director:getInstance():getScheduler():scheduleScriptFunc(handler(self, self.flush), 0, false)
  self.reloads = dispatcher():addCustomEventListener("event_scripts_reloaded", handler(self, self.markAllDirty))
  RedDots.living[self] = true
end

--- Gives a path its rule, in place of any earlier one. Its ancestors come into being with it.
---@param path string
---@param rule? moonstage.RedDotRule
---@return moonstage.RedDots self
function RedDots:define(path, rule)
  rule = rule or {}
  common.expect(rule, "table", 2, "define")
  for key, kind in pairs({ predicate = "function", count = "function", visible = "function", events = "table" }) do
    if rule[key] ~= nil and type(rule[key]) ~= kind then
      error(("the '%s' of the red dot '%s' must be a %s"):format(key, tostring(path), kind), 2)
    end
  end
  local node = self:nodeAt(path)
  self:unsubscribe(node)
  if node.rule and (node.rule.predicate or node.rule.count) then
    node.own = 0
  end
  node.rule = rule
  self:subscribe(node)
  self:queue(node)
  return self
end

--- Sets the count of a path that has no predicate or count function.
---@param path string
---@param count number|boolean
function RedDots:setCount(path, count)
  count = toCount(count, path)
  local node = self:nodeAt(path)
  node.own = count
  self:queue(node)
end

--- Takes a server's message: counts by path. If one is bad, none is taken.
---@param counts table<string, number|boolean>
function RedDots:apply(counts)
  common.expect(counts, "table", 1, "apply")
  for path, count in pairs(counts) do
    checkPath(path)
    toCount(count, path)
  end
  for path, count in pairs(counts) do
    self:setCount(path, count)
  end
end

--- A hidden path adds nothing to its parent.
---@param path string
---@param hidden boolean
function RedDots:setHidden(path, hidden)
  local node = self:nodeAt(path)
  node.hidden = hidden
  self:queue(node)
end

--- Removes a path with all that is beneath it. Its watchers stay, in case it returns.
---@param path string
function RedDots:remove(path)
  local node = self.nodes[path]
  if not node then
    return
  end
  for child in pairs(node.children or {}) do
    self:remove(child.path)
  end
  self:unsubscribe(node)
  self.nodes[path], node.rule, node.hidden = nil, nil, true
  if node.parent then
    node.parent.children[node] = nil
  end
  self:queue(node)
end

--- Has a path's rule asked again in this frame's refresh.
---@param path string
function RedDots:markDirty(path)
  self:queue(self.nodes[path] or error(("no red dot is defined at '%s'"):format(tostring(path)), 2))
end

--- Has every rule asked again, as a live reload does.
function RedDots:markAllDirty()
  for _, node in pairs(self.nodes) do
    if node.rule then
      self:queue(node)
    end
  end
end

--- Dirties the paths that name an event, as dispatching it does.
---@param event string
function RedDots:notify(event)
  local topic = self.topics[event]
  for node in pairs(topic and topic.nodes or {}) do
    self:queue(node)
  end
end

--- As of the last refresh. It is 0 for a hidden path and an unknown one.
---@param path string
---@return integer
function RedDots:getCount(path)
  local node = self.nodes[path]
  return node and node.count or 0
end

---@param path string
---@return boolean
function RedDots:isLit(path)
  return self:getCount(path) > 0
end

--- False for a hidden path, an unknown one, and a group whose children are all hidden.
---@param path string
---@return boolean
function RedDots:isVisible(path)
  local node = self.nodes[path]
  return node ~= nil and node.shown
end

--- Calls back at once, and after each refresh that changes the path.
---@param path string
---@param callback fun(count: integer, visible: boolean)
---@return fun() cancel
function RedDots:watch(path, callback)
  checkPath(path)
  common.expect(callback, "function", 2, "watch")
  local watcher = { callback = callback, count = self:getCount(path), shown = self:isVisible(path) }
  callback(watcher.count, watcher.shown)
  local watchers = self.watchers[path] or {}
  self.watchers[path], watchers[watcher] = watchers, true
  return function()
    watchers[watcher], watcher.callback = nil, nil
    if self.watchers[path] == watchers and not next(watchers) then
      self.watchers[path] = nil
    end
  end
end

--- Refreshes the dirty paths. This runs once a frame by itself. What a rule or a watcher dirties waits for the next.
function RedDots:flush()
  local dirty = self.dirty
  if not dirty[1] then
    return
  end
  self.dirty = {}
  for _, node in ipairs(dirty) do
    node.queued = false
    if node.rule then
      common.try(ask, node)
    end
    self:settle(node)
  end
  local changed = self.changed
  self.changed = {}
  for path in pairs(changed) do
    self:tell(path)
  end
end

--- Ends the refreshes and the listening.
function RedDots:dispose()
  RedDots.living[self] = nil
  cc.Director:getInstance():getScheduler():unscheduleScriptEntry(self.timer)
  dispatcher():removeEventListener(self.reloads)
  for _, node in pairs(self.nodes) do
    self:unsubscribe(node)
  end
end

---@private
function RedDots:nodeAt(path)
  local node = self.nodes[path]
  if node then
    return node
  end
  checkPath(path)
  local above = path:match("^(.*)/")
  local parent = above and self:nodeAt(above)
  node = { path = path, parent = parent, own = 0, sum = 0, count = 0, shownChildren = 0, shown = false }
  if parent then
    parent.children = parent.children or {}
    parent.children[node] = true
    self:queue(parent)
  end
  self.nodes[path] = node
  return node
end

---@private
function RedDots:queue(node)
  if not node.queued then
    node.queued, self.dirty[#self.dirty + 1] = true, node
  end
end

--- Passes the difference up, as far as it makes one.
---@private
function RedDots:settle(node)
  while node do
    local shown = not (node.hidden or node.barred) and (not node.children or node.shownChildren > 0)
    local count, parent = shown and node.own + node.sum or 0, node.parent
    if count == node.count and shown == node.shown then
      return
    end
    if parent then
      parent.sum = parent.sum + count - node.count
      parent.shownChildren = parent.shownChildren + (shown and 1 or 0) - (node.shown and 1 or 0)
    end
    self.changed[node.path] = self.watchers[node.path] and true
    node.count, node.shown, node = count, shown, parent
  end
end

---@private
function RedDots:tell(path)
  local count, shown, stale = self:getCount(path), self:isVisible(path), {}
  for watcher in pairs(self.watchers[path] or {}) do
    if watcher.count ~= count or watcher.shown ~= shown then
      watcher.count, watcher.shown, stale[#stale + 1] = count, shown, watcher
    end
  end
  for _, watcher in ipairs(stale) do
    if watcher.callback then
      common.try(watcher.callback, count, shown)
    end
  end
end

---@private
function RedDots:subscribe(node)
  for _, event in ipairs(node.rule.events or {}) do
    if not self.topics[event] then
      local listener = dispatcher():addCustomEventListener(event, function()
        self:notify(event)
      end)
      self.topics[event] = { nodes = {}, listener = listener }
    end
    node.events = node.events or {}
    self.topics[event].nodes[node], node.events[event] = true, true
  end
end

---@private
function RedDots:unsubscribe(node)
  for event in pairs(node.events or {}) do
    local topic = self.topics[event]
    topic.nodes[node] = nil
    if not next(topic.nodes) then
      dispatcher():removeEventListener(topic.listener)
      self.topics[event] = nil
    end
  end
  node.events = nil
end

return RedDots
