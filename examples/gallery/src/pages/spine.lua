local kit = require("kit")

--- Adds a fox that loops an animation.
local function addFox(parent, animation, skin)
  local fox = sp.SkeletonAnimation:create("spine/fox.json", "spine/fox.atlas", 0.85)
  fox:setSkin(skin or "red")
  return kit.place(parent, fox:setAnimation(0, animation, true), 14, -78)
end

local function jumper(tile)
  local pad = kit.place(tile, cc.Node:create():setContentSize(280, 200):setName("jump"), -140, -100)
  local fox = addFox(tile, "idle"):setScale(0.8)
  fox:setMix("idle", "jump", 0.15):setMix("jump", "idle", 0.25):setMix("jump", "jump", 0.2)
  kit.onTap(pad, function()
    fox:setAnimation(0, "jump", false):addAnimation(0, "idle", true)
  end)
end

local function footsteps(tile)
  local fox = addFox(tile, "walk", "snow")
  fox:registerSpineEventHandler(function()
    local foot = fox:findBone("near-front-foot")
    local puff = kit.place(fox, cc.DrawNode:create(), foot.worldX, 0)
    puff:drawDot(cc.p(0, 0), 5, kit.paint(kit.ink))
    local drift = cc.Spawn:create(cc.MoveBy:create(0.7, cc.p(-70, 14)), cc.ScaleTo:create(0.7, 0))
    puff:runAction(cc.Sequence:create(drift, cc.RemoveSelf:create()))
  end, sp.EventType.ANIMATION_EVENT)
end

local function build(page)
  addFox(kit.tile(page, 1, "Weighted meshes and IK"), "walk")
  jumper(kit.tile(page, 2, "Tap: a queue, with mixing"))
  footsteps(kit.tile(page, 3, "Another skin, and events"))
  addFox(kit.tile(page, 4, "A path on a second track"), "idle", "snow"):setAnimation(1, "fireflies", true)
  addFox(kit.tile(page, 5, "Clipping"), "burrow")
  addFox(kit.tile(page, 6, "Bones and meshes"), "walk")
    :setTimeScale(0.3)
    :setDebugBonesEnabled(true)
    :setDebugMeshesEnabled(true)
end

return { title = "Spine", build = build }
