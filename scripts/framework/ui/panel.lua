--- The base class of what a UIManager shows. A subclass may define `onOpen(...)`, `onClose()`, `onDestroy()`,
--- `onBack()` (true keeps it open), `layOut(size)` and `update(seconds)`, and needs no call to a base `ctor`.
--- Under `dev` an edit builds it again, and what its `saveState()` gives goes to the new one's `restoreState(state)`.
local common = require("moonstage.ui.common")

---@class moonstage.Panel: cc.Node
---@field manager moonstage.UIManager Set once `ctor` has returned.
---@field layer string The default is "window".
---@field modal? boolean A shade keeps touches and keys from all that is beneath it.
---@field closesOnShade? boolean A tap on that shade closes it.
---@field resident? boolean It follows from scene to scene, and `back` and `closeAll` leave it.
---@field covers? boolean It hides the panels beneath it on the back stack.
---@field rebuilds? boolean With false, `dev` leaves it as it is after an edit.
local Panel = class("Panel", cc.Node)

Panel.layer = "window"

--- Marks the panel and hides it. The next update destroys it.
function Panel:close()
  self.manager:close(self)
end

--- Hears a custom event until the panel is closed, also while it is between two scenes.
---@param name string
---@param callback fun(event: cc.EventCustom)
---@return cc.EventListener listener For the dispatcher's `removeEventListener`.
function Panel:subscribe(name, callback)
  common.expect(name, "string", 1, "subscribe")
  common.expect(callback, "function", 2, "subscribe")
  local dispatcher, listener = self:getEventDispatcher(), nil
  listener = dispatcher:addCustomEventListener(name, function(event)
    -- A panel whose `ctor` failed has died with no manager to close it.
    if tolua.isnull(self) then
      dispatcher:removeEventListener(listener)
    else
      callback(event)
    end
  end)
  self.subscriptions = self.subscriptions or {}
  table.insert(self.subscriptions, listener)
  return listener
end

--- Ends all that `subscribe` began.
function Panel:unsubscribeAll()
  for _, listener in ipairs(self.subscriptions or {}) do
    self:getEventDispatcher():removeEventListener(listener)
  end
  self.subscriptions = nil
end

---@param seconds number
---@param callback fun()
---@return cc.Action timer For `stopAction`.
function Panel:every(seconds, callback)
  common.expect(callback, "function", 2, "every")
  return common.every(self, seconds, callback)
end

---@param seconds number
---@param callback fun()
---@return cc.Action timer For `stopAction`.
function Panel:after(seconds, callback)
  common.expect(callback, "function", 2, "after")
  return self:runAction(cc.Sequence:create(cc.DelayTime:create(seconds), cc.CallFunc:create(callback)))
end

return Panel
