--- The palette of all that is drawn in code.
local function rgb(hex, alpha)
  return cc.c4b(bit.rshift(hex, 16), bit.band(bit.rshift(hex, 8), 255), bit.band(hex, 255), alpha or 255)
end

local theme = {
  font = "sans-serif",
  ink = rgb(0x1b1f3b),
  paper = rgb(0x1b1f3b, 205),
  text = rgb(0xeef0ff),
  gold = rgb(0xffd27a),
  good = rgb(0x7ee7be),
  harm = rgb(0xff6b6b),
}

--- For each map's theme: the sky from top to bottom, the clouds' tint, and the cells of the map's small picture.
theme.maps = {
  meadow = {
    sky = { rgb(0x5a8fe0), rgb(0xc9e6f5) },
    cloud = rgb(0xffffff),
    cells = { ground = rgb(0x86c66f), path = rgb(0xe6cf98), water = rgb(0x62b8e8), solid = rgb(0x4b8c56) },
  },
  forest = {
    sky = { rgb(0x35608f), rgb(0x9fd0c7) },
    cloud = rgb(0xdff5ee),
    cells = { ground = rgb(0x4f9a68), path = rgb(0xbfa376), water = rgb(0x4a9cc4), solid = rgb(0x2c6450) },
  },
  desert = {
    sky = { rgb(0xc9708a), rgb(0xffd9a0) },
    cloud = rgb(0xffeedd),
    cells = { ground = rgb(0xebc47f), path = rgb(0xcf9d5f), water = rgb(0x55c2c9), solid = rgb(0xa9703f) },
  },
  cave = {
    sky = { rgb(0x0e1026), rgb(0x2e2a5c) },
    cloud = rgb(0x4a4585),
    cells = { ground = rgb(0x4c4a7d), path = rgb(0x6b68a3), water = rgb(0x56d0e0), solid = rgb(0x2e2c55) },
  },
}

return theme
