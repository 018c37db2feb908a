-- Short-lived points, as cc.p and its functions make them.
local function point(x, y)
  return { x = x, y = y }
end
local function add(a, b)
  return point(a.x + b.x, a.y + b.y)
end
local function scaled(v, factor)
  return point(v.x * factor, v.y * factor)
end
local function length(v)
  return math.sqrt(v.x * v.x + v.y * v.y)
end

return function()
  local position, velocity = point(1, 0), point(0, 1)
  for _ = 1, 60000 do
    velocity = add(velocity, scaled(position, -0.001 / length(position) ^ 3))
    position = add(position, scaled(velocity, 0.001))
  end
  return math.floor(position.x * 1000)
end
