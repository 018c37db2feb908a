--- The stock cover for a change of map: a title and a bar. It swallows touches while it shows.
local styles = require("moonstage.ui.styles")

---@class moonstage.LoadingScreen: cc.Node
local LoadingScreen = class("LoadingScreen", cc.Node)

local STYLE = {
  font = "sans-serif",
  paper = cc.c4b(18, 21, 44, 255),
  text = cc.c4b(238, 240, 255, 255),
  track = cc.c4b(51, 59, 108, 255),
  bar = cc.c4b(255, 210, 122, 255),
}
local BAR = cc.size(220, 4)
local FADE_SECONDS = 0.25

---@param style? { font?: string, paper?: cc.Color4B, text?: cc.Color4B, track?: cc.Color4B, bar?: cc.Color4B }
---@param emblem? cc.Node Shown above the title.
function LoadingScreen:ctor(style, emblem)
  style = styles.over(style, STYLE)
  self.paper, self.middle = cc.LayerColor:create(style.paper), cc.Node:create():setCascadeOpacityEnabled(true)
  self.title = cc.Label:createWithSystemFont("", style.font, 24):setTextColor(style.text):setPosition(0, -30)
  self.track = cc.LayerColor:create(style.track, BAR.width, BAR.height):setPosition(-BAR.width / 2, -66)
  self.bar = cc.LayerColor:create(style.bar, 0, BAR.height)
  self.track:setCascadeOpacityEnabled(true):addChild(self.bar)
  self.middle:addChild(self.title):addChild(self.track)
  if emblem then
    self.middle:addChild(emblem:setPosition(0, 80))
  end
  self:setCascadeOpacityEnabled(true):setVisible(false):addChild(self.paper):addChild(self.middle)
  self:layOut(cc.Director:getInstance():getWinSize())

  local touches = cc.EventListenerTouchOneByOne:create()
  touches:setSwallowTouches(true)
  touches:registerScriptHandler(handler(self, self.isShowing), cc.Handler.EVENT_TOUCH_BEGAN)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, self)
end

---@param size cc.Size
function LoadingScreen:layOut(size)
  self.paper:setContentSize(size)
  self.middle:setPosition(size.width / 2, size.height / 2)
end

---@param title string
---@param progress? number From 0 to 1. Without it there is no bar.
function LoadingScreen:show(title, progress)
  self.showing = true
  self:stopAllActions():setOpacity(255):setVisible(true)
  self.title:setString(title)
  self.track:setVisible(progress ~= nil)
  self.bar:setContentSize(BAR.width * (progress or 0), BAR.height)
end

function LoadingScreen:hide()
  if self.showing then
    self.showing = false
    self:runAction(cc.Sequence:create(cc.FadeOut:create(FADE_SECONDS), cc.Hide:create()))
  end
end

---@return boolean
function LoadingScreen:isShowing()
  return self.showing == true
end

return LoadingScreen
