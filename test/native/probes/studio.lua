local P = require("harness")
local ui = require("ui")

local say, at, ask = P.say, ui.at, ui.ask
local NODE = "getContentSize getBoundingBox getAnchorPoint getColor getOpacity getLocalZOrder isCascadeOpacityEnabled"
local WIDGET =
  " isTouchEnabled isEnabled isBright isIgnoreContentAdaptWithSize isLayoutComponentEnabled isFlippedX getSizePercent"
local SCROLL = " getInnerContainerSize getInnerContainerPosition getDirection isBounceEnabled isScrollBarEnabled"
local OWN = {
  ["cc.Sprite"] = " isFlippedX getTextureRect",
  ["ccui.ImageView"] = " getCapInsets isScale9Enabled getVirtualRendererSize",
  ["ccui.Button"] = [[ getTitleText getTitleFontSize getTitleColor getCapInsetsNormalRenderer
    getCallbackName getCallbackType]],
  ["ccui.Text"] = " getTextColor getTextAreaSize getVirtualRendererSize getOutlineSize getTextHorizontalAlignment",
  ["ccui.TextField"] = " getString getPlaceHolder getMaxLength",
  ["ccui.CheckBox"] = " isSelected",
  ["ccui.LoadingBar"] = " getPercent getDirection",
  ["ccui.Slider"] = " getPercent",
  ["ccui.Layout"] = " getBackGroundColor getBackGroundColorOpacity isClippingEnabled getBackGroundImageTextureSize",
  ["ccui.ScrollView"] = SCROLL,
  ["ccui.ListView"] = SCROLL .. " getItemsMargin",
  ["ccui.PageView"] = SCROLL .. " getCurrentPageIndex",
}

local function describe(path, node, whole)
  local kind = tolua.type(node)
  ask(path, node, whole and NODE .. (kind:find("ccui") and WIDGET or "") .. (OWN[kind] or "") or "getBoundingBox")
  for _, child in ipairs(node:getChildren()) do
    describe(path .. "/" .. child:getName(), child, whole)
  end
end

P.probe("widgets", function(scene)
  local root = ui.put(scene, cc.CSLoader:createNode("ui/widgets.csb"))
  describe("loaded", root, true)
  P.wait()
  describe("drawn", root, true)
  root:setContentSize(cc.size(800, 600))
  ccui.Helper:doLayout(root)
  describe("resized", root:getChildByName("stretched"))
  describe("visibleSize", cc.CSLoader:createNodeWithVisibleSize("ui/widgets.csb"):getChildByName("stretched"))
  local image = root:getChildByName("image")
  image:loadTexture("b.png")
  say("imageKeepsSize", ui.size(image), image:getComponent("ComExtensionData"):getCustomProperty())
  local text = root:getChildByName("text")
  text:setString("Hello again")
  say("textGrows", ui.size(text))
  local copy = root:getChildByName("stretched"):clone()
  say("clone", copy:getComponent("ComExtensionData"), copy:isLayoutComponentEnabled(), copy:getChildrenCount())
end)

P.atOnce("visit", function()
  local names = {}
  cc.CSLoader:createNode("ui/motion.csb", function(node)
    names[#names + 1] = node:getName() .. "<" .. node:getParent():getName()
  end)
  say("order", names)
end)

local function open(scene)
  local root, timeline =
    ui.put(scene, cc.CSLoader:createNode("ui/motion.csb")), cc.CSLoader:createTimeline("ui/motion.csb")
  root:runAction(timeline)
  -- Where a step ends exactly on a frame, rounding decides which frame Cocos shows.
  timeline:setTimeSpeed(1.003)
  local nested = root:getChildByName("nested")
  nested:getActionByTag(nested:getTag()):setTimeSpeed(1.003)
  return root, timeline
end

P.probe("frames", function(scene)
  local root, timeline = open(scene)
  local mover, nested = root:getChildByName("mover"), root:getChildByName("nested"):getChildByName("mover")
  local function step(name)
    say(
      name,
      timeline:getCurrentFrame(),
      at(mover),
      mover:getScaleY(),
      mover:getRotationSkewY(),
      mover:getColor(),
      mover:getOpacity(),
      mover:isVisible(),
      mover:getLocalZOrder(),
      mover:getAnchorPoint().x,
      ui.size(mover),
      nested:getPositionX()
    )
  end
  ask("new", timeline, "getDuration getTimeSpeed getStartFrame getEndFrame getCurrentFrame isPlaying isDone getTag")
  P.wait(2)
  step("idle")
  timeline:gotoFrameAndPlay(0, false)
  for frame = 0, 24 do
    step("play" .. frame)
    P.wait()
  end
  for index, frame in ipairs({ 0, 13, 5, 1, 30, 7 }) do
    timeline:gotoFrameAndPause(frame)
    step("goto" .. index)
  end
  say(
    "clips",
    timeline:IsAnimationInfoExists("open"),
    timeline:IsAnimationInfoExists("none"),
    timeline:getAnimationInfo("close").endIndex,
    #timeline:clone():getTimelines()
  )
end)

P.probe("events", function(scene)
  local log, flush = P.recorder()
  local _, timeline = open(scene)
  P.main(function()
    timeline:setFrameEventCallFunc(function(frame)
      log(frame:getEvent())
    end)
  end)
  local function run(name, frames)
    for _ = 1, frames do
      P.wait()
      log(timeline:getCurrentFrame())
    end
    log(timeline:isPlaying())
    flush(name)
  end
  timeline:play("open", false)
  run("once", 12)
  timeline:play("open", true)
  run("loop", 24)
  timeline:play("close", false)
  run("second", 14)
  timeline:gotoFrameAndPlay(2, 9, 4, true)
  run("fromMiddle", 12)
  timeline:pause()
  run("paused", 2)
  timeline:setCurrentFrame(7)
  timeline:resume()
  run("resumed", 3)
  timeline:gotoFrameAndPause(4)
  run("held", 2)
  timeline:gotoFrameAndPause(4)
  run("heldAgain", 1)
  timeline:play("none", true)
  run("unknown", 1)
  timeline:setTimeSpeed(0.403)
  timeline:play("open", false)
  run("slow", 26)
  timeline:setTimeSpeed(2.503)
  timeline:play("open", false)
  run("fast", 6)
  timeline:play("open", true)
  run("fastLoop", 9)
  timeline:setTimeSpeed(1.003)
  timeline:gotoFrameAndPlay(8, 8, false)
  run("oneFrame", 3)
end)

P.probe("byHand", function(scene)
  local node, data = ui.put(scene, cc.Node:create()), ccs.ComExtensionData:create()
  data:setActionTag(5)
  node:addComponent(data)
  for kind = 0, 30 do
    local action, timeline = ccs.ActionTimeline:create(), ccs.Timeline:create()
    action:setDuration(10)
    timeline:setActionTag(5)
    for index = 0, 1 do
      local frame = ccs.PositionFrame:create()
      frame:setFrameIndex(index * 10)
      frame:setX(index * 100)
      frame:setTweenType(kind)
      frame:setEasingParams({ 0.3 })
      timeline:addFrame(frame)
    end
    action:addTimeline(timeline)
    node:runAction(action)
    say(
      "curve" .. kind,
      ui.map({ 1, 3, 5, 8 }, function(frame)
        action:gotoFrameAndPause(frame)
        return node:getPositionX()
      end)
    )
    node:stopAllActions()
  end
end)
