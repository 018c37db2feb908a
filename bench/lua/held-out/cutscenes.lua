-- Townspeople who follow scripts: each walks, talks and waits for signals in a coroutine, under one director.
local Director = {}
Director.__index = Director

function Director.new()
  return setmetatable({ tasks = {}, signals = {}, time = 0, said = 0 }, Director)
end

function Director:start(script, ...)
  local task = { thread = coroutine.create(script), wakeAt = 0 }
  assert(coroutine.resume(task.thread, self, ...))
  table.insert(self.tasks, task)
end

function Director:update(dt)
  self.time = self.time + dt
  for i = #self.tasks, 1, -1 do
    local task = self.tasks[i]
    if task.wakeAt <= self.time then
      local ok, delay = coroutine.resume(task.thread, dt)
      assert(ok, delay)
      task.wakeAt = self.time + (delay or 0)
      if coroutine.status(task.thread) == "dead" then
        table.remove(self.tasks, i)
      end
    end
  end
end

local function smooth(t)
  return t * t * (3 - 2 * t)
end

local function mix(from, to, t)
  return from + (to - from) * smooth(math.min(t, 1))
end

local function over(seconds, apply)
  local elapsed = 0
  while elapsed < seconds do
    elapsed = elapsed + coroutine.yield()
    apply(elapsed / seconds)
  end
end

local function walk(person, x, y)
  local fromX, fromY = person.x, person.y
  over(0.5, function(t)
    person.x, person.y = mix(fromX, x, t), mix(fromY, y, t)
  end)
end

local function say(director, line)
  for shown = 1, #line, 3 do
    director.said = director.said + #line:sub(1, shown)
    coroutine.yield(0.0625)
  end
end

local function await(director, signal)
  while not director.signals[signal] do
    coroutine.yield()
  end
end

local function errand(director, person, number)
  coroutine.yield()
  for stop = 1, 12 do
    walk(person, (number * stop) % 40, (number + stop) % 30)
    if stop % 3 == 0 then
      assert(pcall(function()
        person.visits = person.visits + 1
      end))
      say(director, "Good morning, have you heard the news?")
    end
    director.signals[number * 100 + stop] = true
    await(director, math.max(1, number - 1) * 100 + stop)
  end
end

return function()
  local director, people, total = Director.new(), {}, 0
  for number = 1, 200 do
    people[number] = { x = 0, y = 0, visits = 0 }
    director:start(errand, people[number], number)
  end
  while #director.tasks > 0 do
    director:update(1 / 64)
  end
  for _, person in ipairs(people) do
    total = total + person.x + person.y + person.visits
  end
  return total + director.said
end
