-- Runs probes: scripts that print `probe.name<TAB>values` lines, unchanged on Moonstage and on native Cocos2d-x.
-- It needs a frame of exactly 1/60 s and a 960x640 view. See README.md.
local director = cc.Director:getInstance()
local host = rawget(_G, "native") or require("moonstage.host")

local P = {}
local probes, current, deferred = {}, nil, {}

local function showNumber(value)
  if value ~= value then
    return "nan"
  elseif math.abs(value) == math.huge then
    return value > 0 and "inf" or "-inf"
  end
  local text = string.format("%.3f", value):gsub("%.?0+$", "")
  return text == "-0" and "0" or text
end

local function escape(character)
  return string.format("\\%d", character:byte())
end

-- Tables with exactly these keys are printed in short.
local SHORT_FORMS = {
  ["x y"] = "$x,$y",
  ["x y z"] = "$x,$y,$z",
  ["height width"] = "$widthx$height",
  ["height width x y"] = "$x,$y,$widthx$height",
  ["b g r"] = "$r/$g/$b",
  ["a b g r"] = "$r/$g/$b/$a",
}

local function showTable(value)
  local keys, byName, parts = {}, {}, {}
  for key, item in pairs(value) do
    keys[#keys + 1], byName[tostring(key)] = tostring(key), item
  end
  if #keys == #value then
    for index = 1, #value do
      parts[index] = P.show(value[index])
    end
    return "[" .. table.concat(parts, " ") .. "]"
  end
  table.sort(keys)
  local form = SHORT_FORMS[table.concat(keys, " ")]
  for index, key in ipairs(keys) do
    local text = P.show(byName[key])
    form = form and form:gsub("%$" .. key, { ["$" .. key] = text })
    parts[index] = key .. "=" .. text
  end
  return form or "{" .. table.concat(parts, " ") .. "}"
end

---A value as one line of text, with three decimals.
function P.show(value)
  local kind = type(value)
  if kind == "number" then
    return showNumber(value)
  elseif kind == "table" then
    return showTable(value)
  elseif kind == "userdata" then
    return "<" .. tolua.type(value) .. ">"
  elseif kind == "function" or kind == "thread" then
    return "<" .. kind .. ">"
  end
  return value == "" and '""' or (tostring(value):gsub("[%z\1-\31]", escape))
end

local function showAll(separator, ...)
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = P.show((select(index, ...)))
  end
  return table.concat(parts, separator)
end

---Prints a line. A name is used once in a probe.
function P.say(name, ...)
  print(current .. "." .. name .. "\t" .. (select("#", ...) == 0 and "(none)" or showAll(" ", ...)))
end

---Declares a probe. `body(scene)` runs as a coroutine, in a timer, on a new running scene.
function P.probe(name, body)
  probes[#probes + 1] = { name = name, body = body }
end

---Declares a probe that never waits, and so can run on the main Lua thread.
function P.atOnce(name, body)
  P.probe(name, function(scene)
    P.main(function()
      body(scene)
    end)
  end)
end

function P.wait(frames)
  for _ = 1, frames or 1 do
    coroutine.yield()
  end
end

---Calls `f` on the main Lua thread. Native's CallFunc and enumerateChildren misbehave in a coroutine.
function P.main(f)
  local thread, isMain = coroutine.running()
  if not thread or isMain then
    return f()
  end
  local ok, result = coroutine.yield(f)
  if not ok then
    error(result, 0)
  end
  return result
end

function P.callFunc(f, data)
  return P.main(function()
    return data and cc.CallFunc:create(f, data) or cc.CallFunc:create(f)
  end)
end

---The results of `f(...)`, or "error": the two engines word their errors differently.
function P.try(f, ...)
  return (function(ok, ...)
    if ok then
      return ...
    end
    return "error"
  end)(pcall(f, ...))
end

---Prints the results of `f(...)`, or "error".
function P.case(name, f, ...)
  P.say(name, P.try(f, ...))
end

---Prints a line for each of an object's getters, whose names are separated by white space.
function P.ask(name, object, getters)
  for getter in getters:gmatch("%S+") do
    P.case(name .. "." .. getter, object[getter], object)
  end
end

---Calls `f` when the probe ends, even after an error.
function P.defer(f)
  deferred[#deferred + 1] = f
end

---Retains an object until the probe ends.
function P.keep(object)
  object:retain()
  P.defer(function()
    object:release()
  end)
  return object
end

---Gives `log(...)`, which notes an entry, and `flush(name)`, which prints the entries so far and forgets them.
function P.recorder()
  local entries = {}
  return function(...)
    entries[#entries + 1] = showAll(":", ...)
  end, function(name)
    P.say(name, entries)
    entries = {}
  end
end

---Sends a touch, and waits a frame. Phases 0 to 3 are began, moved, ended and cancelled.
function P.touch(phase, x, y, finger)
  host.touch(phase, x, y, finger)
  P.wait()
end

function P.tap(x, y)
  P.touch(0, x, y)
  P.touch(2, x, y)
end

---Sends one event for several fingers, each `{ id = , x = , y = }`, and waits a frame.
function P.touches(phase, fingers)
  if host.touches then
    host.touches(phase, fingers)
  else
    for _, finger in ipairs(fingers) do
      host.touch(phase, finger.x, finger.y, finger.id)
    end
  end
  P.wait()
end

-- P.key(code, pressed), P.type(text), P.mouse("down" | "up" | "move", x, y, button) and P.scroll(dx, dy).
for _, name in ipairs({ "key", "type", "mouse", "scroll" }) do
  P[name] = function(...)
    host[name](...)
    P.wait()
  end
end

local function start(probe)
  current = probe.name
  return coroutine.create(function()
    local scene = cc.Scene:create()
    director:replaceScene(scene)
    P.wait(2)
    probe.body(scene)
  end)
end

local started, thread = 0, nil

local function advance()
  if not thread then
    started = started + 1
    if started > #probes then
      print("done\t" .. #probes)
      director:endToLua()
      return
    end
    thread = start(probes[started])
  end
  local ok, result = coroutine.resume(thread)
  while ok and result do
    ok, result = coroutine.resume(thread, pcall(result))
  end
  if not ok then
    P.say("ERROR", result)
  end
  if coroutine.status(thread) == "dead" then
    thread = nil
    while #deferred > 0 do
      table.remove(deferred)()
    end
  end
end

director:runWithScene(cc.Scene:create())
director:getScheduler():scheduleScriptFunc(advance, 0, false)

return P
