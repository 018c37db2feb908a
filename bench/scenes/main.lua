-- The scenes that are driven from Lua. A path is a list of x, y and speed for each sprite.

local WIDTH, HEIGHT, SIDE, COLOURS = 960, 640, 4, 8

local scene = cc.Scene:create()
cc.Director:getInstance():runWithScene(scene)

local frames = {}
for i = 1, COLOURS do
  frames[i] = cc.SpriteFrame:create("sheet.png", cc.rect((i - 1) * SIDE, 0, SIDE, SIDE))
  frames[i]:retain()
end

local function animate(node)
  local move = cc.EaseSineIn:create(cc.MoveBy:create(0.2, cc.p(9.5, 3.5)))
  local jump = cc.JumpBy:create(0.2, cc.p(1.5, 0), 4, 1)
  local rest = cc.Spawn:create(cc.RotateBy:create(0.2, 30), cc.ScaleTo:create(0.2, 1.5), cc.FadeOut:create(0.2))
  node:runAction(cc.RepeatForever:create(cc.Sequence:create(move, jump, rest, cc.DelayTime:create(0.1))))
  for _, action in ipairs({ move, jump, rest, cc.Blink:create(1, 2), cc.MoveBy:create(1, cc.p(1, 1)) }) do
    node:runAction(action:clone())
  end
end

function _G.addVariety(copies)
  for i = 1, copies do
    for _, node in ipairs({
      cc.Node:create(),
      cc.Layer:create(),
      cc.LayerColor:create(cc.c4b(9, 9, 9, 255), 4, 4),
      cc.Sprite:createWithSpriteFrame(frames[1]),
      cc.Label:createWithBMFont("glyphs.fnt", "HP"),
      cc.DrawNode:create(),
      ccui.ImageView:create("sheet.png"),
      ccui.Button:create("sheet.png"),
    }) do
      scene:addChild(node:setPosition(20.5 * i, 100.5):addChild(cc.Node:create()))
      animate(node)
    end
  end
end

function _G.clearStage()
  scene:removeAllChildren()
end

function _G.addLabels(count)
  for _ = 1, count do
    scene:addChild(cc.Label:createWithBMFont("glyphs.fnt", ""))
  end
end

local function eachFrame(update)
  local frame = 0
  scene:scheduleUpdateWithPriorityLua(function()
    update(frame)
    frame = frame + 1
  end, 0)
end

function _G.move(path)
  local sprites = {}
  for i = 1, #path / 3 do
    sprites[i] = cc.Sprite:createWithSpriteFrame(frames[(i - 1) % COLOURS + 1])
    scene:addChild(sprites[i])
  end
  eachFrame(function(frame)
    for i = 1, #sprites do
      sprites[i]:setPosition((path[3 * i - 2] + frame * path[3 * i]) % WIDTH, HEIGHT - path[3 * i - 1])
    end
  end)
end

function _G.churn(path)
  local sprites = {}
  eachFrame(function(frame)
    for i = 1, #sprites do
      sprites[i]:removeFromParent()
    end
    for i = 1, #path / 3 do
      local sprite = cc.Sprite:createWithSpriteFrame(frames[(i - 1) % COLOURS + 1])
      sprite:setPosition((path[3 * i - 2] + frame * path[3 * i]) % WIDTH, HEIGHT - path[3 * i - 1])
      scene:addChild(sprite)
      sprites[i] = sprite
    end
  end)
end
