--- What the drivers share.
local driver = require("moonstage.driver")

local check = {}

--- Runs a test on a new scene, and prints its name once it has passed.
function check.test(name, body)
  local scene = cc.Scene:create()
  cc.Director:getInstance():replaceScene(scene)
  driver.wait(2)
  body(scene)
  print("ok " .. name)
end

function check.equal(actual, expected)
  if actual ~= expected then
    error(("expected %s, got %s"):format(tostring(expected), tostring(actual)), 2)
  end
end

function check.near(actual, expected, tolerance)
  if actual ~= actual or math.abs(actual - expected) > (tolerance or 0.01) then
    error(("expected about %s, got %s"):format(expected, actual), 2)
  end
end

function check.fails(words, body, ...)
  local ok, problem = pcall(body, ...)
  if ok or not tostring(problem):find(words, 1, true) then
    error(("expected an error with '%s', got %s"):format(words, ok and "none" or tostring(problem)), 2)
  end
end

--- The errors that are reported while `body` runs, which then do not fail the run.
function check.reports(body)
  local stock, problems = __G__TRACKBACK__, {}
  rawset(_G, "__G__TRACKBACK__", function(problem)
    problems[#problems + 1] = problem
  end)
  local watchful = xpcall
  rawset(_G, "xpcall", function(callback, handle, ...)
    local ok, result = pcall(callback, ...)
    return ok, ok and result or not ok and handle(result) or nil
  end)
  body()
  rawset(_G, "xpcall", watchful)
  rawset(_G, "__G__TRACKBACK__", stock)
  return problems
end

local function search(node, wanted)
  if wanted(node) then
    return node
  end
  for _, child in ipairs(node:getChildren()) do
    local found = child:isVisible() and search(child, wanted)
    if found then
      return found
    end
  end
end

--- A visible node of this name.
function check.named(name)
  return search(cc.Director:getInstance():getRunningScene(), function(node)
    return node:getName() == name
  end)
end

--- Whether a visible label under `root` reads this.
function check.shows(root, text)
  return search(root, function(node)
    return tolua.type(node) == "cc.Label" and node:getString() == text
  end) ~= nil
end

function check.middle(node)
  node = type(node) == "string" and assert(check.named(node), node .. " is not showing") or node
  local size = node:getContentSize()
  local point = node:convertToWorldSpace(cc.p(size.width / 2, size.height / 2))
  return point.x, point.y
end

function check.tap(node)
  driver.tap(check.middle(node))
end

return check
