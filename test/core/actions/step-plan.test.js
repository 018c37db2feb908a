import { expect, test } from 'vitest';
import { stage } from './stage.js';

/** `random(seed)` makes the same tree of actions for the same seed, and lists its parts. */
const RANDOM_ACTIONS = `
  function random(seed, calls)
    local parts = {}
    local function pick(n) seed = seed * 16807 % 2147483647 return seed % n + 1 end
    local function time() return pick(12) / 20 end
    local make
    local function several(depth) local all = {} for i = 1, pick(3) + 1 do all[i] = make(depth) end return all end
    local makers = {
      function() return cc.MoveBy:create(time(), cc.p(pick(90), -pick(40))) end,
      function() return cc.MoveTo:create(time(), cc.p(pick(90), pick(40))) end,
      function() return cc.JumpBy:create(time(), cc.p(pick(90), 0), 9, 2) end,
      function() return cc.RotateBy:create(time(), pick(400), pick(400)) end,
      function() return cc.ScaleTo:create(time(), pick(9) / 4, pick(9) / 4) end,
      function() return cc.FadeTo:create(time(), pick(255)) end,
      function() return cc.DelayTime:create(time()) end,
      function() return cc.CallFunc:create(function() calls.count = calls.count + 1 end) end,
      function(depth) return cc.Sequence:create(several(depth)) end,
      function(depth) return cc.Spawn:create(several(depth)) end,
      function(depth) return cc.Repeat:create(make(depth), pick(3)) end,
      function(depth) return cc.EaseInOut:create(make(depth), pick(3)) end,
      function(depth) return cc[({ "EaseBackOut", "EaseElasticIn", "EaseBounceOut" })[pick(3)]]:create(make(depth)) end,
    }
    function make(depth)
      local part = makers[depth == 0 and pick(8) or depth == 3 and 8 + pick(5) or pick(#makers)](depth - 1)
      parts[#parts + 1] = part
      return part
    end
    local action = make(3)
    if pick(2) == 1 then action = cc.RepeatForever:create(action) end
    if pick(3) == 1 then action = cc.Speed:create(action, 1.5) parts[#parts + 1] = action end
    action:retain()
    return action, parts
  end`;

test('a running action does just what it does when a script steps it, also when scripts interfere', async () => {
  const game = await stage();
  game.lua(`${RANDOM_ACTIONS}
    twins, frame, differences, moved = {}, 0, {}, 0
    for seed = 1, 120 do
      twins[seed] = {}
      for side = 1, 2 do
        local each = { node = cc.Node:create(), count = 0 }
        each.action, each.parts = random(seed * 7919, each)
        scene:addChild(each.node)
        if side == 1 then each.node:runAction(each.action) else each.action:startWithTarget(each.node) end
        twins[seed][side] = each
      end
    end
    local function state(each)
      local n = each.node
      local root = each.parts[#each.parts]
      return { n:getPositionX(), n:getPositionY(), n:getRotationSkewX(), n:getRotationSkewY(), n:getScaleX(),
        n:getScaleY(), n:getOpacity(), each.count, root.getElapsed and root:getElapsed() or 0 }
    end
    local function interfere(each)
      local part = each.parts[frame % #each.parts + 1]
      each.node:setPositionX(each.node:getPositionX() + 3)
      if part.setRate then part:setRate(2.5) end
      if part.setSpeed then part:setSpeed(0.7) end
      if tolua.type(part) == "cc.MoveBy" then part:update(0.5) end
    end
    scene:scheduleUpdateWithPriorityLua(function(dt)
      frame = frame + 1
      for seed, pair in ipairs(twins) do
        if not pair[2].action:isDone() then pair[2].action:step(dt) end
        local run, stepped = state(pair[1]), state(pair[2])
        for i = 1, #run do
          if math.abs(run[i] - stepped[i]) > 1e-9 then differences[#differences + 1] = seed .. " " .. frame .. " " .. i end
        end
        if run[3] ~= 0 then moved = moved + 1 end
        if (frame + seed) % 13 == 0 then interfere(pair[1]) interfere(pair[2]) end
      end
    end, 0)`);
  game.step(90, 1 / 64);
  expect(game.get('moved')).toBeGreaterThan(1000);
  expect(game.get('{ unpack(differences, 1, math.min(5, #differences)) }')).toEqual([]);
});

test('nodes are stepped in the order of their first actions while many others start and stop', async () => {
  const game = await stage();
  game.lua(`nodes = {}
    for i = 1, 40 do
      nodes[i] = cc.Node:create()
      scene:addChild(nodes[i])
      nodes[i]:runAction(cc.MoveBy:create(1, cc.p(100, 0)))
      nodes[i]:runAction(cc.Sequence:create(cc.DelayTime:create(0.45), note(i)))
    end`);
  game.step(2, 0.1);
  game.lua('for i = 1, 40 do if i % 10 ~= 0 then nodes[i]:stopAllActions() end end nodes[20]:pause()');
  game.step(4, 0.1);
  expect(game.log()).toBe('10 30 40');
  game.expectNear('nodes[9]:getPositionX(), nodes[20]:getPositionX(), nodes[40]:getPositionX()', [10, 10, 50]);
});
