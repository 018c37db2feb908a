---@alias cc.Vec3 { x: number, y: number, z: number }
---@alias cc.Vec4 { x: number, y: number, z: number, w: number }

---@param x number
---@param y number
---@param z number
---@return cc.Vec3
function cc.vec3(x, y, z)
  return { x = x, y = y, z = z }
end

---@param x number
---@param y number
---@param z number
---@param w number
---@return cc.Vec4
function cc.vec4(x, y, z, w)
  return { x = x, y = y, z = z, w = w }
end
