--- What the game does with each message of /world. The scene manager takes those about entities.
local data = require("game.data")
local text = require("game.text")
local update = require("moonstage.update")

---@type table<string, fun(game: Game, message: table)>
local messages = {}

function messages.map(game, message)
  local map, grid = data.maps[message.map], data.gridOf(message.map)
  local columns, rows, cell = grid:getColumns(), grid:getRows(), grid:getCellSize()
  game.map = { id = message.map, theme = map.theme, columns = columns, rows = rows, cell = cell }
  game.map.width, game.map.height = columns * cell, rows * cell
  game.reported = cc.p(message.hero.x, message.hero.y)
  game.world:receive(message)
  game:emit("game.map")
end

function messages.place(game, message)
  game.world:receive(message)
  if game.world:get(message.id) == game.world.hero then
    game.reported = cc.p(message.x, message.y)
  end
end

function messages.vitals(game, message)
  game.vitals = message.vitals
  game:emit("game.vitals")
end

function messages.cast(game, hit)
  local target = game.world:get(hit.target)
  if target and hit.hp then
    target.hp = hit.hp
  end
  game:emit("game.hit", hit)
end

function messages.fell(game)
  game.hero:interrupt()
  game:toast(text("toast.fell"))
end

function messages.event(game, message)
  game.tasks:setEvent(message.id, message.endsAt)
end

function messages.shop(game)
  game:emit("game.shop")
end

function messages.bought(game)
  game:setBuying(false)
end

function messages.switch(game, message)
  game.connection:reopen(message.key)
end

function messages.unsaved(game)
  game:toast(text("toast.unsaved"))
end

function messages.refused(game, message)
  if message.request == "buy" then
    game:setBuying(false)
  elseif message.request == "portal" or message.request == "talk" then
    game.hero:interrupt()
  elseif message.request == "cast" and message.reason ~= "cooldown" then
    game.skills:refund(message.skill)
    game:emit("game.cooldown", { skill = message.skill, seconds = 0 })
  end
  game:refuse(message.reason)
end

--- There may be a new release: it is downloaded and swapped in while the game goes on.
function messages.release(game, news)
  if not update.isEnabled() then
    return
  end
  -- Word that comes during an update has the game look again after it.
  game.releaseNews = (game.releaseNews or 0) + 1
  if game.releaseNews > 1 then
    return
  end
  local function finish(_, message)
    local again = game.releaseNews > 1
    game.releaseNews = 0
    if message then
      print("Not updated: " .. message)
      game:toast(text("toast.not-updated"))
    end
    if again then
      messages.release(game, news)
    end
  end
  local function andThen(nextStep)
    return function(result, message)
      return (result and nextStep or finish)(result, message)
    end
  end
  local applied = andThen(function(result)
    if result.live then
      game:toast(text("toast.updated", update.current().label or update.current().sequence))
    end
    finish()
  end)
  local downloaded = andThen(function()
    update.apply("now", applied)
  end)
  update.check(andThen(function()
    update.download(downloaded)
  end))
end

return messages
