--- Plays a game from a script: `moonstage run DIR --driver FILE`. Points are in design coordinates.
--- Input goes through the real dispatcher, and each call returns once a frame has delivered it.
local host = require("moonstage.host")
local reloader = require("moonstage.host.reload")

local driver = {}

local MAX_TEXTS_LISTED = 20

--- Lets frames pass.
---@param frames? integer The default is 1.
function driver.wait(frames)
  if not host.isDriver(coroutine.running()) then
    error("only the driver's own coroutine can let frames pass; run the file with --driver", 2)
  end
  for _ = 1, frames or 1 do
    coroutine.yield()
  end
end

local function touch(phase, x, y)
  host.touch(phase, x, y)
  driver.wait()
end

local LABELS =
  { "cc.Label", "cc.LabelTTF", "cc.LabelBMFont", "cc.LabelAtlas", "ccui.Text", "ccui.TextAtlas", "ccui.TextBMFont" }

local function textOf(node)
  for _, kind in ipairs(LABELS) do
    if tolua.iskindof(node, kind) then
      return node:getString()
    end
  end
  return tolua.iskindof(node, "ccui.Button") and node:getTitleText() or nil
end

--- Searches from front to back, and lists the other texts that it passes.
local function findText(node, text, others)
  if not (node and node:isVisible()) then
    return nil
  end
  local children = node:getChildren()
  for i = #children, 1, -1 do
    local found = findText(children[i], text, others)
    if found then
      return found
    end
  end
  local shown = textOf(node)
  if shown == text then
    return node
  elseif shown and shown ~= "" and #others < MAX_TEXTS_LISTED then
    table.insert(others, ("%q"):format(shown))
  end
end

--- Lets frames pass until a visible label or button of the running scene has exactly this text.
---@param text string
---@param frames? integer After this many it raises an error. The default is 600.
---@return cc.Node node The one that is last in the tree, if there are several.
function driver.waitForText(text, frames)
  if type(text) ~= "string" then
    error(("bad argument #1 to 'waitForText' (string expected, got %s)"):format(type(text)), 2)
  end
  local left = frames or 600
  while true do
    local others = {}
    local node = findText(cc.Director:getInstance():getRunningScene(), text, others)
    if node then
      return node
    elseif left <= 0 then
      error(("the scene does not show %q; its texts are {%s}"):format(text, table.concat(others, ", ")), 2)
    end
    left = left - 1
    driver.wait()
  end
end

--- Touches down for one frame, and lifts in the next.
---@param x number|cc.Node With a node, it taps that node's middle.
---@param y? number
function driver.tap(x, y)
  if type(x) == "userdata" then
    local node = x --[[@as cc.Node]]
    local size = node:getContentSize()
    local middle = node:convertToWorldSpace(cc.p(size.width / 2, size.height / 2))
    x, y = middle.x, middle.y
  end
  touch(cc.EventCode.BEGAN, x, y)
  touch(cc.EventCode.ENDED, x, y)
end

--- Touches down, moves in a straight line, and lifts.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param frames? integer How many frames the move takes. The default is 10.
function driver.drag(x1, y1, x2, y2, frames)
  frames = math.max(1, math.floor(frames or 10))
  touch(cc.EventCode.BEGAN, x1, y1)
  for frame = 1, frames do
    touch(cc.EventCode.MOVED, x1 + (x2 - x1) * frame / frames, y1 + (y2 - y1) * frame / frames)
  end
  touch(cc.EventCode.ENDED, x2, y2)
end

--- Presses a key for one frame, and releases it in the next.
---@param code integer One of `cc.KeyCode`.
function driver.key(code)
  for _, pressed in ipairs({ true, false }) do
    host.key(code, pressed)
    driver.wait()
  end
end

--- Types at the end of the text field or edit box that is being edited.
---@param text string A "\b" in it deletes a character, and a "\n" is the return key.
function driver.type(text)
  if not host.type(text) then
    error("no text field or edit box is being edited; tap one first", 2)
  end
  driver.wait()
end

--- The draw calls and quads of the last frame, and the nodes and Lua callbacks that are alive.
---@return { drawCalls: integer, quads: integer, nodes: integer, handlers: integer }
function driver.stats()
  return host.stats()
end

--- Swaps new source for one module into the running game, all or nothing.
---@param module string The name that `require` takes.
---@param source string
---@return boolean ok
---@return moonstage.ReloadReport|string reportOrMessage
function driver.reload(module, source)
  local result = reloader.reload(module, source)
  return result.ok, result.report or result.message
end

return driver
