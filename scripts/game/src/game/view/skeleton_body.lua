--- The body of a hero or a monster: a Spine skeleton whose origin is between its feet.
local function newSkeleton(look)
  return sp.SkeletonAnimation:create(("characters/%s.json"):format(look), "characters/characters.atlas")
end

---@class SkeletonBody: sp.SkeletonAnimation, Class
local SkeletonBody = class("SkeletonBody", newSkeleton)

--- By look, the box that takes taps.
---@type table<string, cc.Size>
SkeletonBody.SIZES = {
  hero = cc.size(56, 76),
  player = cc.size(56, 76),
  slime = cc.size(56, 48),
  scorpion = cc.size(56, 48),
  golem = cc.size(104, 116),
}

--- An action plays over the gait, so that one who is hit goes on walking.
local GAIT_TRACK, ACTION_TRACK = 0, 1
local MIX_SECONDS = 0.12

---@param look string A key of SIZES.
function SkeletonBody:ctor(look)
  self.size = SkeletonBody.SIZES[look]
  self:setMix("idle", "walk", MIX_SECONDS):setMix("walk", "idle", MIX_SECONDS)
  -- Neighbours do not breathe in step.
  self:setAnimation(GAIT_TRACK, "idle", true):update(2 * math.random())
end

---@param walking boolean
function SkeletonBody:setWalking(walking)
  self:setAnimation(GAIT_TRACK, walking and "walk" or "idle", true)
end

---@param name "attack"|"hurt"
function SkeletonBody:act(name)
  if not self.isDead then
    self:setAnimation(ACTION_TRACK, name, false):addEmptyAnimation(ACTION_TRACK, MIX_SECONDS)
  end
end

--- It stays as it falls.
function SkeletonBody:die()
  self.isDead = true
  self:setAnimation(ACTION_TRACK, "die", false)
end

return SkeletonBody
