--- Plays a game from a script: `moonstage run DIR --driver FILE`. Points are in design coordinates.
--- Input goes through the real dispatcher, and each call returns once a frame has delivered it.
local host = require("moonstage.host")
local reloader = require("moonstage.host.reload")

local driver = {}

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

--- Touches down for one frame, and lifts in the next.
---@param x number
---@param y number
function driver.tap(x, y)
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
