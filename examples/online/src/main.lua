local BoardScene = require("board_scene")
local pb = require("pb")

assert(pb.load(cc.FileUtils:getInstance():getDataFromFile("mosaic.pb")))

local director = cc.Director:getInstance()
director:getOpenGLView():setDesignResolutionSize(960, 640, cc.ResolutionPolicy.SHOW_ALL)
director:runWithScene(BoardScene.new())
