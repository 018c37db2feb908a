-- Runs before all else in a boot of `port`, which must hear of the errors that a game catches too.

local port = require("moonstage.port")
local plainPcall, plainXpcall, traceback = pcall, xpcall, debug.traceback

local function watchfulXpcall(body, handle, ...)
  return plainXpcall(body, function(problem)
    port.handled(traceback(tostring(problem), 2))
    return handle(problem)
  end, ...)
end

local function passOn(ok, ...)
  if not ok then
    port.caught(tostring((...)))
  end
  return ok, ...
end

rawset(_G, "xpcall", watchfulXpcall)
rawset(_G, "pcall", function(...)
  return passOn(plainPcall(...))
end)
