local director = cc.Director:getInstance()

-- The art is drawn at two pixels to a unit.
director:setContentScaleFactor(2)
director:runWithScene(require("game.view.scene").new())
