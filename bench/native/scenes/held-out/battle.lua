-- 400 units with names and health bars walk on a map that the camera follows, sorted by depth. Damage numbers rise.

local function newUnit(i)
  local unit = cc.Node:create()
  unit:addChild(cc.Sprite:create("b.png"))
  local name = cc.Label:createWithTTF("Unit " .. i, "font.ttf", 12)
  name:setPosition(0, 36)
  unit:addChild(name)
  unit.health = ccui.LoadingBar:create("bar.png", 100)
  unit.health:setScale(0.4)
  unit.health:setPosition(0, 26)
  unit:addChild(unit.health)
  unit.homeX, unit.homeY = i * 97 % 1900, i * 61 % 1200
  return unit
end

local function hit(unit, damage)
  unit.health:setPercent(damage % 100)
  local number = cc.Label:createWithBMFont("font.fnt", tostring(damage))
  local rise = cc.Spawn:create(cc.MoveBy:create(0.51, cc.p(0, 40)), cc.FadeOut:create(0.51))
  number:runAction(cc.Sequence:create(rise, cc.RemoveSelf:create()))
  unit:addChild(number)
end

return function(scene)
  local map, units = cc.Node:create(), {}
  scene:addChild(map)
  for i = 1, 400 do
    units[i] = newUnit(i)
    map:addChild(units[i])
  end
  return function(frame)
    map:setPosition(-frame, -frame / 2)
    for i, unit in ipairs(units) do
      local y = unit.homeY + 30 * math.sin(frame / 40 + i)
      unit:setPosition(unit.homeX + 50 * math.cos(frame / 50 + i), y)
      unit:setLocalZOrder(-math.floor(y))
    end
    for i = 1, 4 do
      hit(units[(frame * 13 + i * 101) % 400 + 1], frame * i)
    end
  end
end
