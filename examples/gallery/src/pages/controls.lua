local kit = require("kit")
local skin = require("skin")

local function sprite(name)
  return cc.Sprite:create("widgets/" .. name .. ".png")
end

local function strip(width, height, color)
  return cc.Sprite:create():setTextureRect(cc.rect(0, 0, width, height)):setColor(color)
end

--- Shows a control over a caption, which `describe` gives after each of its events.
local function show(tile, control, events, describe)
  local caption = kit.place(tile, kit.label("", 18), 0, -60)
  local function update()
    caption:setString(describe())
  end
  kit.place(tile, control, 0, 20):registerControlEventHandler(update, events)
  update()
end

local function button(tile)
  local title, pressed = kit.label("Press", 18, skin.dark), cc.CONTROL_STATE_HIGH_LIGHTED
  local control = cc.ControlButton:create(title, ccui.Scale9Sprite:create("widgets/button.png"))
  control:setMargins(40, 12):setTitleForState("Pressed", pressed)
  control:setBackgroundSpriteForState(ccui.Scale9Sprite:create("widgets/button-pressed.png"), pressed)
  local presses = -1
  show(tile, control, cc.CONTROL_EVENTTYPE_TOUCH_UP_INSIDE, function()
    presses = presses + 1
    return presses .. " presses"
  end)
end

local function showValue(tile, control)
  show(tile, control, cc.CONTROL_EVENTTYPE_VALUE_CHANGED, function()
    return string.format("%.0f", control:getValue())
  end)
end

local function slider(tile)
  local control = cc.ControlSlider:create(strip(200, 8, skin.dark), strip(200, 8, kit.accents[2]), sprite("ball"))
  showValue(tile, control:setMaximumValue(100):setValue(40))
end

local function switch(tile)
  local on, off = strip(23, 14, kit.accents[2]), strip(23, 14, kit.muted)
  local control = cc.ControlSwitch:create(sprite("bar"), on, off, sprite("ball"):setContentSize(14, 14))
  show(tile, control:setScale(2.5), cc.CONTROL_EVENTTYPE_VALUE_CHANGED, function()
    return control:isOn() and "On" or "Off"
  end)
end

local function stepper(tile)
  showValue(tile, cc.ControlStepper:create(sprite("button"), sprite("button")):setValue(3))
end

local function knob(tile)
  local control = cc.ControlPotentiometer:create("effects/ring.png", "effects/ring.png", "widgets/gem.png")
  control:getProgressTimer():setColor(kit.accents[3])
  showValue(tile, control:setMaximumValue(100):setValue(30))
end

local function build(page)
  button(kit.tile(page, 1, "ControlButton"))
  slider(kit.tile(page, 2, "ControlSlider"))
  switch(kit.tile(page, 3, "ControlSwitch"))
  stepper(kit.tile(page, 4, "ControlStepper"))
  knob(kit.tile(page, 5, "ControlPotentiometer"))
end

return { title = "cc.Control", build = build }
