local P = require("harness")
local tree = require("tree")
local frames, textures = cc.SpriteFrameCache:getInstance(), cc.Director:getInstance():getTextureCache()
local SHAPE = "getContentSize getTextureRect getOffsetPosition isTextureRectRotated"

local function frame(name)
  frames:addSpriteFrames("sheet.plist")
  return frames:getSpriteFrame(name)
end

local function shape(name, sprite)
  P.say(
    name,
    sprite:getContentSize(),
    sprite:getTextureRect(),
    sprite:getOffsetPosition(),
    sprite:isTextureRectRotated()
  )
end

P.atOnce("create", function()
  local texture = textures:addImage("b.png")
  local sprites = {
    cc.Sprite:create(),
    cc.Sprite:create("a.png"),
    cc.Sprite:create("a.png", cc.rect(5, 6, 100, 10)),
    cc.Sprite:createWithTexture(texture),
    cc.Sprite:createWithTexture(texture, cc.rect(1, 2, 30, 20), true),
    cc.Sprite:createWithSpriteFrame(frame("f2.png")),
    cc.Sprite:createWithSpriteFrameName("f3.png"),
  }
  for index, sprite in ipairs(sprites) do
    P.ask(tostring(index), sprite, SHAPE .. [[ getBlendFunc isOpacityModifyRGB getResourceName getCenterRect
      getCenterRectNormalized isStretchEnabled getBatchNode]])
    P.case(index .. ".texture", function()
      return sprite:getTexture():getContentSize()
    end)
    P.case(index .. ".frame", function()
      return sprite:getSpriteFrame():getRect()
    end)
  end
  P.case("resource type", function()
    return sprites[2]:getResourceType()
  end)
  P.case("no file", cc.Sprite.create, cc.Sprite, "none.png")
  P.case("no name", cc.Sprite.create, cc.Sprite, "")
  P.case("no frame", cc.Sprite.createWithSpriteFrameName, cc.Sprite, "none.png")
  P.case("nil frame", cc.Sprite.createWithSpriteFrame, cc.Sprite, nil)
  P.case("not an image", cc.Sprite.create, cc.Sprite, "note.txt")
end)

P.atOnce("change", function()
  local sprite = cc.Sprite:createWithSpriteFrame(frame("f2.png"))
  shape("flipped", sprite:setFlippedX(true):setFlippedY(true))
  shape("stretched", sprite:setContentSize(100, 20))
  shape("new frame", sprite:setSpriteFrame("f3.png"))
  P.say(
    "displayed",
    sprite:isFrameDisplayed(frame("f3.png")),
    sprite:isFrameDisplayed(frame("f3.png"):clone()),
    sprite:isFlippedX()
  )
  sprite:setFlippedX(false):setFlippedY(false):setSpriteFrame("f2.png")
  shape("new rect", sprite:setTextureRect(cc.rect(1, 2, 10, 8)))
  shape("untrimmed rect", sprite:setTextureRect(cc.rect(1, 2, 10, 8), true, cc.size(30, 30)))
  shape("new texture", sprite:setTexture(textures:addImage("b.png")))
  shape("new file", sprite:setTexture("a.png"))
  P.case("missing file", function()
    return sprite:setTexture("none.png"):getContentSize(), sprite:getTexture():getContentSize()
  end)
  P.case("nil texture", function()
    return sprite:setTexture("a.png"):setTexture(nil):getContentSize(), sprite:getTexture():getContentSize()
  end)
  P.case("empty frame name", function()
    return sprite:setSpriteFrame(""):getContentSize()
  end)
  shape("empty, given a texture", cc.Sprite:create():setTexture(textures:addImage("b.png")))
  P.say("blend after a file", sprite:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE)):setTexture("b.png"):getBlendFunc())
  P.say(
    "blend after another sheet",
    sprite:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE)):setSpriteFrame("f1.png"):getBlendFunc()
  )
  P.say("blend in one sheet", sprite:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE)):setSpriteFrame("f2.png"):getBlendFunc())
  sprite:setBlendFunc(gl.ZERO, gl.SRC_COLOR)
  P.say("blend of two numbers", sprite:getBlendFunc())
  P.say("modify RGB", sprite:setOpacityModifyRGB(false):isOpacityModifyRGB())
  sprite:setAnchorPoint(0, 0):setFlippedX(true)
  P.case("init", function()
    return sprite:initWithFile("a.png"), sprite:getAnchorPoint(), sprite:isFlippedX(), sprite:initWithFile("none.png")
  end)
end)

P.atOnce("slices", function()
  local sprite = cc.Sprite:create("a.png")
  P.case("in points", function()
    return sprite:setCenterRect(cc.rect(6, 3, 30, 15)):getCenterRectNormalized()
  end)
  P.case("normalized", function()
    return sprite:setCenterRectNormalized(cc.rect(0.25, 0.1, 0.5, 0.2)):getCenterRect()
  end)
  shape("resized", sprite:setContentSize(200, 100))
  P.case("new file", function()
    return sprite:setTexture("b.png"):getCenterRect()
  end)
  P.case("no stretch", function()
    return sprite:setStretchEnabled(false):getCenterRectNormalized(), sprite:isStretchEnabled()
  end)
  P.case("vertex rect", function()
    return sprite:setVertexRect(cc.rect(1, 2, 3, 4)):getTextureRect(), sprite:getContentSize()
  end)
end)

P.atOnce("frames", function()
  local getters =
    "getRect getRectInPixels getOffset getOffsetInPixels getOriginalSize isRotated hasAnchorPoint hasCenterRect"
  for _, name in ipairs({ "f1.png", "f2.png", "f3.png" }) do
    P.ask(name, frame(name), getters)
  end
  local made = cc.SpriteFrame:create("b.png", cc.rect(1, 2, 30, 20), true, cc.p(2, 3), cc.size(40, 40))
  P.ask("made", made, getters .. " getAnchorPoint")
  local sprite = cc.Sprite:createWithSpriteFrame(made)
  made:setRect(cc.rect(0, 0, 5, 5))
  made:setOriginalSize(cc.size(9, 9))
  made:setAnchorPoint(cc.p(0, 1))
  shape("changed under a sprite", sprite)
  P.say(
    "shown again",
    sprite:setSpriteFrame(made):getContentSize(),
    sprite:getAnchorPoint(),
    sprite:getSpriteFrame() == made
  )
  P.case("centre", function()
    made:setCenterRectInPixels(cc.rect(1, 1, 2, 2))
    return made:hasCenterRect(), sprite:setSpriteFrame(made):getCenterRect()
  end)
  P.case("no file", cc.SpriteFrame.create, cc.SpriteFrame, "none.png", cc.rect(0, 0, 1, 1))
  P.case("new", function()
    local empty = cc.SpriteFrame:new()
    return empty:initWithTextureFilename("a.png", cc.rect(0, 0, 4, 5)),
      empty:getOriginalSize(),
      empty:getTexture():getPixelsWide()
  end)
end)

P.probe("frame cache", function(scene)
  frames:removeSpriteFrames()
  P.say("before", frames:isSpriteFramesWithFileLoaded("sheet.plist"), frames:getSpriteFrame("f1.png"))
  local first = frame("f1.png")
  P.say("loaded", frames:isSpriteFramesWithFileLoaded("sheet.plist"), frame("f1.png") == first)
  frames:removeSpriteFrameByName("f2.png")
  P.say("one removed", frames:isSpriteFramesWithFileLoaded("sheet.plist"), frames:getSpriteFrame("f2.png"))
  P.say("loaded again", frame("f2.png"), frame("f1.png") == first)
  scene:addChild(cc.Sprite:createWithSpriteFrameName("f3.png"))
  P.wait()
  frames:removeUnusedSpriteFrames()
  P.say(
    "unused",
    frames:getSpriteFrame("f1.png"),
    frames:getSpriteFrame("f3.png"),
    frames:isSpriteFramesWithFileLoaded("sheet.plist")
  )
  frames:addSpriteFrame(cc.SpriteFrame:create("a.png", cc.rect(0, 0, 7, 7)), "f1.png")
  P.say("own frame wins", frame("f1.png"):getRect())
  frames:addSpriteFrame(cc.SpriteFrame:create("a.png", cc.rect(0, 0, 8, 8)), "f1.png")
  P.say("replaced", frame("f1.png"):getRect())
  frames:removeSpriteFramesFromFile("sheet.plist")
  P.say("file removed", frames:getSpriteFrame("f1.png"), frames:getSpriteFrame("f3.png"))
  frames:addSpriteFrames("sheet.plist", "b.png")
  P.say("another image", frames:getSpriteFrame("f1.png"):getTexture():getPixelsWide())
  frames:removeSpriteFramesFromTexture(textures:addImage("b.png"))
  P.say("texture removed", frames:getSpriteFrame("f1.png"))
  P.case("missing", function()
    frames:addSpriteFrames("none.plist")
  end)
  P.case("reload", function()
    return frames:reloadTexture("sheet.plist"), frame("f1.png") and frames:reloadTexture("sheet.plist")
  end)
end)

P.probe("textures", function(scene)
  textures:removeAllTextures()
  local texture = textures:addImage("a.png")
  P.ask(
    "a",
    texture,
    [[getContentSize getPixelsWide getPixelsHigh getMaxS getMaxT hasPremultipliedAlpha hasMipmaps
    getPixelFormat getBitsPerPixelForFormat getStringForFormat getReferenceCount getAlphaTexture getAlphaTextureName]]
  )
  local path = cc.FileUtils:getInstance():fullPathForFilename("a.png")
  P.say(
    "keys",
    textures:getTextureForKey("a.png") == texture,
    textures:addImage(path) == texture,
    textures:getTextureForKey("b.png")
  )
  P.say("paths", textures:getTextureFilePath(texture) == path, texture:getPath() == path)
  P.say("missing", textures:addImage("none.png"))
  scene:addChild(cc.Sprite:create("b.png"))
  P.wait()
  textures:removeUnusedTextures()
  P.say("unused", textures:getTextureForKey("a.png"), textures:getTextureForKey("b.png"))
  textures:removeTextureForKey("b.png")
  P.say("removed", textures:getTextureForKey("b.png"))
  P.case("renamed", function()
    local renamed = textures:addImage("a.png")
    textures:renameTextureWithKey("a.png", "b.png")
    return textures:getTextureForKey("a.png"), textures:getTextureForKey("b.png") == renamed, renamed:getPixelsWide()
  end)
  textures:removeAllTextures()
  local log, flush = P.recorder()
  textures:addImage("a.png")
  P.main(function()
    textures:addImageAsync("a.png", function(loaded)
      log("cached", loaded)
    end)
    textures:addImageAsync("none.png", function(loaded)
      log("missing", loaded)
    end)
  end)
  flush("async, at once")
end)

P.atOnce("images", function()
  local image = cc.Image:new()
  P.say("new", image:getWidth(), image:getReferenceCount())
  P.say("init", image:initWithImageFile("none.png"), image:initWithImageFile("a.png"))
  P.ask(
    "a",
    image,
    [[getWidth getHeight hasAlpha hasPremultipliedAlpha isCompressed getBitPerPixel getFileType
    getRenderFormat getNumberOfMipmaps]]
  )
  P.say("path", image:getFilePath() == cc.FileUtils:getInstance():fullPathForFilename("a.png"))
  local texture = cc.Texture2D:new()
  P.say("empty texture", texture:getContentSize())
  P.say(
    "texture",
    texture:initWithImage(image),
    texture:getContentSize(),
    cc.Sprite:createWithTexture(texture):getContentSize()
  )
  local keyed = textures:addImage(image, "own key")
  P.say("keyed", keyed:getContentSize(), textures:getTextureForKey("own key") == keyed)
  local path = cc.FileUtils:getInstance():getWritablePath() .. "copy.png"
  P.say("saved", image:saveToFile(path, false), cc.Sprite:create(path):getContentSize())
end)

local function animation(delay, loops)
  return cc.Animation:createWithSpriteFrames({ frame("f1.png"), frame("f2.png"), frame("f3.png") }, delay, loops or 1)
end

P.atOnce("animations", function()
  local getters = "getDuration getDelayPerUnit getTotalDelayUnits getLoops getRestoreOriginalFrame"
  P.ask("empty", cc.Animation:create(), getters)
  local made = animation(0.25, 2)
  made:addSpriteFrameWithFile("a.png")
  P.ask("made", made, getters)
  P.say(
    "animate",
    cc.Animate:create(made):getDuration(),
    cc.Animate:create(made):getAnimation() == made,
    #made:clone():getFrames()
  )
  local long = cc.AnimationFrame:create(frame("f1.png"), 3, { sound = "step" })
  P.ask("frame", long, "getDelayUnits getUserInfo")
  P.ask("of frames", cc.Animation:create({ long, long:clone() }, 0.5, 1), getters)
  local cache = cc.AnimationCache:getInstance()
  cache:addAnimation(made, "walk")
  P.say("cached", cache:getAnimation("walk") == made, cache:getAnimation("run"))
  P.case("frame by name", function()
    return cc.Sprite:create():setDisplayFrameWithAnimationName("walk", 1):getContentSize()
  end)
  cache:removeAnimation("walk")
  P.say("removed", cache:getAnimation("walk"))
  P.case("endless", function()
    return animation(0.25, -1):getLoops()
  end)
end)

P.probe("animate", function(scene)
  local cases = {
    function()
      return cc.Animate:create(animation(0.04))
    end,
    function()
      return cc.Animate:create(animation(0.05))
    end,
    function()
      return cc.Animate:create(animation(0.022, 2))
    end,
    function()
      return cc.Animate:create(animation(0.007, 5))
    end,
    function()
      return cc.Animate:create(animation(0.04):setRestoreOriginalFrame(true))
    end,
    function()
      return cc.Animate:create(animation(0.04)):reverse()
    end,
    function()
      return cc.Animate:create(animation(0))
    end,
    function()
      return cc.Animate:create(animation(0.04, 0))
    end,
    function()
      return cc.Animate:create(animation(0.04, -1))
    end,
    function()
      return cc.Animate:create(cc.Animation:create())
    end,
    function()
      return cc.RepeatForever:create(cc.Animate:create(animation(0.022)))
    end,
    function()
      return cc.Repeat:create(cc.Animate:create(animation(0.022)), 2)
    end,
    function()
      return cc.EaseBackInOut:create(cc.Animate:create(animation(0.055)))
    end,
    function()
      return cc.Animate:create(cc.Animation:create({
        cc.AnimationFrame:create(frame("f1.png"), 3, {}),
        cc.AnimationFrame:create(frame("f2.png"), 0.5, { sound = "step" }),
        cc.AnimationFrame:create(frame("f3.png"), 1, {}),
      }, 0.035, 1))
    end,
  }
  local heard = 0
  local listener = cc.EventListenerCustom:create("CCAnimationFrameDisplayedNotification", function()
    heard = heard + 1
  end)
  scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
  for index, make in ipairs(cases) do
    local sprite = cc.Sprite:create("a.png"):setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
    scene:addChild(sprite)
    sprite:runAction(make())
    tree.trace(tostring(index), 12, function()
      return sprite:getContentSize().width, sprite:getNumberOfRunningActions()
    end)
    P.say(index .. " blend", sprite:getBlendFunc())
    sprite:removeFromParent()
  end
  P.say("notified", heard)
end)

P.probe("batch", function(scene)
  local batch = cc.SpriteBatchNode:create("a.png")
  local a, b = cc.Sprite:create("a.png"):setName("a"), cc.Sprite:create("a.png"):setName("b")
  scene:addChild(batch:addChild(a, 2):addChild(b, 1))
  P.wait()
  P.ask("batch", batch, "getContentSize getBlendFunc getChildrenCount")
  P.case("descendants", function()
    return tree.names(batch:getDescendants())
  end)
  P.case("of a sprite", function()
    return a:getBatchNode() == batch, a:getAtlasIndex(), b:getAtlasIndex()
  end)
  P.say("removed by index", tree.names(batch:removeChildAtIndex(0, true):getChildren()))
  P.case("init", function()
    return batch:initWithFile("b.png", 10), batch:getTexture():getPixelsWide()
  end)
end)
