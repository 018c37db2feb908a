--- A modal panel with a frame, a title and a cross, in the middle of the screen.
local Button = require("moonstage.ui.button")
local Panel = require("moonstage.ui.panel")
local Skin = require("moonstage.ui.skin")

---@class moonstage.Window: moonstage.Panel
local Window = class("Window", Panel)

---@class moonstage.WindowOptions
---@field title? string
---@field skin? moonstage.Skin
---@field width? number The window shrinks to the screen.
---@field height? number
---@field headroom? number How much of the screen's top it leaves free, such as for notices.

Window.modal, Window.closesOnShade = true, true

local MARGIN, PADDING, TITLE_HEIGHT = 10, 16, 52

---@param content cc.Node Its `layOut(size)`, if it has one, is given the room inside the frame.
---@param options? moonstage.WindowOptions
function Window:ctor(content, options)
  options = options or {}
  self.content, self.title, self.skin = content, options.title or "", options.skin or Skin
  self.most = cc.size(options.width or 560, options.height or 460)
  self.headroom = options.headroom
  self.frame = ccui.Layout:create():setTouchEnabled(true)
  self:addChild(self.frame):addChild(content:setPosition(PADDING, PADDING))
end

---@param title string
function Window:setTitle(title)
  self.title = title
  if self.heading then
    self.heading:setString(title)
  end
end

---@param screen cc.Size
function Window:layOut(screen)
  local skin, frame = self.skin, self.frame
  local width = math.min(self.most.width, screen.width - 2 * MARGIN)
  local ceiling = screen.height - math.max(MARGIN, self.headroom or 0)
  local height = math.min(self.most.height, ceiling - MARGIN)
  local bottom = math.min((screen.height - height) / 2, ceiling - height)
  self:setPosition(math.floor((screen.width - width) / 2), math.floor(bottom))
  self:setContentSize(width, height)
  frame:removeAllChildren()
  frame:setContentSize(width, height):addChild(skin:newPlate("panel", width, height):setPosition(width / 2, height / 2))
  local box = cc.rect(PADDING + 4, height - TITLE_HEIGHT, width - PADDING - TITLE_HEIGHT, TITLE_HEIGHT - 4)
  self.heading = skin:newText(self.title, 20, box, skin.accent)
  local cross = Button.new(TITLE_HEIGHT, TITLE_HEIGHT, { onClick = handler(self, self.close) }):setName("close")
  cross.face:addChild(skin:newMark("close"))
  frame:addChild(self.heading):addChild(cross:setPosition(width - TITLE_HEIGHT / 2 - 2, height - TITLE_HEIGHT / 2 - 2))
  if self.content.layOut then
    self.content:layOut(cc.size(width - 2 * PADDING, height - PADDING - TITLE_HEIGHT))
  end
end

return Window
