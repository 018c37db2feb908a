return require("scenes.reopen")(function(settings)
  return cc.CSLoader:createNode(settings.screen)
end)
