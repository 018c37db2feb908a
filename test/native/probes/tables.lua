local P = require("harness")
local ui = require("ui")

local say, size, at, put = P.say, ui.size, ui.at, ui.put

local function watch(view, count, frames)
  return ui.sample(count, frames, function()
    return view:getContentOffset()
  end)
end

---Watches from the first frame in which the view moves.
local function watchGlide(view, count, frames)
  local from = view:getContentOffset().y
  for _ = 1, 3 do
    P.wait(view:getContentOffset().y == from and 1 or 0)
  end
  return watch(view, count, frames)
end

local function scrollView(scene, direction)
  local container = cc.Layer:create()
  container:setContentSize(cc.size(600, 900))
  local view = put(scene, cc.ScrollView:create(cc.size(300, 300), container))
  view:setDirection(direction)
  view:updateInset()
  return view
end

local function tableView(scene, rows, log, direction, order)
  local view = put(scene, cc.TableView:create(cc.size(200, 100)))
  view:setDirection(direction or 1)
  view:setDelegate()
  view:setVerticalFillOrder(order or 0)
  view:registerScriptHandler(function()
    return rows.count
  end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
  view:registerScriptHandler(function(_, row)
    return 70, rows.uneven and 20 + row % 3 * 10 or 30
  end, cc.TABLECELL_SIZE_FOR_INDEX)
  view:registerScriptHandler(function(_, row)
    local cell = view:dequeueCell()
    log(row, cell and cell:getTag() or "new")
    cell = cell or cc.TableViewCell:new()
    cell:setTag(row)
    return cell
  end, cc.TABLECELL_SIZE_AT_INDEX)
  view:reloadData()
  return view
end

local function cells(view)
  local found = {}
  for row = 0, 25 do
    local cell = view:cellAtIndex(row)
    found[#found + 1] = cell and { row, cell:getTag(), at(cell) } or nil
  end
  return found
end

P.probe("scrollView", function(scene)
  local log, flush = P.recorder()
  ui.ask(
    "blank",
    cc.ScrollView:create(),
    [[getViewSize getContentSize getDirection isBounceable isClippingToBounds isTouchEnabled getAnchorPoint
      isIgnoreAnchorPointForPosition getZoomScale getContainer]]
  )
  local view = scrollView(scene, 2)
  view:setDelegate()
  view:registerScriptHandler(function()
    log("scroll")
  end, cc.SCROLLVIEW_SCRIPT_SCROLL)
  view:registerScriptHandler(function()
    log("zoom")
  end, cc.SCROLLVIEW_SCRIPT_ZOOM)
  local function step(name)
    log(view:getContentOffset())
    flush(name)
  end
  ui.ask(
    "new",
    view,
    [[getContentOffset getContentSize getBoundingBox getChildrenCount minContainerOffset maxContainerOffset
      hasVisibleParents]]
  )
  ui.ask("container", view:getContainer(), "getAnchorPoint isIgnoreAnchorPointForPosition")
  view:setContentOffset(cc.p(0, 50))
  P.wait(20)
  step("over")
  view:setBounceable(false)
  view:setContentOffset(cc.p(-900, 50))
  step("clamped")
  view:setContentOffset(cc.p(-300, 0))
  step("same")
  view:setContentOffsetInDuration(cc.p(0, -90), 0.075)
  say("animated", watch(view, 7, 1))
  step("animatedEvents")
  view:setContentOffset(cc.p(50, 0), true)
  say("animatedPastEnd", watch(view, 4, 3))
  step("animatedPastEndEvents")
  view:setZoomScale(2)
  step("zoomLimited")
  view:setMaxScale(3)
  view:setMinScale(0.5)
  view:setZoomScale(2)
  log(view:minContainerOffset())
  step("zoomed")
  view:setZoomScaleInDuration(1, 0.05)
  P.wait(6)
  log(view:getZoomScale())
  step("zoomAnimated")
  local child = put(view, cc.Node:create(), 500, 800)
  child:setTag(3)
  say(
    "child",
    child:getParent() == view:getContainer(),
    view:getChildByTag(3),
    view:getChildrenCount(),
    view:isNodeVisible(child)
  )
  view:setContentSize(cc.size(100, 100))
  view:setViewSize(cc.size(200, 150))
  ui.ask("small", view, "getContentOffset getContentSize minContainerOffset getBoundingBox")
  view:setContentOffset(cc.p(0, 0))
  step("smallClamped")
end)

P.probe("scrollViewDrag", function(scene)
  local view = scrollView(scene, 1)
  P.wait()
  local function drag(name, dy, steps, count, frames)
    local x, y = ui.drag(100, 150, 3, dy, steps)
    say(name, view:getContentOffset(), view:isDragging(), view:isTouchMoved())
    P.touch(2, x, y)
    say(name .. "After", watchGlide(view, count, frames))
  end
  drag("short", -1, 3, 1, 2)
  drag("glide", -10, 4, 6, 10)
  view:setContentOffset(cc.p(0, 0))
  drag("pastEnd", 20, 4, 8, 2)
  view:setContentOffset(cc.p(0, -100))
  drag("glidePastEnd", 20, 3, 10, 3)
  view:setBounceable(false)
  view:setContentOffset(cc.p(0, -100))
  drag("noBounce", 20, 3, 4, 2)
  view:setDirection(2)
  view:setContentOffset(cc.p(-100, -100))
  drag("both", -5, 4, 2, 20)
  view:setMaxScale(3)
  P.touch(0, 100, 100, 1)
  P.touch(0, 200, 100, 2)
  P.touch(1, 250, 100, 2)
  say("pinch", view:getZoomScale(), view:getContentOffset())
  P.touch(2, 100, 100, 1)
  P.touch(2, 250, 100, 2)
end)

P.probe("tableView", function(scene)
  local log, flush = P.recorder()
  local rows = { count = 20 }
  local view = tableView(scene, rows, log)
  local function step(name)
    log(view:getContentOffset(), size(view))
    flush(name)
    say(name .. "Cells", cells(view))
  end
  view:registerScriptHandler(function(_, cell)
    log("recycle", cell:getIdx())
  end, cc.TABLECELL_WILL_RECYCLE)
  view:registerScriptHandler(function()
    log("scroll")
  end, cc.SCROLLVIEW_SCRIPT_SCROLL)
  step("loaded")
  view:setContentOffset(cc.p(0, -470))
  step("oneRow")
  view:setContentOffset(cc.p(0, -300))
  step("moved")
  view:updateCellAtIndex(8)
  step("updated")
  view:reloadData()
  step("reloaded")
  view:setContentOffset(cc.p(0, 60))
  P.wait(20)
  step("pastEnd")
  view:setContentOffset(cc.p(0, -700))
  step("pastStart")
  rows.count = 2
  view:reloadData()
  step("short")
  rows.count = 0
  view:reloadData()
  step("empty")
  rows.count, rows.uneven = 20, true
  view:reloadData()
  step("uneven")
  view:setVerticalFillOrder(1)
  step("bottomUp")
  view = tableView(scene, { count = 20 }, log, 0, 1)
  step("horizontal")
  view:setContentOffset(cc.p(-140, 0))
  step("horizontalMoved")
  view = tableView(scene, { count = 20 }, log, 0, 0)
  step("horizontalTopDown")
  ui.ask(
    "defaults",
    cc.TableView:create(cc.size(10, 10)),
    "getDirection getVerticalFillOrder getContentOffset getContentSize dequeueCell"
  )
  ui.ask("cell", cc.TableViewCell:create(), "getContentSize getAnchorPoint")
end)

P.probe("tableTouch", function(scene)
  local log, flush = P.recorder()
  local view = tableView(scene, { count = 20 }, function() end)
  for _, name in ipairs({ "TOUCHED", "HIGH_LIGHT", "UNHIGH_LIGHT" }) do
    view:registerScriptHandler(function(_, cell)
      log(name, cell:getIdx())
    end, cc["TABLECELL_" .. name])
  end
  P.wait()
  P.tap(50, 55)
  flush("tap")
  P.tap(150, 55)
  flush("besideCell")
  P.tap(50, 155)
  flush("outside")
  P.touch(0, 50, 55)
  P.touch(1, 150, 56)
  P.touch(2, 150, 56)
  flush("across")
  P.touch(0, 50, 55)
  P.touch(1, 350, 55)
  P.touch(2, 350, 55)
  flush("liftedOutside")
  P.touch(0, 50, 55)
  P.touch(3, 50, 55)
  flush("cancelled")
  ui.swipe(50, 20, 0, 20, 3)
  flush("drag")
  say("glide", watchGlide(view, 4, 20))
end)
