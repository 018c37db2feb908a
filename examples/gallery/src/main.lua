local shell = require("shell")

cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(960, 640, cc.ResolutionPolicy.SHOW_ALL)
shell.showMenu()
