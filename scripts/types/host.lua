---@meta
-- What the host sets with no declaration.

--- Prints, as `print` does.
---@param ... any
function release_print(...) end

--- Reports an error with its traceback. A game may put its own function under this name.
---@param problem any
---@return string
function __G__TRACKBACK__(problem) end

--- JSON's null.
---@type userdata
cjson.null = nil
