local P = require("harness")
local files, defaults = cc.FileUtils:getInstance(), cc.UserDefault:getInstance()
local writable = files:getWritablePath()
local root = files:fullPathForFilename("note.txt"):sub(1, -#"res/note.txt" - 1)

-- The two engines keep their files in different places.
local function short(path)
  if type(path) == "table" then
    local paths = {}
    for index, each in ipairs(path) do
      paths[index] = short(each)
    end
    return paths
  elseif path:sub(1, #writable) == writable then
    return "WRITABLE/" .. path:sub(#writable + 1)
  end
  return path ~= "" and path:sub(1, #root) == root and "ROOT/" .. path:sub(#root + 1) or path
end

local function sorted(list)
  table.sort(list)
  return list
end

local function restoreSearchPaths()
  local paths = files:getSearchPaths()
  P.defer(function()
    files:setSearchResolutionsOrder({}):setFilenameLookupDictionary({}):setSearchPaths(paths)
  end)
end

P.atOnce("reading", function()
  for _, name in ipairs({
    "note.txt",
    "res/note.txt",
    "./note.txt",
    "sub/../note.txt",
    "sub//crlf.txt",
    "sub/crlf.txt",
    "sub/empty.txt",
    "none.txt",
    "sub",
    "sub/",
    "",
  }) do
    local label = P.show(name)
    P.say(label, files:isFileExist(name), files:isDirectoryExist(name))
    if not name:find("^sub/?$") then
      P.case(label .. " size", files.getFileSize, files, name)
    end
    if files:isFileExist(name) and name ~= "sub/empty.txt" then
      P.say(label .. " content", files:getStringFromFile(name), files:getDataFromFile(name))
    end
  end
  P.say(
    "paths",
    short(files:fullPathForFilename("sub/crlf.txt")),
    files:fullPathForFilename("none.txt"),
    files:fullPathForFilename("/none.txt")
  )
  P.say(
    "relative",
    files:fullPathFromRelativeFile("b.png", "x/y/a.plist"),
    files:fullPathFromRelativeFile("b.png", "a.plist")
  )
  P.say(
    "absolute",
    files:isAbsolutePath("/a"),
    files:isAbsolutePath("a"),
    files:isAbsolutePath(writable),
    writable:sub(-1)
  )
  P.say(
    "extensions",
    files:getFileExtension("a.PNG"),
    files:getFileExtension("a.pvr.ccz"),
    files:getFileExtension("a"),
    files:getFileExtension("a.b/c")
  )
  P.say(
    "plist",
    files:getValueMapFromFile("data.plist"),
    files:getValueMapFromFile("none.plist"),
    files:getValueVectorFromFile("none.plist")
  )
  P.say("list", sorted(short(files:listFiles(root .. "res/sub"))))
  P.case("for fopen", files.getSuitableFOpen, files, "a/b.txt")
end)

P.atOnce("search paths", function()
  restoreSearchPaths()
  local function report(name)
    P.say(name, short(files:getSearchPaths()), files:isFileExist("note.txt") and files:getStringFromFile("note.txt"))
  end
  files:setSearchPaths({ "res" })
  report("set")
  files:addSearchPath("res/alt")
  report("added")
  files:addSearchPath("res/alt/", true)
  P.say("in front", short(files:getSearchPaths()))
  files:purgeCachedEntries()
  report("purged")
  files:setSearchPaths({ "res/alt", "", writable })
  report("with the root")
  P.case("original", function()
    return short(files:getOriginalSearchPaths()), short(files:getDefaultResourceRootPath())
  end)
  files:setSearchPaths({ "res" })
  files:addSearchResolutionsOrder("alt", true)
  report("resolution")
  P.say("resolutions", files:getSearchResolutionsOrder())
  files:setSearchResolutionsOrder({})
  files:setFilenameLookupDictionary({ ["note.txt"] = "sub/crlf.txt" })
  report("looked up")
  P.case("new name", files.getNewFilename, files, "note.txt")
  P.case("another root", function()
    files:setFilenameLookupDictionary({}):setDefaultResourceRootPath(root .. "res")
    files:setSearchPaths({ "alt" })
    report("under another root")
    files:setDefaultResourceRootPath(root)
  end)
end)

P.atOnce("writing", function()
  local folder = writable .. "a/b/"
  P.say("no folder", files:writeStringToFile("x", folder .. "c.txt"))
  P.say("folder", files:createDirectory(folder), files:createDirectory(folder), files:isDirectoryExist(writable .. "a"))
  P.say("written", files:writeStringToFile("one", folder .. "c.txt"), files:getStringFromFile(folder .. "c.txt"))
  P.say(
    "renamed",
    files:renameFile(folder, "c.txt", "d.txt"),
    files:renameFile(folder .. "none", folder .. "e"),
    files:isFileExist(folder .. "c.txt")
  )
  files:writeStringToFile("two", folder .. "e.txt")
  P.say(
    "over another",
    files:renameFile(folder .. "e.txt", folder .. "d.txt"),
    files:getStringFromFile(folder .. "d.txt")
  )
  P.say("listed", sorted(short(files:listFiles(writable .. "a"))))
  P.say(
    "map",
    files:writeToFile({ n = 1.5, i = 3, s = "x", t = true, list = { 1, "a" }, map = { k = "v" } }, folder .. "m.plist")
  )
  P.say("read back", files:getValueMapFromFile(folder .. "m.plist"))
  P.say(
    "vector",
    files:writeValueVectorToFile({ 1, "a" }, folder .. "v.plist"),
    files:getValueVectorFromFile(folder .. "v.plist")
  )
  P.say("removed", files:removeFile(folder .. "d.txt"), files:removeFile(folder .. "d.txt"))
  P.say(
    "folder removed",
    files:removeDirectory(writable .. "a/"),
    files:isDirectoryExist(folder),
    files:removeDirectory(writable .. "a/")
  )
  P.case("moved", function()
    files:createDirectory(writable .. "other/")
    local moved = files:setWritablePath(writable .. "other/"):getWritablePath()
    files:setWritablePath(writable)
    return short(moved)
  end)
end)

P.atOnce("defaults", function()
  local function read(key)
    P.say(
      key,
      defaults:getBoolForKey(key),
      defaults:getIntegerForKey(key),
      defaults:getFloatForKey(key),
      defaults:getDoubleForKey(key),
      defaults:getStringForKey(key)
    )
  end
  read("absent")
  P.say(
    "fallbacks",
    defaults:getBoolForKey("absent", true),
    defaults:getIntegerForKey("absent", 2.9),
    defaults:getStringForKey("absent", 5)
  )
  defaults:setBoolForKey("true", true):setBoolForKey("false", false):setIntegerForKey("integer", -7.9)
  defaults:setFloatForKey("float", 1.25):setDoubleForKey("double", 1234567.125)
  defaults
    :setStringForKey("numeral", "12.5abc")
    :setStringForKey("text", "a <b> & c")
    :setStringForKey("word", "true")
    :setStringForKey("number", 5)
  for key in ("true false integer float double numeral text word number"):gmatch("%S+") do
    read(key)
  end
  P.say("empty text", defaults:setStringForKey("empty", ""):getStringForKey("empty", "fallback"))
  P.say("large", tostring(defaults:setIntegerForKey("large", 1700000000000):getIntegerForKey("large")))
  P.say("deleted", defaults:deleteValueForKey("text"):flush():getStringForKey("text", "gone"))
end)
