-- What class frameworks and UI helpers do with tolua objects.
local P = require("harness")

P.probe("peers", function(scene)
  local Base = { kind = "base" }
  Base.__index = Base
  function Base:setPosition(x)
    cc.Node.setPosition(self, x * 2, 1)
  end
  local node = cc.Node:create()
  node.own = 1
  local first = tolua.getpeer(node)
  tolua.setpeer(node, setmetatable({}, Base))
  node:setPosition(4)
  P.say("replaced", first, node.own, node.kind, node:getPosition())
  scene:addChild(node, 0, 5)
  node.mark = true
  node = nil -- luacheck: ignore 311
  collectgarbage()
  P.wait()
  P.say("found again", scene:getChildByTag(5).mark, scene:getChildByTag(5).kind)
  local seen = {}
  tolua.setpeer(
    scene,
    setmetatable({}, {
      __index = function(_, key)
        seen[#seen + 1] = key
      end,
      __newindex = function(_, key)
        seen[#seen + 1] = "=" .. key
      end,
    })
  )
  scene.field = scene:getTag()
  P.say("metamethods", seen, scene.field)
end)

P.probe("fields", function()
  local node = cc.Sprite:create()
  node[1], node[true], node[node] = "one", "yes", "self"
  P.case("odd keys", function()
    return node[1], node[true], node[node]
  end)
  node.getTag = false
  P.say("false hides a method", node.getTag)
  node.getTag = nil
  P.say("nil shows it again", node:getTag())
  P.say("as a key", ({ [node] = 1 })[tolua.cast(node, "cc.Node")], tostring(node):match("^userdata") ~= nil)
  P.case("length", function()
    return #node
  end)
  P.case("compared", function()
    return node == cc.Node, node ~= cc.Sprite:create(), rawequal(node, node)
  end)
  P.case("pairs", pairs, node)
end)

P.probe("classes", function()
  local old = cc.Node.setTag
  function cc.Node:setTag(tag)
    old(self, tag + 1)
  end
  function ccui.Widget.extra()
    return "widget"
  end
  local button = ccui.Button:create()
  button:setTag(1)
  P.say("patched", button:getTag(), button:extra(), cc.Sprite:create().extra)
  cc.Node.setTag, ccui.Widget.extra = old, nil
  P.say(
    "metatable",
    getmetatable(button).setTitleText == ccui.Button.setTitleText,
    getmetatable(button) == getmetatable(ccui.Button:create())
  )
  P.say("from an object", tolua.type(button:create()), tolua.type(button:clone()))
  P.say("isclass", cc.Node[".isclass"], button[".classname"], cc.Node.__cname)
end)

P.probe("results", function(scene)
  local node = cc.Node:create()
  scene:addChild(node)
  node:getContentSize().width = 5
  node:getAnchorPoint().x = 5
  table.remove(scene:getChildren())
  P.say("copies", node:getContentSize(), node:getAnchorPoint(), node:getParent() == scene)
  P.say("counts", select("#", node:getPosition()), select("#", node:getChildByTag(1)))
  P.say("references", node:getReferenceCount())
  P.wait()
  P.say("a frame later", node:getReferenceCount())
  node:runAction(cc.DelayTime:create(1))
  node:retain()
  node:removeFromParent()
  P.say("removed", node:getReferenceCount(), tolua.isnull(node))
  node:release()
  P.say("released", tolua.isnull(node), tolua.isnull(nil), tolua.type(nil))
end)

P.probe("descriptions", function()
  for name in ("Scene Layer LayerColor LayerGradient Menu MenuItemImage DrawNode"):gmatch("%S+") do
    P.say(name, cc[name]:create():getDescription())
  end
  P.say("Sprite", cc.Sprite:create():getDescription():match("^[^,>]*"))
end)
