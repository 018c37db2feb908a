local Button = require("moonstage.ui.button")
local Progress = require("game.progress")
local Window = require("moonstage.ui.window")

--- Makes the panel in which gifts are claimed.
---@param progress Progress
---@return moonstage.Panel
return function(progress)
  local summary = cc.Label:createWithSystemFont("", "sans-serif", 22):setPosition(184, 130)
  local claim = Button.new(180, 56, { onClick = handler(progress, progress.claimGift) }):setPosition(184, 50)

  local function refresh()
    summary:setString(("%d waiting, %d claimed"):format(progress:giftsWaiting(), progress.gifts))
    claim:setAvailable(progress:giftsWaiting() > 0, "Claim")
  end

  local content = cc.Node:create():addChild(summary):addChild(claim)
  local panel = Window.new(content, { title = "Gifts", width = 400, height = 260 })
  panel:subscribe(Progress.CHANGED, refresh)
  refresh()
  return panel
end
