local P = require("harness")
local tree = require("tree")

local CHANGES = {
  {
    "moved",
    function(n)
      n:setPosition(100, 50)
    end,
  },
  {
    "anchor",
    function(n)
      n:setAnchorPoint(0.25, 1.5)
    end,
  },
  {
    "turned",
    function(n)
      n:setRotation(30)
    end,
  },
  {
    "scaled",
    function(n)
      n:setScale(2, -0.5)
    end,
  },
  {
    "ignores anchor",
    function(n)
      n:setIgnoreAnchorPointForPosition(true)
    end,
  },
  {
    "skewed",
    function(n)
      n:setSkewX(20):setSkewY(-10)
    end,
  },
  {
    "axes turned",
    function(n)
      n:setRotationSkewX(15):setRotationSkewY(70)
    end,
  },
  {
    "tilted",
    function(n)
      n:setRotation3D(cc.vec3(20, 40, 10))
    end,
  },
  {
    "upright",
    function(n)
      n:setRotation3D(cc.vec3(0, 0, 0))
    end,
  },
  {
    "flat",
    function(n)
      n:setScaleX(0)
    end,
  },
}

P.atOnce("spaces", function(scene)
  local parent = tree.node("parent", scene)
  parent:setPosition(30, 40):setRotation(-45):setScale(1.5, 1.5)
  local n = tree.node("n", parent):setContentSize(80, 40)
  for _, change in ipairs(CHANGES) do
    local name, point = change[1], cc.p(10, 20)
    change[2](n)
    P.ask(
      name,
      n,
      "getBoundingBox getNodeToParentAffineTransform getNodeToWorldAffineTransform getNodeToParentTransform"
    )
    P.say(name .. ".to world", n:convertToWorldSpace(point), n:convertToWorldSpaceAR(point))
    if name ~= "flat" then
      P.say(name .. ".to node", n:convertToNodeSpace(point), n:convertToNodeSpaceAR(point))
      P.ask(name, n, "getParentToNodeAffineTransform getWorldToNodeAffineTransform")
    end
  end
end)

P.atOnce("matrices", function(scene)
  local top = tree.node("top", scene):setPosition(1, 2)
  local n = tree.node("n", tree.node("middle", top):setScale(2, 2)):setPosition(10, 20):setRotation(90)
  P.ask("n", n, "getNodeToWorldTransform getWorldToNodeTransform getParentToNodeTransform")
  P.case("up to an ancestor", n.getNodeToParentTransform, n, top)
  P.case("affine up to an ancestor", n.getNodeToParentAffineTransform, n, top)
  P.case("additional", function()
    n:setAdditionalTransform({ a = 2, b = 0, c = 0, d = 3, tx = 5, ty = 6 })
    return n:getNodeToParentAffineTransform(), n:getPosition()
  end)
  P.case("additional, moved", function()
    return n:setPosition(0, 0):convertToWorldSpace(cc.p(1, 1))
  end)
  local other = tree.node("other", scene)
  P.case("replaced", function()
    other:setNodeToParentTransform({ 2, 0, 0, 0, 1, 3, 0, 0, 0, 0, 1, 0, 7, 8, 0, 1 })
    return other:getNodeToParentAffineTransform(), other:getPosition()
  end)
  P.case("replaced, moved", function()
    return other:setPosition(1, 1):getNodeToParentAffineTransform()
  end)
  P.case("updateTransform", function()
    return other:updateTransform() == other
  end)
end)

P.atOnce("layers", function(scene)
  local layer = cc.LayerColor:create(cc.c4b(0, 0, 0, 255), 200, 100)
  scene:addChild(layer:setPosition(10, 20):setScale(0.5))
  P.say("scaled", layer:getBoundingBox(), layer:convertToWorldSpaceAR(cc.p(0, 0)))
  layer:ignoreAnchorPointForPosition(false)
  P.say("by its anchor", layer:getBoundingBox())
  scene:setScale(2)
  P.say("scene scaled", layer:convertToWorldSpace(cc.p(0, 0)))
  local director = cc.Director:getInstance()
  P.say("director", director:convertToGL(cc.p(10, 20)), director:convertToUI(cc.p(10, 20)))
end)

P.probe("parallax", function(scene)
  local holder, parallax, far = tree.node("holder", scene), cc.ParallaxNode:create(), tree.node("far")
  holder:addChild(parallax:setPosition(100, 40))
  parallax:addChild(far, 3, cc.p(0.5, 2), cc.p(7, 8))
  P.say("added", far:getLocalZOrder(), far:getName(), far:getPosition())
  parallax:setPosition(200, 0)
  P.say("moved", far:getPosition())
  P.wait()
  P.say("drawn", far:getPosition())
  holder:setPosition(20, 20):setScale(2)
  parallax:setScale(3)
  P.wait()
  P.say("under a scale", far:convertToWorldSpace(cc.p(0, 0)), far:getPosition())
  far:setPosition(1, 1)
  P.wait()
  P.say("child moved", far:getPosition())
  parallax:setPositionX(0)
  P.wait()
  P.say("moved again", far:getPosition())
  P.keep(far):removeFromParent()
  parallax:setPositionX(50)
  P.wait()
  P.say("removed", far:getPosition())
end)
