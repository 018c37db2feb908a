local P = require("harness")
local ui = require("ui")

local say, size, at, box, put, offset, watch = P.say, ui.size, ui.at, ui.box, ui.put, ui.offset, ui.watch

local function listView(scene, count, direction)
  local view = put(scene, ccui.ListView:create())
  view:setContentSize(cc.size(200, 200))
  view:setDirection(direction or 1)
  for _ = 1, count do
    view:pushBackCustomItem(box(100, 50))
  end
  return view
end

P.probe("listLayout", function(scene)
  local view = listView(scene, 10)
  local function step(name)
    say(
      name,
      view:getInnerContainerSize(),
      offset(view),
      at(view:getItem(0)),
      at(view:getItem(1)),
      at(view:getItem(#view:getItems() - 1))
    )
  end
  step("unlaid")
  P.wait()
  step("laid")
  say(
    "items",
    view:getItem(3):getLocalZOrder(),
    view:getItem(3):getLayoutParameter(),
    view:getLayoutType(),
    view:getScrollDuration(),
    view:getMagneticType()
  )
  view:setItemsMargin(5)
  view:setPadding(3, 7, 11, 13)
  for gravity = 0, 5 do
    view:setGravity(gravity)
    view:forceDoLayout()
    step("gravity" .. gravity)
  end
  view:getItem(0):setScale(2)
  view:getItem(1):setAnchorPoint(cc.p(0.5, 0.5))
  view:getItem(2):setVisible(false)
  view:forceDoLayout()
  step("scaled")
  view = listView(scene, 2)
  P.wait()
  step("short")
  view = listView(scene, 5, 2)
  view:setItemsMargin(5)
  view:setPadding(3, 7, 11, 13)
  view:doLayout()
  step("horizontal")
  for gravity = 3, 5 do
    view:setGravity(gravity)
    view:doLayout()
    step("horizontalGravity" .. gravity)
  end
  view:setDirection(1)
  P.wait()
  step("turned")
  view:requestDoLayout()
  P.wait()
  step("turnedAndAsked")
end)

P.probe("listEdit", function(scene)
  local view = listView(scene, 10)
  P.wait()
  local function step(name)
    P.wait(2)
    say(
      name,
      offset(view),
      view:getInnerContainerSize(),
      #view:getItems(),
      view:getChildrenCount(),
      view:getCurSelectedIndex()
    )
    view:jumpToPercentVertical(50)
  end
  step("new")
  view:pushBackCustomItem(box(100, 50))
  step("pushed")
  view:setCurSelectedIndex(4)
  view:removeItem(0)
  step("removed")
  view:insertCustomItem(box(100, 80), 0)
  step("inserted")
  view:getItem(1):setContentSize(cc.size(100, 150))
  step("itemResized")
  view:requestDoLayout()
  step("requested")
  view:addChild(box(10, 10))
  step("addChild")
  view:removeLastItem()
  step("removeLast")
  view:removeItem(99)
  step("removeNone")
  view:removeItem(4)
  step("removeSelected")
  view:setContentSize(cc.size(200, 100))
  step("resized")
  say("lookups", view:getItem(99), view:getItem(-1), view:getIndex(box(1, 1)))
  view:removeAllItems()
  step("cleared")
  view:pushBackCustomItem(box(100, 50))
  step("refilled")
  view = listView(scene, 0)
  view:pushBackDefaultItem()
  view:setItemModel(box(80, 30))
  view:pushBackDefaultItem()
  view:insertDefaultItem(0)
  say("model", #view:getItems(), size(view:getItem(1)))
  view:setItemsMargin(3)
  view:setBounceEnabled(true)
  local copy = put(scene, view:clone())
  P.wait()
  say("clone", #copy:getItems(), copy:getItemsMargin(), copy:isBounceEnabled(), at(copy:getItem(1)))
end)

P.probe("listJump", function(scene)
  local view = listView(scene, 20)
  view:jumpToBottom()
  say("atOnce", offset(view))
  P.wait(2)
  say("later", offset(view))
  local function seen()
    return ui.map({ "Center", "Topmost", "Bottommost", "Leftmost" }, function(name)
      local item = view["get" .. name .. "ItemInCurrentView"](view)
      return item and view:getIndex(item) or "none"
    end)
  end
  view:jumpToItem(8, cc.p(0.5, 0.5), cc.p(0.5, 0.5))
  say("item", offset(view), seen())
  view:jumpToItem(19, cc.p(0, 1), cc.p(0, 1))
  say("last", offset(view), seen())
  say(
    "closest",
    view:getIndex(view:getClosestItemToPosition(cc.p(0, 333), cc.p(0, 0))),
    view:getIndex(view:getClosestItemToPositionInCurrentView(cc.p(0, 0.3), cc.p(0, 1)))
  )
  view:scrollToItem(2, cc.p(0, 1), cc.p(0, 1), 0.11)
  say("scrollToItem", watch(view, 8, 1))
  view:setBounceEnabled(true)
  view:jumpToItem(19, cc.p(0, 1), cc.p(0, 1))
  say("bouncing", offset(view), watch(view, 4, 16))
  view = listView(scene, 20)
  view:scrollToBottom(0.1, false)
  say("scrollBeforeLayout", watch(view, 3, 4))
end)

P.probe("listTouch", function(scene)
  local log, flush = P.recorder()
  local view = listView(scene, 20)
  for _, item in ipairs(view:getItems()) do
    item:setTouchEnabled(true)
  end
  view:addEventListener(function(_, event)
    log(event, view:getCurSelectedIndex())
  end)
  view:addScrollViewEventListener(function(_, event)
    log("s" .. event)
  end)
  P.wait()
  flush("laid")
  P.tap(50, 125)
  flush("tap")
  P.tap(150, 125)
  flush("tapBeside")
  view:setInertiaScrollEnabled(false)
  ui.swipe(50, 25, 0, 30, 2)
  log(offset(view))
  flush("drag")
  view:setCurSelectedIndex(7)
  flush("set")
  view:addScrollViewEventListener(function() end)
  view:setInertiaScrollEnabled(true)
  for _, kind in ipairs({ 1, 2, 5, 6 }) do
    view:setMagneticType(0)
    view:jumpToPercentVertical(41)
    view:setMagneticType(kind)
    P.wait(62)
    local set = offset(view)
    ui.swipe(150, 25, 0, 7, 4)
    P.wait(190)
    local flung = offset(view)
    view:scrollToPercentVertical(-90, 0.05, false)
    P.wait(5)
    say("magnetic" .. kind, set, flung, offset(view))
  end
end)
