local GladeScene = require("game.glade_scene")

cc.Director:getInstance():runWithScene(GladeScene.new())
