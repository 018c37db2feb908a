-- A project with no images and none of the demo's code.
cc.Director:getInstance():runWithScene(cc.Scene:create())
