local P = require("harness")
local ui = require("ui")

local say, size, at, WORDS, WHITE = P.say, ui.size, ui.at, ui.WORDS, ui.WHITE

local function text(words, fontSize, flags)
  return ccui.RichElementText:create(1, WHITE, 255, words, "font.ttf", fontSize or 20, flags or 0)
end
local function image(file)
  return ccui.RichElementImage:create(2, WHITE, 255, file or "b.png")
end
local function newLine()
  return ccui.RichElementNewLine:create(3, WHITE, 255)
end

local function fix(rich, width)
  if width then
    rich:ignoreContentAdaptWithSize(false)
    rich:setContentSize(cc.size(width, 0))
  end
  return rich
end

local function rich(width, ...)
  local made = fix(ccui.RichText:create(), width)
  for _, element in ipairs({ ... }) do
    made:pushBackElement(element)
  end
  return made
end

---Its size and its pieces, which are taken out of it.
local function pieces(made)
  made:formatText()
  local found = { size(made) }
  local piece = made:getProtectedChildByTag(-1)
  while piece do
    found[#found + 1] = { at(piece), piece.getString and "'" .. piece:getString() .. "'" or size(piece) }
    made:removeProtectedChild(piece)
    piece = made:getProtectedChildByTag(-1)
  end
  return found
end

P.probe("lines", function()
  say("unformatted", size(rich(nil, text("Hello"))))
  say("oneLine", pieces(rich(nil, text("Hello "), text("big", 30), image())))
  say("freeLines", pieces(rich(nil, text("Hello"), newLine(), text("you\nthere"))))
  for index, words in ipairs({
    WORDS,
    ui.CHINESE,
    "abcdefghijklmnopqrstuvwxyz",
    "go http://a.example/bb-cc/dd",
    "勇者Knight之剑，Level 100。世界",
    "one,  two.   three",
  }) do
    for _, width in ipairs({ 60, 100, 150 }) do
      say("word" .. index .. "in" .. width, pieces(rich(width, text("Hi "), text(words))))
      local made = rich(width, text("Hi "), text(words))
      made:setWrapMode(1)
      say("char" .. index .. "in" .. width, pieces(made))
    end
  end
  say("newLines", pieces(rich(150, newLine(), text("a"), newLine(), newLine(), text("b\n\nc\n"), text("d"))))
  say("images", pieces(rich(150, text("Hello you"), image(), image("a.png"), image("bar.png"), text("x"))))
  say("empty", pieces(rich(150)), pieces(rich(150, text(""))), pieces(rich(nil)))
  say("bold", pieces(rich(150, text(WORDS, 20, 2))))
  for alignment = 1, 2 do
    local made = rich(150, text(WORDS))
    made:setHorizontalAlignment(alignment)
    made:setVerticalSpace(10)
    say("aligned" .. alignment, pieces(made))
  end
  local sized = image()
  sized:setWidth(30)
  sized:setHeight(12)
  say("sizedImage", pieces(rich(150, sized, text("a"))))
end)

P.probe("changes", function(scene)
  local node = cc.Sprite:create("b.png")
  local last = text("world again")
  local made =
    ui.put(scene, rich(150, text("Hello"), ccui.RichElementCustomNode:create(4, cc.c3b(1, 2, 3), 99, node), last))
  local function step(name)
    P.wait()
    say(name, size(made), at(node), made:getVirtualRendererSize())
  end
  step("drawn")
  say(
    "node",
    node:getAnchorPoint(),
    node:getParent() == made,
    node:getColor(),
    node:getOpacity(),
    made:getChildrenCount()
  )
  made:insertElement(newLine(), 1)
  step("inserted")
  made:removeElement(last)
  step("removed")
  made:removeElement(0)
  step("removedByIndex")
end)

P.probe("markup", function()
  local function parse(xml, defaults, width)
    return pieces(
      fix(
        ccui.RichText:createWithXML(xml, defaults or { KEY_FONT_FACE = "font.ttf", KEY_FONT_SIZE = 20 }),
        width or 300
      )
    )
  end
  say("fonts", parse('Hi <font size="30">there</font><br/>again <small>a</small><big>b</big>'))
  say("styles", parse("<b>bold</b><i>it</i><u>u</u><del>d</del><unknown>x</unknown>"))
  say("spaces", parse("<b>a</b> <b>b</b>  c\n d &amp; &lt;&#65;"))
  say("image", parse('a<img src="a.png" width="20"/><img src="f1.png" type="1"/>'))
  say(
    "defaults",
    parse(WORDS, {
      KEY_FONT_FACE = "font.ttf",
      KEY_FONT_SIZE = 14,
      KEY_VERTICAL_SPACE = 4,
      KEY_WRAP_MODE = 1,
      KEY_HORIZONTAL_ALIGNMENT = 2,
    }, 100)
  )
  local made = ccui.RichText:create()
  ui.ask(
    "getters",
    made,
    [[getFontColor getFontColor3B getFontFace getFontSize getWrapMode getHorizontalAlignment
      getAnchorFontColor getAnchorFontColor3B isAnchorTextBoldEnabled isAnchorTextUnderlineEnabled
      isAnchorTextOutlineEnabled getAnchorTextOutlineSize getAnchorTextShadowOffset
      getAnchorTextShadowBlurRadius getDefaults]]
  )
  made:setAnchorTextOutline(true, cc.c3b(1, 2, 3), 4)
  ui.ask("outline", made, "isAnchorTextOutlineEnabled getAnchorTextOutlineColor3B getAnchorTextOutlineSize")
  made:setAnchorTextShadow(true, cc.c3b(4, 5, 6), cc.size(1, 2), 3)
  ui.ask(
    "shadow",
    made,
    [[isAnchorTextOutlineEnabled isAnchorTextShadowEnabled getAnchorTextShadowColor3B
      getAnchorTextShadowOffset getAnchorTextShadowBlurRadius]]
  )
  made:setAnchorTextGlow(true, cc.c3b(7, 8, 9))
  ui.ask("glow", made, "isAnchorTextGlowEnabled getAnchorTextGlowColor3B")
  say(
    "colours",
    made:color3BWithString("#f80"),
    made:color3BWithString("#01020304"),
    made:color3BWithString("red"),
    made:stringWithColor3B(cc.c3b(255, 1, 16)),
    made:stringWithColor4B(cc.c4b(1, 2, 3, 4))
  )
end)
