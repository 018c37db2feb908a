local kit = require("kit")

local FONT = "sans-serif"
local DEFAULTS = {
  KEY_FONT_FACE = FONT,
  KEY_FONT_SIZE = 18,
  KEY_ANCHOR_FONT_COLOR_STRING = "#82a6ff",
  KEY_ANCHOR_TEXT_LINE = "VALUE_TEXT_LINE_UNDER",
}
local QUEST = [[<big><b>任务：月之城</b></big><br/>Bring <font color="#ffc862">300</font> <img src="text/coin.png"/> to ]]
  .. [[<a href="the ferryman">the ferryman</a> <i>before dawn</i>, and ask for <a href="the moon blade">月光之刃</a>。]]

local function paragraph(markup, onLink)
  local text = ccui.RichText:createWithXML(markup, DEFAULTS, onLink)
  return text:ignoreContentAdaptWithSize(false):setContentSize(256, 0):formatText()
end

local function editBox(placeholder, height)
  local box = ccui.EditBox:create(cc.size(256, height or 40), "text/field.png")
  return box:setFont(FONT, 18):setPlaceHolder(placeholder)
end

local function plain(tile)
  kit
    .place(tile, ccui.Text:create("A text wraps within the area that it is given.", FONT, 20), 0, 56)
    :setTextAreaSize(cc.size(240, 0))
    :setTextHorizontalAlignment(cc.TEXT_ALIGNMENT_CENTER)
  kit.place(tile, ccui.TextBMFont:create("2101", "text/digits.fnt"), -66, -36)
  kit.place(tile, ccui.TextAtlas:create("317", "text/digits.png", 32, 48, "0"), 66, -36)
end

local function quest(tile)
  local reply = kit.place(tile, kit.label("Tap a link", 16, kit.muted), 0, -70)
  local function onLink(url)
    reply:setString("You chose " .. url)
  end
  kit.place(tile, paragraph(QUEST, onLink), 0, 25)
end

local function chat(tile)
  local log = kit.place(tile, paragraph("Say something."), 0, -30):setAnchorPoint(0.5, 0)
  local box = kit.place(tile, editBox("Type, then press Enter"), 0, -65):setName("chat")
  box:setMaxLength(40):setReturnType(cc.KEYBOARD_RETURNTYPE_SEND)
  box:registerScriptEditBoxHandler(function(event, _, byReturnKey)
    if event == "return" and byReturnKey then
      log:removeFromParent()
      local line = '<font color="#68d3c4">You:</font> ' .. ccui.RichText:escape(box:getText())
      log = kit.place(tile, paragraph(line), 0, -30):setAnchorPoint(0.5, 0)
      box:setText("")
    end
  end)
end

local function login(tile)
  kit.place(tile, editBox("Name, up to 8 characters"), 0, 55):setMaxLength(8)
  kit.place(tile, editBox("Password"), 0, 0):setInputFlag(cc.EDITBOX_INPUT_FLAG_PASSWORD)
  kit.place(tile, editBox("Digits only"), 0, -55):setInputMode(cc.EDITBOX_INPUT_MODE_NUMERIC)
end

local function letter(tile)
  kit.place(tile, editBox("Several lines", 160), 0, 0):setInputMode(cc.EDITBOX_INPUT_MODE_ANY)
end

local function field(tile)
  local count = kit.place(tile, kit.label("0 / 12", 16, kit.muted), 0, -40)
  local name = kit.place(tile, ccui.TextField:create("Name your pet", FONT, 22), 0, 10)
  name:setMaxLengthEnabled(true):setMaxLength(12):setTextHorizontalAlignment(cc.TEXT_ALIGNMENT_CENTER)
  name:addEventListener(function()
    count:setString(name:getStringLength() .. " / 12")
  end)
end

local function build(page)
  plain(kit.tile(page, 1, "Text, TextBMFont and TextAtlas"))
  quest(kit.tile(page, 2, "RichText from markup"))
  chat(kit.tile(page, 3, "What players type stays text"))
  login(kit.tile(page, 4, "EditBox: limits and modes"))
  letter(kit.tile(page, 5, "EditBox: any text"))
  field(kit.tile(page, 6, "TextField"))
end

return { title = "Text widgets", build = build }
