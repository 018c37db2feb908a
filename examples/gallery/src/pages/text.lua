local kit = require("kit")

local STORY = "勇者啊，欢迎来到「月之城」！The café serves crème brûlée ☕ all night。"

local function ink(index)
  local color = kit.accents[index]
  return cc.c4b(color.r, color.g, color.b, 255)
end

local function effects(tile)
  kit.place(tile, kit.label("Outline", 34), -66, 60):enableOutline(cc.c4b(190, 60, 80, 255), 3)
  kit.place(tile, kit.label("Shadow", 34), 66, 60):enableShadow(cc.c4b(0, 0, 0, 255), cc.size(3, -3), 3)
  kit.place(tile, kit.label("Glow 月光", 40), 0, 0):enableGlow(ink(4))
  kit.place(tile, kit.label("Bold", 20), -104, -60):enableBold()
  kit.place(tile, kit.label("Italic", 20), -46, -60):enableItalics()
  kit.place(tile, kit.label("Underline", 20), 26, -60):enableUnderline()
  kit.place(tile, kit.label("Gone", 20), 104, -60):enableStrikethrough()
end

local function wrapping(tile)
  local edge = kit.place(tile, cc.LayerColor:create(ink(2), 2, 180), 0, -90)
  local story = kit.place(tile, kit.label(STORY, 19), -130, 90):setAnchorPoint(0, 1)
  kit.animate(story, function(seconds)
    local width = 215 + 45 * math.cos(seconds)
    story:setDimensions(width, 0)
    edge:setPositionX(width - 130)
  end)
end

local function overflow(tile)
  for row, mode in ipairs({ "CLAMP", "SHRINK" }) do
    local y = 135 - 90 * row
    kit.place(tile, cc.LayerColor:create(cc.c4b(18, 22, 40, 255), 240, 60), -120, y - 30)
    local label = kit.place(tile, kit.label("", 26), 0, y):setDimensions(240, 60):enableWrap(mode == "SHRINK")
    label:setOverflow(cc.LabelOverflow[mode]):setAlignment(cc.TEXT_ALIGNMENT_LEFT, cc.VERTICAL_TEXT_ALIGNMENT_CENTER)
    kit.animate(label, function(seconds)
      label:setString(mode:lower() .. string.rep(" and on", 2 + math.floor(seconds * 2) % 8))
    end)
  end
end

local function bitmaps(tile)
  local score = kit.place(tile, cc.Label:createWithBMFont("text/digits.fnt", ""), 0, 36)
  local cells = kit.place(tile, cc.Label:createWithCharMap("text/digits.png", 32, 48, string.byte("0")), 0, -36)
  kit.animate(score, function(seconds)
    score:setString(1018 + math.floor(seconds * 37))
    cells:setString(string.format("%06d", seconds * 10))
  end)
end

local function letters(tile)
  local label = kit.place(tile, kit.label("Moonstage", 44), 0, 0)
  for index = 0, label:getStringLength() - 1 do
    local letter = label:getLetter(index):setColor(kit.accents[index % #kit.accents + 1])
    local rest = letter:getPositionY()
    kit.animate(letter, function(seconds)
      letter:setPositionY(rest + 12 * math.sin(4 * seconds - index * 0.6))
    end)
  end
end

local function zoom(tile)
  local label = kit.place(tile, kit.label("清晰 Aa", 14), 0, 0)
  kit.animate(label, function(seconds)
    label:setScale(3 + 2 * math.cos(seconds))
  end)
end

local function build(page)
  effects(kit.tile(page, 1, "Effects and styles"))
  wrapping(kit.tile(page, 2, "Unicode line breaking"))
  overflow(kit.tile(page, 3, "Overflow: clamp and shrink"))
  bitmaps(kit.tile(page, 4, "BMFont and char map"))
  letters(kit.tile(page, 5, "Letters as sprites"))
  zoom(kit.tile(page, 6, "Sharp at any scale"))
end

return { title = "Text", build = build }
