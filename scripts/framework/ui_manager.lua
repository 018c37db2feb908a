--- Makes panels by name, shows them in layers, and destroys them.
local Panel = require("moonstage.ui.panel")
local Skin = require("moonstage.ui.skin")
local Stack = require("moonstage.ui.panel_stack")
local common = require("moonstage.ui.common")
local host = require("moonstage.host")

---@class moonstage.UIManager
local UIManager = class("UIManager")

UIManager.Panel = Panel

local DEFAULTS = { layers = { "hud", "window", "popup", "top" }, zOrder = 1000, skin = Skin }
local shared

local function director()
  return cc.Director:getInstance()
end

local function isBackKey(key)
  return key == cc.KeyCode.KEY_ESCAPE or key == cc.KeyCode.KEY_BACK
end

local function call(panel, method, ...)
  if panel[method] then
    return select(2, common.try(panel[method], panel, ...))
  end
end

local function neverShown(name)
  return ("panel '%s' was released because it was never shown; call showToScene in the frame that creates it"):format(
    name
  )
end

--- The manager that a game's modules share.
---@return moonstage.UIManager
function UIManager.getInstance()
  if not shared or shared.disposed then
    shared = UIManager.new()
  end
  return shared
end

---@param options? { layers?: string[], zOrder?: integer, skin?: moonstage.Skin } Layers go from back to front.
function UIManager:ctor(options)
  self.options = common.withDefaults(options, DEFAULTS)
  self.makers, self.named, self.doomed, self.unshown, self.stack = {}, {}, {}, {}, Stack.new()
  self.released = {}
  self.root = cc.Node:create():setName("UIManager"):retain()
  common.onKey(self.root, handler(self, self.keyPressed))
  common.onEvent(self.root, "glview_window_resized", handler(self, self.layOut))
  self.timer = director():getScheduler():scheduleScriptFunc(handler(self, self.update), 0, false)
  if host.rebuildsPanels() then
    self.rebuilder = require("moonstage.ui.panel_rebuilder").new(self)
  end
end

--- Says how a panel is made.
---@param name string
---@param maker Class|string|function A subclass of `Panel`, the name of its module, or a function that makes one.
---@return moonstage.UIManager self
function UIManager:register(name, maker)
  common.expect(name, "string", 1, "register")
  if type(maker) ~= "string" and type(maker) ~= "function" then
    common.expect(maker, "table", 2, "register")
  end
  self.makers[name] = maker
  return self
end

--- The panel of this name, unless it has been closed.
---@param name string
---@return moonstage.Panel?
function UIManager:getPanel(name)
  return self.named[name] and self.named[name].panel
end

--- Show a new panel in this same frame, or it is released.
---@param name string
---@param ... any For its `ctor`.
---@return moonstage.Panel
function UIManager:getOrCreatePanel(name, ...)
  local panel = self:getPanel(name)
  if panel then
    return panel
  end
  local maker = self.makers[name] or error(("no panel is registered as '%s'"):format(tostring(name)), 2)
  maker = type(maker) == "string" and require(maker) or maker
  panel = (type(maker) == "table" and maker.new or maker)(...)
  if not iskindof(panel, "Panel") then
    error(("panel '%s' must be of a subclass of UIManager.Panel"):format(name), 2)
  end
  local entry = { name = name, panel = panel:retain(), state = "created", frame = director():getTotalFrames() }
  entry.ctorArguments = self.rebuilder and self.rebuilder.pack(...)
  panel.manager, panel.panelEntry, self.named[name], self.unshown[entry] = self, entry, entry, true
  return panel:setName(name)
end

--- Shows a panel in front of its layer, and calls its `onOpen` with the other arguments, also if it was open.
---@param panel moonstage.Panel|string A name is passed to `getOrCreatePanel`.
---@param ... any For its `onOpen`.
---@return moonstage.Panel
function UIManager:showToScene(panel, ...)
  self:followScene()
  panel = type(panel) == "string" and self:getOrCreatePanel(panel) or panel
  local entry = type(panel) == "userdata" and panel.panelEntry
  if not entry or panel.manager ~= self then
    error("bad argument #1 to 'showToScene' (a name, or a panel from getOrCreatePanel, expected)", 2)
  elseif entry.state == "closed" then
    local closed = ("panel '%s' has been closed; getOrCreatePanel makes another"):format(entry.name)
    error(entry.rank and closed or neverShown(entry.name), 2)
  end
  entry.rank = self:rankOf(entry)
  if entry.state == "created" then
    entry.state, self.unshown[entry] = "open", nil
    entry.shade = panel.modal and self:newShade(panel) or nil
  end
  if not panel:getParent() then
    self.root:addChild(panel)
    self:place(entry)
  end
  self.stack:raise(entry)
  self:arrange()
  entry.openArguments = self.rebuilder and self.rebuilder.pack(...)
  call(panel, "onOpen", ...)
  return panel
end

--- Marks a panel and hides it; the next update destroys it. It does nothing to one that is closed already.
---@param panel moonstage.Panel|string
function UIManager:close(panel)
  local entry = type(panel) == "userdata" and panel.panelEntry or self.named[panel]
  if not entry or entry.state == "closed" then
    return
  end
  local wasOpen = entry.state == "open"
  entry.state, self.named[entry.name], self.unshown[entry] = "closed", nil, nil
  self.doomed[#self.doomed + 1] = entry
  self.stack:remove(entry)
  entry.panel:unsubscribeAll()
  if wasOpen then
    for _, node in ipairs({ entry.panel, entry.shade }) do
      node:setVisible(false):getEventDispatcher():pauseEventListenersForTarget(node, true)
    end
    self:arrange()
    call(entry.panel:pause(), "onClose")
  end
end

--- Closes every open panel but the resident ones, from the front.
function UIManager:closeAll()
  local entries = self.stack.entries
  for place = #entries, 1, -1 do
    if not entries[place].panel.resident then
      self:close(entries[place].panel)
    end
  end
end

--- The panel that `back` would close.
---@return moonstage.Panel?
function UIManager:getTopPanel()
  local entry = self.stack:top()
  return entry and entry.panel
end

--- Closes the front panel that is not resident, unless its `onBack` returns true. Escape and the back key call this.
---@return boolean handled Whether there was one.
function UIManager:back()
  local panel = self:getTopPanel()
  if panel and call(panel, "onBack") ~= true then
    self:close(panel)
  end
  return panel ~= nil
end

--- Moves the panels to a scene that is not running yet, or into any other node, until that leaves the stage.
---@param parent cc.Node
---@return moonstage.UIManager self
function UIManager:attachTo(parent)
  if self.holder then
    self:closeAll()
    self:leaveHolder()
  end
  -- A scene's cleanup reaches the holder first, which takes the panels out before it can stop their timers.
  self.holder, self.arrived = cc.Node:create():onNodeEvent("cleanup", handler(self, self.holderCleanedUp)), false
  parent:addChild(self.holder:addChild(self.root), self.options.zOrder)
  self.arrived = self.holder:isRunning()
  self:layOut()
  return self
end

--- Fits the shades to the screen and calls each panel's `layOut`. A resize of the window calls this.
function UIManager:layOut()
  for _, entry in ipairs(self.stack.entries) do
    if entry.state == "open" then
      self:place(entry)
    end
  end
end

--- Destroys every panel, and ends the manager's update.
function UIManager:dispose()
  if self.disposed then
    return
  end
  self.disposed = true
  if self.rebuilder then
    self.rebuilder:dispose()
  end
  for _, entry in pairs(self.named) do
    self:close(entry.panel)
  end
  self:destroyClosed()
  self:leaveHolder()
  self.root:cleanup():release()
  director():getScheduler():unscheduleScriptEntry(self.timer)
end

---@private
function UIManager:rankOf(entry)
  local layers = self.options.layers
  for rank, layer in ipairs(layers) do
    if layer == entry.panel.layer then
      return rank
    end
  end
  local problem = "panel '%s' is of the layer '%s', which is none of %s"
  error(problem:format(entry.name, tostring(entry.panel.layer), table.concat(layers, ", ")), 3)
end

---@private
function UIManager:newShade(panel)
  local color = self.options.skin.shade
  local shade = ccui.Layout:create():setBackGroundColorType(ccui.LayoutBackGroundColorType.solid)
  shade:setBackGroundColor(color):setBackGroundColorOpacity(color.a):setTouchEnabled(true)
  shade:addClickEventListener(function()
    if panel.closesOnShade then
      self:close(panel)
    end
  end)
  common.onKey(shade, function(key, event)
    if not isBackKey(key) and shade:isVisible() then
      event:stopPropagation()
    end
  end)
  self.root:addChild(shade)
  return shade
end

---@private
function UIManager:place(entry)
  local size = director():getVisibleSize()
  self.root:setPosition(director():getVisibleOrigin())
  if entry.shade then
    entry.shade:setContentSize(size)
  end
  call(entry.panel, "layOut", size)
end

---@private
function UIManager:arrange()
  self.stack:arrange(function(entry, place, visible)
    -- Only a change of cover sets visibility, so a panel may also hide itself.
    local changed = visible == (entry.covered or false)
    entry.covered = not visible
    for index, node in ipairs({ entry.panel, entry.shade }) do
      node:setLocalZOrder(2 * place + 1 - index)
      if changed then
        node:setVisible(visible)
      end
    end
  end)
end

---@private
function UIManager:keyPressed(key, event)
  if isBackKey(key) and self:back() then
    event:stopPropagation()
  end
end

---@private
function UIManager:holderCleanedUp()
  self.root:removeFromParent(false)
  self.arrived = true
end

---@private
function UIManager:leaveHolder()
  self.root:removeFromParent(false)
  if not tolua.isnull(self.holder) then
    self.holder:disableNodeEvents():removeFromParent()
  end
  self.holder = nil
end

---@private
function UIManager:followScene()
  if not tolua.isnull(self.holder) then
    local onStage = self.holder:isRunning() and self.root:getParent() ~= nil
    self.arrived = self.arrived or onStage
    if onStage or not self.arrived then
      return
    end
  end
  local scene = director():getRunningScene()
  if scene and scene:isRunning() then
    self:attachTo(scene)
  end
end

---@private
function UIManager:destroyClosed()
  local doomed = self.doomed
  self.doomed = {}
  for _, entry in ipairs(doomed) do
    local panel = entry.panel
    call(panel, "onDestroy")
    if entry.shade then
      entry.shade:removeFromParent()
    end
    panel:unsubscribeAll()
    panel:getEventDispatcher():removeEventListenersForTarget(panel, true)
    if panel:getParent() then
      panel:removeFromParent()
    else
      panel:cleanup()
    end
    local fields = tolua.getpeer(panel)
    panel:release()
    self.released[panel] = fields
    if not entry.rank then
      setmetatable(fields, {
        __index = function()
          error(neverShown(entry.name), 3)
        end,
      })
    end
  end
  self:restoreFields()
end

--- A dead object loses its fields, but a closed panel must still be able to say that it is closed. A panel may outlive
--- its release by a frame, so this looks at it twice.
---@private
function UIManager:restoreFields()
  for panel, fields in pairs(self.released) do
    tolua.setpeer(panel, fields)
  end
end

---@private
function UIManager:update(seconds)
  if next(self.released) then
    self:restoreFields()
    self.released = {}
  end
  self:followScene()
  for entry in pairs(self.unshown) do
    if director():getTotalFrames() > entry.frame then
      self:close(entry.panel)
    end
  end
  if self.doomed[1] then
    self:destroyClosed()
  end
  for _, entry in ipairs(self.stack.entries) do
    if entry.state == "open" and not entry.panel:getParent() then
      self:close(entry.panel)
    elseif entry.state == "open" and not entry.covered then
      call(entry.panel, "update", seconds)
    end
  end
end

return UIManager
