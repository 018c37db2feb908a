-- What Cocos2d-x 3 keeps for scripts that were written for version 2, or ported from C++.

--- Makes a global that builds a table of these fields when it is called, or through `:new`.
local function addShape(name, ...)
  local fields = { ... }
  local function build(_, ...)
    local shape = {}
    for position, field in ipairs(fields) do
      shape[field] = tonumber((select(position, ...))) or 0
    end
    return shape
  end
  rawset(_G, name, setmetatable({ new = build, new_local = build }, { __call = build }))
end

addShape("CCPoint", "x", "y")
addShape("CCSize", "width", "height")
addShape("CCRect", "x", "y", "width", "height")

--- The same as `create` with no arguments, on any class of node.
--- Its type is as loose as that of a Lua class's `new`, which an editor would otherwise take it for.
---@type fun(...): any
cc.Node.new = function(self)
  return self:create()
end
