local P = require("harness")

local COMMON = [[getTotalParticles getDuration getEmissionRate getLife getLifeVar getAngle getAngleVar getStartSize
  getStartSizeVar getEndSize getEndSizeVar getStartSpin getStartSpinVar getEndSpin getEndSpinVar getStartColor
  getStartColorVar getEndColor getEndColorVar getSourcePosition getPosVar getEmitterMode getPositionType getPosition
  getBlendFunc isBlendAdditive isActive isPaused isFull isAutoRemoveOnFinish getParticleCount getContentSize]]
local GRAVITY = [[ getGravity getSpeed getSpeedVar getRadialAccel getRadialAccelVar getTangentialAccel
  getTangentialAccelVar getRotationIsDir]]
local RADIUS = " getStartRadius getStartRadiusVar getEndRadius getEndRadiusVar getRotatePerSecond getRotatePerSecondVar"
local OTHERS = " getAnchorPoint getAtlasIndex getBatchNode isOpacityModifyRGB isSourcePositionCompatible getTexture"

local function spark(changes)
  local keys = cc.FileUtils:getInstance():getValueMapFromFile("particles/spark.plist")
  for key, value in pairs(changes or {}) do
    keys[key] = value
  end
  return cc.ParticleSystemQuad:create(keys)
end

local function emitter(total, rate, life, duration)
  local system = cc.ParticleSystemQuad:createWithTotalParticles(total)
  system:setTexture(cc.Director:getInstance():getTextureCache():addImage("dot.png"))
  return system:setEmissionRate(rate):setLife(life):setDuration(duration or -1)
end

---The number alive in each frame, with a mark once the system has stopped.
local function counts(system, frames)
  local trace = {}
  for frame = 1, frames do
    P.wait()
    trace[frame] = tolua.isnull(system) and "gone" or system:getParticleCount() .. (system:isActive() and "" or "s")
  end
  return trace
end

P.atOnce("made", function()
  P.ask("empty", cc.ParticleSystemQuad:create(), COMMON .. GRAVITY .. OTHERS .. " getResourceFile")
  local file = cc.ParticleSystemQuad:create("particles/spark.plist")
  P.ask("file", file, COMMON .. GRAVITY .. RADIUS .. OTHERS)
  P.say("source", file:getResourceFile():match("res/.*"), file:getTexture():getContentSize())
  P.ask("radius", spark({ emitterType = 1 }), "getEmitterMode getEmissionRate" .. RADIUS .. GRAVITY)
  P.ask("named", spark({ emitterType = 1, configName = "a" }), RADIUS)
  P.ask("no life", spark({ particleLifespan = 0 }), "getEmissionRate")
  P.ask("text", spark({ maxParticles = "7.9", rotationIsDir = "true" }), "getTotalParticles getRotationIsDir")
  P.say("types", file, cc.ParticleSystem:create("particles/spark.plist"), cc.ParticleSystem:createWithTotalParticles(3))
  P.say("beside", spark({ textureFileName = "dot.png" }):getTexture():getContentSize())
end)

P.atOnce("presets", function()
  for name in ("Fire Fireworks Sun Galaxy Flower Meteor Spiral Explosion Smoke Snow Rain"):gmatch("%S+") do
    local class = cc["Particle" .. name]
    local system, values = class:create(), {}
    for getter in (COMMON .. GRAVITY):gmatch("%S+") do
      values[#values + 1] = system[getter](system)
    end
    P.say(name, system, system:getTexture():getContentSize(), values)
    P.say(name .. " of 30", class:createWithTotalParticles(30):getEmissionRate())
    P.case(name .. " new", function()
      local fresh = class:new()
      return fresh, fresh:init(), fresh:getTotalParticles(), fresh:getLife()
    end)
    P.case(name .. " again", function()
      return system:setLife(77):initWithTotalParticles(12), system:getTotalParticles(), system:getLife()
    end)
  end
end)

P.atOnce("initializers", function()
  local keys = cc.FileUtils:getInstance():getValueMapFromFile("particles/spark.plist")
  for index, call in ipairs({
    { "init" },
    { "initWithTotalParticles", 9 },
    { "initWithFile", "particles/spark.plist" },
    { "initWithDictionary", keys },
    { "initWithDictionary", keys, "particles/" },
  }) do
    P.case(index .. " " .. call[1], function()
      local system = cc.ParticleSystemQuad:new():setAutoRemoveOnFinish(true):setPositionType(2)
      local result = system[call[1]](system, unpack(call, 2))
      return result,
        system:getTotalParticles(),
        system:getLife(),
        system:isAutoRemoveOnFinish(),
        system:getPositionType()
    end)
  end
  P.case("source position", function()
    local system = cc.ParticleSystemQuad:new()
    system:setSourcePositionCompatible(false)
    system:initWithFile("particles/spark.plist")
    return system:getSourcePosition(), system:getPosition()
  end)
end)

P.atOnce("setters", function()
  local system = emitter(10, 5, 2)
  P.say("total", system:setTotalParticles(40):getEmissionRate(), system:setTotalParticles(4):getEmissionRate())
  P.say("additive", system:setBlendAdditive(true):getBlendFunc(), system:setBlendAdditive(false):getBlendFunc())
  P.say(
    "blend",
    system:setBlendFunc({ src = 770, dst = 1 }):isBlendAdditive(),
    system:setBlendFunc({ src = 1, dst = 1 }):getBlendFunc()
  )
  P.say("colour", system:setStartColor(cc.c4f(0.123, 2, -1, 0.5)):getStartColor())
  P.say("no alpha", system:setEndColor({ r = 1, g = 0.5, b = 0 }):getEndColor())
  P.say("node colour", system:setColor(cc.c3b(1, 2, 3)):getColor(), system:setOpacity(9):getOpacity())
  P.case("atlas index", function()
    return system:setAtlasIndex(4):getAtlasIndex()
  end)
end)

P.probe("emission", function(scene)
  for _, case in ipairs({
    { "slow", 10, 7, 0.5 },
    { "each frame", 50, 60, 0.1 },
    { "every other frame", 50, 30, 0.2 },
    { "third frame", 50, 20, 0.25 },
    { "fast", 50, 1000, 0.11 },
    { "full", 4, 45, 0.2 },
    { "brief", 50, 100, 0.1, 0.1 },
    { "quarter", 50, 40, 0.05, 0.25 },
    { "instant", 50, 600, 0.1, 0 },
    { "no rate", 50, 0, 0.1, 0.1 },
    { "no life", 50, 100, 0 },
  }) do
    local system = emitter(unpack(case, 2))
    scene:addChild(system)
    P.say(case[1], counts(system, 32))
    system:removeFromParent()
  end
  local file = cc.ParticleSystemQuad:create("particles/spark.plist"):setAutoRemoveOnFinish(true)
  scene:addChild(file)
  P.say("file", counts(file, 60))
  local burst = spark({ particleLifespan = 0, duration = 0.05 })
  scene:addChild(burst)
  P.say("endless rate", counts(burst, 6))
end)

P.probe("control", function(scene)
  local system = emitter(20, 70, 0.21)
  scene:addChild(system)
  P.wait(6)
  for _, call in ipairs({
    "stopSystem",
    "resetSystem",
    "pauseEmissions",
    "resumeEmissions",
    "stop",
    "start",
    "pause",
    "resume",
    "unscheduleUpdate",
  }) do
    system[call](system)
    P.say(call, system:getParticleCount(), counts(system, 5))
  end
  system = P.keep(emitter(20, 70, 0.21))
  P.say("off stage", counts(system, 2), system:addParticles(3):getParticleCount())
  P.say("by hand", system:update(0.1):getParticleCount(), system:updateWithNoTime():getParticleCount())
  scene:addChild(system:setVisible(false))
  P.say("hidden", counts(system, 4), system:setTotalParticles(30):getParticleCount(), counts(system, 3))
  system:removeFromParent(false)
  P.say("removed", counts(system, 2))
  scene:addChild(system)
  P.say("back", counts(system, 3))
  P.case("all", function()
    return #cc.ParticleSystem:getAllParticleSystems()
  end)
  system:scheduleUpdateWithPriorityLua(function() end, 0)
  P.say("own update", counts(system, 4))
end)

P.probe("removal", function(scene)
  local function start(...)
    local system = emitter(...):setAutoRemoveOnFinish(true)
    scene:addChild(system)
    return system
  end
  P.say("at the end", counts(start(20, 70, 0.06, 0.06), 12))
  P.say("between particles", counts(start(20, 7, 0.06), 24))
  P.say("nothing emitted", counts(start(20, 1, 0.06, 0.06), 8))
  P.say("stopped first", counts(start(20, 70, 0.06):stopSystem(), 4))
  local late = start(20, 70, 0.06, 0.06):setAutoRemoveOnFinish(false)
  P.wait(12)
  P.say("asked too late", counts(late:setAutoRemoveOnFinish(true), 3))
  local again = start(20, 70, 0.5)
  P.wait(4)
  P.say("reset", counts(again:resetSystem(), 3))
end)

P.probe("batch", function(scene)
  local batch = cc.ParticleBatchNode:create("dot.png", 10)
  scene:addChild(batch)
  P.ask("new", batch, "getBlendFunc getTexture getContentSize")
  local a, b = emitter(5, 70, 1):setBlendAdditive(true), emitter(7, 70, 1):setBlendAdditive(true)
  batch:addChild(a, 2, 1):addChild(b, 1, 2)
  P.say("added", batch:getBlendFunc(), a:getBatchNode() == batch, counts(a, 3))
  P.say("blend", batch:setBlendFunc({ src = 1, dst = 1 }):getBlendFunc(), a:getBlendFunc())
  P.keep(b)
  P.case("removed", function()
    return batch:removeChildAtIndex(0, true):getChildrenCount(), b:getBatchNode(), b:getParent()
  end)
  P.case("init", function()
    local fresh = cc.ParticleBatchNode:new()
    return fresh:initWithFile("dot.png", 5),
      fresh:initWithTexture(a:getTexture(), 5),
      fresh:getTexture() == a:getTexture()
  end)
end)
