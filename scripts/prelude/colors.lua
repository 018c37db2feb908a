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

--- Gives a colour in another form. As in Cocos, it takes channels to run to 1 only if one of them is a fraction.
---@param color cc.Color3B|cc.Color4B|cc.Color4F
---@param form "3b"|"4b"|"4f"
---@return cc.Color4B
function cc.convertColor(color, form)
  if form ~= "3b" and form ~= "4b" and form ~= "4f" then
    error(("cc.convertColor: the form is '%s', and not 3b, 4b or 4f"):format(tostring(form)), 2)
  end
  local r, g, b, a = color.r, color.g, color.b, color.a
  local fractions = math.max(r, g, b) <= 1 and r % 1 + g % 1 + b % 1 > 0
  local fractionalAlpha = a and (a <= 1 or a % 1 > 0)
  if form == "4f" then
    local full = fractions and 1 or 255
    -- 255 for a missing alpha is Cocos's answer too.
    return cc.c4f(r / full, g / full, b / full, fractionalAlpha and a or a and a / 255 or 255)
  end
  if fractions then
    r, g, b = math.ceil(r * 255), math.ceil(g * 255), math.ceil(b * 255)
  end
  return form == "3b" and cc.c3b(r, g, b) or cc.c4b(r, g, b, fractionalAlpha and a * 255 or a or 255)
end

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
