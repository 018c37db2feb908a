-- LuaSocket's HTTP client on a machine with no network. Use cc.XMLHttpRequest to reach one.
local socket = require("socket")

local http = { PORT = 80, TIMEOUT = 60, USERAGENT = socket._VERSION }

---@return nil
---@return string problem
function http.request()
  return nil, "Network is unreachable"
end

socket.http = http
return http
