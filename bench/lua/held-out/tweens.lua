-- Cut scenes as coroutines, which start tweens and wait for their signals.
local EASES = {
  function(t)
    return t * t
  end,
  function(t)
    return 1 - math.cos(t * math.pi / 2)
  end,
  function(t)
    return math.min(1, 2 * t)
  end,
}

local function tween(active, target, goals, frames, ease, onEnd)
  local starts = {}
  for key in pairs(goals) do
    starts[key] = target[key]
  end
  active[#active + 1] =
    { target = target, starts = starts, goals = goals, age = 0, frames = frames, ease = ease, onEnd = onEnd }
end

local function advance(running)
  running.age = running.age + 1
  local part = running.ease(running.age / running.frames)
  for key, goal in pairs(running.goals) do
    running.target[key] = running.starts[key] + (goal - running.starts[key]) * part
  end
  return running.age < running.frames
end

return function()
  local active, total = {}, 0
  for id = 1, 100 do
    local actor, resume = { x = 0, y = 0, alpha = 1 }, nil
    resume = coroutine.wrap(function()
      for scene = 1, 30 do
        local goals = scene % 3 == 0 and { alpha = scene % 2 } or { x = scene * id, y = -scene }
        tween(active, actor, goals, 5 + (id + scene) % 20, EASES[scene % 3 + 1], resume)
        coroutine.yield()
      end
      total = total + math.floor(actor.x + 0.5)
    end)
    resume()
  end
  while #active > 0 do
    local now = active
    active = {}
    for _, running in ipairs(now) do
      if advance(running) then
        active[#active + 1] = running
      else
        running.onEnd()
      end
    end
  end
  return total
end
