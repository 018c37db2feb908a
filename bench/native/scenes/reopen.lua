-- Makes a scene that opens a screen in the last frame of each period, and closes it in the middle of the next.

return function(open)
  return function(scene, settings)
    return function(frame)
      if frame % settings.period == 0 then
        scene:addChild(open(settings))
      elseif frame % settings.period == settings.period / 2 then
        scene:removeAllChildren()
      end
    end
  end
end
