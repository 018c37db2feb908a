--- The game's projectiles, bursts and numbers.
local CombatView = require("moonstage.world.combat_view")
local art = require("game.art")
local looks = require("game.skill_looks")
local theme = require("game.theme")

local combat = {}

local function lookOf(hit)
  return looks[hit.skill] or looks.spark
end

local function newProjectile(hit)
  local look = lookOf(hit)
  return look.image and art.sprite("world/" .. look.image):setColor(look.color):setScale(look.scale), look.speed
end

local function newNumber(hit)
  if hit.skill == "mend" then
    return art.label("+" .. hit.amount, 22, theme.good)
  end
  return art.label(tostring(hit.amount), 22, hit.skill == "bite" and theme.harm or theme.gold)
end

local function onLand(world, hit, point)
  local look, target = lookOf(hit), world:get(hit.target)
  local burst = art.sprite("world/burst"):setColor(look.color):setScale(0.3):setPosition(point)
  local spread = cc.Spawn:create(cc.ScaleTo:create(0.3, look.scale), cc.FadeOut:create(0.3))
  world.effects:addChild(burst)
  burst:runAction(cc.Sequence:create(spread, cc.RemoveSelf:create()))
  if target and hit.skill ~= "mend" then
    target.node:flinch()
  end
  if target and target.maxHp then
    target.node:showHealth(target.hp / target.maxHp)
  end
end

---@param game Game
---@return moonstage.CombatView
function combat.newView(game)
  return CombatView.new({
    world = game.world,
    now = handler(game, game.serverTime),
    newProjectile = newProjectile,
    newNumber = newNumber,
    onLand = handler(game.world, onLand),
  })
end

return combat
