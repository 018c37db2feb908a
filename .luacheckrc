std = "luajit"
max_line_length = 120
self = false
exclude_files = { "node_modules", "dist" }
globals = { "cc", "ccs", "sp", "ccui", "ccexp", "gl" }
read_globals = { "tolua", "class", "handler", "iskindof", "release_print", "__G__TRACKBACK__" }
files["scripts/prelude"] = { globals = { "class", "handler", "iskindof" } }
files["scripts/game/server/dialogs"] = { globals = { "dlgMain" }, read_globals = { "args" } }
files["bench/cluster/project/server/dialogs"] = { globals = { "dlgMain" }, read_globals = { "args" } }
files["examples/dialog/server/dialogs"] = { globals = { "dlgMain" }, read_globals = { "args" } }
files["examples/online"] = { read_globals = { "studio" } }
files["scripts/template/server/dialogs"] = { globals = { "dlgMain" }, read_globals = { "args" } }
files["scripts/types"] = { unused = false, globals = { "cjson", "release_print", "__G__TRACKBACK__" } }
