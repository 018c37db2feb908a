local Button = require("moonstage.ui.button")
local Keeper = require("game.keeper")
local Progress = require("game.progress")
local RedDot = require("moonstage.ui.red_dot")
local RedDots = require("moonstage.red_dots")
local UIManager = require("moonstage.ui_manager")

---@class MoonScene: cc.Scene, Class
local MoonScene = class("MoonScene", cc.Scene)

function MoonScene:ctor()
  ---@type Progress
  self.progress = Progress.new()
  self:addChild(cc.LayerGradient:create(cc.c4b(10, 12, 40, 255), cc.c4b(52, 40, 100, 255)))
  for _ = 1, 30 do
    local star = cc.Sprite:create("star.png"):setScale(math.random(8, 24) / 100):setOpacity(140)
    self:addChild(star:setPosition(math.random(960), math.random(200, 640)))
  end

  self.moon = ccui.ImageView:create("moon.png"):setPosition(480, 340):setTouchEnabled(true)
  self.moon:addClickEventListener(handler(self, self.gather))
  self:addChild(self.moon)
  self.score = self:addLabel("Tap the moon", 32, 560)

  local ui = UIManager.getInstance():register("gifts", "game.gift_panel")
  local gifts = self:addButton("Gifts", 370, function()
    ui:showToScene(ui:getOrCreatePanel("gifts", self.progress))
  end)
  self.dots = RedDots.new()
  self.dots:define("gifts", { count = handler(self.progress, Progress.giftsWaiting), events = { Progress.CHANGED } })
  RedDot.attach(gifts, self.dots, "gifts", { numbered = true })

  local news = self:addLabel("", 20, 160)
  local keeper = Keeper.new(handler(news, news.setString))
  self:addButton("Keeper", 590, handler(keeper, keeper.talk))
end

function MoonScene:gather()
  self.progress:gather()
  self.score:setString(("Light: %d"):format(self.progress.light))
  self.moon:stopAllActions():setScale(1.1)
  self.moon:runAction(cc.EaseBackOut:create(cc.ScaleTo:create(0.25, 1)))
end

---@param text string
---@param size number
---@param y number
---@return cc.Label
function MoonScene:addLabel(text, size, y)
  local label = cc.Label:createWithSystemFont(text, "sans-serif", size):setPosition(480, y)
  self:addChild(label)
  return label
end

---@param title string
---@param x number
---@param onClick fun()
---@return moonstage.Button
function MoonScene:addButton(title, x, onClick)
  local button = Button.new(180, 56, { plate = "button", title = title, onClick = onClick }):setPosition(x, 80)
  self:addChild(button)
  return button
end

return MoonScene
