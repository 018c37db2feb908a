--- Widgets in the gallery's look.
local kit = require("kit")

local skin = {}

skin.dark = cc.c3b(20, 24, 44)

---@param title string
---@param width number
---@param onClick? fun(button: ccui.Button)
---@return ccui.Button
function skin.button(title, width, onClick)
  local button = ccui.Button:create("widgets/button.png", "widgets/button-pressed.png")
  button:setScale9Enabled(true):setContentSize(width, 42)
  button:setTitleText(title):setTitleFontName("sans-serif"):setTitleFontSize(16):setTitleColor(skin.dark)
  return onClick and button:addClickEventListener(onClick) or button
end

--- A framed panel, placed by its lower left.
---@param width number
---@param height number
---@return ccui.Layout
function skin.panel(width, height)
  local panel = ccui.Layout:create():setContentSize(width, height)
  return panel:setBackGroundImage("widgets/frame.png"):setBackGroundImageScale9Enabled(true)
end

---@param index integer Picks the colour.
---@return ccui.ImageView
function skin.gem(index)
  return ccui.ImageView:create("widgets/gem.png"):setColor(kit.accents[index % #kit.accents + 1])
end

return skin
