local CommandQueue = require("moonstage.world.command_queue")
local fixture = require("fixture")

local same, test = fixture.same, fixture.test

local function newQueue()
  local log, wait = {}, {}
  function wait.update(_, command, seconds)
    command.left = command.left - seconds
    return command.left <= 0 or nil
  end
  function wait.stop(owner, command)
    owner[#owner + 1] = command.name
  end
  local function refuse()
    return false, "no"
  end
  return CommandQueue.new({ wait = wait, refuse = { update = refuse } }, log), log
end

test("commands run in order, and each is stopped once", function()
  local queue, log = newQueue()
  queue:push({ type = "wait", name = "a", left = 2 })
  queue:push({ type = "wait", name = "b", left = 1 })
  queue:update(1)
  same(log, {})
  queue:update(1)
  queue:update(1)
  same({ log, queue:isIdle() }, { { "a", "b" }, true })
end)

test("clearing stops the command under way, and never starts the rest", function()
  local queue, log = newQueue()
  queue:push({ type = "wait", name = "a", left = 2 })
  queue:push({ type = "wait", name = "b", left = 1 })
  queue:update(1)
  queue:clear()
  queue:update(1)
  same({ log, queue:isIdle() }, { { "a" }, true })
end)

test("a failure gives its reason, and drops what was behind it", function()
  local queue = newQueue()
  queue:push({ type = "refuse" })
  queue:push({ type = "wait", name = "b", left = 1 })
  same({ queue:update(1) }, { "no", { type = "refuse" } })
  same(queue:isIdle(), true)
end)

test("an unknown type is refused by name", function()
  local queue = newQueue()
  same(select(2, pcall(queue.push, queue, { type = "fly" })):match("there is.*"), "there is no command of type 'fly'")
end)
