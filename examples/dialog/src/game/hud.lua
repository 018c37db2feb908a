--- The counters, the state of the connection, and passing notices.
local art = require("game.art")

---@class Hud: cc.Node
local Hud = class("Hud", cc.Node)

local MARGIN, ROW = 14, 18
local STATUSES = {
  connecting = { text = "Connecting…", color = art.colors.amber },
  online = { text = "Online", color = art.colors.ice },
  refused = { text = "Refused", color = art.colors.rose },
  closed = { text = "Offline", color = art.colors.rose },
}

--- A dark plate with round ends, between two points on a row.
local function drawPlate(canvas, left, right, y)
  local night = art.colors.night
  canvas:drawSegment(cc.p(left, y), cc.p(right, y), ROW, cc.c4f(night.r / 255, night.g / 255, night.b / 255, 1))
end

function Hud:ctor()
  self.counters, self.status = cc.DrawNode:create(), cc.DrawNode:create()
  drawPlate(self.counters, ROW, 150, 0)
  self.shards = self:addCounter("shard", 22)
  self.coins = self:addCounter("coin", 108)
  self.lamp = art.glow(art.colors.amber, 20, 20, 255)
  self.statusText = art.label("", 13):setAnchorPoint(1, 0.5):setPosition(-ROW, 0)
  self.status:addChild(self.lamp):addChild(self.statusText)
  self:addChild(self.counters):addChild(self.status)
  self:setCoins(0)
end

---@private
function Hud:addCounter(icon, x)
  local sprite, label = art.sprite(icon), art.label("", 16):setAnchorPoint(0, 0.5):setPosition(x + 16, 0)
  self.counters:addChild(sprite:setScale(22 / sprite:getContentSize().height):setPosition(x, 0)):addChild(label)
  return label
end

--- Hangs the HUD from the top of the screen.
---@param size cc.Size
function Hud:layOut(size)
  self.width = size.width
  self:setPosition(size.width / 2, size.height - MARGIN - ROW)
  self.counters:setPositionX(MARGIN - size.width / 2)
  self.status:setPositionX(size.width / 2 - MARGIN)
end

---@param collected integer
---@param total integer
function Hud:setShards(collected, total)
  self.shards:setString(("%d / %d"):format(collected, total))
end

---@param coins integer
function Hud:setCoins(coins)
  self.coins:setString(coins)
end

---@param status moonstage.DialogStatus
function Hud:setStatus(status)
  self.statusText:setString(STATUSES[status].text)
  local left = -2 * ROW - self.statusText:getContentSize().width
  self.lamp:setColor(STATUSES[status].color):setPositionX(left + 4)
  drawPlate(self.status:clear(), left + 4, -ROW, 0)
end

--- Shows one line for a while, in place of the last.
---@param text string
---@param seconds? number
function Hud:notify(text, seconds)
  local notice, label = cc.DrawNode:create(), art.label(text, 15)
  local half = label:getContentSize().width / 2
  drawPlate(notice, -half, half, 0)
  notice:addChild(label):setPositionY(-2 * ROW - MARGIN):setScale(0)
  notice:runAction(
    cc.Sequence:create(
      cc.EaseBackOut:create(cc.ScaleTo:create(0.25, math.min(1, self.width / (2 * (half + ROW + MARGIN))))),
      cc.DelayTime:create(seconds or 3),
      cc.ScaleTo:create(0.15, 0),
      cc.RemoveSelf:create()
    )
  )
  if not tolua.isnull(self.notice) then
    self.notice:removeFromParent()
  end
  self.notice = notice
  self:addChild(notice)
end

return Hud
