return require("scenes.reopen")(require("scenes.button-list"))
