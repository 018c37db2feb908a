-- Timelines as games drive them: from their own callbacks, off stage, cloned, and at other speeds.
local P = require("harness")
local ui = require("ui")

-- At this speed no step ends just where a frame does, which Cocos's rounding would decide.
local SPEED = 1.013

local function load(scene, file)
  local node, timeline = cc.CSLoader:createNode(file), cc.CSLoader:createTimeline(file)
  node:runAction(timeline)
  timeline:setTimeSpeed(SPEED)
  return ui.put(scene, node), timeline, node:getChildByName("mover")
end

local function frames(timeline, count)
  return ui.sample(count, 1, function()
    return timeline:getCurrentFrame() .. (timeline:isPlaying() and "" or "p")
  end)
end

P.probe("ranges", function(scene)
  for _, arguments in ipairs({
    { 7 },
    { 7, false },
    { 2, 5, true },
    { 2, 5, 4, false },
    { 4, 4, false },
    { 8, 30, false },
  }) do
    local _, timeline, mover = load(scene, "ui/part.csb")
    timeline:gotoFrameAndPlay(unpack(arguments))
    P.say(P.show(arguments), ui.at(mover), frames(timeline, 7), ui.at(mover), timeline:getEndFrame())
  end
end)

P.probe("control", function(scene)
  local node, timeline, mover = load(scene, "ui/part.csb")
  P.say("not played", frames(timeline, 2), ui.at(mover), timeline:getStartFrame(), timeline:getEndFrame())
  timeline:resume()
  P.say("resumed", frames(timeline, 3))
  timeline:gotoFrameAndPause(6)
  P.say("paused at", ui.at(mover), frames(timeline, 2))
  timeline:play("late", true)
  timeline:setCurrentFrame(2)
  P.say("outside the clip", frames(timeline, 3))
  timeline:play("none", true)
  P.say("unknown clip", frames(timeline, 3), timeline:IsAnimationInfoExists("none"))
  timeline:setTimeSpeed(0.41)
  P.say("slow", frames(timeline, 6), ui.at(mover))
  node:pause()
  P.say("node paused", frames(timeline, 3))
  node:resume()
  timeline:setTimeSpeed(0)
  P.say("still", frames(timeline, 2), timeline:isDone(), node:getNumberOfRunningActions())
end)

P.probe("callbacks", function(scene)
  local log, flush = P.recorder()
  local _, timeline = load(scene, "ui/motion.csb")
  P.main(function()
    timeline:setFrameEventCallFunc(function(frame)
      log(frame:getEvent(), frame:getFrameIndex(), frame:getNode():getName())
      return frame:getEvent() == "four" and timeline:pause()
    end)
  end)
  timeline:gotoFrameAndPlay(2, false)
  P.say("paused by an event", frames(timeline, 5))
  timeline:resume()
  P.say("resumed", frames(timeline, 5))
  flush("events")
  timeline:gotoFrameAndPause(4)
  timeline:gotoFrameAndPause(8)
  flush("events of a jump")
end)

P.probe("ownership", function(scene)
  local node, timeline = load(scene, "ui/part.csb")
  P.say("tags", timeline:getTag(), node:getActionByTag(node:getTag()) == timeline)
  local copy, other = timeline:clone(), ui.put(scene, cc.CSLoader:createNode("ui/part.csb"))
  other:runAction(copy)
  copy:setTimeSpeed(SPEED)
  copy:play("late", false)
  P.say("clone", frames(copy, 3), ui.at(other:getChildByName("mover")), ui.at(node:getChildByName("mover")))
  timeline:gotoFrameAndPlay(0)
  P.keep(timeline)
  P.keep(node):removeFromParent(false)
  P.say("off stage", frames(timeline, 2))
  scene:addChild(node)
  P.say("back", frames(timeline, 2))
  node:stopAllActions()
  P.say("stopped", frames(timeline, 2))
  node:runAction(timeline)
  P.say("run again", frames(timeline, 2))
  local motion = ui.put(scene, cc.CSLoader:createNode("ui/motion.csb"))
  local nested = motion:getChildByName("nested")
  P.ask("nested", nested:getActionByTag(nested:getTag()), "getDuration isPlaying getCurrentFrame getTimeSpeed")
  P.say("clip", timeline:getAnimationInfo("late"))
end)
