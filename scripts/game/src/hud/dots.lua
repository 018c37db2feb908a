--- The red dots: "rewards/TAB/GIFT" for a gift to claim, "bag/ITEM" for what came since the bag was last open, and
--- "settings/account/bind" until the hero is bound.
local RedDots = require("moonstage.red_dots")
local data = require("game.data")

---@class HudDots: moonstage.RedDots, Class
---@field new fun(game: Game): HudDots
local Dots = class("HudDots", RedDots)

local EVENTS = { "game.profile" }

local function lastName(path)
  return path:match("[^/]+$")
end

---@param game Game
function Dots:ctor(game)
  RedDots.ctor(self)
  self.game, self.seen = game, {}
  for _, gift in ipairs(data.gifts) do
    self:define(("rewards/%s/%s"):format(gift.tab, gift.id), {
      predicate = function()
        return game:canClaim(gift)
      end,
      visible = handler(self, self.isUnclaimed),
      events = EVENTS,
    })
  end
  self:define("settings/account/bind", {
    predicate = function()
      return game.known and not game.profile.bound
    end,
    events = EVENTS,
  })
  for item in pairs(data.items) do
    self:define("bag/" .. item, { predicate = handler(self, self.isNew), events = EVENTS })
  end
end

--- Puts out the bag's dot.
function Dots:seeBag()
  for item in pairs(self.seen) do
    self.seen[item] = self.game.profile.bag[item] or 0
    self:markDirty("bag/" .. item)
  end
end

---@private
function Dots:isUnclaimed(path)
  return not self.game.profile.claimed[lastName(path)]
end

--- What the player has on arriving is not new.
---@private
function Dots:isNew(path)
  local item = lastName(path)
  local count = self.game.profile.bag[item] or 0
  if self.game.known then
    self.seen[item] = math.min(self.seen[item] or count, count)
  end
  return count > (self.seen[item] or count)
end

return Dots
