-- Paths as scripts really spell them.
local P = require("harness")

local files = cc.FileUtils:getInstance()
local ROOT, WRITABLE = files:fullPathForFilename("note.txt"):match("^(.*)res/"), files:getWritablePath()

local function short(path)
  for name, prefix in pairs({ ["WRITABLE/"] = WRITABLE, ["ROOT/"] = ROOT }) do
    if prefix ~= ROOT or path:sub(1, #WRITABLE) ~= WRITABLE then
      path = path:sub(1, #prefix) == prefix and name .. path:sub(#prefix + 1) or path
    end
  end
  return path
end

P.probe("spellings", function()
  local names = {
    "./note.txt",
    "sub//crlf.txt",
    "sub/../note.txt",
    "res/note.txt",
    "sub",
    "sub/",

    "note",
    " note.txt",
  }
  for _, name in ipairs(names) do
    P.say(name, files:isFileExist(name), files:isDirectoryExist(name), #files:getStringFromFile(name) > 0)
  end
  for _, name in ipairs({ "a.PNG", "a.pvr.ccz", "dir.d/file", ".hidden", "dot." }) do
    P.say("extension of " .. name, files:getFileExtension(name))
  end
  P.say("relative", short(files:fullPathFromRelativeFile("b.png", "sub/a.plist")))
end)

P.probe("textures", function()
  local cache = cc.Director:getInstance():getTextureCache()
  local texture = cache:addImage("a.png")
  P.say("same", cache:addImage("res/a.png") == texture, cache:addImage(files:fullPathForFilename("a.png")) == texture)
  P.say("key", cache:getTextureForKey("a.png") == texture, cache:getTextureForKey("b.png"), short(texture:getPath()))
  local sprite = P.keep(cc.Sprite:create("a.png"))
  cache:removeTextureForKey("a.png")
  P.say("removed", cache:getTextureForKey("a.png"), sprite:getContentSize(), cache:addImage("a.png") == texture)
  P.say("not an image", cache:addImage("note.txt"), cc.Sprite:create("note.txt"), cc.Sprite:create("sub"))
end)

P.probe("downloads", function()
  local folder = WRITABLE .. "update/"
  local paths = files:getSearchPaths()
  P.say("before", files:getStringFromFile("note.txt"), files:isFileExist("new.txt"))
  files:createDirectory(folder .. "deep/er")
  files:addSearchPath(folder, true)
  P.say("looked up", files:getStringFromFile("note.txt"))
  files:writeStringToFile("newer", folder .. "note.txt")
  files:writeStringToFile("new", folder .. "new.txt")
  P.say("written", files:getStringFromFile("note.txt"), files:getStringFromFile("new.txt"))
  files:purgeCachedEntries()
  P.say("purged", files:getStringFromFile("note.txt"), short(files:fullPathForFilename("note.txt")))
  P.say("renamed over", files:renameFile(folder, "new.txt", "note.txt"), files:getStringFromFile("note.txt"))
  P.say("folder renamed", files:renameFile(folder, "deep", "wide"), files:isDirectoryExist(folder .. "wide/er"))
  P.say("folder onto a full one", files:createDirectory(folder .. "full/x"), files:renameFile(folder, "wide", "full"))
  P.say("by os", os.rename(folder .. "wide", folder .. "far"), files:isDirectoryExist(folder .. "wide"))
  P.say("sizes", files:getFileSize(folder .. "note.txt"), files:removeFile(folder .. "none"))
  P.say("twice", files:createDirectory(folder), files:removeDirectory(folder), files:removeDirectory(folder))
  files:setSearchPaths(paths)
  P.say("after", files:getStringFromFile("note.txt"))
end)

P.probe("values", function()
  local path = WRITABLE .. "values.plist"
  local function through(name, value)
    files:writeToFile(value, path)
    P.say(name, files:getValueMapFromFile(path))
  end
  through("scalars", { whole = 3, half = 0.5, large = 2 ^ 40, yes = true, text = "a<b", digits = "007", empty = "" })
  through("lists", { list = { 1, "two", { 3 } }, none = {} })
  P.say("not a plist", files:getValueMapFromFile("note.txt"), files:getValueMapFromFile("none.plist"))
end)
