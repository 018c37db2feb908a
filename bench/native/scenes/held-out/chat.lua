-- A chat of 100 wrapped lines. In every frame one arrives, and the oldest leaves.

local WORDS = { "Looking", "for", "a", "healer", "to", "join", "raid", "selling", "iron", "sword", "cheap", "guild" }

local function newLine(number)
  local words = {}
  for i = 1, 4 + number % 17 do
    words[i] = WORDS[(number * 5 + i * i) % #WORDS + 1]
  end
  local item = ccui.Layout:create()
  local text = cc.Label:createWithTTF("Player" .. number .. " " .. table.concat(words, " "), "font.ttf", 18)
  text:setDimensions(420, 0)
  text:setAnchorPoint(0, 0)
  text:setPosition(70, 4)
  local portrait = ccui.ImageView:create("a.png")
  portrait:setPosition(32, 16)
  item:setContentSize(cc.size(500, text:getContentSize().height + 8))
  item:addChild(portrait)
  item:addChild(text)
  return item
end

return function(scene)
  local list = ccui.ListView:create()
  list:setContentSize(cc.size(500, 600))
  scene:addChild(list)
  for number = 1, 100 do
    list:pushBackCustomItem(newLine(number))
  end
  return function(frame)
    list:removeItem(0)
    list:pushBackCustomItem(newLine(100 + frame))
    list:jumpToBottom()
  end
end
