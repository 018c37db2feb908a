local kit = require("kit")

--- Adds a system that has already run for two seconds.
local function show(tile, system, y)
  kit.place(tile, system, 0, y):setPositionType(cc.POSITION_TYPE_GROUPED)
  for _ = 1, 60 do
    system:update(1 / 30)
  end
  return system
end

local function bursts(tile)
  local pad = kit.place(tile, kit.box(260, 190, cc.c3b(22, 26, 46)), -130, -95):setName("burst")
  local function burst()
    kit.place(pad, cc.ParticleSystemQuad:create("particles/burst.plist"):setAutoRemoveOnFinish(true), 130, 110)
  end
  kit.onTap(pad, burst)
  burst()
end

local function build(page)
  show(kit.tile(page, 1, "ParticleFire"), cc.ParticleFire:create():setScale(0.8), -65)
  show(kit.tile(page, 2, "ParticleGalaxy"), cc.ParticleGalaxy:create():setScale(0.6), 0)
  show(kit.tile(page, 3, "ParticleFireworks"), cc.ParticleFireworks:create():setScale(0.4), -30):setStartSize(14)
  show(kit.tile(page, 4, "Radius mode, from a plist"), cc.ParticleSystemQuad:create("particles/vortex.plist"), 0)
  bursts(kit.tile(page, 5, "Tap: embedded image, auto-remove"))

  local comet = kit.place(kit.tile(page, 6, "Free particles stay behind"), cc.ParticleSun:create(), 0, 0)
  kit.animate(comet, function(seconds)
    comet:setPosition(90 * math.cos(2 * seconds), 60 * math.sin(3 * seconds))
  end)
end

return { title = "Particles", build = build }
