local art = require("art")
local kit = require("kit")
local skin = require("skin")

local WIDTH, HEIGHT = 264, 192
local WINDOW = cc.size(WIDTH, HEIGHT)
local ROWS, SLOTS, COLUMNS = 100000, 200, 5

local function fill(tile, view)
  return kit.place(tile, view, -WIDTH / 2, -HEIGHT / 2)
end

local function shop(tile)
  local list = fill(tile, ccui.ListView:create():setContentSize(WINDOW):setItemsMargin(6):setBounceEnabled(true))
  list:setScrollBarColor(kit.ink):setScrollBarWidth(5):setScrollBarPositionFromCorner(cc.p(3, 4))
  for i = 1, 20 do
    local row = skin.panel(WIDTH - 10, 56)
    kit.place(row, skin.gem(i), 30, 28)
    kit.place(row, kit.label("Gem " .. i, 17):setAnchorPoint(0, 0.5), 56, 28)
    local buy = skin.button("Buy", 76, function()
      -- A list goes back to its start when its items change.
      local offset = list:getInnerContainerPosition()
      list:removeItem(list:getIndex(row)):doLayout()
      list:setInnerContainerPosition(cc.p(0, math.min(0, offset.y + 62)))
    end)
    kit.place(row, buy, WIDTH - 56, 28)
    list:pushBackCustomItem(row)
  end
end

local function pages(tile)
  local view = fill(tile, ccui.PageView:create():setContentSize(WINDOW):setBounceEnabled(true))
  view:setIndicatorEnabled(true):setIndicatorIndexNodesScale(0.3):setIndicatorSpaceBetweenIndexNodes(8)
  for i = 1, 4 do
    local page = skin.panel(WIDTH, HEIGHT)
    kit.place(page, skin.gem(i):setScale(1.5), WIDTH / 2, 122)
    kit.place(page, kit.label("Page " .. i, 22), WIDTH / 2, 70)
    view:addPage(page)
  end
end

local function map(tile)
  local picture = art.landscape():setScale(2)
  local view = fill(tile, cc.ScrollView:create(WINDOW):setContentSize(2 * art.WIDTH, 2 * art.HEIGHT))
  view:addChild(picture:setPosition(art.WIDTH, art.HEIGHT)):setMinScale(0.6):setMaxScale(2)
  view:setContentOffset(cc.p(-140, -90))
end

--- A table from the top down. `show` fills a cell that `newCell` made for any row.
local function newTable(count, sizeOf, newCell, show)
  local view = cc.TableView:create(WINDOW):setVerticalFillOrder(cc.TABLEVIEW_FILL_TOPDOWN)
  view:registerScriptHandler(function()
    return count
  end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
  view:registerScriptHandler(sizeOf, cc.TABLECELL_SIZE_FOR_INDEX)
  view:registerScriptHandler(function(_, index)
    local cell = view:dequeueCell() or newCell(cc.TableViewCell:create())
    show(cell, index)
    return cell
  end, cc.TABLECELL_SIZE_AT_INDEX)
  return view
end

local function ranking(tile)
  local function heightOf(index)
    return index % 10 == 0 and 60 or 40
  end
  local view = newTable(ROWS, function(_, index)
    return WIDTH, heightOf(index)
  end, function(cell)
    cell.panel = kit.place(cell, skin.panel(WIDTH, 36), 0, 4)
    cell.label = kit.place(cell, kit.label("", 17), WIDTH / 2, 0)
    return cell
  end, function(cell, index)
    cell.panel:setContentSize(WIDTH, heightOf(index) - 4)
    cell.label:setString("Rank " .. index + 1):setColor(kit.ink):setPositionY(heightOf(index) / 2 + 2)
  end)
  view:registerScriptHandler(function(_, cell)
    cell.label:setColor(kit.accents[1])
  end, cc.TABLECELL_TOUCHED)
  fill(tile, view:reloadData())
end

local function bag(tile)
  local step = WIDTH / COLUMNS
  local view = newTable(SLOTS / COLUMNS, function()
    return WIDTH, step
  end, function(cell)
    cell.slots = {}
    for column = 1, COLUMNS do
      local frame = kit.place(cell, skin.panel(step - 4, step - 4), (column - 1) * step + 2, 2)
      local count = kit.label("", 13):setAnchorPoint(1, 0)
      cell.slots[column] =
        { icon = kit.place(frame, skin.gem(0), 22, 29), count = kit.place(frame, count, step - 9, 3) }
    end
    return cell
  end, function(cell, index)
    for column, slot in ipairs(cell.slots) do
      local number = index * COLUMNS + column
      slot.icon:setColor(kit.accents[(number + index * 2) % #kit.accents + 1])
      slot.count:setString(number * 37 % 99 + 1)
    end
  end)
  fill(tile, view:reloadData())
end

local function shelves(tile)
  local list = fill(tile, ccui.ListView:create():setContentSize(WINDOW):setItemsMargin(8):setScrollBarEnabled(false))
  for row = 1, 8 do
    local shelf = ccui.ListView:create():setContentSize(WIDTH, 48):setItemsMargin(6):setScrollBarEnabled(false)
    shelf:setDirection(ccui.ScrollViewDir.horizontal):setBounceEnabled(true):setSwallowTouches(false)
    for column = 1, 8 do
      shelf:pushBackCustomItem(skin.button(string.char(64 + row) .. column, 70):setSwallowTouches(false))
    end
    list:pushBackCustomItem(shelf)
  end
end

local function build(page)
  shop(kit.tile(page, 1, "A list: drag it by a button, or buy"))
  pages(kit.tile(page, 2, "Pages"))
  map(kit.tile(page, 3, "Drag, or pinch to zoom"))
  ranking(kit.tile(page, 4, "A table of 100,000 rows"))
  bag(kit.tile(page, 5, "A bag of 200 slots"))
  shelves(kit.tile(page, 6, "Lists in a list"))
end

return { title = "Lists and tables", build = build }
