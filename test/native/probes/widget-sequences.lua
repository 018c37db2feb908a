-- Seeded sequences of calls on labels, widgets and lists. For a longer run, change FIRST_SEED and SEEDS.
local P = require("harness")
local seeded = require("seeded")
local ui = require("ui")

local pick = seeded.pick
local FIRST_SEED, SEEDS, CALLS = 1, 4, 14
local FLAGS, IMAGES = { true, false }, { "a.png", "b.png", "bar.png" }
local SIZES = { cc.size(60, 30), cc.size(200, 80), cc.size(121, 47), cc.size(90, 200) }
local RECTS = { cc.rect(0, 0, 0, 0), cc.rect(5, 6, 10, 7), cc.rect(10, 2, 70, 25) }
local TEXTS = { "Hi", "xAV To", ui.WORDS, ui.CHINESE, "two\nlines ", "勇者Knight之剑，Level 100" }
local SHARES = { cc.p(0, 0), cc.p(0.5, 0.5), cc.p(0.25, 1) }
local SMALL, WIDTHS, PERCENTS = { 0, 1, 2 }, { 0, 70, 101, 150 }, { 0, 33, 50, 100 }
local BLACK = { cc.c4b(0, 0, 0, 255) }

local WIDGET = {
  { "setContentSize", SIZES },
  { "setContentSize", SIZES },
  { "ignoreContentAdaptWithSize", FLAGS },
  { "setAnchorPoint", SHARES },
  { "setSizeType", { 0, 1 } },
  { "setSizePercent", SHARES },
  { "setPositionType", { 0, 1 } },
  { "setPositionPercent", SHARES },
  { "setFlippedX", FLAGS },
}
local WIDGET_STATE =
  "getContentSize getCustomSize getVirtualRendererSize isIgnoreContentAdaptWithSize getBoundingBox getSizePercent"
local LABEL = {
  { "setString", TEXTS },
  { "setString", TEXTS },
  { "setDimensions", WIDTHS, { 0, 0, 50, 90 } },
  { "setMaxLineWidth", WIDTHS },
  { "setLineBreakWithoutSpace", FLAGS },
  { "setLineSpacing", SMALL },
  { "setAdditionalKerning", SMALL },
  { "setAlignment", SMALL, SMALL },
  { "enableWrap", FLAGS },
  { "setOverflow", { 0, 1, 3 } },
  { "setLineHeight", { 20, 31 } },
}
local LABEL_STATE = "getContentSize getStringNumLines getLineHeight getDimensions getMaxLineWidth"
local SCROLL = {
  { "setContentSize", SIZES },
  { "setBounceEnabled", FLAGS },
  { "jumpToPercentVertical", PERCENTS },
  { "jumpToPercentHorizontal", PERCENTS },
  { "scrollToBottom", { 0.05, 0.3 }, FLAGS },
  { "scrollToPercentHorizontal", PERCENTS, { 0.07 }, FLAGS },
  { "setDirection", { 1, 2 } },
}
local SCROLL_STATE = "getInnerContainerPosition getInnerContainerSize isAutoScrolling"

local function item()
  local size = pick(SIZES)
  return ui.box(size.width, size.height)
end
local ITEMS = {
  { "pushBackCustomItem", item },
  { "pushBackCustomItem", item },
  { "insertCustomItem", item, { 0 } },
  { "removeItem", SMALL },
  { "forceDoLayout" },
}

---Each has a constructor, the getters to print, and lists of calls. An argument is a list to pick from, or a function.
local KINDS = {
  {
    "ttf",
    function()
      return cc.Label:createWithTTF("Go", "font.ttf", 20)
    end,
    LABEL_STATE,
    LABEL,
    { { "enableOutline", BLACK, { 1, 2 } }, { "enableBold" } },
  },
  {
    "bmfont",
    function()
      return cc.Label:createWithBMFont("font.fnt", "Go")
    end,
    LABEL_STATE,
    LABEL,
    { { "setBMFontSize", { 10, 20, 30 } } },
  },
  {
    "image",
    function()
      return ccui.ImageView:create("a.png")
    end,
    WIDGET_STATE .. " getCapInsets",
    WIDGET,
    {
      { "loadTexture", IMAGES },
      { "loadTexture", { "f2.png", "f3.png" }, { 1 } },
      { "setScale9Enabled", FLAGS },
      { "setCapInsets", RECTS },
    },
  },
  {
    "button",
    function()
      local button = ccui.Button:create()
      button:setTitleFontName("font.ttf")
      return button
    end,
    WIDGET_STATE .. " getCapInsetsNormalRenderer",
    WIDGET,
    {
      { "loadTextureNormal", IMAGES },
      { "setScale9Enabled", FLAGS },
      { "setCapInsets", RECTS },
      { "setTitleText", TEXTS },
      { "setTitleFontSize", { 14, 20 } },
    },
  },
  {
    "text",
    function()
      return ccui.Text:create("Go", "font.ttf", 20)
    end,
    WIDGET_STATE .. " getTextAreaSize",
    WIDGET,
    {
      { "setString", TEXTS },
      { "setString", TEXTS },
      { "setFontSize", { 14, 20 } },
      { "setTextAreaSize", { cc.size(0, 0), cc.size(100, 0), cc.size(150, 60) } },
    },
  },
  {
    "check",
    function()
      return ccui.CheckBox:create("a.png", "b.png")
    end,
    WIDGET_STATE,
    WIDGET,
    { { "loadTextureBackGround", IMAGES } },
  },
  {
    "bar",
    function()
      return ccui.LoadingBar:create("bar.png", 100)
    end,
    "getContentSize getCustomSize getVirtualRendererSize getPercent",
    WIDGET,
    { { "loadTexture", IMAGES }, { "setScale9Enabled", FLAGS } },
  },
  {
    "scroll",
    function()
      return ccui.ScrollView:create()
    end,
    SCROLL_STATE,
    SCROLL,
    { { "setInnerContainerSize", { cc.size(300, 900), cc.size(700, 100) } } },
  },
  {
    "list",
    function()
      return ccui.ListView:create()
    end,
    SCROLL_STATE,
    SCROLL,
    ITEMS,
    {
      { "setItemsMargin", SMALL },
      { "jumpToItem", SMALL, SHARES, SHARES },
      { "scrollToItem", SMALL, SHARES, SHARES, { 0.1 } },
      { "setMagneticType", { 0, 1, 5 } },
    },
  },
  {
    "pages",
    function()
      return ccui.PageView:create()
    end,
    SCROLL_STATE .. " getCurrentPageIndex",
    ITEMS,
    { { "setContentSize", SIZES }, { "setCurrentPageIndex", SMALL }, { "scrollToPage", SMALL, { 0.07 } } },
  },
}

local function run(scene, kind, seed)
  local calls = {}
  seeded.seed(seed)
  for index = 4, #kind do
    for _, call in ipairs(kind[index]) do
      calls[#calls + 1] = call
    end
  end
  local parent = ui.put(scene, ui.box(400, 300))
  local subject = ui.put(parent, kind[2]())
  for step = 1, CALLS do
    local call, arguments = pick(calls), {}
    for index = 2, #call do
      arguments[index - 1] = type(call[index]) == "function" and call[index]() or pick(call[index])
    end
    local name = string.format("%d.%d.%s(%s)", seed, step, call[1], P.show(arguments):sub(2, -2))
    subject[call[1]](subject, unpack(arguments))
    P.wait(pick({ 0, 0, 1, 2 }))
    if pick({ 1, 2, 3, 4, 5, 6, 7, 8 }) == 1 then
      parent:setContentSize(pick(SIZES))
    end
    ui.ask(name, subject, kind[3])
  end
  parent:removeFromParent()
end

for _, kind in ipairs(KINDS) do
  P.probe(kind[1], function(scene)
    for seed = FIRST_SEED, FIRST_SEED + SEEDS - 1 do
      run(scene, kind, seed)
    end
  end)
end
