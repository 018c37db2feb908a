--- Eases a view of the map after a point. It only does the sums: the caller moves a node by what `getOffset` gives.

---@class moonstage.Camera
---@field view cc.Size
---@field bounds? cc.Rect The part of the map that may be shown.
---@field shift cc.Point From the followed point to the middle of the view, to make room for a panel.
---@field stiffness number How quickly it catches up, per second.
local Camera = class("Camera")

---@param view cc.Size
function Camera:ctor(view)
  self.view, self.shift, self.stiffness, self.x, self.y = view, cc.p(0, 0), 7, 0, 0
end

local function confine(middle, start, length, view)
  if length <= view then
    return start + length / 2
  end
  return math.max(start + view / 2, math.min(start + length - view / 2, middle))
end

---@param x number
---@param y number
---@param seconds? number Without it, the camera jumps.
function Camera:follow(x, y, seconds)
  local bounds, view = self.bounds, self.view
  if bounds then
    x, y = confine(x, bounds.x, bounds.width, view.width), confine(y, bounds.y, bounds.height, view.height)
  end
  local part = seconds and 1 - math.exp(-self.stiffness * seconds) or 1
  self.x, self.y = self.x + (x + self.shift.x - self.x) * part, self.y + (y + self.shift.y - self.y) * part
end

--- Where the map's origin is in the view.
---@return number x
---@return number y
function Camera:getOffset()
  return self.view.width / 2 - self.x, self.view.height / 2 - self.y
end

return Camera
