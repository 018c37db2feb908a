return function(scene)
  scene:addChild(require("scenes.button-list")())
end
