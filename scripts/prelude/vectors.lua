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

--- As `cc.vec4`.
---@type fun(x: number, y: number, z: number, w: number): cc.Vec4
cc.quaternion = cc.vec4

---@param a cc.Vec3
---@param b cc.Vec3
---@return cc.Vec3
function cc.vec3add(a, b)
  return cc.vec3(a.x + b.x, a.y + b.y, a.z + b.z)
end

---@param a cc.Vec3
---@param b cc.Vec3
---@return cc.Vec3
function cc.vec3sub(a, b)
  return cc.vec3(a.x - b.x, a.y - b.y, a.z - b.z)
end

---@param v cc.Vec3
---@param factor number
---@return cc.Vec3
function cc.vec3mul(v, factor)
  return cc.vec3(v.x * factor, v.y * factor, v.z * factor)
end

---@param a cc.Vec3
---@param b cc.Vec3
---@return number
function cc.vec3dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end

--- The same direction at length 1. A zero vector stays so.
---@param v cc.Vec3
---@return cc.Vec3
function cc.vec3normalize(v)
  local length = math.sqrt(cc.vec3dot(v, v))
  return length > 0 and cc.vec3mul(v, 1 / length) or v
end

---@param axis cc.Vec3
---@param radians number
---@return cc.Vec4
function cc.quaternion_createFromAxisAngle(axis, radians)
  local v = cc.vec3mul(cc.vec3normalize(axis), math.sin(radians / 2))
  return cc.vec4(v.x, v.y, v.z, math.cos(radians / 2))
end

--- The methods of a matrix, which is sixteen numbers, column by column. Each gives a new, plain table.
---@class cc.mat4
---@field getInversed fun(m: number[]): number[]
---@field multiply fun(a: number[], b: number[]): number[]
---@field translate fun(m: number[], by: cc.Vec3): number[]
---@field setIdentity fun(m: number[]): number[]
---@field transformVector fun(m: number[], x: cc.Vec4|number, y?: number, z?: number, w?: number): cc.Vec4
---@field decompose fun(m: number[], scale?: cc.Vec3, rotation?: cc.Vec4, translation?: cc.Vec3): table
---@field createRotationZ fun(m: number[], radians: number): number[]
---@field createRotation fun(axisOrQuaternion: cc.Vec3|cc.Vec4, radians?: number): number[]
---@field createTranslation fun(x: cc.Vec3|number, y?: number, z?: number): number[]
cc.mat4 = {}

local METHODS = [[
  getInversed multiply translate setIdentity transformVector decompose createRotationZ createRotation createTranslation
]]
for name in METHODS:gmatch("%S+") do
  cc.mat4[name] = function(...)
    return _G["mat4_" .. name](...)
  end
end

--- A matrix with those methods, from sixteen numbers or a table of them.
---@param ... number|number[]
---@return table
function cc.mat4.new(...)
  local numbers = select("#", ...) == 1 and ... or { ... }
  local matrix = {}
  for index = 1, 16 do
    matrix[index] = numbers[index] or 0
  end
  return setmetatable(matrix, { __index = cc.mat4 })
end

---@return table
function cc.mat4.createIdentity()
  return cc.mat4.new(cc.mat4.setIdentity({}))
end
