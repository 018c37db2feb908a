--- Named cases and checks for `moonstage test`. Each case runs in a game of its own, and may use the driver.
local state = require("moonstage.host.test")

local test = {}

local function show(value)
  return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

local function sortedKeys(first, second)
  local keys = {}
  for key in pairs(first) do
    keys[#keys + 1] = key
  end
  for key in pairs(second) do
    if rawget(first, key) == nil then
      keys[#keys + 1] = key
    end
  end
  table.sort(keys, function(a, b)
    if type(a) == "number" and type(b) == "number" then
      return a < b
    end
    return type(a) .. tostring(a) < type(b) .. tostring(b)
  end)
  return keys
end

--- Says where two values first differ. `seen` holds the pairs of tables already met, since tables may hold themselves.
local function difference(actual, expected, path, seen)
  if actual == expected then
    return nil
  end
  if type(actual) ~= "table" or type(expected) ~= "table" then
    return ("expected %s, got %s%s"):format(show(expected), show(actual), path == "" and "" or " at " .. path)
  end
  seen[actual] = seen[actual] or {}
  if seen[actual][expected] then
    return nil
  end
  seen[actual][expected] = true
  for _, key in ipairs(sortedKeys(actual, expected)) do
    local step = type(key) == "string" and key:find("^[%a_][%w_]*$") and "." .. key or "[" .. show(key) .. "]"
    local found = difference(actual[key], expected[key], path .. step, seen)
    if found then
      return found
    end
  end
end

--- Declares a case. Call it at the top level of a test file.
---@param name string
---@param body fun()
function test.case(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    error("test.case takes a name and a function", 2)
  end
  if state.closed then
    error("a case cannot be declared inside another", 2)
  end
  for _, case in ipairs(state.cases) do
    if case.name == name then
      error("this file already has a case named " .. show(name), 2)
    end
  end
  table.insert(state.cases, { name = name, body = body })
end

--- Fails unless the values are equal. Tables are compared by what they hold.
---@param actual any
---@param expected any
function test.equal(actual, expected)
  local found = difference(actual, expected, "", {})
  if found then
    error(found, 2)
  end
end

--- Fails unless a number is close to another.
---@param actual number
---@param expected number
---@param tolerance? number The default is 0.001.
function test.near(actual, expected, tolerance)
  tolerance = tolerance or 0.001
  local close = type(actual) == "number" and math.abs(actual - expected) <= tolerance
  if not close then
    error(("expected %s within %s, got %s"):format(show(expected), tolerance, show(actual)), 2)
  end
end

--- Fails unless a function raises an error.
---@param body fun()
---@param text? string Plain text that the message must hold.
function test.raises(body, text)
  if type(body) ~= "function" then
    error("test.raises takes a function", 2)
  end
  local ok, message = pcall(body)
  if ok then
    error("expected an error, got none", 2)
  end
  if text and not tostring(message):find(text, 1, true) then
    error(("expected an error with %s, got %s"):format(show(text), show(message)), 2)
  end
end

return test
