--- Checks a dialog server's messages against the protocol.
local messages = {}

--- The Lua type of each field that the client relies on, by the message's type. A `?` marks one that may be absent.
local FIELDS = {
  welcome = { rewards = "table?", token = "string?" },
  update = { rewards = "table?" },
  dialog = { id = "string", source = "string", name = "string?", args = "table?" },
  close = { id = "string" },
  refused = { reason = "string", id = "string?" },
}

local function checkField(message, name, rule)
  local expected, actual = rule:match("%a+"), type(message[name])
  if actual ~= expected and not (actual == "nil" and rule:sub(-1) == "?") then
    return ("'%s' in '%s': %s expected, got %s"):format(name, message.type, expected, actual)
  end
end

--- Types and fields that the client does not know are no problem, so that the protocol can grow.
---@param message table
---@return string? problem
function messages.findProblem(message)
  if type(message.type) ~= "string" then
    return "it is not a JSON object with a 'type'"
  end
  local fields = FIELDS[message.type] or {}
  for name, rule in pairs(fields) do
    local problem = checkField(message, name, rule)
    if problem then
      return problem
    end
  end
  for _, grant in ipairs(fields.rewards and message.rewards or {}) do
    if type(grant) ~= "table" or type(grant.serial) ~= "number" then
      return ("'rewards' in '%s': each needs a number as its 'serial'"):format(message.type)
    end
  end
end

return messages
