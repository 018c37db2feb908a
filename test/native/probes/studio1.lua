local P = require("harness")

local NODE = "getName getTag getPositionX getPositionY getScaleX getScaleY getRotation isVisible getLocalZOrder"
local WIDGET = " getAnchorPoint getColor getOpacity isTouchEnabled isFlippedX isIgnoreContentAdaptWithSize getActionTag"
local PANEL = "isClippingEnabled getLayoutType getBackGroundColorType getBackGroundColor getBackGroundEndColor "
  .. "getBackGroundColorOpacity getBackGroundColorVector isBackGroundImageScale9Enabled getBackGroundImageCapInsets "
  .. "getBackGroundImageTextureSize getBackGroundImageOpacity getContentSize "
local SCROLLING = PANEL .. "getInnerContainerSize getDirection isBounceEnabled "
-- The size of text in a system font is the platform's.
local GETTERS = {
  ["ccui.Button"] = "getContentSize isScale9Enabled getCapInsetsNormalRenderer "
    .. "getTitleText getTitleColor getTitleFontSize",
  ["ccui.CheckBox"] = "getContentSize isSelected",
  ["ccui.ImageView"] = "getContentSize isScale9Enabled getCapInsets getVirtualRendererSize",
  ["ccui.LoadingBar"] = "getContentSize isScale9Enabled getPercent getDirection",
  ["ccui.Slider"] = "getContentSize isScale9Enabled getPercent",
  ["ccui.Text"] = "getString getFontSize getType getTextAreaSize getTextHorizontalAlignment getTextVerticalAlignment",
  ["ccui.TextAtlas"] = "getString getContentSize",
  ["ccui.TextBMFont"] = "getString getContentSize",
  ["ccui.TextField"] = "getString getPlaceHolder getFontSize isMaxLengthEnabled getMaxLength isPasswordEnabled",
  ["ccui.Layout"] = PANEL,
  ["ccui.PageView"] = PANEL,
  ["ccui.ScrollView"] = SCROLLING,
  ["ccui.ListView"] = SCROLLING .. "getItemsMargin",
  ["cc.Sprite"] = "getContentSize",
  ["cc.Node"] = "getContentSize",
}

local function describe(path, node)
  local kind, values = tolua.type(node), {}
  for getter in (NODE .. (node.getActionTag and WIDGET or "") .. " " .. (GETTERS[kind] or "")):gmatch("%S+") do
    values[#values + 1] = node[getter](node)
  end
  P.say(path, kind, unpack(values))
  if kind == "ccs.Armature" then
    return P.say(path .. ".movement", node:getAnimation():getCurrentMovementID())
  end
  for index, child in ipairs(node:getChildren()) do
    describe(path .. "." .. index, child)
  end
end

local function load(file)
  local reader = ccs.GUIReader:getInstance()
  return P.main(function()
    return file:match("csb$") and reader:widgetFromBinaryFile(file) or reader:widgetFromJsonFile(file)
  end)
end

for _, file in ipairs({ "Menu.json", "Small.csb", "Early.json" }) do
  P.probe(file:match("%a+"), function(scene)
    local root = load("studio1/" .. file)
    scene:addChild(root)
    P.wait(2)
    describe("root", root)
  end)
end

P.probe("actions", function(scene)
  local root, manager = load("studio1/Menu.json"), ccs.ActionManagerEx:getInstance()
  local button, image, ends = root:getChildByTag(1), root:getChildByTag(5), 0
  scene:addChild(root)
  local function say(name)
    P.say(
      name,
      ends,
      cc.p(button:getPosition()),
      button:getRotation(),
      button:getOpacity(),
      image:getScaleX(),
      image:getOpacity()
    )
  end
  local function watch(name, frames)
    for frame = 0, frames do
      say(name .. frame)
      P.wait()
    end
  end
  local count = P.callFunc(function()
    ends = ends + 1
  end)
  local open = manager:playActionByName("any/folder/Menu.json", "open", count)
  P.ask("open", open, "getName getLoop getUnitTime getTotalTime")
  watch("open", 11)
  for _, seconds in ipairs({ 0.03, 0.1, 5 }) do
    open:updateToFrameByTime(seconds)
    say("at" .. seconds)
  end
  manager:playActionByName("Menu.json", "spin")
  watch("spin", 8)
  manager:stopActionByName("Menu.json", "spin")
  watch("stopped", 1)
  manager:releaseActions()
  P.say("released", manager:getActionByName("Menu.json", "open"), manager:getStudioVersionNumber())
  local reader = ccs.GUIReader:getInstance()
  P.say("reader", reader:getFilePath(), reader:getVersionInteger("1.2.0.1"), reader:getVersionInteger("1.2"))
end)

for mode = 0, 1 do
  P.probe("scene" .. mode, function(scene)
    rawset(_G, "__onParseConfig", function(kind, json)
      P.say("triggers", kind, json)
    end)
    local reader = ccs.SceneReader:getInstance()
    local root = P.main(function()
      return reader:createNodeWithSceneFile("studio1/Town.json", mode)
    end)
    scene:addChild(root)
    P.wait(2)
    describe("root", root)
    local well = reader:getNodeByTag(2)
    local stats, render = well:getComponent("stats"), well:getComponent("CCSprite")
    P.say(
      "components",
      render and render:getNode(),
      reader:getNodeByTag(4):getComponent("CCComController"),
      reader:getNodeByTag(9)
    )
    P.say(
      "file",
      stats:getString("name"),
      stats:getInt("level"),
      stats:getFloat("speed"),
      stats:getBool("brave"),
      stats:getInt("gold", 7)
    )
    stats:setFloat("level", 2.5)
    stats:setString("speed", "12")
    P.say("set", stats:getInt("level"), stats:getInt("speed"), stats:getBool("level"))
  end)
end
