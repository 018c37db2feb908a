local P = require("harness")
local tree = require("tree")

local function newReader()
  return cc.CCBProxy:create():createCCBReader()
end

local function position(node)
  return cc.p(node:getPosition())
end

local function place(node)
  return { tolua.type(node), position(node), node:getContentSize(), node:getAnchorPoint(), node:getScaleX() }
end

local function each(nodes, read)
  local list = {}
  for index, node in ipairs(nodes) do
    list[index] = read(node)
  end
  return list
end

P.atOnce("units", function()
  local root = newReader():load("ccb/units")
  P.say("plain", place(root), each(root:getChildren(), place))
  P.ask(
    "last",
    root:getChildren()[7],
    "getScaleY getRotation getSkewX getSkewY getTag isIgnoreAnchorPointForPosition isVisible"
  )
  cc.CCBReader:setResolutionScale(2)
  P.say("doubled", each(newReader():load("ccb/units.ccbi"):getChildren(), place))
  cc.CCBReader:setResolutionScale(1)
  P.say("in a container", place(newReader():load("ccb/part.ccbi", nil, cc.size(90, 10))))
end)

P.atOnce("kinds", function(scene)
  local proxy = cc.CCBProxy:create()
  local root = proxy:readCCBFromFile("ccb/kinds.ccbi", proxy:createCCBReader())
  scene:addChild(root)
  local nodes = root:getChildren()
  local GETTERS = {
    "getColor getOpacity getBlendFunc",
    "getStartColor getEndColor getStartOpacity getEndOpacity getVector",
    "getColor getOpacity getBlendFunc isFlippedX isFlippedY getTextureRect",
    "getTextureRect",
    "getCapInsets",
    "getString getColor getOpacity",
    "getString getSystemFontName getSystemFontSize getHorizontalAlignment getVerticalAlignment",
    "getTotalParticles getEmissionRate getLifeVar getSpeed getGravity getStartColor getStartColorVar getBlendFunc",
    "getViewSize getDirection isBounceable isClippingToBounds",
  }
  for index, node in ipairs(nodes) do
    P.say(index, place(node), proxy:getNodeTypeName(node))
    P.ask(index, node, GETTERS[index])
  end
end)

P.probe("connections", function(scene)
  local log, flush = P.recorder()
  local function logger(name)
    return function(first, second)
      log(name, first, second)
    end
  end
  local owner = { onOwner = logger("owner"), onItem = logger("item") }
  _G.ccb.Panel = { onDocument = logger("document") }
  local root = P.main(function()
    return _G.CCBReaderLoad("ccb/wired.ccbi", cc.CCBProxy:create(), owner)
  end)
  scene:addChild(root)
  P.say("variables", owner.first, _G.ccb.Panel.second, place(owner.part), owner.part:getTag(), owner.part:getRotation())
  P.say("manager", _G.ccb.Panel.mAnimationManager:getRootNode() == root)
  P.say("button", place(owner.first), owner.first:getTitleColorForState(4), owner.first:getTitleTTFSizeForState(1))
  tree.trace("nested", 8, function()
    return owner.icon:getPositionX()
  end)
  for x = 100, 300, 100 do
    P.tap(x, 100)
  end
  flush("taps")
  local reader = newReader()
  scene:addChild(reader:load("ccb/wired.ccbi"))
  P.ask(
    "lists",
    reader,
    "getOwnerOutletNames getOwnerCallbackNames getOwnerCallbackControlEvents getOwnerCallbackNodes"
  )
  P.ask("lists", reader:getActionManager(), "getDocumentOutletNames getDocumentCallbackNames getDocumentControllerName")
  P.say("managers", #reader:getAnimationManagersForNodes(), #reader:getNodesWithAnimationManagers())
end)

P.probe("timelines", function(scene)
  local log, flush = P.recorder()
  local frames = tree.clock()
  local function logger(name)
    return function()
      log(name, frames())
    end
  end
  _G.ccb.Motion = { onEarly = logger("early") }
  local root = P.main(function()
    return _G.CCBReaderLoad("ccb/motion.ccbi", cc.CCBProxy:create(), { onLate = logger("late") })
  end)
  scene:addChild(root)
  local manager, actor = _G.ccb.Motion.mAnimationManager, root:getChildren()[1]
  P.ask("new", manager, "getAutoPlaySequenceId getRunningSequenceName getKeyframeCallbacks getRootContainerSize")
  P.say("by name", manager:getSequenceId("Leave"), manager:getSequenceDuration("Enter"), manager:getSequenceId("None"))
  local function sayFrames(name, count, withEases)
    for frame = 1, count do
      P.wait()
      local look = { actor:getRotation(), actor:getOpacity(), actor:getColor(), actor:isVisible(), actor:getSkewY() }
      local eases = withEases and each(root:getChildren(), cc.Node.getPositionX)
      P.say(
        name .. frame,
        place(actor),
        look,
        eases,
        manager:getRunningSequenceName(),
        manager:getLastCompletedSequenceName()
      )
    end
  end
  sayFrames("auto ", 26, true)
  flush("callbacks")
  manager:runAnimationsForSequenceNamedTweenDuration("Enter", 0.06)
  sayFrames("tweened ", 9)
end)
