local P = require("harness")
local ui = require("ui")

local say, put, ask, renderer, SIZES = P.say, ui.put, ui.ask, ui.renderer, ui.SIZES

P.probe("text", function(scene)
  local text = put(scene, ccui.Text:create("Hello", "font.ttf", 20))
  local function step(name)
    ask(name, text, SIZES .. " getTextAreaSize")
    P.wait()
    ask(name .. "Drawn", text, SIZES .. " getTextAreaSize getAutoRenderSize")
    say(name .. "Label", renderer(text:getVirtualRenderer()))
  end
  step("new")
  ask(
    "defaults",
    text,
    [[getType getFontName getFontSize getTextColor getStringLength getDescription getLabelEffectType
      getEffectColor getOutlineSize]]
  )
  text:setString(ui.WORDS)
  text:setTextAreaSize(cc.size(150, 0))
  step("area")
  text:setString("Hi")
  step("shorter")
  text:setTextAreaSize(cc.size(0, 0))
  text:setString(ui.WORDS)
  text:ignoreContentAdaptWithSize(false)
  text:setContentSize(cc.size(150, 40))
  step("fixed")
  text:setFontSize(12)
  step("smaller")
  text:setTextAreaSize(cc.size(90, 70))
  step("fixedArea")
  text:ignoreContentAdaptWithSize(true)
  step("ignoredAgain")
  text = put(scene, ccui.Text:create(ui.WORDS, "font.ttf", 20))
  text:ignoreContentAdaptWithSize(false)
  text:setContentSize(cc.size(150, 0))
  step("noHeight")
  text = put(scene, ccui.Text:create(ui.WORDS, "font.ttf", 20))
  text:getVirtualRenderer():setMaxLineWidth(100)
  step("throughLabel")
  text:setString("Hello there you")
  step("throughLabelThenText")
  text:enableOutline(cc.c4b(255, 0, 51, 255), 1)
  text:enableShadow(cc.c4b(255, 102, 0, 255), cc.size(1, -3), 0)
  ask(
    "effects",
    text,
    "getContentSize getLabelEffectType getEffectColor getOutlineSize getShadowColor getShadowOffset isShadowEnabled"
  )
  text:setTouchScaleChangeEnabled(true)
  text:setHighlighted(true)
  say("pressed", text:getVirtualRenderer():getScale(), text:getScale())
  ask("blank", ccui.Text:create(), "getContentSize getFontName getFontSize getType")
  text = put(scene, ccui.TextBMFont:create("Hello", "font.fnt"))
  ask("bmfont", text, SIZES .. " getStringLength")
  text:ignoreContentAdaptWithSize(false)
  text:setContentSize(cc.size(100, 48))
  P.wait()
  say("bmfontStretched", renderer(text:getVirtualRenderer()))
  text:resetRender()
  say("bmfontReset", text:getVirtualRendererSize())
  text = ccui.TextAtlas:create("0123", "font.png", 16, 18, "0")
  ask("atlas", text, SIZES .. " getStringLength")
  text:setString("")
  ask("atlasEmpty", text, SIZES)
end)

P.probe("textField", function(scene)
  local field = put(scene, ccui.TextField:create("hint", "font.ttf", 20))
  local GETTERS = SIZES .. " getString getStringLength"
  ask(
    "new",
    field,
    GETTERS .. " getPlaceHolder getPlaceHolderColor getMaxLength isTouchEnabled getPasswordStyleText getDescription"
  )
  field:setString("Hello you")
  ask("text", field, GETTERS)
  field:setMaxLengthEnabled(true)
  field:setMaxLength(3)
  ask("cut", field, GETTERS)
  field:setString("你好世界")
  ask("chinese", field, GETTERS)
  field:setString("")
  ask("emptied", field, GETTERS)
  field:setTextAreaSize(cc.size(200, 50))
  ask("area", field, GETTERS)
  field:ignoreContentAdaptWithSize(false)
  P.wait()
  ask("fixed", field, GETTERS .. " getAutoRenderSize")
end)

P.probe("textAtlas", function()
  for _, case in ipairs({ { "empty", "", 18 }, { "outside", "~~", 18 }, { "cells too large", "10", 999 } }) do
    local atlas = ccui.TextAtlas:create(case[2], "font.png", 16, case[3], "0")
    say(case[1], atlas:getString(), ui.size(atlas))
  end
end)
