local P = require("harness")
local ui = require("ui")

local say, size, at, WORDS, CHINESE = P.say, ui.size, ui.at, ui.WORDS, ui.CHINESE
local BLACK = cc.c4b(0, 0, 0, 255)

local function ttf(text, fontSize)
  return cc.Label:createWithTTF(text, "font.ttf", fontSize or 20)
end
local function bmfont(text)
  return cc.Label:createWithBMFont("font.fnt", text)
end
local function charMap(text)
  local label = cc.Label:createWithCharMap("font.png", 16, 18, 32)
  label:setString(text)
  return label
end

---The index of the first letter that shows on each line.
local function lineStarts(label)
  local starts, last = {}, math.huge
  for index = 0, label:getStringLength() - 1 do
    local letter = label:getLetter(index)
    if letter and letter:getPositionY() < last - 8 then
      starts[#starts + 1], last = index, letter:getPositionY()
    end
  end
  return starts
end

local function shape(label)
  return { size(label), label:getStringNumLines(), lineStarts(label) }
end

local function letters(label)
  local found = {}
  for index = 0, label:getStringLength() - 1 do
    local letter = label:getLetter(index)
    found[index + 1] = letter and letter:getBoundingBox() or "none"
  end
  return found
end

for _, kind in ipairs({ { "ttf", ttf }, { "bmfont", bmfont }, { "charMap", charMap } }) do
  local name, make = kind[1], kind[2]
  local function boxed(text, width, height)
    local label = make(text)
    label:setDimensions(width, height or 0)
    return label
  end

  P.probe(name .. "Size", function()
    for index, text in ipairs({
      "Hello",
      "i",
      "AV",
      "xAV",
      "AVAVA",
      WORDS,
      "",
      " ",
      "a ",
      " a",
      "a\n",
      "\n",
      "a\n\nb",
      "a  \nb",
      "b\naa  ",
      "a\r\nb",
      "a\194\160b",
    }) do
      local label = make(text)
      say("text" .. index, size(label), label:getStringNumLines(), label:getStringLength())
    end
    local label = make("ab\ncd")
    ui.ask(
      "defaults",
      label,
      [[getLineHeight getLineSpacing getAdditionalKerning getMaxLineWidth getDimensions getOverflow
        isWrapEnabled getLabelType getRenderingFontSize getAnchorPoint getTextColor getHorizontalAlignment
        getVerticalAlignment getBMFontSize getBMFontFilePath isCascadeOpacityEnabled isCascadeColorEnabled
        isClipMarginEnabled getDescription]]
    )
    label:setLineSpacing(6)
    say("spacing", size(label))
    label:setLineHeight(40)
    say("lineHeight", size(label), label:getLineHeight(), letters(label))
    label = make("Hello")
    label:setAdditionalKerning(2.5)
    say("kerning", size(label), letters(label))
    label = make("Hello")
    label:setScale(2)
    label:setPosition(10, 10)
    say("box", label:getBoundingBox())
    say("emptyInBox", size(boxed("", 100, 50)))
    label = make("Hello")
    size(label)
    label:setContentSize(cc.size(5, 5))
    say("setContentSize", size(label))
    label:setString("Hi")
    say("setContentSizeThenText", size(label))
  end)

  P.probe(name .. "Wrap", function()
    local texts = {
      WORDS,
      "abcdefghijklmnopqrstuvwxyz",
      "go http://a.example/bb-cc/dd-ee/ff",
      "one, two. three!  four    five",
      "   indented text that goes on",
      "aaa\194\160bbb\194\160ccc ddd eee",
      "first line\nand a second line",
    }
    if name ~= "charMap" then
      texts[8], texts[9] = CHINESE, "勇者Knight之剑，Level 100。世界"
    end
    for index, text in ipairs(texts) do
      say(
        "text" .. index,
        ui.map({ 5, 60, 85, 100, 121, 150, 230 }, function(width)
          return shape(boxed(text, width))
        end)
      )
    end
    local label = make(WORDS)
    label:setMaxLineWidth(150)
    say("maxLineWidth", shape(label))
    label:setLineBreakWithoutSpace(true)
    say("anywhere", shape(label))
    label:enableWrap(false)
    say("unwrapped", size(label), label:getStringNumLines())
    label = boxed(WORDS, 150)
    label:setMaxLineWidth(90)
    say("boxWins", size(label), label:getMaxLineWidth())
    label:setDimensions(0, 0)
    say("boxGone", size(label), label:getMaxLineWidth())
    label:setMaxLineWidth(90)
    label:setHeight(200)
    say("heightForgetsMaxWidth", size(label), label:getMaxLineWidth())
    label:setWidth(120)
    say("width", size(label), label:getWidth(), label:getHeight())
  end)

  P.probe(name .. "Align", function()
    for horizontal = 0, 2 do
      for vertical = 0, 2 do
        local label = boxed("ab cd efg ", 61, 101)
        label:setAlignment(horizontal, vertical)
        say("at" .. horizontal .. vertical, letters(label))
      end
    end
    local label = make("ab \nc")
    label:setAlignment(2)
    say("unboxed", letters(label))
    say("kerned", letters(make("xAVAV")))
  end)

  P.probe(name .. "Overflow", function(scene)
    local label = boxed(WORDS, 150, 30)
    label:setOverflow(3)
    say("resizeHeight", size(label), label:getDimensions())
    label:setDimensions(100, 30)
    label:enableWrap(false)
    say("resizeHeightHolds", size(label), label:getDimensions(), label:isWrapEnabled())
    label = boxed(WORDS, 150, 30)
    say("tooLow", shape(label))
    label = boxed("abcdefghijkl", 50, 30)
    label:enableWrap(false)
    say("tooNarrow", #P.show(letters(label)))
    label = boxed("abcdefghijkl", 50, 30)
    label:enableWrap(false)
    label:setOverflow(1)
    say("clamp", letters(label))
    for index, box in ipairs({ { 150, 50 }, { 100, 30 }, { 300, 20 }, { 200, 45 }, { 600, 60 } }) do
      for _, wraps in ipairs({ true, false }) do
        label = ui.put(scene, boxed(WORDS, box[1], box[2]))
        label:enableWrap(wraps)
        label:setOverflow(2)
        P.wait(2)
        say(
          "shrink" .. index .. tostring(wraps),
          size(label),
          label:getStringNumLines(),
          label:getRenderingFontSize(),
          label:getOverflow()
        )
      end
    end
    label = ui.put(scene, boxed(WORDS, 100, 30))
    label:setOverflow(2)
    P.wait()
    label:setString("Hi")
    P.wait()
    say("staysShrunk", label:getRenderingFontSize())
    label:setDimensions(101, 30)
    P.wait()
    say("newBox", label:getRenderingFontSize())
  end)

  P.probe(name .. "Letters", function(scene)
    local label = ui.put(scene, make("ab c"))
    label:setOpacity(200)
    label:setColor(cc.c3b(10, 20, 30))
    local letter = label:getLetter(1)
    say(
      "letter",
      letter,
      letter == label:getLetter(1),
      letter:getParent() == label,
      letter:getAnchorPoint(),
      letter:isVisible(),
      label:getLetter(9)
    )
    letter:setPosition(50, 50)
    P.wait()
    say("moved", at(letter))
    label:setString("xyz")
    P.wait()
    say("newText", at(letter), letter == label:getLetter(1))
    label:getLetter(0)
    label:removeAllChildren()
    say("removed", label:getChildrenCount(), label:getLetter(0) ~= nil)
  end)
end

P.probe("ttfSizes", function()
  say(
    "sizes",
    ui.map({ 9, 12, 13.5, 14, 16, 18, 20.5, 22, 24, 30, 40, 72 }, function(fontSize)
      return size(ttf("Level 100 Knight", fontSize))
    end)
  )
  say("chinese", size(ttf(CHINESE)), size(bmfont(CHINESE)))
  say("lacking", size(bmfont("a龙b")), size(charMap("a龙b")), size(bmfont("a\tb")))
  local label = cc.Label:createWithTTF(WORDS, "font.ttf", 20, cc.size(100, 0), 1, 1)
  say("arguments", size(label), label:getHorizontalAlignment(), label:getVerticalAlignment())
  label = cc.Label:createWithTTF({ fontFilePath = "font.ttf", fontSize = 20 }, WORDS, 2, 120)
  say("config", size(label), label:getHorizontalAlignment(), label:getTTFConfig().fontSize)
  label:setLineHeight(50)
  label:setTTFConfig({ fontFilePath = "font.ttf", fontSize = 10 })
  say("newConfig", size(label), label:getLineHeight())
  label = cc.Label:createWithBMFont("font.fnt", WORDS, 1, 120)
  say("bmfontArguments", size(label))
  label = bmfont("xAV b")
  label:setBMFontSize(30)
  say("bmfontSize", size(label), label:getLineHeight(), label:getBMFontSize(), letters(label))
  label:setTTFConfig({ fontFilePath = "font.ttf", fontSize = 20 })
  say("toTtf", size(label), label:getLabelType())
  label:setBMFontFilePath("font.fnt")
  say("toBmfont", size(label), label:getLabelType())
  label:setSystemFontSize(33)
  say("toSystem", label:getLabelType())
  say("missing", cc.Label:createWithTTF("a", "none.ttf", 20), cc.Label:createWithBMFont("none.fnt", "a"))
  label = cc.Label:createWithSystemFont("a\nb\n", "Arial", 20)
  say("system", label:getStringNumLines(), label:getLabelType(), label:getRenderingFontSize())
end)

P.probe("hinted", function()
  for _, fontSize in ipairs({ 9, 11, 12, 13.5, 14, 17, 20, 23, 31 }) do
    local label = cc.Label:createWithTTF("AVa 1", "ui/hinted.ttf", fontSize)
    say("at" .. fontSize, size(label), letters(label))
  end
end)

P.probe("effects", function()
  local GETTERS = [[getContentSize getLineHeight getLabelEffectType getOutlineSize getEffectColor isShadowEnabled
      getAdditionalKerning getRotationSkewX]]
  local function try(name, apply)
    local label = ttf("Hello", 21)
    apply(label)
    ui.ask(name, label, GETTERS)
    return label
  end
  try("none", size)
  local function outline(label)
    label:enableOutline(cc.c4b(255, 0, 51, 102), 2)
  end
  try("firstOutline", outline)
  local label = try("secondOutline", outline)
  say("outlineLetters", letters(label))
  label:setString(WORDS)
  label:setDimensions(151, 0)
  say("outlineWraps", shape(label))
  label:enableOutline(BLACK)
  ui.ask("recoloured", label, "getLabelEffectType getEffectColor getLineHeight")
  label:disableEffect(1)
  say("noOutline", size(label), label:getLabelEffectType())
  try("outlineWithoutSize", function(each)
    each:enableOutline(BLACK)
  end)
  try("glow", function(each)
    each:enableGlow(cc.c4b(0, 255, 0, 255))
  end)
  try("outlineThenGlow", function(each)
    outline(each)
    each:enableGlow(BLACK)
  end)
  label = try("shadow", function(each)
    each:enableShadow()
  end)
  ui.ask("shadowDefaults", label, "getShadowColor getShadowOffset getShadowBlurRadius")
  label = try("bold", function(each)
    each:enableBold()
    each:enableBold()
  end)
  label:disableEffect(5)
  ui.ask("notBold", label, GETTERS)
  label = try("italics", function(each)
    each:enableItalics()
  end)
  label:disableEffect()
  ui.ask("plainAgain", label, GETTERS)
  label = ttf("Hello")
  label:enableUnderline()
  say("underline", size(label))
  label = bmfont("Hello")
  label:enableOutline(BLACK, 3)
  label:enableBold()
  say("bmfont", size(label))
end)

P.probe("olderLabels", function(scene)
  local label = cc.LabelBMFont:create(WORDS, "font.fnt", 150, 1)
  say("bmfont", size(label), label:getAnchorPoint(), label:getFntFile(), label:getString())
  label:setWidth(100)
  say("bmfontWidth", size(label), at(label:getLetter(1)), label:getChildByTag(1) == label:getLetter(1))
  label = cc.LabelBMFont:new()
  say("bmfontInit", label:initWithString("Hi", "font.fnt"), size(label))
  label = ui.put(scene, cc.LabelAtlas:_create("0123", "font.png", 16, 18, 48))
  say("atlas", size(label), label:getAnchorPoint(), label:getString())
  label:setString("")
  say("atlasEmpty", size(label))
  label:setString("1 \n~")
  say("atlasAnyByte", size(label), label:getQuadsToDraw(), label:getTexture():getContentSize())
  label = cc.LabelAtlas:new()
  say("atlasInit", label:initWithString("12", "font.png", 16, 18, 48), size(label))
  label = cc.LabelTTF:create("Hi", "Arial", 20, cc.size(100, 50), 1, 2)
  ui.ask(
    "ttf",
    label,
    [[getContentSize getAnchorPoint getFontName getFontSize getDimensions getHorizontalAlignment
      getVerticalAlignment isCascadeOpacityEnabled]]
  )
  label = cc.LabelTTF:new()
  say("ttfInit", label:initWithString("Hi", "Arial", 18), label:getString(), label:getFontSize())
  label = cc.LabelTTF:createWithFontDefinition("Hi", {
    fontName = "Arial",
    fontSize = 14,
    fontAlignmentH = 2,
    fontDimensions = cc.size(80, 30),
    fontFillColor = cc.c3b(1, 2, 3),
  })
  local definition = label:getTextDefinition()
  say(
    "definition",
    size(label),
    definition.fontName,
    definition.fontSize,
    definition.fontAlignmentH,
    definition.fontAlignmentV,
    definition.fontFillColor,
    definition.fontDimensions
  )
end)
