local P = require("harness")
local tree = require("tree")

P.atOnce("types", function(scene)
  local director = cc.Director:getInstance()
  local values = {
    scene,
    cc.Sprite:create(),
    cc.Sprite,
    cc.DelayTime:create(1),
    director,
    director:getScheduler(),
    director:getOpenGLView(),
    cc.FileUtils:getInstance(),
    cc.Sequence:create(cc.Hide:create()),
    P.callFunc(print),
    {},
    1,
    "s",
    print,
    true,
  }
  for index, value in ipairs(values) do
    P.say(tostring(index), tolua.type(value), type(value), P.try(tolua.isnull, value))
  end
  P.say("nil", tolua.type(nil), tolua.isnull(nil), tolua.cast(nil, "cc.Node"))
  local sprite = cc.Sprite:create()
  P.say("cast", tolua.cast(sprite, "cc.Node") == sprite, tolua.type(sprite), tolua.cast(sprite, "cc.Sprite") == sprite)
  P.say("cast to an unknown class", tolua.cast(sprite, "Nothing") == sprite)
  P.case("kinds", function()
    return tolua.iskindof(sprite, "cc.Node"), tolua.iskindof(sprite, "cc.Ref"), tolua.iskindof(sprite, "cc.Layer")
  end)
  P.say("tostring", tostring(sprite):match("^userdata") ~= nil)
  P.say(
    "classes",
    cc.Sprite[".isclass"],
    cc.Sprite.setPosition == cc.Node.setPosition,
    getmetatable(sprite) == cc.Sprite
  )
  P.case("C function", function()
    return tolua.getcfunction(sprite, "getTag")(sprite), tolua.getcfunction(sprite, "none")
  end)
  P.case("ownership", function()
    return tolua.takeownership(sprite), tolua.releaseownership(sprite)
  end)
end)

P.atOnce("hierarchy", function()
  local scene, wait = cc.Scene.create, cc.DelayTime:create(1)
  local cases = {
    { cc.MoveTo:create(1, cc.p(0, 0)), "MoveBy ActionInterval FiniteTimeAction Action" },
    { cc.FadeIn:create(1), "FadeTo" },
    { cc.ScaleBy:create(1, 1), "ScaleTo" },
    { cc.EaseBounceIn:create(wait), "ActionEase EaseBounce" },
    { cc.OrbitCamera:create(1, 1, 0, 0, 90, 0, 0), "ActionCamera" },
    { cc.TransitionFlipX:create(1, scene(cc.Scene)), "TransitionSceneOriented Scene" },
    { cc.TransitionSlideInR:create(1, scene(cc.Scene)), "TransitionSlideInL" },
    { cc.TransitionProgressInOut:create(1, scene(cc.Scene)), "TransitionProgress" },
    { cc.LayerGradient:create(), "LayerColor Layer" },
    { cc.EventCustom:new("e"), "Event Ref" },
    { cc.Director:getInstance():getScheduler(), "Ref" },
  }
  for _, case in ipairs(cases) do
    for base in case[2]:gmatch("%S+") do
      P.case(tolua.type(case[1]) .. " " .. base, tolua.iskindof, case[1], "cc." .. base)
    end
  end
end)

P.atOnce("fields", function(scene)
  local node = tree.node("n", scene)
  P.say("no peer", tolua.getpeer(node), node.anything, node[1])
  node.score, node[1] = 5, "first"
  P.say("peer", tolua.getpeer(node), scene:getChildByName("n").score, scene:getChildByName("n") == node)
  node.getTag = function()
    return "own"
  end
  P.say("overridden", node:getTag(), cc.Node.getTag(node))
  node.getTag = nil
  P.say("restored", node:getTag())
  tolua.setpeer(node, setmetatable({ a = 1 }, { __index = { b = 2 } }))
  P.say("replaced", node.score, node.a, node.b)
  cc.Node.probeMethod = function(self)
    return self:getName()
  end
  P.say("added to a base", cc.Sprite:create():setName("s"):probeMethod())
  cc.Node.probeMethod = nil
  P.say("as a key", ({ [node] = 1 })[scene:getChildByName("n")])
  P.case("length", function()
    return #node
  end)
  P.case("pairs", pairs, node)
  P.case("concatenated", function()
    return node .. ""
  end)
  P.case("create on an instance", function()
    return cc.Sprite:create():create("a.png"):getContentSize()
  end)
end)

P.probe("death", function(scene)
  local node, loose, kept = tree.node("n", scene), tree.node("loose"), tree.node("kept")
  local child = tree.node("child", node)
  node.refresh, node.score = print, 5
  kept:retain()
  P.say("counts", node:getReferenceCount(), loose:getReferenceCount(), kept:getReferenceCount())
  P.wait()
  P.say("a frame later", tolua.isnull(node), tolua.isnull(loose), tolua.isnull(kept), node:getReferenceCount())
  local peer = tolua.getpeer(node)
  node:removeFromParent()
  P.say("removed", tolua.isnull(node), tolua.isnull(child), tolua.type(node), type(node))
  P.say("fields", node.refresh, node.score, tolua.getpeer(node), peer.score, node.getTag)
  node.late = 1
  P.say("assigned when dead", node.late, tolua.isnull(node))
  P.say("cast", tolua.cast(node, "cc.Node"))
  kept:release()
  P.say("released", tolua.isnull(kept))
  local parent = tree.node("parent", scene)
  local survivor = P.keep(tree.node("survivor", parent))
  survivor.score = 7
  P.wait()
  parent:removeFromParent()
  P.say("survivor", survivor:getParent(), survivor.score, survivor:getReferenceCount())
  local fresh = tree.node("fresh", scene)
  fresh:removeFromParent()
  P.say("in its first frame", tolua.isnull(fresh))
end)

P.probe("classes", function(scene)
  local Panel = class("Panel", function()
    return cc.Node:create()
  end)
  function Panel:ctor(title)
    self.title = title
  end
  function Panel:refresh()
    return self.title
  end
  local Shop = class("Shop", Panel)
  local Layer = class("Layer", cc.Layer)
  local shop, layer = Shop.new("shop"), Layer:create()
  scene:addChild(shop)
  P.say(
    "made",
    shop:refresh(),
    shop.__cname,
    shop.class == Shop,
    Shop.super == Panel,
    tolua.type(shop),
    tolua.type(layer)
  )
  P.say(
    "kinds",
    iskindof(shop, "Shop"),
    iskindof(shop, "Panel"),
    iskindof(shop, "cc.Node"),
    iskindof(layer, "cc.Node"),
    iskindof(shop, "Layer")
  )
  P.say("handler", handler(shop, Panel.refresh)())
  P.wait()
  shop:removeFromParent()
  P.say("dead", shop.refresh, shop.title, shop.class == nil)
end)

P.probe("new", function()
  local node, event = cc.Node:new(), cc.EventCustom:new("e")
  P.say("made", tolua.type(node), node:getReferenceCount(), node:init())
  P.wait()
  P.say("a frame later", tolua.isnull(node), tolua.isnull(event))
  for class in
    ("Sprite Layer LayerColor Scene DrawNode Animation RenderTexture ProgressTimer MotionStreak"):gmatch("%S+")
  do
    P.case(class, function()
      return cc[class]:new():getReferenceCount()
    end)
  end
end)
