--- Short notices, which hang from this node's position with the newest on top.
local art = require("game.art")
local text = require("game.text")

---@class Toasts: cc.Node, Class
local Toasts = class("Toasts", cc.Node)

local MOST, SPACING, SECONDS = 3, 28, 2.2

---@param words string
---@param color? cc.Color4B
function Toasts:show(words, color)
  local kept = 0
  local older = self:getChildren() --[=[@as cc.Label[]]=]
  for i = #older, 1, -1 do
    if kept == MOST - 1 or older[i]:getString() == words then
      older[i]:removeFromParent()
    else
      kept = kept + 1
      older[i]:setPositionY(-kept * SPACING)
    end
  end
  local label = art.label(words, 17, color)
  self:addChild(label)
  label:runAction(cc.Sequence:create(cc.DelayTime:create(SECONDS), cc.FadeOut:create(0.3), cc.RemoveSelf:create()))
end

---@param reward { gold: integer, xp: integer, items: table<string, integer> }
---@param color? cc.Color4B
function Toasts:showReward(reward, color)
  local parts = {}
  for item, count in pairs(reward.items) do
    parts[#parts + 1] = ("%s ×%d"):format(text("item." .. item), count)
  end
  table.sort(parts)
  for _, what in ipairs({ "xp", "gold" }) do
    if reward[what] > 0 then
      table.insert(parts, 1, text("toast." .. what, reward[what]))
    end
  end
  self:show(table.concat(parts, "   "), color)
end

return Toasts
