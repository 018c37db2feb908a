--- The example's palette, and its pictures.
local art = {}

art.colors = {
  night = cc.c3b(27, 31, 59),
  grass = cc.c3b(30, 70, 80),
  clearing = cc.c3b(62, 134, 122),
  text = cc.c3b(238, 240, 255),
  amber = cc.c3b(255, 210, 122),
  ice = cc.c3b(143, 227, 240),
  rose = cc.c3b(255, 140, 160),
}

--- The images have two pixels to a point, to stay sharp on a dense screen.
art.SCALE = 0.5

---@param name string
---@return cc.Sprite
function art.sprite(name)
  return cc.Sprite:create(name .. ".png"):setScale(art.SCALE)
end

--- A soft round patch of colour.
---@param color cc.Color3B
---@param width number
---@param height number
---@param opacity integer
---@return cc.Sprite
function art.glow(color, width, height, opacity)
  local sprite = art.sprite("glow")
  local size = sprite:getContentSize()
  return sprite:setScale(width / size.width, height / size.height):setColor(color):setOpacity(opacity)
end

--- A picture that stands on its node's origin, over a shadow. The picture is the node's `body`.
---@param name string
---@return cc.Node
function art.standing(name)
  local node, body = cc.Node:create(), art.sprite(name):setAnchorPoint(0.5, 0.04)
  local width = body:getBoundingBox().width
  node.body = body
  return node:addChild(art.glow(art.colors.night, 1.5 * width, 0.5 * width, 200)):addChild(body)
end

---@param text string
---@param size number
---@return cc.Label
function art.label(text, size)
  return cc.Label:createWithSystemFont(text, "sans-serif", size):setColor(art.colors.text)
end

--- An action that drifts up and down for ever.
---@param height number
---@param seconds number For each way.
---@return cc.Action
function art.bob(height, seconds)
  local rise = cc.EaseSineInOut:create(cc.MoveBy:create(seconds, cc.p(0, height)))
  return cc.RepeatForever:create(cc.Sequence:create(rise, rise:reverse()))
end

return art
