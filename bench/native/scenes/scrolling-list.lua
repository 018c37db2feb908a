return function(scene)
  local list = require("scenes.button-list")()
  scene:addChild(list)
  return function(frame)
    if frame == 2 then
      list:scrollToBottom(20, false)
    end
  end
end
