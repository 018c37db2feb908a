--- The stock progress screen: it checks, downloads and applies over whatever is on stage. It needs no image files.
local styles = require("moonstage.ui.styles")
local update = require("moonstage.update")

local BAR_SHARE, BAR_HEIGHT = 0.6, 14

local TEXTS = {
  checking = "Checking for updates",
  downloading = "Downloading the update",
  installing = "Installing",
  failed = "The update could not be installed",
  retry = "Try again",
  skip = "Play without it",
}

---@class moonstage.UpdateScreenOptions
---@field onDone? fun(updated: boolean) Called when the screen has gone, unless the game is restarting.
---@field when? "now"|"next-start" The default is "now", with a restart if the release needs one.
---@field required? boolean Whether a failure offers only to try again.
---@field texts? table<"checking"|"downloading"|"installing"|"failed"|"retry"|"skip", string> In place of the English.

---@class moonstage.UpdateScreen: cc.LayerColor
---@field create fun(self: moonstage.UpdateScreen, options?: moonstage.UpdateScreenOptions): moonstage.UpdateScreen
local UpdateScreen = class("UpdateScreen", function()
  return cc.LayerColor:create(cc.c4b(16, 18, 28, 255))
end)

local function amount(bytes)
  return bytes < 1e6 and ("%.0f kB"):format(bytes / 1e3) or ("%.1f MB"):format(bytes / 1e6)
end

local function label(text, size, color)
  return cc.Label:createWithSystemFont(text, "sans-serif", size):setTextColor(color)
end

---@param options? moonstage.UpdateScreenOptions
function UpdateScreen:ctor(options)
  self.options = options or {}
  self.texts = styles.over(self.options.texts, TEXTS)
  self:build()

  local listener = cc.EventListenerTouchOneByOne:create():setSwallowTouches(true)
  listener:registerScriptHandler(function()
    return true
  end, cc.Handler.EVENT_TOUCH_BEGAN)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)

  -- It starts in its first frame on stage, so that `onDone` never comes before `create` has returned.
  self:scheduleUpdateWithPriorityLua(function()
    self:unscheduleUpdate()
    self:check()
  end, 0)
end

---@private
function UpdateScreen:build()
  local director = cc.Director:getInstance()
  local origin, size = director:getVisibleOrigin(), director:getVisibleSize()
  local x, y = origin.x + size.width / 2, origin.y + size.height / 2
  self.barWidth = size.width * BAR_SHARE

  self.title = label(self.texts.checking, 28, cc.c4b(240, 242, 250, 255)):setPosition(x, y + 50)
  self.detail = label("", 18, cc.c4b(160, 168, 190, 255)):setAnchorPoint(0.5, 1):setPosition(x, y - 24)
  self.detail:setDimensions(size.width * 0.8, 0):setHorizontalAlignment(cc.TEXT_ALIGNMENT_CENTER)
  self.track = cc.LayerColor:create(cc.c4b(48, 54, 76, 255), self.barWidth, BAR_HEIGHT)
  self.track:setPosition(x - self.barWidth / 2, y - BAR_HEIGHT / 2)
  self.bar = cc.LayerColor:create(cc.c4b(110, 170, 255, 255), 0, BAR_HEIGHT)
  self.track:addChild(self.bar)

  self.menu = cc.Menu:create():setPosition(x, y - 120):setVisible(false)
  self:addChoice("retry", self.check)
  if not self.options.required then
    self:addChoice("skip", self.finish)
  end
  self.menu:alignItemsHorizontallyWithPadding(60)
  for _, child in ipairs({ self.title, self.detail, self.track, self.menu }) do
    self:addChild(child)
  end
end

---@private
function UpdateScreen:addChoice(name, method)
  local item = cc.MenuItemLabel:create(label(self.texts[name], 24, cc.c4b(110, 170, 255, 255))):setName(name)
  item:registerScriptTapHandler(function()
    method(self)
  end)
  self.menu:addChild(item)
end

--- A callback for a step, which goes on with `method` or shows the refusal, unless the screen has been removed.
---@private
function UpdateScreen:after(method)
  return function(result, message, code)
    if tolua.isnull(self) then
      return
    elseif not message then
      method(self, result)
    elseif code == "rolled-back" or code == "older" then
      -- The site has nothing that this install can take, and trying again would not change that.
      self:finish()
    else
      self.title:setString(self.texts.failed)
      self.detail:setString(message)
      self.menu:setVisible(true)
    end
  end
end

---@private
function UpdateScreen:check()
  if not update.isEnabled() then
    return self:finish()
  end
  self.title:setString(self.texts.checking)
  self.detail:setString("")
  self.menu:setVisible(false)
  update.check(self:after(self.download))
end

---@private
function UpdateScreen:download(offer)
  if not offer then
    return self:finish()
  end
  self.title:setString(self.texts.downloading)
  update.download(self:after(self.install), function(done, total)
    if not tolua.isnull(self) then
      self.bar:setContentSize(self.barWidth * (total > 0 and done / total or 1), BAR_HEIGHT)
      self.detail:setString(amount(done) .. " / " .. amount(total))
    end
  end)
end

---@private
function UpdateScreen:install()
  self.title:setString(self.texts.installing)
  update.apply(self.options.when or "now", self:after(self.installed))
end

---@private
function UpdateScreen:installed(applied)
  if not (applied.reason and update.restart()) then
    self:finish(applied.live)
  end
end

---@private
function UpdateScreen:finish(updated)
  local onDone = self.options.onDone
  self:removeFromParent()
  if onDone then
    onDone(updated == true)
  end
end

return UpdateScreen
