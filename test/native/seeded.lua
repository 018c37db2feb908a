-- Random values that are the same on every Lua: Park and Miller's generator, whose products are exact in a double.
local seeded, state = {}, 1

function seeded.seed(seed)
  state = seed * 7919 % 2147483647
end

function seeded.int(low, high)
  state = state * 16807 % 2147483647
  return low + state % (high - low + 1)
end

function seeded.pick(list)
  return list[seeded.int(1, #list)]
end

function seeded.flag()
  return seeded.int(0, 1) == 1
end

function seeded.point()
  return cc.p(seeded.int(-100, 100), seeded.int(-100, 100))
end

function seeded.seconds()
  return seeded.pick({ 0, 0.004, 0.021, 0.037, 0.05, 0.073, 0.1, 0.131, 0.29 })
end

return seeded
