local P = require("harness")
local tree = require("tree")

P.atOnce("layers", function()
  local getters = "getColor getOpacity getContentSize getBlendFunc"
  P.ask("plain", cc.LayerColor:create(), getters)
  local layer = cc.LayerColor:create(cc.c4b(1, 2, 3, 4), 50, 60)
  P.ask("sized", layer, getters)
  P.ask("no alpha", cc.LayerColor:create(cc.c3b(1, 2, 3)), getters)
  P.say("resized", layer:changeWidth(7):getContentSize(), layer:changeWidthAndHeight(8, 9):getContentSize())
  P.case("init", function()
    return layer:initWithColor(cc.c4b(5, 6, 7, 8)), layer:getContentSize(), layer:getOpacity()
  end)
  getters = getters .. " getStartColor getEndColor getStartOpacity getEndOpacity getVector isCompressedInterpolation"
  P.ask("plain gradient", cc.LayerGradient:create(), getters)
  local gradient = cc.LayerGradient:create(cc.c4b(1, 2, 3, 4), cc.c4b(5, 6, 7, 8), cc.p(3, 4))
  P.ask("gradient", gradient, getters)
  P.say(
    "start colour",
    gradient:setColor(cc.c3b(9, 9, 9)):getStartColor(),
    gradient:setStartColor(cc.c3b(8, 8, 8)):getColor()
  )
  P.case("init gradient", function()
    return gradient:initWithColor(cc.c4b(1, 1, 1, 1), cc.c4b(2, 2, 2, 2)), gradient:getVector()
  end)
  local a, b = cc.Layer:create():setName("a"), cc.Layer:create():setName("b")
  local multiplex = cc.LayerMultiplex:create(a, b)
  P.say("multiplex", tree.names(multiplex:getChildren()), tree.names(multiplex:switchTo(1):getChildren()))
  P.say("added layer", tree.names(multiplex:addLayer(cc.Layer:create():setName("c")):switchTo(2):getChildren()))
end)

P.atOnce("draw node", function()
  local node, red, p = cc.DrawNode:create(), cc.c4f(1, 0, 0, 1), cc.p
  local points = { p(0, 0), p(10, 0), p(10, 10), p(0, 10) }
  P.ask("new", node, "getLineWidth getBlendFunc isIsolated")
  P.case("line width", function()
    return cc.DrawNode:create(5):getLineWidth()
  end)
  for index, call in ipairs({
    { "drawPoint", p(1, 1), 3, red },
    { "drawPoints", points, 4, red },
    { "drawPoints", points, 4, 2, red },
    { "drawLine", p(0, 0), p(1, 1), red },
    { "drawRect", p(0, 0), p(1, 1), red },
    { "drawRect", p(0, 0), p(1, 0), p(1, 1), p(0, 1), red },
    { "drawPoly", points, 4, true, red },
    { "drawCircle", p(0, 0), 5, 0, 12, true, red },
    { "drawCircle", p(0, 0), 5, 0, 12, false, 1, 2, red },
    { "drawQuadBezier", p(0, 0), p(1, 1), p(2, 0), 8, red },
    { "drawCubicBezier", p(0, 0), p(1, 1), p(2, 0), p(3, 3), 8, red },
    { "drawCardinalSpline", points, 0.5, 8, red },
    { "drawCatmullRom", points, 8, red },
    { "drawDot", p(0, 0), 3, red },
    { "drawSolidRect", p(0, 0), p(1, 1), red },
    { "drawSolidPoly", points, 4, red },
    { "drawSolidCircle", p(0, 0), 5, 0, 12, red },
    { "drawSolidCircle", p(0, 0), 5, 0, 12, 1, 2, red },
    { "drawSegment", p(0, 0), p(1, 1), 2, red },
    { "drawPolygon", points, 4, red, 1, red },
    { "drawPolygon", points, 3, cc.c4b(255, 0, 0, 255), 0, cc.c3b(0, 0, 0) },
    { "drawTriangle", p(0, 0), p(1, 1), p(2, 0), red },
    { "clear" },
  }) do
    P.say(index .. " " .. call[1], (pcall(node[call[1]], node, unpack(call, 2))), node:getContentSize())
  end
end)

P.atOnce("clipping", function()
  local stencil = cc.DrawNode:create()
  local clip = cc.ClippingNode:create(stencil)
  P.ask("new", clip, "getAlphaThreshold isInverted getChildrenCount hasContent")
  P.say("stencil", clip:getStencil() == stencil, stencil:getParent(), stencil:isRunning())
  cc.Director:getInstance():getRunningScene():addChild(clip)
  P.say("on stage", stencil:isRunning())
  P.ask(
    "rectangle",
    cc.ClippingRectangleNode:create(cc.rect(1, 2, 3, 4)),
    "getClippingRegion isClippingEnabled getContentSize"
  )
end)

P.atOnce("progress", function(scene)
  local sprite = cc.Sprite:create("a.png")
  local timer = cc.ProgressTimer:create(sprite)
  P.ask(
    "new",
    timer,
    "getType getPercentage getMidpoint getBarChangeRate isReverseDirection "
      .. "getAnchorPoint getContentSize getChildrenCount"
  )
  scene:addChild(timer)
  P.say("sprite", timer:getSprite() == sprite, sprite:getParent(), sprite:isRunning())
  P.say(
    "clamped",
    timer:setPercentage(150):getPercentage(),
    timer:setPercentage(-1):getPercentage(),
    timer:setMidpoint(cc.p(-1, 2)):getMidpoint()
  )
  timer:setColor(cc.c3b(1, 2, 3)):setOpacity(4)
  P.say("tint", sprite:getColor(), sprite:getOpacity(), timer:getColor(), timer:getOpacity())
  sprite:setOpacity(9)
  P.say("tint of the sprite", timer:getOpacity())
  P.say("new sprite", timer:setSprite(cc.Sprite:create("b.png")):getContentSize(), timer:getOpacity(), timer:getColor())
  P.case("init", function()
    return timer:setPercentage(30):setType(1):initWithSprite(sprite), timer:getPercentage(), timer:getType()
  end)
end)

P.probe("streak", function(scene)
  local streak = cc.MotionStreak:create(0.5, 3, 10, cc.c3b(1, 2, 3), "a.png")
  P.ask(
    "new",
    streak,
    [[getColor getStroke isFastMode isStartingPositionInitialized getBlendFunc getAnchorPoint
    isIgnoreAnchorPointForPosition getContentSize isOpacityModifyRGB]]
  )
  scene:addChild(streak:setPosition(10, 20))
  P.wait()
  P.say("placed", streak:isStartingPositionInitialized(), streak:getPositionX(), streak:getPosition())
  P.say("tinted", streak:tintWithColor(cc.c3b(4, 5, 6)):getColor(), streak:setFastMode(false):getStroke())
  P.case("init", function()
    return streak:initWithFade(1, 1, 20, cc.c3b(7, 8, 9), "b.png"),
      streak:getStroke(),
      streak:getTexture():getPixelsWide()
  end)
end)

P.atOnce("render texture", function()
  local canvas = cc.RenderTexture:create(64, 32)
  P.ask(
    "new",
    canvas,
    [[getContentSize getAnchorPoint getChildrenCount isAutoDraw getClearColor getClearFlags
    getClearDepth getClearStencil]]
  )
  P.ask(
    "sprite",
    canvas:getSprite(),
    [[getContentSize getAnchorPoint getPosition getScaleY isFlippedY getBlendFunc
    getParent getTextureRect isOpacityModifyRGB]]
  )
  P.ask("texture", canvas:getSprite():getTexture(), "getContentSize hasPremultipliedAlpha")
  P.case("settings", function()
    return canvas:setClearDepth(0.5):setClearStencil(3):getClearDepth(), canvas:getClearStencil()
  end)
  P.case("init", function()
    return canvas:initWithWidthAndHeight(10, 20, 2), canvas:getSprite():getContentSize()
  end)
  P.say("fractions", cc.RenderTexture:create(10.9, 20.9):getSprite():getContentSize())
end)

local VERTEX = [[attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 v;
  void main() { gl_Position = CC_PMatrix * a_position; v = a_texCoord; }]]
local FRAGMENT = [[varying vec2 v; uniform float u_time; uniform vec2 u_shift;
  void main() { gl_FragColor = vec4(v + u_shift, u_time, 1.0); }]]

P.atOnce("programs", function()
  local program = cc.GLProgram:createWithByteArrays(VERTEX, FRAGMENT)
  P.case("any index", function()
    return program:bindAttribLocation("a_texCoord", cc.VERTEX_ATTRIB_FLAG_TEX_COORDS or 4):link()
  end)
  P.case("attributes", function()
    return program:getAttribLocation("a_position"),
      program:getAttribLocation("a_texCoord"),
      program:getAttribLocation("none")
  end)
  P.case("uniform", function()
    local uniform = program:getUniform("u_shift")
    return uniform.name, uniform.size, uniform.type, program:getUniform("none")
  end)
  P.case("attribute", function()
    return program:getVertexAttrib("a_texCoord"), program:getVertexAttrib("none")
  end)
  local state = cc.GLProgramState:getOrCreateWithGLProgram(program)
  P.say(
    "shared",
    cc.GLProgramState:getOrCreateWithGLProgram(program) == state,
    cc.GLProgramState:create(program) == state
  )
  P.ask("state", state, "getUniformCount getVertexAttribCount getVertexAttribsFlags")
  P.say("unknown uniform", (pcall(state.setUniformFloat, state, "none", 1)))
  local sprite, cache = cc.Sprite:create("a.png"), cc.GLProgramCache:getInstance()
  P.say(
    "stock",
    sprite:getGLProgram() == cache:getGLProgram("ShaderPositionTextureColor_noMVP"),
    cache:getGLProgram("none")
  )
  P.say("set", sprite:setGLProgram(program):getGLProgramState() == state, sprite:getGLProgram() == program)
  P.say("cached", cache:addGLProgram(program, "own"):getGLProgram("own") == program)
end)
