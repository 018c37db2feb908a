--- The menu, and the frame around a page.
local kit = require("kit")
local names = require("pages.init")

local WIDTH, PAGE_HEIGHT, BAR_HEIGHT = 960, 560, 80
local COLUMNS, MARGIN, GAP = 4, 28, 14

local shell = {}

--- Shows a new scene, and returns its page and the bar above it.
local function newScene(title)
  local scene = cc.Scene:create()
  scene:addChild(cc.LayerGradient:create(cc.c4b(20, 24, 44, 255), cc.c4b(11, 13, 26, 255)))
  local page = kit.place(scene, cc.Node:create():setName("page"):setContentSize(WIDTH, PAGE_HEIGHT), 0, 0)
  local bar = kit.place(scene, cc.LayerColor:create(cc.c4b(28, 33, 58, 255), WIDTH, BAR_HEIGHT), 0, PAGE_HEIGHT)
  bar:setName("bar"):addChild(cc.LayerColor:create(cc.c4b(52, 60, 98, 255), WIDTH, 1))
  kit.place(bar, kit.label(title, 28), WIDTH / 2, BAR_HEIGHT / 2)
  cc.Director:getInstance():replaceScene(scene)
  return page, bar
end

local function newCard(name, index, width, height)
  local card = kit.box(width, height):setName(name)
  local accent = kit.accents[(index - 1) % #kit.accents + 1]
  card:drawDot(cc.p(32, height / 2), 17, kit.paint(accent))
  kit.place(card, kit.label(tostring(index), 16, cc.c3b(20, 24, 44)), 32, height / 2)
  local title = kit.place(card, kit.label(require("pages." .. name).title, 18), 60, height / 2)
  title:setAnchorPoint(0, 0.5):setScale(math.min(1, (width - 70) / title:getContentSize().width))
  kit.onTap(card, function()
    shell.showPage(name)
  end)
  return card
end

function shell.showMenu()
  local page, bar = newScene("Moonstage gallery")
  local moon = kit.place(bar, cc.DrawNode:create(), MARGIN + 22, BAR_HEIGHT / 2)
  moon:drawDot(cc.p(0, 0), 20, kit.paint(kit.accents[1])):drawDot(cc.p(9, 6), 17, kit.paint(bar:getColor()))

  local rows = math.ceil(#names / COLUMNS)
  local width = (WIDTH - 2 * MARGIN + GAP) / COLUMNS
  local height = math.min(116, (PAGE_HEIGHT - 2 * MARGIN + GAP) / rows)
  for index, name in ipairs(names) do
    local column, row = (index - 1) % COLUMNS, math.ceil(index / COLUMNS)
    local card = newCard(name, index, width - GAP, height - GAP)
    kit.place(page, card, MARGIN + column * width, PAGE_HEIGHT - MARGIN + GAP - row * height)
  end
end

---@param name string A module of the pages folder.
function shell.showPage(name)
  local module = require("pages." .. name)
  local page, bar = newScene(module.title)
  local back = kit.place(bar, kit.box(112, 44, cc.c3b(52, 60, 98)):setName("back"), 20, 18)
  for _, tip in ipairs({ cc.p(28, 29), cc.p(28, 15) }) do
    back:drawSegment(cc.p(21, 22), tip, 1.5, kit.paint(kit.ink))
  end
  kit.place(back, kit.label("Menu", 18), 66, 22)
  kit.onTap(back, shell.showMenu)
  module.build(page)
end

return shell
