local kit = require("kit")
local skin = require("skin")

local function buttons(tile)
  local clicks = 0
  local counter = skin.button("Click me", 200, function(button)
    clicks = clicks + 1
    button:setTitleText("Clicks: " .. clicks)
  end)
  kit.place(tile, counter:setName("counter"), 0, 56)
  kit.place(tile, skin.button("Swells when pressed", 200):setPressedActionEnabled(true), 0, 0)
  kit.place(tile, skin.button("Disabled", 200):setEnabled(false), 0, -56)
end

local function choices(tile)
  local group = kit.place(tile, ccui.RadioButtonGroup:create(), 0, 0)
  for i, names in ipairs({ { "Music", "Easy" }, { "Sound", "Fair" }, { "Hints", "Hard" } }) do
    local y = 104 - 52 * i
    kit.place(tile, ccui.CheckBox:create("widgets/frame.png", "widgets/tick.png"):setSelected(i < 3), -104, y)
    kit.place(tile, kit.label(names[1], 17):setAnchorPoint(0, 0.5), -76, y)
    group:addRadioButton(kit.place(tile, ccui.RadioButton:create("widgets/frame.png", "widgets/dot.png"), 36, y))
    kit.place(tile, kit.label(names[2], 17):setAnchorPoint(0, 0.5), 64, y)
  end
end

local function bars(tile)
  local reading = kit.place(tile, kit.label("", 24), 0, 64)
  local meters = {}
  for i, direction in ipairs({ ccui.LoadingBarDirection.LEFT, ccui.LoadingBarDirection.RIGHT }) do
    local meter = ccui.LoadingBar:create("widgets/bar.png"):setScale9Enabled(true):setContentSize(220, 14)
    meters[i] = kit.place(tile, meter:setDirection(direction):setColor(kit.accents[i + 1]), 0, -12 - 26 * i)
  end
  local slider = ccui.Slider:create("widgets/bar.png", "widgets/ball.png"):loadProgressBarTexture("widgets/bar.png")
  slider:setScale9Enabled(true):setContentSize(220, 14):getVirtualRenderer():setColor(skin.dark)
  slider:addEventListener(function()
    reading:setString(slider:getPercent() .. "%")
    for _, meter in ipairs(meters) do
      meter:setPercent(slider:getPercent())
    end
  end)
  kit.place(tile, slider:setPercent(60), 0, 12)
end

local function nineSlices(tile)
  local frame = kit.place(tile, ccui.Scale9Sprite:create("widgets/frame.png"), 0, 0)
  kit.animate(frame, function(seconds)
    frame:setContentSize(170 + 80 * math.cos(seconds), 110 + 60 * math.sin(1.3 * seconds))
  end)
end

local function layouts(tile)
  local panel = kit.place(tile, skin.panel(250, 170):setAnchorPoint(0.5, 0.5), 0, 0)
  panel:setLayoutType(ccui.LayoutType.RELATIVE)
  local function add(widget, align)
    local rule = ccui.RelativeLayoutParameter:create():setAlign(ccui.RelativeAlign[align])
    panel:addChild(widget:setLayoutParameter(rule:setMargin({ left = 8, top = 8, right = 8, bottom = 8 })))
  end
  for i, corner in ipairs({ "TopLeft", "TopRight", "LeftBottom", "RightBottom" }) do
    add(skin.gem(i), "alignParent" .. corner)
  end
  local row = ccui.HBox:create(cc.size(96, 32)):setBackGroundColorType(ccui.LayoutBackGroundColorType.gradient)
  add(row:setBackGroundColor(kit.panel, skin.dark):addChild(skin.gem(0)):addChild(skin.gem(0)), "centerInParent")
  row:addChild(skin.gem(0))
  kit.animate(panel, function(seconds)
    panel:setContentSize(210 + 40 * math.cos(seconds), 145 + 25 * math.cos(seconds))
  end)
end

local function menu(tile)
  local function item(text)
    return cc.MenuItemLabel:create(kit.label(text, 22))
  end
  local resume = item("Continue"):setEnabled(false)
  local start = item("New game"):registerScriptTapHandler(function()
    resume:setEnabled(true)
  end)
  local sound = cc.MenuItemToggle:create(item("Sound: on"), item("Sound: off"))
  kit.place(tile, cc.Menu:create(start, resume, sound):alignItemsVerticallyWithPadding(22), 0, 0)
end

local function build(page)
  buttons(kit.tile(page, 1, "Buttons"))
  choices(kit.tile(page, 2, "Check boxes and radio buttons"))
  bars(kit.tile(page, 3, "A slider and loading bars"))
  nineSlices(kit.tile(page, 4, "Nine slices"))
  layouts(kit.tile(page, 5, "Relative and linear layout"))
  menu(kit.tile(page, 6, "A menu"))
end

return { title = "Widgets", build = build }
