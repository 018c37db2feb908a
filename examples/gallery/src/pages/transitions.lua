local kit = require("kit")

local director = cc.Director:getInstance()

local STYLES = [[
  Fade CrossFade FadeTR FadeUp TurnOffTiles SplitRows
  MoveInL MoveInT SlideInR SlideInB
  RotoZoom JumpZoom ShrinkGrow FlipX ZoomFlipY ZoomFlipAngular]]

--- A scene that names the transition, and goes back by itself.
local function card(name, color)
  local scene, size = cc.Scene:create(), director:getWinSize()
  scene:addChild(cc.LayerColor:create(cc.c4b(color.r, color.g, color.b, 255)))
  kit.place(scene, kit.label("cc.Transition" .. name, 48, kit.panel), size.width / 2, size.height / 2)
  scene:runAction(cc.Sequence:create(
    cc.DelayTime:create(1.8),
    cc.CallFunc:create(function()
      director:popScene()
    end)
  ))
  return scene
end

local function build(page)
  local index = 0
  for name in STYLES:gmatch("%a+") do
    local color = kit.accents[index % #kit.accents + 1]
    local button = kit.place(page, kit.box(218, 118), 20 + index % 4 * 234, 422 - math.floor(index / 4) * 134)
    kit.place(button:setName(name), kit.label(name, 22, color), 109, 59)
    kit.onTap(button, function()
      director:pushScene(cc["Transition" .. name]:create(1, card(name, color)))
    end)
    index = index + 1
  end
end

return { title = "Transitions", build = build }
