-- Menus whose callbacks change them, and menus among other things that take touches.
local P = require("harness")
local ui = require("ui")

local log, flush = P.recorder()

local function item(name, x, y, onTap)
  local made = cc.MenuItemImage:create("a.png", "b.png", "bar.png")
  made:setPosition(x, y)
  made:registerScriptTapHandler(function(tag, sender)
    log(name, tag, sender == made, made:isSelected())
    return onTap and onTap(made)
  end)
  return made
end

local function menu(parent, ...)
  return ui.put(parent, cc.Menu:create(...))
end

P.probe("overlap", function(scene)
  local low, high = item("low", 100, 100), item("high", 110, 100)
  local both = menu(scene, low, high)
  P.tap(105, 100)
  low:setLocalZOrder(5)
  P.wait()
  P.tap(105, 100)
  high:setEnabled(false)
  P.tap(135, 100)
  flush("items")
  local front = menu(scene, item("front", 100, 100))
  P.tap(100, 100)
  front:setEnabled(false)
  P.tap(100, 100)
  front:setEnabled(true)
  front:setVisible(false)
  P.tap(100, 100)
  both:setOpacity(0)
  P.tap(100, 100)
  flush("menus")
end)

P.probe("changes", function(scene)
  local target = item("a", 100, 100)
  local holder = menu(scene, target, item("b", 300, 100))
  local changes = {
    { "disabled", target, "setEnabled" },
    { "hidden", target, "setVisible" },
    { "menu disabled", holder, "setEnabled" },
    { "menu hidden", holder, "setVisible" },
  }
  for _, change in ipairs(changes) do
    local name, node, setter = unpack(change)
    P.touch(0, 100, 100)
    node[setter](node, false)
    P.touch(2, 100, 100)
    log(target:isSelected())
    node[setter](node, true)
    P.tap(100, 100)
    flush(name)
  end
  P.touch(0, 100, 100)
  target:setPositionY(400)
  P.touch(2, 100, 100)
  flush("moved away")
  P.touch(0, 300, 100)
  P.touch(0, 100, 400, 1)
  P.touch(2, 100, 400, 1)
  P.touch(2, 300, 100)
  flush("two fingers")
end)

P.probe("callbacks", function(scene)
  menu(scene, item("leaves", 100, 100, cc.Node.removeFromParent), item("stays", 300, 100))
  P.tap(100, 100)
  P.tap(100, 100)
  P.tap(300, 100)
  flush("item removed")
  local once = item("once", 100, 300, function(self)
    self:setEnabled(false)
  end)
  menu(scene, once)
  P.tap(100, 300)
  P.tap(100, 300)
  once:activate()
  flush("item disabled")
  P.say(
    "images",
    ui.map({ once:getNormalImage(), once:getSelectedImage(), once:getDisabledImage() }, cc.Node.isVisible)
  )
end)

P.probe("placed", function(scene)
  local turned = item("turned", 0, 0)
  local holder = menu(ui.put(scene, cc.Node:create(), 300, 300), turned)
  turned:setRotation(90)
  turned:setScale(2)
  for _, point in ipairs({ { 300, 350 }, { 350, 300 }, { 325, 300 } }) do
    log(point)
    P.tap(unpack(point))
  end
  flush("item")
  holder:setScale(0.5)
  P.say("menu", turned:convertToWorldSpaceAR(cc.p(0, 0)), holder:getBoundingBox())
  turned:setNormalImage(cc.Sprite:create("b.png"))
  P.say("new image", ui.size(turned), turned:getChildrenCount(), turned:rect())
  turned:setContentSize(cc.size(10, 10))
  turned:setSelectedImage(cc.Sprite:create("dot.png"))
  P.say("new size", ui.size(turned), turned:getSelectedImage():getAnchorPoint())
end)
