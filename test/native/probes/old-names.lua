-- Names from earlier versions that Cocos2d-x 3.17 still answers to, and its less common constants.
local P = require("harness")
local ui = require("ui")

P.probe("nodes", function()
  local sprite = cc.Sprite:create("a.png")
  sprite:setZOrder(3)
  sprite:setVertexZ(2)
  sprite:setFlipX(true)
  sprite:setFlipY(true)
  P.ask("sprite", sprite, "getZOrder getVertexZ boundingBox numberOfRunningActions isFlippedX isFlippedY")
end)

P.probe("singletons", function()
  for name in ("Director FileUtils SpriteFrameCache AnimationCache UserDefault Application"):gmatch("%S+") do
    P.say(name, cc[name]["shared" .. name](cc[name]) == cc[name]:getInstance())
  end
  P.say("engine", cc.SimpleAudioEngine:sharedEngine() == cc.SimpleAudioEngine:getInstance())
  P.say("frame", cc.SpriteFrameCache:getInstance():spriteFrameByName("f2.png"))
end)

P.probe("widgets", function()
  local box, check, pages = ccui.Layout:create(), ccui.CheckBox:create("a.png", "b.png"), ccui.PageView:create()
  box:setSize(cc.size(30, 20))
  P.ask("box", box, "getSize getLeftInParent getRightInParent getTopInParent getBottomInParent")
  check:setSelectedState(true)
  P.say("check", check:isSelected())
  pages:addPage(box)
  pages:setCustomScrollThreshold(5)
  P.say("pages", #pages:getPages(), pages:getPage(0) == box)
  local text, field = ccui.Text:create("", "font.ttf", 20), ccui.TextField:create()
  text:setText("a")
  field:setText("b")
  P.say("texts", text:getStringValue(), field:getStringValue(), ui.size(text))
end)

P.probe("constants", function()
  local names = [[NODE_ON_ENTER NODE_ON_EXIT NODE_ON_ENTER_TRANSITION_DID_FINISH NODE_ON_EXIT_TRANSITION_DID_START
    NODE_ON_CLEAN_UP PRIORITY_SYSTEM PRIORITY_NON_SYSTEM_MIN DIRECTOR_PROJECTION2_D DIRECTOR_PROJECTION3_D
    DIRECTOR_PROJECTION_CUSTOM DIRECTOR_PROJECTION_DEFAULT UNIFORM_P_MATRIX UNIFORM_RANDOM01 UNIFORM_MAX
    UNIFORM_MVP_MATRIX_S UNIFORM_SAMPLER_S VERTEX_ATTRIB_MAX AUDIO_INVAILD_ID AUDIO_TIME_UNKNOWN]]
  for name in names:gmatch("%S+") do
    P.say(name, cc[name])
  end
  P.say("tables", cc.TableView.kTableCellTouched, cc.TableView.kNumberOfCellsInTableView, cc.ScrollView.kScrollViewZoom)
  P.say("widgets", ccui.LayoutType, ccui.LoadingBarType, ccui.LoadingBarDirection)
end)
