--- Short notices, with the newest on top.
local art = require("game.art")
local text = require("game.text")
local theme = require("game.theme")

---@class Toasts: cc.Node, Class
local Toasts = class("Toasts", cc.Node)

local MAX_TOASTS, SPACING, SECONDS = 3, 30, 2.2
local MARGIN, PADDING = 8, 10
local PLATE = cc.c4b(theme.ink.r, theme.ink.g, theme.ink.b, 220)

--- What a window must leave free above it, for one toast.
Toasts.HEADROOM = SPACING + 4

--- Finds the toasts their place: the usual one, or above a window, where as many show as there is room for.
---@param screen cc.Size
---@param usualY number The middle of the newest.
---@param windowTop? number
function Toasts:layOut(screen, usualY, windowTop)
  local toasts = self:getChildren()
  local rows, y = #toasts, usualY
  if windowTop then
    rows = math.min(rows, math.floor((screen.height - windowTop) / SPACING))
    y = math.max(y, windowTop + (rows - 0.5) * SPACING)
  end
  self:setPosition(screen.width / 2, y)
  for i, toast in ipairs(toasts) do
    local row = #toasts - i
    toast:setPositionY(-row * SPACING):setVisible(row < rows)
    toast:setScale(math.min(1, (screen.width - 2 * MARGIN) / (toast:getContentSize().width + 2 * PADDING)))
  end
end

---@param words string
---@param color? cc.Color4B
---@param repeats? boolean Whether an earlier toast with the same words stays.
function Toasts:show(words, color, repeats)
  local kept = 0
  local older = self:getChildren() --[=[@as cc.Label[]]=]
  for i = #older, 1, -1 do
    if kept == MAX_TOASTS - 1 or not repeats and older[i]:getString() == words then
      older[i]:removeFromParent()
    else
      kept = kept + 1
    end
  end
  local label = art.label(words, 17, color):setCascadeOpacityEnabled(true)
  local size, height = label:getContentSize(), SPACING - 4
  local plate = cc.LayerColor:create(PLATE, size.width + 2 * PADDING, height)
  self:addChild(label:addChild(plate:setPosition(-PADDING, (size.height - height) / 2), -1))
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
  self:show(table.concat(parts, "   "), color, true)
end

return Toasts
