return function(scene, settings)
  local file, name, movement = unpack(settings.armature)
  ccs.ArmatureDataManager:getInstance():addArmatureFileInfo(file)
  for i = 1, 200 do
    local armature = ccs.Armature:create(name)
    armature:setPosition(40 + i * 37 % 880, 40 + i * 53 % 560)
    armature:getAnimation():play(movement, -1, 1)
    armature:getAnimation():setSpeedScale(0.8 + i % 5 / 10)
    scene:addChild(armature)
  end
end
