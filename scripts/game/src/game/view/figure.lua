--- How an entity looks: its body, its name, and a monster's health.
local SkeletonBody = require("game.view.skeleton_body")
local SpriteBody = require("game.view.sprite_body")
local art = require("game.art")
local text = require("game.text")
local theme = require("game.theme")

---@class Figure: cc.Node, Class
---@field body SkeletonBody An NPC has a SpriteBody, and does not fight.
local Figure = class("Figure", cc.Node)

local BAR = cc.size(40, 5)
local NAME_COLORS = { npc = theme.gold, player = theme.good }

---@param entity moonstage.Entity
function Figure:ctor(entity)
  self.look = entity.look
  local Body = SkeletonBody.SIZES[entity.look] and SkeletonBody or SpriteBody
  self.body = Body.new(entity.look) --[[@as SkeletonBody]]
  local size = self.body.size
  self.foot, self.top = cc.p(size.width * art.FOOT.x, size.height * art.FOOT.y), cc.p(size.width / 2, size.height + 6)
  self
    :setContentSize(size)
    :setAnchorPoint(art.FOOT)
    :setCascadeOpacityEnabled(true)
    :addChild(self.body:setPosition(self.foot))
  if NAME_COLORS[entity.kind] then
    self.name = art.label("", 13, NAME_COLORS[entity.kind]):setPosition(self.top)
    self:addChild(self.name):showName()
  end
  if entity.maxHp then
    self.track = cc.LayerColor:create(theme.paper, BAR.width + 2, BAR.height + 2)
    self.bar = cc.LayerColor:create(theme.harm, BAR.width, BAR.height):setPosition(1, 1)
    self:addChild(self.track:setPosition(self.top.x - BAR.width / 2 - 1, self.top.y - 4):addChild(self.bar))
    self:showHealth(entity.hp / entity.maxHp)
  end
end

function Figure:showName()
  if self.name then
    self.name:setString(text("name." .. self.look))
  end
end

--- At 0, the figure falls and fades.
---@param part number From 0 to 1.
function Figure:showHealth(part)
  self.track:setVisible(part > 0 and part < 1)
  self.bar:setContentSize(BAR.width * part, BAR.height)
  if part == 0 and not self.body.isDead then
    self.body:die()
    self:runAction(cc.Sequence:create(cc.DelayTime:create(0.3), cc.FadeOut:create(0.3)))
  end
end

function Figure:attack()
  self.body:act("attack")
end

function Figure:flinch()
  self.body:act("hurt")
  self.body:runAction(cc.Sequence:create(cc.TintTo:create(0.05, 255, 130, 130), cc.TintTo:create(0.2, 255, 255, 255)))
end

---@param dx number
function Figure:face(dx)
  if dx ~= 0 then
    self.body:setScaleX(dx < 0 and -1 or 1)
  end
end

---@param walking boolean
function Figure:setWalking(walking)
  self.body:setWalking(walking)
end

---@param selected boolean
function Figure:setSelected(selected)
  if selected and not self.ring then
    self.ring = art.sprite("world/select"):setPosition(self.foot):setScale(self:getContentSize().width / 56)
    self:addChild(self.ring, -1)
  end
  if self.ring then
    self.ring:setVisible(selected)
  end
end

--- Shows that the quest leads here.
---@param marked boolean
function Figure:setMarked(marked)
  if marked and not self.mark then
    local rise = cc.EaseSineInOut:create(cc.MoveBy:create(0.5, cc.p(0, 6)))
    self.mark = art.loop(art.sprite("world/mark"):setPosition(self.top.x, self.top.y + 26), rise, rise:reverse())
    self:addChild(self.mark)
  end
  if self.mark then
    self.mark:setVisible(marked)
  end
end

return Figure
