-- Floating point in tight loops: the Mandelbrot set.
return function()
  local inside = 0
  for row = 1, 200 do
    for column = 1, 200 do
      local cx, cy, x, y, steps = column / 70 - 2, row / 100 - 1, 0, 0, 0
      while steps < 60 and x * x + y * y < 4 do
        x, y, steps = x * x - y * y + cx, 2 * x * y + cy, steps + 1
      end
      inside = inside + steps
    end
  end
  return inside
end
