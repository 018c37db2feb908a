--- Runs one dialog chunk in the sandbox, and shows it on a panel.
---
--- The chunk never touches the panel. Its `ui` calls fill in a screen, and only when an entry (`dlgMain`, or a button's
--- callback) has succeeded is that screen drawn, once, and are its choices sent.
local host = require("moonstage.host")
local sandbox = require("moonstage.sandbox")

---@class moonstage.DialogScreen
---@field title string
---@field text string
---@field buttons { label: string }[]

---@class moonstage.DialogFailure
---@field kind "syntax"|"runtime"|"limit"
---@field limit? string
---@field message string
---@field chunk string
---@field line? integer

--- What a runner needs of a panel.
---@class moonstage.DialogView
---@field show fun(self, screen: moonstage.DialogScreen, runner: moonstage.DialogRunner)
---@field dismiss fun(self)

---@class moonstage.DialogOptions
---@field source string
---@field name? string What errors call the chunk.
---@field args? table
---@field panel moonstage.DialogView
---@field methods? string[] Methods of the panel that the chunk may call on `ui` as well.
---@field globals? table More globals for the chunk.
---@field limits? table The sandbox's limits.
---@field onSend? fun(choice: string)
---@field onClose? fun(failure?: moonstage.DialogFailure) Called once, however the dialog ends.

---@class moonstage.DialogRunner
---@field closed boolean
local Runner = class("DialogRunner")

-- Laying text out is the game's work, which the chunk's budget does not count, so its size is bounded here.
local MAX_BYTES = { title = 512, text = 16384, label = 512, choice = 128 }
local MAX_BUTTONS = 100

local function checkText(value, what, method)
  if type(value) ~= "string" and type(value) ~= "number" then
    error(("bad argument #1 to '%s' (string expected, got %s)"):format(method, type(value)), 0)
  end
  local text = tostring(value)
  if #text > MAX_BYTES[what] then
    error(("bad argument #1 to '%s' (the %s is over the limit of %d bytes)"):format(method, what, MAX_BYTES[what]), 0)
  end
  return text
end

--- What the chunk knows as `ui`.
---@class moonstage.DialogUi
local Ui = class("DialogUi")
local UI_METHODS = { "setTitle", "setText", "addButton", "clearButtons", "send", "close" }

function Ui:ctor()
  self.screen = { title = "", text = "", buttons = {} }
  self.changed, self.choices, self.closing = true, {}, false
  self.removed = {}
end

---@private
function Ui:change(field, value)
  self.screen[field], self.changed = value, true
  return self
end

---@param title string|number
---@return moonstage.DialogUi self
function Ui:setTitle(title)
  return self:change("title", checkText(title, "title", "setTitle"))
end

---@param text string|number
---@return moonstage.DialogUi self
function Ui:setText(text)
  return self:change("text", checkText(text, "text", "setText"))
end

---@param label string|number
---@param callback? fun() Without one, the button closes the dialog.
---@return moonstage.DialogUi self
function Ui:addButton(label, callback)
  local buttons = self.screen.buttons
  label = checkText(label, "label", "addButton")
  if callback ~= nil and type(callback) ~= "function" then
    error(("bad argument #2 to 'addButton' (function expected, got %s)"):format(type(callback)), 0)
  end
  if #buttons == MAX_BUTTONS then
    error(("the limit of %d buttons is exceeded"):format(MAX_BUTTONS), 0)
  end
  buttons[#buttons + 1] = { label = label, callback = callback }
  return self:change("buttons", buttons)
end

---@return moonstage.DialogUi self
function Ui:clearButtons()
  for _, button in ipairs(self.screen.buttons) do
    table.insert(self.removed, button)
  end
  return self:change("buttons", {})
end

---@param choice string|number
---@return moonstage.DialogUi self
function Ui:send(choice)
  table.insert(self.choices, checkText(choice, "choice", "send"))
  return self
end

---@return moonstage.DialogUi self
function Ui:close()
  self.closing = true
  return self
end

---@param options moonstage.DialogOptions
function Runner:ctor(options)
  self.options, self.ui, self.closed = options, Ui.new(), false
end

--- Runs the chunk and its `dlgMain`. A failure closes the dialog, and raises no error.
---@return moonstage.DialogRunner self
function Runner:start()
  local options, ui = self.options, self.ui
  local globals, methods = { args = options.args or {} }, { unpack(UI_METHODS) }
  for name, value in pairs(options.globals or {}) do
    globals[name] = value
  end
  for _, name in ipairs(options.methods or {}) do
    assert(Ui[name] == nil and ui[name] == nil, ("a panel cannot add '%s' to ui: the name is taken"):format(name))
    methods[#methods + 1] = name
    ui[name] = function(_, ...)
      return options.panel[name](options.panel, ...)
    end
  end
  self:trace("opened", { args = options.args, source = options.source })
  self.chunk = sandbox.open(options.source, {
    name = options.name or "dialog",
    globals = globals,
    limits = options.limits,
    print = print,
  })
  self:finishEntry(self.chunk:call("dlgMain", sandbox.expose(ui, methods)))
  return self
end

--- Presses a button. One that has no callback closes the dialog.
---@param index integer From 1.
---@return boolean pressed False when there is no such button.
function Runner:press(index)
  local button = not self.closed and self.ui.screen.buttons[index]
  if not button then
    return false
  end
  self:trace("pressed", button.label)
  if button.callback then
    self:finishEntry(button.callback())
  else
    self:close()
  end
  return true
end

---@param failure? moonstage.DialogFailure
function Runner:close(failure)
  if self.closed then
    return
  end
  self.closed = true
  self:trace(failure and "failed" or "closed", failure and failure.message)
  if self.chunk then
    self.chunk:close()
  end
  self.options.panel:dismiss()
  if self.options.onClose then
    self.options.onClose(failure)
  end
end

---@private
function Runner:trace(step, details)
  host.traceDialog(step, self.options.name or "dialog", details)
end

---@private
function Runner:finishEntry(succeeded, failure)
  if not succeeded then
    return self:close(failure)
  end
  local ui, options = self.ui, self.options
  local changed, choices = ui.changed, ui.choices
  for _, button in ipairs(ui.removed) do
    self.chunk:release(button.callback)
  end
  ui.changed, ui.choices, ui.removed = false, {}, {}
  if changed and not self.closed then
    self:trace("showed", ui.screen)
    options.panel:show(ui.screen, self)
  end
  for _, choice in ipairs(choices) do
    if options.onSend and not self.closed then
      self:trace("sent", choice)
      options.onSend(choice)
    end
  end
  if ui.closing then
    self:close()
  end
end

return Runner
