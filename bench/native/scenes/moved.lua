return function(scene)
  local sprites = {}
  for i = 1, 10000 do
    sprites[i] = cc.Sprite:create("dot.png")
    scene:addChild(sprites[i])
  end
  return function(frame)
    for i = 1, #sprites do
      sprites[i]:setPosition((i * 6 + frame) % 954 + 2, (i - i % 159) / 159 * 9 + 10)
    end
  end
end
