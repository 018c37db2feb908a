-- What the probes of labels and widgets share.
local P = require("harness")

local ui = {
  WORDS = "The quick brown fox jumps over the lazy dog",
  CHINESE = "你好世界，勇者之剑。你好世界，勇者之剑。",
  SIZES = "getContentSize getCustomSize getVirtualRendererSize isIgnoreContentAdaptWithSize",
  WHITE = cc.c3b(255, 255, 255),
}

function ui.size(node)
  return node:getContentSize()
end

function ui.at(node)
  return cc.p(node:getPosition())
end

function ui.map(list, f)
  local results = {}
  for index, item in ipairs(list) do
    results[index] = f(item)
  end
  return results
end

function ui.box(width, height)
  local layout = ccui.Layout:create()
  layout:setContentSize(cc.size(width, height))
  return layout
end

function ui.put(parent, node, x, y)
  node:setPosition(x or 0, y or 0)
  parent:addChild(node)
  return node
end

---Where a node draws its part of a widget, or false when it is hidden.
function ui.renderer(node)
  return node:isVisible() and node:getBoundingBox()
end

---Prints what each of the methods named in `getters` gives.
function ui.ask(name, object, getters)
  local values = {}
  for getter in getters:gmatch("%S+") do
    values[#values + 1] = P.show((P.try(function()
      return object[getter](object)
    end)))
  end
  P.say(name, table.concat(values, " "))
end

---What `read()` gives after each of `count` waits of `frames`.
function ui.sample(count, frames, read)
  local values = {}
  for index = 1, count do
    P.wait(frames)
    values[index] = read()
  end
  return values
end

function ui.offset(view)
  return view:getInnerContainerPosition()
end

---A scroll view's offset after each of `count` waits of `frames`.
function ui.watch(view, count, frames)
  return ui.sample(count, frames, function()
    return ui.offset(view)
  end)
end

---Presses at a point, and moves by `dx` and `dy` in each of `steps` frames. Gives where the finger is.
function ui.drag(x, y, dx, dy, steps)
  P.touch(0, x, y)
  for _ = 1, steps do
    x, y = x + dx, y + dy
    P.touch(1, x, y)
  end
  return x, y
end

function ui.swipe(...)
  P.touch(2, ui.drag(...))
end

cc.SpriteFrameCache:getInstance():addSpriteFrames("sheet.plist")

return ui
