---@class Class
---@field __cname string
---@field super? table The first base that is a Lua class.
---@field new fun(...): any Makes an instance and calls its `ctor` with the arguments.
---@field create fun(self: Class, ...): any The same as `new`, called with a colon.

--- A metatable that looks in `class` first, and then where `inherited` does.
local function combine(class, inherited)
  local behind = setmetatable({}, inherited)
  local function index(instance, key)
    local value = class[key]
    if value ~= nil then
      return value
    end
    -- A function may store in the table that it is given, and all instances share `behind`.
    local lookup = rawget(inherited, "__index")
    if type(lookup) == "function" then
      return lookup(instance, key)
    end
    return behind[key]
  end
  return { __index = index, __supers = { class, inherited } }
end

--- Gives a function that makes an instance find the fields of `class` before any that it already inherits.
local function adopterFor(class)
  -- Instances share a metatable where they can, so that their lookups are cached together. It is not a local, which
  -- every reload would report as kept state.
  local latest = {}
  return function(instance)
    local fields = instance
    if type(instance) == "userdata" then
      fields = tolua.getpeer(instance) or {}
      tolua.setpeer(instance, fields)
    end
    local inherited = getmetatable(fields)
    if inherited == nil then
      setmetatable(fields, class)
      return
    end
    -- The instance came from a function that made it as one of another class.
    if not rawequal(latest.inherited, inherited) then
      latest.inherited, latest.combined = inherited, combine(class, inherited)
    end
    setmetatable(fields, latest.combined)
  end
end

local function lookupIn(bases)
  if #bases <= 1 then
    return bases[1]
  end
  return function(_, key)
    for _, base in ipairs(bases) do
      local value = base[key]
      if value ~= nil then
        return value
      end
    end
  end
end

--- Defines a class. Each base is a Lua class, an engine class such as `cc.Node`, or a function that makes the instance.
---@param name string
---@param ... table|function|nil
---@return table class It has the fields of a `Class`.
function class(name, ...)
  local cls = { __cname = name, __supers = {} }
  cls.__index = cls
  for position = 1, select("#", ...) do
    local base = select(position, ...)
    local kind = type(base)
    if kind == "function" or (kind == "table" and base[".isclass"]) then
      if cls.__create then
        error(("class '%s' has more than one engine class or function to make its instances"):format(name), 2)
      end
      cls.__create = kind == "function" and base or function()
        return base:create()
      end
    elseif kind == "table" then
      table.insert(cls.__supers, base)
    elseif kind ~= "nil" then
      error(("bad argument #%d to 'class' (table or function expected, got %s)"):format(position + 1, kind), 2)
    end
  end
  cls.super = cls.__supers[1]
  setmetatable(cls, { __index = lookupIn(cls.__supers) })
  if not cls.ctor then
    function cls.ctor() end
  end

  local adopt = adopterFor(cls)
  function cls.new(...)
    local instance = {}
    if cls.__create then
      instance = cls.__create(...) or error(("class '%s' could not make its instance"):format(name), 2)
    end
    adopt(instance)
    instance.class = cls
    instance:ctor(...)
    return instance
  end

  function cls.create(_, ...)
    return cls.new(...)
  end

  return cls
end

local function descends(cls, name)
  if type(cls) ~= "table" then
    return false
  end
  for _, base in ipairs(rawget(cls, "__supers") or {}) do
    if descends(base, name) then
      return true
    end
  end
  return rawget(cls, "__cname") == name
end

--- Whether a value is an instance of the named Lua or engine class, or of a subclass.
---@param value any
---@param name string
---@return boolean
function iskindof(value, name)
  if type(value) == "userdata" then
    return tolua.iskindof(value, name) or descends(getmetatable(tolua.getpeer(value)), name)
  end
  return type(value) == "table" and descends(getmetatable(value), name)
end

--- A function that calls `method` with `object` as its `self`.
---@param object any
---@param method function
---@return function
function handler(object, method)
  if method == nil then
    error("bad argument #2 to 'handler' (function expected, got nil)", 2)
  end
  return function(...)
    return method(object, ...)
  end
end
