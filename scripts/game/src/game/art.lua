--- Sprites and labels in the game's look.
local theme = require("game.theme")

local art = {}

--- Where the feet are in a picture of something that stands.
art.FOOT = cc.p(0.5, 0.1)

---@param name string A path in res/, with no extension.
---@return cc.Sprite
function art.sprite(name)
  return cc.Sprite:create(name .. ".svg") or error(("there is no packed picture %s.svg"):format(name), 2)
end

--- Outlined, to be read over the map.
---@param words string
---@param size number
---@param color? cc.Color4B
---@return cc.Label
function art.label(words, size, color)
  local label = cc.Label:createWithSystemFont(words, theme.font, size)
  return label:setTextColor(color or theme.text):enableOutline(theme.ink, 2)
end

--- Runs actions one after another, for ever.
---@generic N: cc.Node
---@param node N|cc.Node
---@param ... cc.FiniteTimeAction
---@return N
function art.loop(node, ...)
  node:runAction(cc.RepeatForever:create(cc.Sequence:create(...)))
  return node
end

return art
