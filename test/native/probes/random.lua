require("sequences")(1, 13, 10)
