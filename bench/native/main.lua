-- Plays the scene that settings.lua names, on either engine. A scene's module is a function that fills the scene, and
-- may return what to do in each frame. After the last frame, this prints each frame's CPU time and the count of nodes.

local settings = require("settings")
local director = cc.Director:getInstance()
local scene = cc.Scene:create()
-- A native scene starts with a camera among its children.
local ownChildren = scene:getChildrenCount()
local update = require("scenes." .. settings.scene)(scene, settings)
local frame, began, times = 0, 0, {}

local function countNodes(node)
  local count = 1
  for _, child in ipairs(node:getChildren()) do
    count = count + countNodes(child)
  end
  return count
end

local function on(event, listener)
  local dispatcher = director:getEventDispatcher()
  dispatcher:addEventListenerWithFixedPriority(cc.EventListenerCustom:create(event, listener), 1)
end

on("director_before_update", function()
  began = os.clock()
end)

scene:scheduleUpdateWithPriorityLua(function()
  frame = frame + 1
  if update then
    update(frame)
  end
end, 0)

on("director_after_draw", function()
  if frame == 0 then
    return
  end
  times[frame] = 1000 * (os.clock() - began)
  if frame == settings.frames then
    local nodes = countNodes(scene) - ownChildren
    print(string.format('result {"nodes": %d, "times": [%s]}', nodes, table.concat(times, ",")))
    director:endToLua()
  end
end)

director:runWithScene(scene)
