-- A bag of 600 slots that scrolls under a still bar of buttons. Some slots cool down, and a few counts change.

return function(scene)
  local view, counts = ccui.ScrollView:create(), {}
  view:setContentSize(cc.size(900, 540))
  view:setInnerContainerSize(cc.size(900, 3000))
  view:setPosition(30, 80)
  for i = 0, 599 do
    local slot = ccui.ImageView:create("a.png")
    slot:setScale9Enabled(true)
    slot:setContentSize(cc.size(56, 56))
    slot:setPosition(i % 15 * 60 + 30, 2970 - math.floor(i / 15) * 60)
    local icon = cc.Sprite:create("b.png")
    icon:setPosition(28, 28)
    slot:addChild(icon)
    counts[i + 1] = ccui.Text:create(tostring(i), "font.ttf", 14)
    counts[i + 1]:setPosition(40, 10)
    slot:addChild(counts[i + 1])
    if i % 12 == 0 then
      local timer = cc.ProgressTimer:create(cc.Sprite:create("bar.png"))
      timer:setPosition(28, 28)
      timer:runAction(cc.RepeatForever:create(cc.ProgressFromTo:create(2, 100, 0)))
      slot:addChild(timer)
    end
    view:addChild(slot)
  end
  scene:addChild(view)
  for i = 1, 10 do
    local button = ccui.Button:create("a.png")
    button:setTitleFontName("font.ttf")
    button:setTitleText("Tab " .. i)
    button:setPosition(i * 88, 40)
    scene:addChild(button)
  end
  return function(frame)
    if frame == 2 then
      view:scrollToPercentVertical(60, 10, false)
    end
    for i = 1, 5 do
      counts[(frame * 7 + i * 113) % 600 + 1]:setString(tostring(frame + i))
    end
  end
end
