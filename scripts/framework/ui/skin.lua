--- The look and the words of the interface modules. The stock skin draws shapes and needs no files.
--- Every node that a skin makes is centred on its position.
local common = require("moonstage.ui.common")
local styles = require("moonstage.ui.styles")

---@class moonstage.Skin
local Skin = {
  font = "sans-serif",
  text = cc.c4b(238, 240, 255, 255),
  muted = cc.c4b(160, 168, 208, 255),
  accent = cc.c4b(255, 210, 122, 255),
  alert = cc.c4b(240, 84, 96, 255),
  --- Of the text on a "primary" plate.
  onPrimary = cc.c4b(43, 32, 20, 255),
  shade = cc.c4b(8, 10, 24, 150),
  border = cc.c4b(92, 104, 166, 255),
  panel = cc.c4b(27, 31, 59, 255),
  slot = cc.c4b(39, 45, 84, 255),
  button = cc.c4b(51, 59, 108, 255),
  selected = cc.c4b(84, 97, 172, 255),
  primary = cc.c4b(255, 210, 122, 255),
  words = {
    use = "Use",
    buy = "Buy",
    waiting = "Wait...",
    funds = "You have %s",
    claim = "Claim",
    claimed = "Claimed",
    locked = "Locked",
    emptyBag = "Your bag is empty.",
    chooseItem = "Choose an item.",
  },
}

local SWEEP_STEPS = 48
local ORIGIN = cc.p(0, 0)

local function fillRounded(canvas, width, height, radius, color)
  local points = styles.rounded(cc.rect(-width / 2, -height / 2, width, height), radius)
  return canvas:drawPolygon(points, #points, styles.floats(color), 0.5, styles.floats(color))
end

--- A skin with some colours, words or makers of its own.
---@param overrides? table
---@return moonstage.Skin
function Skin.new(overrides)
  return common.withDefaults(overrides, Skin)
end

---@param key string One of the keys of the stock `words`.
---@return string
function Skin:word(key)
  return self.words[key] or Skin.words[key]
end

---@param text string
---@param size number
---@param color? cc.Color4B
---@return cc.Label
function Skin:newLabel(text, size, color)
  return cc.Label:createWithSystemFont(text, self.font, size):setTextColor(color or self.text)
end

--- A label that wraps in a box and shrinks to fit it. It is placed by the box's lower left corner.
---@param text string
---@param size number
---@param box cc.Rect
---@param color? cc.Color4B
---@param centred? boolean
---@return cc.Label
function Skin:newText(text, size, box, color, centred)
  local label = self:newLabel(text, size, color):setDimensions(math.max(box.width, 1), math.max(box.height, 1))
  label:setAlignment(centred and cc.TEXT_ALIGNMENT_CENTER or cc.TEXT_ALIGNMENT_LEFT, cc.VERTICAL_TEXT_ALIGNMENT_CENTER)
  return label:setOverflow(cc.LabelOverflow.SHRINK):setAnchorPoint(0, 0):setPosition(box.x, box.y)
end

---@param kind "panel"|"slot"|"button"|"selected"|"primary"
---@param width number
---@param height number
---@return cc.Node
function Skin:newPlate(kind, width, height)
  local canvas = cc.DrawNode:create()
  if kind ~= "panel" then
    return fillRounded(canvas, width, height, 9, self[kind])
  end
  return fillRounded(fillRounded(canvas, width, height, 16, self.border), width - 4, height - 4, 14, self.panel)
end

--- The picture of a skill or an item. The stock one is a disc with the first letter of `icon`.
---@param icon string|number
---@param size number
---@return cc.Node
function Skin:newIcon(icon, size)
  local name, hue = tostring(icon), 0
  for i = 1, #name do
    hue = (hue * 31 + name:byte(i)) % 360
  end
  local function channel(shift)
    return 0.5 + 0.22 * math.cos(math.rad(hue + shift))
  end
  local disc = cc.DrawNode:create():drawDot(ORIGIN, size / 2, cc.c4f(channel(0), channel(120), channel(240), 1))
  return disc:addChild(self:newLabel((name:match("^.[\128-\191]*") or ""):upper(), math.floor(size / 2)))
end

---@param kind "red"|"npc"|"hero"|"coin"|"close"|"arrow" The arrow points down.
---@return cc.Node
function Skin:newMark(kind)
  local canvas, ink = cc.DrawNode:create(), styles.floats(self.text)
  if kind == "close" then
    return canvas:drawSegment(cc.p(-6, -6), cc.p(6, 6), 1.3, ink):drawSegment(cc.p(-6, 6), cc.p(6, -6), 1.3, ink)
  elseif kind == "arrow" then
    return canvas:drawSegment(cc.p(-5, 3), cc.p(0, -3), 1.2, ink):drawSegment(cc.p(5, 3), cc.p(0, -3), 1.2, ink)
  end
  local radius = (kind == "red" or kind == "coin") and 7 or 4
  local color = kind == "red" and self.alert or kind == "hero" and self.text or self.accent
  return canvas:drawDot(ORIGIN, radius + 1.5, styles.floats(self.panel)):drawDot(ORIGIN, radius, styles.floats(color))
end

---@param kind "wheel"|"map"|"rim" What lies beneath the wheel, beneath the minimap, and over the minimap's edge.
---@param radius number
---@return cc.Node
function Skin:newDisc(kind, radius)
  local canvas = cc.DrawNode:create()
  if kind == "rim" then
    return canvas:setLineWidth(4):drawCircle(ORIGIN, radius, 0, 64, false, styles.floats(self.border))
  end
  return canvas:drawDot(ORIGIN, radius, styles.floats(self.panel, kind == "wheel" and 0.45 or 0.9))
end

local function setSweepPercentage(sweep, percentage)
  local steps = math.ceil(percentage / 100 * SWEEP_STEPS)
  if steps == sweep.steps then
    return
  end
  sweep.steps = steps
  local points = { ORIGIN }
  for step = 0, steps do
    local angle = step / SWEEP_STEPS * 2 * math.pi
    points[step + 2] = { x = -math.sin(angle) * sweep.radius, y = math.cos(angle) * sweep.radius }
  end
  sweep:clear():drawSolidPoly(points, #points, cc.c4f(0, 0, 0.05, 0.65))
end

--- The shadow over a cooling skill.
---@param size number
---@return cc.Node sweep It has `setPercentage`, as a `cc.ProgressTimer` does.
function Skin.newSweep(_, size)
  local sweep = cc.DrawNode:create()
  sweep.radius, sweep.setPercentage = size / 2 + 1, setSweepPercentage
  return sweep
end

return Skin
