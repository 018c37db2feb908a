--- Under `dev`, builds a UIManager's open panels again when an edit concerns them.
local common = require("moonstage.ui.common")
local host = require("moonstage.host")

---@class moonstage.PanelRebuilder
local Rebuilder = class("PanelRebuilder")

local function dispatcher()
  return cc.Director:getInstance():getEventDispatcher()
end

local function spread(arguments)
  return unpack(arguments, 1, arguments.n)
end

--- Has a destroyed panel stand for the one that took its place, since the game may have kept it.
local function forward(manager, old, name)
  local fields = setmetatable({}, {
    __index = function(_, key)
      local panel = manager:getPanel(name)
      local value = panel and panel[key]
      if type(value) ~= "function" then
        return value
      end
      return function(first, ...)
        return value(rawequal(first, old) and panel or first, ...)
      end
    end,
    __newindex = function(_, key, value)
      local panel = manager:getPanel(name) or {}
      panel[key] = value
    end,
  })
  manager.released[old] = fields
  tolua.setpeer(old, fields)
end

---@param ... any
---@return table arguments
function Rebuilder.pack(...)
  return { n = select("#", ...), ... }
end

---@param manager moonstage.UIManager
function Rebuilder:ctor(manager)
  self.manager, self.failed = manager, {}
  self.listener = dispatcher():addCustomEventListener("moonstage.rebuild_panels", handler(self, self.rebuildAll))
end

function Rebuilder:dispose()
  dispatcher():removeEventListener(self.listener)
end

---@private
function Rebuilder:rebuildAll()
  local manager, plans, order = self.manager, self.failed, {}
  self.failed = {}
  for place, entry in ipairs(manager.stack.entries) do
    local panel = entry.panel
    order[place] = entry.name
    if entry.state == "open" and panel.rebuilds ~= false and host.isOutdated(manager.makers[entry.name], panel) then
      plans[#plans + 1] = self:takeDown(entry)
    end
  end
  for _, plan in ipairs(plans) do
    local isWanted = not manager:getPanel(plan.name) and (plan.resident or plan.holder == manager.holder)
    if isWanted and not common.try(self.build, self, plan) then
      self.failed[#self.failed + 1] = plan
    end
  end
  for _, name in ipairs(plans[1] and order or {}) do
    local entry = manager.named[name]
    if entry and entry.state == "open" then
      manager.stack:raise(entry)
    end
  end
  manager:arrange()
end

--- Destroys a panel, and gives all that it takes to build it again.
---@private
function Rebuilder:takeDown(entry)
  local manager, panel = self.manager, entry.panel
  local plan = { name = entry.name, resident = panel.resident, holder = manager.holder }
  plan.ctorArguments, plan.openArguments = entry.ctorArguments, entry.openArguments
  if panel.saveState then
    plan.hasState, plan.state = common.try(panel.saveState, panel)
  end
  manager:close(panel)
  manager:destroyClosed()
  forward(manager, panel, entry.name)
  return plan
end

---@private
function Rebuilder:build(plan)
  local panel = self.manager:getOrCreatePanel(plan.name, spread(plan.ctorArguments))
  self.manager:showToScene(panel, spread(plan.openArguments))
  if plan.hasState and panel.restoreState then
    common.try(panel.restoreState, panel, plan.state)
  end
end

return Rebuilder
