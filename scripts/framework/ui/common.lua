--- What the interface modules share.
local common = {}

--- Raises the usual error for an argument of the wrong type, at the caller of the function that checks.
---@param value any
---@param kind type
---@param position integer
---@param name string
function common.expect(value, kind, position, name)
  if type(value) ~= kind then
    error(("bad argument #%d to '%s' (%s expected, got %s)"):format(position, name, kind, type(value)), 3)
  end
end

--- A copy of `options` that falls back on `defaults`, so that a reload of the defaults reaches live objects.
---@generic T: table
---@param options table?
---@param defaults T
---@return T
function common.withDefaults(options, defaults)
  local merged = {}
  for key, value in pairs(options or {}) do
    merged[key] = value
  end
  return setmetatable(merged, { __index = defaults })
end

--- Calls a game's function. An error in it is reported, and the caller goes on.
---@param callback function
---@param ... any For the callback.
---@return boolean ok
---@return any result
function common.try(callback, ...)
  return xpcall(callback, __G__TRACKBACK__, ...)
end

--- Hears a custom event while `node` is on stage.
---@param node cc.Node
---@param name string
---@param callback fun(event: cc.EventCustom)
---@return cc.EventListener
function common.onEvent(node, name, callback)
  local listener = cc.EventListenerCustom:create(name, callback)
  node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, node)
  return listener
end

--- Hears key presses while `node` is on stage.
---@param node cc.Node
---@param callback fun(key: integer, event: cc.Event)
function common.onKey(node, callback)
  local listener = cc.EventListenerKeyboard:create()
  listener:registerScriptHandler(callback, cc.Handler.EVENT_KEYBOARD_PRESSED)
  node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, node)
end

--- Calls back at an interval, until the returned action is stopped or the node is cleaned up.
---@param node cc.Node
---@param seconds number
---@param callback function
---@return cc.Action
function common.every(node, seconds, callback)
  local once = cc.Sequence:create(cc.DelayTime:create(seconds), cc.CallFunc:create(callback))
  return node:runAction(cc.RepeatForever:create(once))
end

--- Whether a node and all its ancestors are visible.
---@param node cc.Node?
---@return boolean
function common.isShowing(node)
  while node and node:isVisible() do
    node = node:getParent()
  end
  return node == nil
end

--- The item of a list that has this `id`, and its place.
---@generic T
---@param list T[]
---@param id any
---@return T?, integer?
function common.find(list, id)
  for index, item in ipairs(list) do
    if item.id == id then
      return item, index
    end
  end
end

return common
