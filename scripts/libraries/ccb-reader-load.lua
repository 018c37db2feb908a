-- Connects a CocosBuilder document to Lua tables. A project's own cocos/ folder replaces these globals.

local CALLBACK_OF_DOCUMENT = "1"

---The controllers of documents, by the name that each has in the editor.
---@type table<string, table>
rawset(_G, "ccb", rawget(_G, "ccb") or {})

---Gives a table the variables of one file, and its functions to the file's buttons and menu items.
---@param source cc.CCBReader|cc.CCBAnimationManager
---@param whose "Owner"|"Document"
local function connect(file, proxy, source, whose, target)
  local function list(name)
    return source["get" .. whose .. name](source)
  end
  local senders, events = list("CallbackNodes"), list("CallbackControlEvents")
  for index, name in ipairs(list("CallbackNames")) do
    if type(target[name]) == "function" then
      proxy:setCallback(senders[index], target[name], events[index])
    elseif name ~= "" then
      print(string.format('%s: its %s has no function "%s"', file, whose:lower(), name))
    end
  end
  local nodes = list("OutletNodes")
  for index, name in ipairs(list("OutletNames")) do
    target[name] = nodes[index]
  end
end

---@param manager cc.CCBAnimationManager
local function connectKeyframes(manager, controller, owner)
  for _, key in ipairs(manager:getKeyframeCallbacks()) do
    local kind, name = key:match("^(%d+):(.*)$")
    local target = kind == CALLBACK_OF_DOCUMENT and controller or kind ~= CALLBACK_OF_DOCUMENT and owner
    if target and type(target[name]) == "function" then
      manager:setCallFuncForLuaCallbackNamed(cc.CallFunc:create(target[name]), key)
    end
  end
end

---Loads a ccbi file, and connects it to its owner and to the controllers in `ccb`.
---@param file string
---@param proxy cc.CCBProxy
---@param owner? table Gets the owner's variables, and has the functions of its callbacks.
---@return cc.Node? root nil when the file cannot be read.
local function load(file, proxy, owner)
  local reader = proxy and proxy:createCCBReader()
  local root = reader and reader:load(file)
  if not root then
    return nil
  end
  if owner then
    connect(file, proxy, reader, "Owner", owner)
  end
  for _, manager in ipairs(reader:getAnimationManagersForNodes()) do
    local controller = rawget(_G, "ccb")[manager:getDocumentControllerName()]
    if controller then
      controller.mAnimationManager = manager
      connect(file, proxy, manager, "Document", controller)
    end
    connectKeyframes(manager, controller, owner)
    -- It is playing already, but without the callbacks.
    if manager:getAutoPlaySequenceId() ~= -1 then
      manager:runAnimationsForSequenceIdTweenDuration(manager:getAutoPlaySequenceId(), 0)
    end
  end
  return root
end

rawset(_G, "CCBReaderLoad", load)
rawset(_G, "CCBuilderReaderLoad", load)
