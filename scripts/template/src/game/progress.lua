--- The rules, which know nothing of the screen.
---@class Progress: Class
local Progress = class("Progress")

--- The custom event that follows each change.
Progress.CHANGED = "progress.changed"

local LIGHT_PER_GIFT = 5

local function announce()
  cc.Director:getInstance():getEventDispatcher():dispatchCustomEvent(Progress.CHANGED)
end

function Progress:ctor()
  self.light, self.gifts = 0, 0
end

function Progress:gather()
  self.light = self.light + 1
  announce()
end

---@return integer
function Progress:giftsWaiting()
  return math.floor(self.light / LIGHT_PER_GIFT) - self.gifts
end

function Progress:claimGift()
  if self:giftsWaiting() > 0 then
    self.gifts = self.gifts + 1
    announce()
  end
end

return Progress
