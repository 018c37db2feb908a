--- Words the server's account of the quest chain and of events as entries of the task bar.
local data = require("game.data")
local text = require("game.text")

---@class Tasks: Class
---@field step? moonstage.QuestStep The chain's present step.
local Tasks = class("Tasks")

--- The whole chain is one task, so that following it leads from each quest into the next.
local CHAIN = "chain"
local CHAIN_PRIORITY, EVENT_PRIORITY = 10, 5

---@param game Game
function Tasks:ctor(game)
  self.game, self.events = game, {}
end

---@param id string
---@param endsAt number In the server's time.
function Tasks:setEvent(id, endsAt)
  self.events[id] = endsAt
  self:refresh()
end

--- A server that has started again has a new clock, and tells of its own events.
function Tasks:forgetEvents()
  for id in pairs(self.events) do
    self.game.quests:remove(id)
  end
  self.events = {}
end

function Tasks:refresh()
  local quests, profile = self.game.quests, self.game.profile
  local quest = data.quests[profile.quests + 1]
  local step = quest and quest.steps[profile.step + 1]
  self.step = step
  if step then
    local words = text("step." .. step.kind, text("name." .. step.target), profile.count, step.count)
    quests:set({ id = CHAIN, title = text("quest." .. quest.id), text = words, step = step, priority = CHAIN_PRIORITY })
  else
    quests:remove(CHAIN)
  end
  for id, endsAt in pairs(self.events) do
    quests:set({
      id = id,
      title = text("event." .. id),
      text = text("event." .. id .. ".about"),
      step = data.rules[id].step,
      priority = EVENT_PRIORITY,
      endsAt = endsAt,
    })
  end
end

return Tasks
