---@alias cc.Color3B { r: number, g: number, b: number }
---@alias cc.Color4B { r: number, g: number, b: number, a?: number }
---@alias cc.Color4F { r: number, g: number, b: number, a?: number }
---@alias cc.BlendFunc { src: integer, dst: integer }

--- Channels run from 0 to 255.
---@param r number
---@param g number
---@param b number
---@return cc.Color3B
function cc.c3b(r, g, b)
  return { r = r, g = g, b = b }
end

--- Channels run from 0 to 255.
---@param r number
---@param g number
---@param b number
---@param a number
---@return cc.Color4B
function cc.c4b(r, g, b, a)
  return { r = r, g = g, b = b, a = a }
end

--- As `cc.c4b`, with channels from 0 to 1.
---@type fun(r: number, g: number, b: number, a: number): cc.Color4F
cc.c4f = cc.c4b

--- Each factor is one of `gl.ONE`, `gl.SRC_ALPHA` and the like.
---@param src integer
---@param dst integer
---@return cc.BlendFunc
function cc.blendFunc(src, dst)
  return { src = src, dst = dst }
end

cc.BLACK = cc.c3b(0, 0, 0)
cc.WHITE = cc.c3b(255, 255, 255)
cc.RED = cc.c3b(255, 0, 0)
cc.GREEN = cc.c3b(0, 255, 0)
cc.BLUE = cc.c3b(0, 0, 255)
cc.YELLOW = cc.c3b(255, 255, 0)
