local art = require("art")
local kit = require("kit")

local function shader(name)
  return cc.GLProgramState:create(cc.GLProgram:createWithFilenames("", "shaders/" .. name .. ".fsh"))
end

local function photograph(tile, state)
  return kit.place(tile, art.photograph(), 0, 0):getSprite():setGLProgramState(state)
end

local function build(page)
  photograph(kit.tile(page, 1, "No shader"), nil)
  photograph(kit.tile(page, 2, "The stock grey"), cc.GLProgramState:getOrCreateWithGLProgramName("ShaderUIGrayScale"))
  photograph(kit.tile(page, 3, "Ripples, from CC_Time"), shader("ripple"))

  local mosaic = shader("mosaic")
  kit.animate(photograph(kit.tile(page, 4, "A uniform set in each frame"), mosaic), function(seconds)
    local side = 9 + 7 * math.sin(seconds)
    mosaic:setUniformVec2("u_cell", cc.p(side / art.WIDTH, side / art.HEIGHT))
  end)

  local rings = cc.LayerColor:create(cc.c4b(104, 211, 196, 255), art.WIDTH, art.HEIGHT)
  kit.place(kit.tile(page, 5, "On a LayerColor"), rings:setGLProgramState(shader("rings")), -120, -85)
  kit.tile(page, 6, "On a label"):addChild(kit.label("Shine", 72, kit.accents[1]):setGLProgramState(shader("shine")))
end

return { title = "Shaders", build = build }
