local P = require("harness")

local manager = ccs.ArmatureDataManager:getInstance()
local FRAME = 1 / 60

local function create(name, file)
  manager:addArmatureFileInfo("armature/" .. (file or name .. ".ExportJson"))
  return ccs.Armature:create(name)
end

local function matrixOf(bone)
  local m = bone:getNodeToArmatureTransform()
  return { m[1], m[2], m[5], m[6], m[13], m[14] }
end

---The box is read first, so that it comes from a display that has no node yet.
local function stateOf(bone)
  local displays = bone:getDisplayManager()
  local box, node = displays:getBoundingBox(), bone:getDisplayRenderNode()
  if not node then
    return "hidden"
  end
  local blend = bone:getBlendFunc().dst
  return {
    displays:getCurrentDisplayIndex(),
    bone:getLocalZOrder(),
    blend,
    node:getColor(),
    node:getOpacity(),
    matrixOf(bone),
    box,
  }
end

---Gives a function that steps an armature and prints its bones and events.
local function watch(armature, names)
  local animation, events, count = armature:getAnimation(), {}, 0
  animation:setMovementEventCallFunc(function(_, kind, name)
    events[#events + 1] = kind .. ":" .. name
  end)
  animation:setFrameEventCallFunc(function(bone, event, key, frame)
    events[#events + 1] = table.concat({ bone:getName(), event, key, frame }, ":")
  end)
  return function(frames, seconds)
    for _ = 1, frames do
      armature:update(seconds or FRAME)
      local states = {}
      for name in names:gmatch("%S+") do
        states[#states + 1] = stateOf(armature:getBone(name))
      end
      count = count + 1
      P.say(tostring(count), animation:getCurrentMovementID(), events, unpack(states))
      events = {}
    end
  end,
    animation
end

P.atOnce("made", function()
  local doll = create("Doll")
  P.ask("doll", doll, "getName getContentSize getAnchorPoint getAnchorPointInPoints getOffsetPoints getBoundingBox")
  P.ask("doll", doll, "getChildrenCount isCascadeOpacityEnabled getBlendFunc getParentBone getBatchNode")
  local arm = doll:getBone("arm")
  P.say("arm", stateOf(arm), arm:getParentBone():getName(), arm:getChildren()[1]:getName(), arm:getParent() == doll)
  P.ask("skin", arm:getDisplayRenderNode(), "getDisplayName getAnchorPoint getContentSize getParent")
  P.say(
    "types",
    arm:getDisplayRenderNode(),
    arm:getDisplayRenderNodeType(),
    arm:getTween(),
    arm:getBoneData(),
    doll:getBone("leg")
  )
  local data = doll:getAnimation():getAnimationData()
  P.say(
    "data",
    data:getMovementCount(),
    data:getMovement("hit"):getMovementBoneData("body"):getFrameData(1):getColor(),
    data:getMovement("run")
  )
  P.ask("empty", ccs.Armature:create(), "getName getContentSize getBoundingBox")
end)

P.atOnce("placed", function(scene)
  local doll = create("Doll")
  scene:addChild(doll)
  doll:setPosition(100, 200)
  doll:setScale(2)
  doll:setRotation(30)
  local function say(name)
    P.say(name, doll:getBoundingBox(), doll:convertToWorldSpace(cc.p(0, 0)))
  end
  say("origin")
  local skin = doll:getBone("hand"):getDisplayRenderNode()
  local middle = skin:convertToWorldSpace(cc.p(18, 12))
  P.say("hit", middle, doll:getBoneAtPoint(middle.x, middle.y):getName(), doll:getBoneAtPoint(0, 0))
  doll:setAnchorPoint(cc.p(0, 1))
  say("anchor")
  doll:ignoreAnchorPointForPosition(true)
  say("ignored")
  doll:ignoreAnchorPointForPosition(false)
  doll:setContentSize(cc.size(10, 10))
  say("resized")
end)

P.atOnce("loop", function()
  local step, animation = watch(create("Doll"), "arm hand")
  animation:play("walk")
  step(15)
  step(3, 0.11)
  step(1, 1.5)
end)

P.atOnce("once", function()
  local step, animation = watch(create("Doll"), "body arm hand")
  animation:play("hit")
  step(6)
  animation:play("still")
  step(2)
end)

P.atOnce("leadIn", function()
  local step, animation = watch(create("Doll"), "body arm")
  animation:play("walk")
  step(2)
  animation:play("hit", 3, 1)
  step(5)
  animation:setSpeedScale(2.5)
  animation:playWithIndex(0, 2, 0)
  step(7)
end)

P.atOnce("seek", function()
  local step, animation = watch(create("Doll"), "arm")
  animation:play("walk")
  animation:gotoAndPause(4)
  step(2)
  animation:gotoAndPlay(7)
  step(3)
  animation:gotoAndPlay(99)
  animation:play("run")
  step(1)
end)

P.atOnce("sequence", function()
  local step, animation = watch(create("Doll"), "body")
  animation:playWithNames({ "hit", "walk" }, -1, false)
  step(12, 2 * FRAME)
  animation:playWithIndexes({ 1, 1 })
  step(7, 2 * FRAME)
end)

P.atOnce("binary", function()
  local step, animation = watch(create("Twin", "Twin.csb"), "body arm")
  animation:play("hit")
  step(5)
end)

P.atOnce("old", function()
  local step, animation = watch(create("Old"), "body arm")
  animation:play("turn")
  step(5, 2 * FRAME)
end)

P.atOnce("flash", function()
  manager:addArmatureFileInfo("sheet.png", "sheet.plist", "armature/Flash.xml")
  local cart = ccs.Armature:create("Cart")
  local step, animation = watch(cart, "frame pole")
  animation:play("roll")
  for frame = 1, 12 do
    step(1)
    local wheel = cart:getBone("axle"):getChildArmature()
    P.say("wheel" .. frame, wheel:getAnimation():getCurrentMovementID(), matrixOf(wheel:getBone("hub")))
  end
  manager:removeArmatureFileInfo("armature/Flash.xml")
  P.say("removed", manager:getArmatureData("Cart"), manager:getTextureData("f1"), manager:isAutoLoadSpriteFile())
  ccs.ArmatureDataManager:destroyInstance()
  manager = ccs.ArmatureDataManager:getInstance()
end)

P.atOnce("swap", function()
  local doll = create("Doll")
  local step, animation = watch(doll, "body arm")
  local body, arm = doll:getBone("body"), doll:getBone("arm")
  animation:play("walk")
  body:addDisplay(ccs.Skin:create("a.png"), 0)
  arm:addDisplay(ccs.Skin:createWithSpriteFrameName("f1.png"), 5)
  arm:changeDisplayWithIndex(2, true)
  step(2, 3 * FRAME)
  arm:changeDisplayWithName("f2.png", false)
  doll:setOpacity(128)
  doll:setColor(cc.c3b(255, 0, 100))
  body:setPosition(3, 4)
  body:setRotation(20)
  body:setScale(0.5)
  step(2)
  local node = cc.Node:create()
  node:setContentSize(cc.size(10, 20))
  node:setPosition(5, 0)
  body:addDisplay(node, 0)
  animation:play("hit")
  step(2)
  P.say("node", body:getDisplayRenderNodeType(), node:getParent(), node:isRunning())
end)

P.atOnce("added", function()
  local doll = create("Doll")
  local step, animation = watch(doll, "hat")
  local hat = ccs.Bone:create("hat")
  hat:addDisplay(ccs.Skin:createWithSpriteFrameName("f1.png"), 0)
  hat:changeDisplayWithIndex(0, true)
  hat:setIgnoreMovementBoneData(true)
  hat:setLocalZOrder(9)
  doll:addBone(hat, "arm")
  animation:play("walk")
  step(2)
  doll:changeBoneParent(hat, "body")
  step(1)
  hat:setIgnoreMovementBoneData(false)
  animation:play("hit")
  step(1)
  doll:removeBone(hat, true)
  P.say("removed", doll:getBone("hat"), doll:getChildrenCount())
end)

P.probe("stage", function(scene)
  local root = cc.CSLoader:createNode("armature/Stage.csb")
  scene:addChild(root)
  for _, frames in ipairs({ 3, 15 }) do
    P.wait(frames)
    for _, name in ipairs({ "playing", "held" }) do
      local doll = root:getChildByName(name)
      P.say(name .. frames, doll, doll:getAnimation():getCurrentMovementID(), doll:getBoundingBox())
    end
  end
end)
