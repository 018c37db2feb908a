--- How each skill's projectile looks. `npm run publish-update` publishes a copy with another fireball.

---@type table<string, { image?: string, color: cc.Color3B, scale?: number, speed?: number }>
return {
  spark = { image = "orb", color = cc.c3b(255, 240, 160), scale = 0.8, speed = 620 },
  fireball = { image = "bolt", color = cc.c3b(255, 140, 60), scale = 1.3, speed = 520 },
  frost = { image = "bolt", color = cc.c3b(150, 220, 255), scale = 1.1, speed = 560 },
  thorn = { image = "bolt", color = cc.c3b(130, 220, 110), scale = 0.9, speed = 700 },
  gale = { image = "orb", color = cc.c3b(200, 255, 235), scale = 1.4, speed = 800 },
  thunder = { image = "bolt", color = cc.c3b(255, 245, 110), scale = 1.6, speed = 1100 },
  quake = { color = cc.c3b(215, 160, 100), scale = 2 },
  moonbeam = { image = "orb", color = cc.c3b(205, 190, 255), scale = 2.2, speed = 460 },
  mend = { color = cc.c3b(126, 231, 190), scale = 1.4 },
  bite = { color = cc.c3b(255, 107, 107), scale = 0.6 },
}
