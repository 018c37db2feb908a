-- Arguments of the wrong type, which a release build takes without a word and games pass without knowing.
local P = require("harness")
local ui = require("ui")

local function after(name, node, setter, getter, ...)
  P.case(name, function(...)
    node[setter](node, ...)
    return node[getter](node)
  end, ...)
end

P.probe("numbers", function()
  local node = cc.Sprite:create("a.png")
  after("text as a position", node, "setPosition", "getPosition", "12", "0x10")
  after("text in a point", node, "setPosition", "getPosition", { x = "3", y = "4.5" })
  after("half a point", node, "setPosition", "getPosition", { x = 7 })
  after("a size as a point", node, "setPosition", "getPosition", cc.size(5, 6))
  after("a rect as a point", node, "setPosition", "getPosition", cc.rect(1, 2, 3, 4))
  after("a rect as a size", node, "setContentSize", "getContentSize", cc.rect(1, 2, 3, 4))
  after("negative size", node, "setContentSize", "getContentSize", cc.size(-3, -4))
  after("text as a tag", node, "setTag", "getTag", "15")
  after("fraction as a tag", node, "setTag", "getTag", -2.7)
  after("fraction as an order", node, "setLocalZOrder", "getLocalZOrder", 2.9)
  after("fraction as an opacity", node, "setOpacity", "getOpacity", 0.9)
  after("text as a scale", node, "setScale", "getScale", "1.5")
  after("four channels", node, "setColor", "getColor", cc.c4b(1, 2, 3, 4))
  after("float channels", node, "setColor", "getColor", cc.c4f(1, 0.5, 0.2, 1))
  after("no channels", node, "setColor", "getColor", {})
end)

P.probe("booleans", function()
  local node = cc.Node:create()
  for index, value in ipairs({ 0, "", "false", {} }) do
    node:setVisible(false)
    after("visible " .. index, node, "setVisible", "isVisible", value)
  end
  after("visible nil", node, "setVisible", "isVisible", nil)
end)

P.probe("texts", function()
  local label, text = cc.Label:createWithTTF("", "font.ttf", 20), ccui.Text:create("", "font.ttf", 20)
  for index, value in ipairs({ 12, 1.5, 1e15, 2 ^ 53, 1 / 3, -0.0, "a\0b", "tab\there", "a\r\nb" }) do
    after("label " .. index, label, "setString", "getString", value)
    after("text " .. index, text, "setString", "getStringLength", value)
  end
  after("three channels", label, "setTextColor", "getTextColor", cc.c3b(1, 2, 3))
  after("name", label, "setName", "getName", 5)
  P.say("size as text", ui.size(cc.Label:createWithTTF(123, "font.ttf", "20")))
  P.say("fractional size", ui.size(cc.Label:createWithTTF("Hello", "font.ttf", 20.6)))
end)

P.probe("children", function(scene)
  local function added(name, ...)
    local node = cc.Node:create()
    P.case(name, function(...)
      scene:addChild(node, ...)
      return node:getLocalZOrder(), node:getTag(), node:getName()
    end, ...)
  end
  added("tag", 1, 2)
  added("name", 1, "two")
  added("tag as text", 1, "7")
  added("order as text", "3")
  P.case("by tag as text", scene.getChildByTag, scene, "2")
  P.case("by name as a number", scene.getChildByName, scene, 7)
  P.case("by empty name", function()
    return scene:getChildByName("") ~= nil
  end)
  P.case("remove unknown", function()
    scene:removeChildByTag(99)
    scene:removeChildByName("none")
    scene:removeChild(cc.Node:create())
    return scene:getChildByTag(2)
  end)
end)

P.probe("widgets", function()
  local bar, slider = ccui.LoadingBar:create("bar.png", 0), ccui.Slider:create()
  local timer = cc.ProgressTimer:create(cc.Sprite:create("a.png"))
  for index, value in ipairs({ 33.7, -5, 150, "40" }) do
    after("bar " .. index, bar, "setPercent", "getPercent", value)
    after("slider " .. index, slider, "setPercent", "getPercent", value)
    after("timer " .. index, timer, "setPercentage", "getPercentage", value)
  end
  local list = ccui.ListView:create()
  list:pushBackCustomItem(ui.box(10, 10))
  P.say("items", list:getItem(-1), list:getItem(1), list:getItem(0.9), list:getIndex(ui.box(1, 1)))
end)

P.probe("defaults", function()
  local saves = cc.UserDefault:getInstance()
  local function all(key)
    P.say(
      key,
      saves:getStringForKey(key),
      saves:getIntegerForKey(key),
      saves:getFloatForKey(key),
      saves:getDoubleForKey(key),
      saves:getBoolForKey(key)
    )
  end
  for _, case in ipairs({
    { "fraction", "Integer", 2.9 },
    { "negative", "Integer", -2.9 },
    { "third", "Float", 1 / 3 },
    { "number", "String", 12 },
    { "mixed", "String", "12.5kg" },
    { "spaced", "String", " 7 " },
    { "yes", "String", "true" },
    { "one", "Bool", true },
    { "markup", "String", '<a b="c">&amp;\n\t月' },
    { "blank", "String", "x \n" },
  }) do
    saves["set" .. case[2] .. "ForKey"](saves, case[1], case[3])
    all(case[1])
  end
  saves:setIntegerForKey(5, 6)
  P.say(
    "fallbacks",
    saves:getIntegerForKey("none", 2.9),
    saves:getStringForKey("none", 5),
    saves:getBoolForKey("none", true)
  )
  saves:deleteValueForKey("one")
  P.say("deleted", saves:getBoolForKey("one"))
end)
