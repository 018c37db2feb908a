local kit = require("kit")

-- After changing a gem, pack them again: moonstage atlas examples/gallery/res/assets --exclude formats
local GEMS = { "amber", "jade", "ruby", "sky", "violet" }
local FORMATS = { "png", "jpg", "webp", "pvr.ccz" }
local TAPS = "gallery.assets.taps"

local function gem(name)
  return cc.Sprite:create("assets/gems/" .. name .. ".svg")
end

local function hills(format)
  return "assets/formats/hills." .. format
end

local function packed(tile)
  for i, name in ipairs(GEMS) do
    kit.place(tile, gem(name), i <= 3 and 84 * (i - 2) or 84 * (i - 4.5), i <= 3 and 40 or -40)
  end
end

local function atlasPage(tile)
  local page = cc.Sprite:create("assets/packed-atlases/gems/atlas-1.png")
  local size = page:getContentSize()
  kit.place(
    tile,
    cc.LayerColor:create(cc.c4b(20, 24, 42, 255), size.width, size.height),
    -size.width / 2,
    -size.height / 2
  )
  kit.place(tile, page, 0, 0)
end

local function formats(tile)
  for i, format in ipairs(FORMATS) do
    local x = 68 * (i - 2.5)
    kit.place(tile, cc.Sprite:create(hills(format)), x, 12)
    kit.place(tile, kit.label(format, 14), x, -34)
  end
end

local function animation(tile)
  local cache = cc.AnimationCache:getInstance()
  cache:addAnimations("assets/coin-animations.plist")
  local coin = kit.place(tile, cc.Sprite:createWithSpriteFrameName("coin-1"), 0, 0)
  coin:runAction(cc.RepeatForever:create(cc.Animate:create(cache:getAnimation("spin"))))
end

local function loading(tile)
  kit.place(tile, cc.LayerColor:create(cc.c4b(20, 24, 42, 255), 220, 16), -110, 4)
  local bar = kit.place(tile, cc.LayerColor:create(cc.c4b(104, 211, 196, 255), 0, 16), -110, 4)
  local status = kit.place(tile, kit.label("Loading", 18):setName("progress"), 0, -24)
  local files = { "assets/coin.plist" }
  for _, format in ipairs(FORMATS) do
    files[#files + 1] = hills(format)
  end
  cc.Director:getInstance():getTextureCache():preload(files, function(done, total)
    -- The player may have left the page.
    if not tolua.isnull(bar) then
      bar:setContentSize(220 * done / total, 16)
      status:setString(("%d of %d files"):format(done, total))
    end
  end)
end

local function saved(tile)
  local saves = cc.UserDefault:getInstance()
  local button = kit.place(tile, gem("ruby"):setScale(1.4), 0, 24)
  local count = kit.place(tile, kit.label(tostring(saves:getIntegerForKey(TAPS)), 28), 0, -46)
  kit.onTap(button, function()
    saves:setIntegerForKey(TAPS, saves:getIntegerForKey(TAPS) + 1)
    count:setString(tostring(saves:getIntegerForKey(TAPS)))
  end)
end

local function build(page)
  packed(kit.tile(page, 1, "Packed SVGs, by their loose paths"))
  atlasPage(kit.tile(page, 2, "Their atlas, trimmed and turned"))
  formats(kit.tile(page, 3, "Image formats"))
  animation(kit.tile(page, 4, "An animation plist"))
  loading(kit.tile(page, 5, "Loading with progress"))
  saved(kit.tile(page, 6, "Tap the gem: UserDefault keeps count"))
end

return { title = "Assets", build = build }
