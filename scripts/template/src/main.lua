local MoonScene = require("game.moon_scene")

cc.Director:getInstance():runWithScene(MoonScene.new())
