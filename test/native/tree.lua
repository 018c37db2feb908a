-- Small scene trees for probes.
local P = require("harness")

local tree = {}

---A named node, added to `parent` if there is one.
function tree.node(name, parent, z)
  local node = cc.Node:create()
  node:setName(name)
  if parent then
    parent:addChild(node, z or 0)
  end
  return node
end

function tree.names(nodes)
  local names = {}
  for index, node in ipairs(nodes) do
    names[index] = node:getName()
  end
  return names
end

local SHORT_NAMES = { enterTransitionFinish = "finish", exitTransitionStart = "start" }

---Logs a node's events, and then calls the one of `handlers` that has the event's name.
function tree.watch(node, log, handlers)
  local name = node:getName()
  node:registerScriptHandler(function(event)
    log(name, SHORT_NAMES[event] or event)
    if handlers and handlers[event] then
      handlers[event](node)
    end
  end)
  return node
end

---Logs what `read` gives in each of the next `frames` frames, and prints it.
function tree.trace(name, frames, read)
  local log, flush = P.recorder()
  for _ = 1, frames do
    P.wait()
    log(read())
  end
  flush(name)
end

---Gives a function that tells how many frames have passed since this call.
function tree.clock()
  local director = cc.Director:getInstance()
  local first = director:getTotalFrames()
  return function()
    return director:getTotalFrames() - first
  end
end

return tree
