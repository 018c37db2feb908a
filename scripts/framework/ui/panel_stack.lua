--- The rules of a UIManager: the order of open panels, which one "back" reaches, and which are covered.

---@class moonstage.PanelEntry
---@field name string
---@field panel moonstage.Panel
---@field state "created"|"open"|"closed"
---@field frame integer When it was created.
---@field rank? integer Of its layer.
---@field shade? cc.Node
---@field ctorArguments? table Kept under `dev`, to build the panel again.
---@field openArguments? table

---@class moonstage.PanelStack
---@field entries moonstage.PanelEntry[] From back to front. Each change makes a new list, so a loop may outlast one.
local Stack = class("PanelStack")

function Stack:ctor()
  self.entries = {}
end

---@param entry moonstage.PanelEntry
function Stack:remove(entry)
  local rest = {}
  for _, other in ipairs(self.entries) do
    if other ~= entry then
      rest[#rest + 1] = other
    end
  end
  self.entries = rest
end

--- Puts an entry in front of its layer.
---@param entry moonstage.PanelEntry
function Stack:raise(entry)
  self:remove(entry)
  local place = #self.entries + 1
  while place > 1 and self.entries[place - 1].rank > entry.rank do
    place = place - 1
  end
  table.insert(self.entries, place, entry)
end

--- The front of the back stack.
---@return moonstage.PanelEntry?
function Stack:top()
  for place = #self.entries, 1, -1 do
    if not self.entries[place].panel.resident then
      return self.entries[place]
    end
  end
end

--- Calls back from front to back.
---@param callback fun(entry: moonstage.PanelEntry, place: integer, visible: boolean)
function Stack:arrange(callback)
  local covered = false
  for place = #self.entries, 1, -1 do
    local entry = self.entries[place]
    callback(entry, place, entry.panel.resident or not covered)
    covered = covered or entry.panel.covers
  end
end

return Stack
