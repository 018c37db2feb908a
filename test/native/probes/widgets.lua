local P = require("harness")
local ui = require("ui")

local say, box, put, ask, SIZES = P.say, ui.box, ui.put, ui.ask, ui.SIZES

P.probe("defaults", function()
  for name in
    ([[Widget Layout HBox VBox RelativeBox Button ImageView CheckBox RadioButton RadioButtonGroup Slider
      LoadingBar ScrollView ListView PageView RichText TextBMFont TextAtlas TabControl]]):gmatch("%S+")
  do
    local widget = ccui[name]:create()
    ask(
      name,
      widget,
      SIZES
        .. [[ getAnchorPoint isTouchEnabled isSwallowTouches isPropagateTouchEvents isCascadeOpacityEnabled
          isCascadeColorEnabled getChildrenCount getDescription isFocusEnabled getLayoutParameter getTag
          isUnifySizeEnabled isLayoutComponentEnabled]]
    )
  end
  say(
    "instances",
    ccui.Button:createInstance(),
    ccui.ListView:createInstance(),
    tolua.iskindof(box(1, 1), "cc.ProtectedNode")
  )
end)

P.probe("state", function()
  local widget = ccui.Widget:create()
  widget:setContentSize(cc.size(30, 20))
  ask("sized", widget, SIZES)
  widget:setSwallowTouches(false)
  widget:setTouchEnabled(true)
  say("swallowBeforeTouch", widget:isSwallowTouches())
  widget:setSwallowTouches(false)
  widget:setTouchEnabled(false)
  widget:setTouchEnabled(true)
  say("swallowForgotten", widget:isSwallowTouches())
  widget:setEnabled(false)
  ask("disabled", widget, "isEnabled isBright isTouchEnabled")
  widget:setBright(true)
  ask("bright", widget, "isEnabled isBright")
  widget:setFlippedX(true)
  widget:setScale(2)
  widget:setPosition(100, 50)
  ask(
    "flipped",
    widget,
    "getScaleX getScaleY getScale isFlippedX getBoundingBox getLeftBoundary getTopBoundary getWorldPosition"
  )
  say("flippedSpace", widget:convertToWorldSpace(cc.p(0, 0)))
  say(
    "helper",
    ccui.Helper:restrictCapInsetRect(cc.rect(1, 2, 50, 5), cc.size(20, 20)),
    ccui.Helper:getSubStringOfUTF8String("你好世界", 1, 2),
    ccui.Helper:convertBoundingBoxToScreen(box(10, 20))
  )
end)

P.probe("clone", function(scene)
  local log, flush = P.recorder()
  local panel, button = box(100, 60), ccui.Button:create("a.png")
  panel:addChild(button, 3, 9)
  panel:addChild(cc.Node:create())
  panel:setBackGroundColorType(1)
  panel:setBackGroundColor(cc.c3b(1, 2, 3))
  panel:setBackGroundImage("a.png")
  panel:setBackGroundImageOpacity(7)
  panel:setClippingEnabled(true)
  button:setName("ok")
  button:setTitleFontName("font.ttf")
  button:setTitleFontSize(18)
  button:setTitleText("Go")
  button:setOpacity(100)
  button:setRotation(10)
  button:setFlippedY(true)
  button:setScaleX(2)
  button:setSwallowTouches(false)
  button:setZoomScale(0.3)
  button:setSkewX(4)
  button:setCallbackName("go")
  button.mine = 1
  button:addClickEventListener(function(sender)
    log(sender == button)
  end)
  local copy = put(scene, panel:clone(), 200, 200)
  ask(
    "panel",
    copy,
    SIZES
      .. [[ getChildrenCount getBackGroundColor getBackGroundImageOpacity getBackGroundImageTextureSize
        isClippingEnabled]]
  )
  local twin = copy:getChildByName("ok")
  ask(
    "button",
    twin,
    SIZES
      .. [[ getTag getLocalZOrder getTitleText getTitleFontSize getTitleFontName getOpacity getRotation
        isFlippedY getScaleX getScaleY isSwallowTouches getZoomScale getSkewX getCallbackName]]
  )
  P.keep(button)
  P.wait()
  P.tap(205, 205)
  log(twin.mine)
  flush("callback")
  say(
    "seek",
    ccui.Helper:seekWidgetByName(copy, "ok") == twin,
    ccui.Helper:seekWidgetByTag(copy, 9) == twin,
    ccui.Helper:seekWidgetByName(copy, "no")
  )
  local image = ccui.ImageView:create("b.png")
  image:setScale9Enabled(true)
  image:setCapInsets(cc.rect(1, 2, 3, 4))
  image:setContentSize(cc.size(20, 200))
  ask("image", image:clone(), SIZES .. " getCapInsets isScale9Enabled")
  local text = ccui.Text:create(ui.WORDS, "font.ttf", 17)
  text:setTextAreaSize(cc.size(120, 0))
  text:setTextColor(cc.c4b(1, 2, 3, 4))
  text:setTextHorizontalAlignment(2)
  ask("text", text:clone(), SIZES .. " getTextColor getTextHorizontalAlignment getFontSize")
  local check = ccui.CheckBox:create("a.png", "b.png")
  check:setSelected(true)
  ask("check", check:clone(), SIZES .. " isSelected")
  ask("bar", ccui.LoadingBar:create("bar.png", 100):clone(), SIZES .. " getPercent")
  local slider = ccui.Slider:create("bar.png", "a.png")
  slider:setPercent(40)
  ask("slider", slider:clone(), SIZES .. " getPercent")
  ask("bmfont", ccui.TextBMFont:create("Hi", "font.fnt"):clone(), SIZES .. " getString")
end)

P.probe("globalZ", function()
  local panel, button, node = box(10, 10), ccui.Button:create("a.png"), cc.Node:create()
  panel:addChild(button)
  button:addChild(node)
  panel:setGlobalZOrder(4)
  say("spread", button:getGlobalZOrder(), button:getRendererNormal():getGlobalZOrder(), node:getGlobalZOrder())
  button:setTitleText("x")
  say("lateTitle", button:getTitleRenderer():getGlobalZOrder())
  local late = cc.Node:create()
  late:setGlobalZOrder(9)
  panel:addChild(late)
  say("lateChild", late:getGlobalZOrder())
  local list, item = ccui.ListView:create(), box(1, 1)
  list:pushBackCustomItem(item)
  list:setGlobalZOrder(2)
  say("list", item:getGlobalZOrder())
end)

P.probe("protected", function(scene)
  local log, flush = P.recorder()
  local owner, child = put(scene, cc.ProtectedNode:create()), cc.Node:create()
  child:registerScriptHandler(log)
  owner:setOpacity(100)
  owner:addProtectedChild(child, 2, 7)
  flush("added")
  say(
    "hidden",
    owner:getChildrenCount(),
    owner:getChildByTag(7),
    owner:getProtectedChildByTag(7) == child,
    child:getParent() == owner,
    child:getLocalZOrder()
  )
  owner:setOpacity(50)
  owner:removeAllChildren()
  say("kept", child:getDisplayedOpacity(), child:isRunning())
  owner:reorderProtectedChild(child, 5)
  say("reordered", child:getLocalZOrder())
  P.keep(child)
  owner:removeProtectedChildByTag(7)
  log(child:getParent())
  flush("removed")
  local button = ccui.Button:create("a.png")
  button:addProtectedChild(child)
  say(
    "widget",
    button:getProtectedChildByTag(7) == child,
    button:getProtectedChildByTag(-1) == button:getRendererNormal()
  )
  button:removeProtectedChild(child)
  child:unregisterScriptHandler()
end)
