--- The method that hears each of a node's events.
local METHODS = {
  enter = "onEnter",
  enterTransitionFinish = "onEnterTransitionFinish",
  exitTransitionStart = "onExitTransitionStart",
  exit = "onExit",
  cleanup = "onCleanup",
}

--- Has the node's `onEnter`, `onEnterTransitionFinish`, `onExitTransitionStart`, `onExit` and `onCleanup` called,
--- those that it has.
---@return cc.Node self
function cc.Node:enableNodeEvents()
  return self:registerScriptHandler(function(event)
    local name = METHODS[event]
    for _, key in ipairs({ name, name .. "Callback_" }) do
      if self[key] then
        self[key](self)
      end
    end
  end)
end

---@return cc.Node self
function cc.Node:disableNodeEvents()
  return self:unregisterScriptHandler()
end

--- Calls back with the node at one of its events, after the method for that event.
---@param event "enter"|"enterTransitionFinish"|"exitTransitionStart"|"exit"|"cleanup"
---@param callback fun(node: cc.Node)
---@return cc.Node self
function cc.Node:onNodeEvent(event, callback)
  if not METHODS[event] then
    local choices = "enter, enterTransitionFinish, exitTransitionStart, exit or cleanup"
    error(("bad argument #1 to 'onNodeEvent' (%s expected, got %s)"):format(choices, tostring(event)), 2)
  end
  self[METHODS[event] .. "Callback_"] = callback
  return self:enableNodeEvents()
end
