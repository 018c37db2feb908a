-- Games catch their boot errors with `xpcall(main, __G__TRACKBACK__)`, and put their own function under that name.
-- The host must still hear of those errors.

local report = require("moonstage.host").report
local NAME = "__G__TRACKBACK__"
local globals, plainXpcall, traceback = _G, xpcall, debug.traceback

local function describe(problem, level)
  return traceback(tostring(problem), level + 1)
end

---@param problem any
---@return string
local function stockHandler(problem)
  local message = describe(problem, 2)
  report(message)
  return message
end

rawset(globals, NAME, stockHandler)

--- Runs `handle`, and reports the error if that calls the game's own handler.
local function watch(handle, problem, gameHandler)
  local message, called = describe(problem, 2), false
  local function spy(...)
    called = true
    return gameHandler(...)
  end
  rawset(globals, NAME, spy)
  local finished, result = pcall(handle, problem)
  if rawget(globals, NAME) == spy then
    rawset(globals, NAME, gameHandler)
  end
  if called then
    report(message)
  end
  if not finished then
    error(result, 0)
  end
  return result
end

local function watchfulXpcall(body, handle, ...)
  local gameHandler = rawget(globals, NAME)
  if gameHandler == stockHandler or type(gameHandler) ~= "function" or type(handle) ~= "function" then
    return plainXpcall(body, handle, ...)
  end
  return plainXpcall(body, function(problem)
    if handle ~= gameHandler then
      return watch(handle, problem, gameHandler)
    end
    report(describe(problem, 2))
    return handle(problem)
  end, ...)
end

rawset(globals, "xpcall", watchfulXpcall)
rawset(globals, "release_print", print)
