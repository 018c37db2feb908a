--- The gallery's colours, and the pieces that its pages share.
local kit = {}

kit.ink = cc.c3b(232, 236, 248)
kit.muted = cc.c3b(148, 158, 190)
kit.panel = cc.c3b(34, 40, 66)
kit.accents = {
  cc.c3b(255, 200, 98),
  cc.c3b(104, 211, 196),
  cc.c3b(255, 128, 140),
  cc.c3b(130, 166, 255),
  cc.c3b(196, 148, 255),
}

--- A colour as DrawNode takes it.
---@param color cc.Color3B
---@param alpha? number From 0 to 1.
---@return cc.Color4F
function kit.paint(color, alpha)
  return cc.c4f(color.r / 255, color.g / 255, color.b / 255, alpha or 1)
end

--- Adds a node to a parent at a point, and returns it.
---@generic T : cc.Node
---@param parent cc.Node
---@param node T
---@param x number
---@param y number
---@return T
function kit.place(parent, node, x, y)
  parent:addChild(node:setPosition(x, y))
  return node
end

---@param text string
---@param size number
---@param color? cc.Color3B
---@return cc.Label
function kit.label(text, size, color)
  return cc.Label:createWithSystemFont(text, "sans-serif", size):setColor(color or kit.ink)
end

--- A box with round corners, placed by its lower left.
---@param width number
---@param height number
---@param color? cc.Color3B
---@return cc.DrawNode
function kit.box(width, height, color)
  local radius, corners = math.min(12, width / 2, height / 2), {}
  local right, top = width - radius, height - radius
  for quarter, centre in ipairs({ cc.p(right, top), cc.p(radius, top), cc.p(radius, radius), cc.p(right, radius) }) do
    for step = 0, 6 do
      local turn = (quarter - 1 + step / 6) * math.pi / 2
      corners[#corners + 1] = cc.p(centre.x + radius * math.cos(turn), centre.y + radius * math.sin(turn))
    end
  end
  local fill = kit.paint(color or kit.panel)
  return cc.DrawNode:create():drawPolygon(corners, #corners, fill, 0.75, fill):setContentSize(width, height)
end

--- Adds a captioned panel to a page's grid of three by two, and returns a node at the centre of its picture.
---@param page cc.Node
---@param index integer From 1 to 6.
---@param caption string
---@return cc.Node
function kit.tile(page, index, caption)
  local column, row = (index - 1) % 3, math.floor((index - 1) / 3)
  local panel = kit.place(page, kit.box(296, 252), 20 + column * 312, 288 - row * 268)
  kit.place(panel, kit.label(caption, 15, kit.muted), 148, 22)
  return kit.place(panel, cc.Node:create(), 148, 142)
end

--- Whether a touch lies within a node's size.
---@param node cc.Node
---@param touch cc.Touch
---@return boolean
function kit.hits(node, touch)
  local size = node:getContentSize()
  return cc.rectContainsPoint(cc.rect(0, 0, size.width, size.height), node:convertToNodeSpace(touch:getLocation()))
end

--- Calls back when a touch begins and ends on a node, which dims while it is held.
---@param node cc.Node
---@param callback fun()
function kit.onTap(node, callback)
  local listener = cc.EventListenerTouchOneByOne:create()
  local function show(touch)
    local held = touch ~= nil and kit.hits(node, touch)
    node:setOpacity(held and 150 or 255)
    return held
  end
  listener:setSwallowTouches(true)
  listener:registerScriptHandler(show, cc.Handler.EVENT_TOUCH_BEGAN)
  listener:registerScriptHandler(show, cc.Handler.EVENT_TOUCH_MOVED)
  listener:registerScriptHandler(function()
    show(nil)
  end, cc.Handler.EVENT_TOUCH_CANCELLED)
  listener:registerScriptHandler(function(touch)
    show(nil)
    if kit.hits(node, touch) then
      callback()
    end
  end, cc.Handler.EVENT_TOUCH_ENDED)
  node:setCascadeOpacityEnabled(true)
  node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, node)
end

--- Calls back in each frame with the seconds that the node has been on stage.
---@param node cc.Node
---@param callback fun(seconds: number)
function kit.animate(node, callback)
  local seconds = 0
  node:scheduleUpdateWithPriorityLua(function(delta)
    seconds = seconds + delta
    callback(seconds)
  end, 0)
  callback(0)
end

--- The corners of a star about the origin.
---@param tips integer
---@param outer number
---@param inner number
---@return cc.Point[]
function kit.star(tips, outer, inner)
  local corners = {}
  for i = 1, 2 * tips do
    local radius, turn = i % 2 == 1 and outer or inner, (i - 1) * math.pi / tips
    corners[i] = cc.p(radius * math.sin(turn), radius * math.cos(turn))
  end
  return corners
end

return kit
