local function toAndFro(there, back)
  return cc.RepeatForever:create(cc.Sequence:create(there, back))
end

return function(scene)
  for i = 1, 10000 do
    local sprite, seconds = cc.Sprite:create("dot.png"), 0.5 + i % 10 / 10
    sprite:setPosition(i * 6 % 900 + 10, math.floor(i / 150) * 9 + 10)
    sprite:runAction(toAndFro(cc.MoveBy:create(seconds, cc.p(30, 10)), cc.MoveBy:create(seconds, cc.p(-30, -10))))
    sprite:runAction(cc.RepeatForever:create(cc.RotateBy:create(seconds, 360)))
    sprite:runAction(toAndFro(cc.FadeTo:create(seconds, 140), cc.FadeTo:create(seconds, 255)))
    scene:addChild(sprite)
  end
end
