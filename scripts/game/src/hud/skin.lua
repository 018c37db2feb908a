--- The game's pictures and words on the framework's menus, wheel and minimap.
local Skin = require("moonstage.ui.skin")
local art = require("game.art")
local text = require("hud.words")
local theme = require("game.theme")

local PLATES = { panel = "panel", slot = "slot", button = "button", selected = "button-on", primary = "button-on" }
local MARKS = { red = "red-dot", npc = "minimap-dot", hero = "minimap-hero" }
local CORNER = 16

local skin = Skin.new({ font = theme.font, text = theme.text, accent = theme.gold, onPrimary = theme.text })

local function sized(name, width)
  local sprite = art.sprite("ui/" .. name)
  return sprite:setScale(width / sprite:getContentSize().width)
end

function skin.word(_, key)
  return text("hud." .. key)
end

function skin.newPlate(_, kind, width, height)
  local plate = ccui.Scale9Sprite:createWithSpriteFrame(art.sprite("ui/" .. PLATES[kind]):getSpriteFrame())
  local size = plate:getContentSize()
  plate:setCapInsets(cc.rect(CORNER, CORNER, size.width - 2 * CORNER, size.height - 2 * CORNER))
  return plate:setContentSize(width, height)
end

function skin.newIcon(_, icon, size)
  return sized(icon, size)
end

function skin.newMark(_, kind)
  local mark = art.sprite("ui/" .. (MARKS[kind] or kind))
  return kind == "npc" and mark:setColor(theme.gold) or mark
end

function skin:newDisc(kind, radius)
  if kind == "rim" then
    return art.sprite("ui/minimap-ring")
  elseif kind == "wheel" then
    return Skin.newDisc(self, kind, radius - 3):addChild(sized("wheel", 2 * radius))
  end
  return Skin.newDisc(self, kind, radius)
end

function skin.newSweep(_, size)
  local sprite = art.sprite("ui/cooldown")
  return cc.ProgressTimer:create(sprite):setReverseDirection(true):setScale(size / sprite:getContentSize().width)
end

return skin
