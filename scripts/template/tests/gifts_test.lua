local Progress = require("game.progress")
local driver = require("moonstage.driver")
local test = require("moonstage.test")

local scene = cc.Director:getInstance():getRunningScene() --[[@as MoonScene]]

test.case("no gift can be claimed before it is earned", function()
  local progress = Progress.new()
  progress:gather()
  progress:claimGift()
  test.equal(progress.gifts, 0)
end)

test.case("five taps light the red dot, and claiming the gift puts it out", function()
  for _ = 1, 5 do
    driver.tap(scene.moon)
  end
  driver.wait()
  test.equal(scene.dots:getCount("gifts"), 1)

  driver.tap(driver.waitForText("Gifts"))
  driver.tap(driver.waitForText("Claim"))
  driver.wait()
  test.equal({ scene.progress.gifts, scene.dots:isLit("gifts") }, { 1, false })
end)
