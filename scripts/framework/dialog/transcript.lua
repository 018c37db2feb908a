--- Plays a dialog chunk with no panel and no server, and prints what happens. It is `moonstage dialog`.
local Runner = require("moonstage.dialog.runner")

local transcript = {}

local Printer = class("DialogPrinter")

---@private
function Printer:show(screen)
  self.screen = screen
  if screen.title ~= "" then
    print("== " .. screen.title .. " ==")
  end
  if screen.text ~= "" then
    print(screen.text)
  end
  for index, button in ipairs(screen.buttons) do
    print(("  [%d] %s"):format(index, button.label))
  end
end

---@private
function Printer:dismiss()
  self.screen = nil
end

---@param source string
---@param name string What errors call the chunk.
---@param args table
---@param buttons integer[] The buttons to press, in turn.
---@return string? problem Why the dialog could not be played to the end.
function transcript.play(source, name, args, buttons)
  local printer, problem = Printer.new(), nil
  local runner = Runner.new({
    source = source,
    name = name,
    args = args,
    panel = printer,
    onSend = function(choice)
      print("send: " .. choice)
    end,
    onClose = function(failure)
      if not failure then
        return print("(closed)")
      end
      problem = failure.kind == "limit" and ("%s [limit: %s]"):format(failure.message, failure.limit)
        or ("%s error: %s"):format(failure.kind, failure.message)
    end,
  }):start()
  for _, index in ipairs(buttons) do
    if runner.closed then
      return problem or ("cannot press button %d: the dialog has closed"):format(index)
    end
    local button = printer.screen.buttons[index]
    if not button then
      return ("cannot press button %d: the screen has %d"):format(index, #printer.screen.buttons)
    end
    print(("\n> %d"):format(index))
    runner:press(index)
  end
  return problem
end

return transcript
