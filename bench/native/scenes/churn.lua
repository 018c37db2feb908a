return function(scene)
  local sprites = {}
  return function(frame)
    for i = 1, #sprites do
      sprites[i]:removeFromParent()
    end
    for i = 1, 500 do
      local sprite = cc.Sprite:create("dot.png")
      sprite:setPosition((i * 6 + frame) % 954 + 2, i + 10)
      scene:addChild(sprite)
      sprites[i] = sprite
    end
  end
end
