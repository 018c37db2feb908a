-- The cases of messages.ts, which run the same on LuaJIT. Each gives a function that does its work once.

local descriptors, schema = ...

local function player()
  local fields = { id = 4300000000123, name = "Ada of the Lake", level = 57, online = true, bag = {}, path = {} }
  for i = 1, 20 do
    fields.bag[i] = { id = 1000 + i, name = "potion " .. i }
    fields.path[i] = i * 37 - 300
  end
  return fields
end

--- The calls that pbc's protobuf.lua makes.
local function pbc()
  local c = require("protobuf.c")
  local env = c._env_new()
  c._env_register(env, descriptors)
  local function encode(fields)
    local message = c._wmessage_new(env, "game.Player")
    c._wmessage_uint52(message, "id", fields.id)
    c._wmessage_string(message, "name", fields.name)
    c._wmessage_integer(message, "level", fields.level)
    c._wmessage_integer(message, "online", 1)
    for i, item in ipairs(fields.bag) do
      local inner = c._wmessage_message(message, "bag")
      c._wmessage_integer(inner, "id", item.id)
      c._wmessage_string(inner, "name", item.name)
      c._wmessage_integer(message, "path", fields.path[i])
    end
    local bytes = c._wmessage_buffer_string(message)
    c._wmessage_delete(message)
    return bytes
  end
  local function decode(name, bytes)
    local fields = {}
    assert(c._decode(env, decode, fields, name, bytes))
    return fields
  end
  return encode, function(bytes)
    return decode("game.Player", bytes)
  end
end

local function luaProtobuf()
  local pb = require("pb")
  assert(pb.load(descriptors))
  return function(fields)
    return pb.encode("game.Player", fields)
  end, function(bytes)
    return pb.decode("game.Player", bytes)
  end
end

local function sproto()
  local core = require("sproto.core")
  local struct = core.querytype(core.newproto(schema), "Player")
  return function(fields)
    return core.pack(core.encode(struct, fields))
  end, function(bytes)
    return (core.decode(struct, core.unpack(bytes)))
  end
end

local cases = {}

for name, open in pairs({ pbc = pbc, ["lua-protobuf"] = luaProtobuf, sproto = sproto }) do
  cases[name .. ", encode"] = function()
    local encode, fields = open(), player()
    return function()
      assert(#encode(fields) > 300)
    end
  end
  cases[name .. ", decode"] = function()
    local encode, decode = open()
    local bytes = encode(player())
    return function()
      assert(decode(bytes).path[20] == 440)
    end
  end
end

cases["protoc-gen-lua, 100 varints each way"] = function()
  local pb = require("pb")
  local bytes
  local function keep(written)
    bytes = written
  end
  return function()
    for i = 1, 100 do
      pb.varint_encoder(keep, i * i)
      assert(pb.varint_decoder(bytes, 0) == i * i)
    end
  end
end

cases["LPeg, 100 nested lists"] = function()
  local lpeg = require("lpeg")
  local space = lpeg.S(" \n") ^ 0
  local atom = lpeg.R("09") ^ 1 / tonumber + lpeg.C(lpeg.R("az") ^ 1)
  local list = lpeg.P({ "(" * lpeg.Ct((space * (atom + lpeg.V(1))) ^ 0) * ")" })
  local text = "(" .. ("(spawn goblin (at 120 48))\n"):rep(50) .. "end)"
  return function()
    assert(#list:match(text) == 51)
  end
end

--- The least microseconds of processor time that a case takes, over several rounds.
return function(name)
  local run, least = cases[name](), math.huge
  for _ = 1, 12 do
    local start = os.clock()
    for _ = 1, 1000 do
      run()
    end
    least = math.min(least, (os.clock() - start) * 1000)
  end
  return least
end
