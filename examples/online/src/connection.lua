-- Protobuf over LuaSocket's TCP. Nothing here waits, so it works the same in a browser and in Node.

local pb = require("pb")
local socket = require("socket")

---@class Connection
local Connection = class("Connection")

---@param address { host: string, port: integer }
function Connection:ctor(address)
  self.address = address
  self.framer = studio.Framer:create()
  self.unsent = ""
  self.tcp = socket.tcp()
  self.tcp:settimeout(0)
end

--- It goes out in `poll`.
---@param request table A `mosaic.Request`.
function Connection:send(request)
  self.unsent = self.unsent .. studio.Framer:frame(pb.encode("mosaic.Request", request))
end

---@return string? problem
function Connection:connect()
  local connected, problem = self.tcp:connect(self.address.host, self.address.port)
  self.isOpen = connected ~= nil
  if problem ~= "timeout" and problem ~= "Operation already in progress" then
    return problem
  end
end

--- Call it in each frame.
---@param onEvent fun(event: table) Gets each `mosaic.Event` that has arrived.
---@return string? problem Why the connection is over, once it is.
function Connection:poll(onEvent)
  if not self.isOpen then
    return self:connect()
  end
  local sent, _, sentPart = self.tcp:send(self.unsent)
  self.unsent = self.unsent:sub((sent or sentPart) + 1)

  local bytes, problem, part = self.tcp:receive("*a")
  self.framer:push(bytes or part)
  for packet in self.framer.next, self.framer do
    onEvent(pb.decode("mosaic.Event", packet))
  end
  if problem ~= "timeout" then
    return problem or "closed"
  end
end

function Connection:close()
  self.tcp:close()
end

return Connection
