-- Scripted actors, each a coroutine that waits for frames inside its own helpers.
local function wait(frames)
  for _ = 1, frames do
    coroutine.yield()
  end
end

local function patrol(actor)
  for step = 1, 250 do
    actor.x = actor.x + step % 3
    wait(1 + step % 3)
  end
end

return function()
  local threads, actor, running = {}, { x = 0 }, true
  for i = 1, 300 do
    threads[i] = coroutine.create(patrol)
  end
  while running do
    running = false
    for _, thread in ipairs(threads) do
      running = coroutine.resume(thread, actor) or running
    end
  end
  return actor.x
end
