-- Makes a ListView of 500 rows, each of six titled nine-slice buttons.

return function()
  local list = ccui.ListView:create()
  list:setContentSize(cc.size(960, 640))
  for row = 1, 500 do
    local item = ccui.Layout:create()
    item:setContentSize(cc.size(960, 50))
    for column = 1, 6 do
      local button = ccui.Button:create("a.png")
      button:setScale9Enabled(true)
      button:setContentSize(cc.size(150, 44))
      button:setTitleFontName("font.ttf")
      button:setTitleFontSize(20)
      button:setTitleText("Item " .. row .. "-" .. column)
      button:setPosition(column * 160 - 80, 25)
      item:addChild(button)
    end
    list:pushBackCustomItem(item)
  end
  return list
end
