import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Dirty } from '../../../core/scene/dirty.ts';
import { Node } from '../../../core/scene/node.ts';
import { Transform } from '../../../core/scene/transform.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnTriangles } from '../../support/quads.js';

const FILES = { 'res/a.png': png(9, 9), 'res/b.png': png(18, 6) };

/** Records the flags of every call, until the test ends. */
function watchInvalidation() {
  const spy = vi.spyOn(Transform.prototype, 'invalidate');
  onTestFinished(() => spy.mockRestore());
  return {
    clear: () => spy.mockClear(),
    flags: () => spy.mock.calls.reduce((all, [flags]) => all | flags, 0),
  };
}

test.each([
  ['setPosition(1, 2)', Dirty.Position],
  ['setRotation(5)', Dirty.Transform],
  ['setContentSize(5, 5)', Dirty.Transform | Dirty.Appearance],
  ['setOpacity(5)', Dirty.Appearance],
  ['setGlobalZOrder(1)', Dirty.Structure],
  ['addChild(cc.Node:create())', Dirty.Structure],
])('%s says what kind of change it is', async (call, flags) => {
  const game = await play('node = cc.Node:create() scene:addChild(node)');
  const watch = watchInvalidation();
  game.lua(`node:${call}`);
  expect(watch.flags()).toBe(flags);
});

test('a deferred layout runs once, before the next draw', async () => {
  const game = await play();
  game.step();
  const { engine } = game.runtime;
  const calls = [];
  const node = Object.assign(new Node(engine), {
    updateLayout: () => calls.push('layout'),
    draw: () => calls.push('draw'),
  });
  engine.director.runningScene.addChild(node);
  node.invalidate(Dirty.Layout);
  node.invalidate(Dirty.Layout | Dirty.Appearance);
  game.step(2);
  expect(calls).toEqual(['layout', 'draw', 'draw']);
});

/** `methods()` lists the shown node's methods, and `try` calls one with a list of arguments that may not suit it. */
const CALLER = `
  local p, ink = cc.p, cc.c4f(1, 0, 0, 1)
  ARGUMENTS = {
    {}, { true }, { false }, { 0.5 }, { 2 }, { 3, 4 }, { "b.png" }, { p(0.25, 1) }, { cc.size(30, 20) },
    { cc.rect(1, 1, 4, 4) }, { cc.c4b(200, 9, 9, 99) }, { cc.blendFunc(gl.ONE, gl.ONE) }, { cc.Sprite:create("b.png"):retain() },
    { p(1, 1), p(9, 9), ink }, { p(1, 1), 4, ink },
  }
  function sprite() return cc.Sprite:create("a.png") end
  function show(made)
    scene:removeAllChildren()
    node = made:setPosition(100, 100)
    scene:addChild(node)
  end
  function methods()
    local names = {}
    for _, namespace in ipairs({ cc, ccui }) do
      for _, class in pairs(namespace) do
        for name in pairs(type(class) == "table" and class or {}) do
          if type(name) == "string" and node[name] then names[#names + 1] = name end
        end
      end
    end
    return names
  end
  function try(name, index) return pcall(node[name], node, unpack(ARGUMENTS[index])) end`;

const NODES = [
  'sprite()',
  'cc.LayerGradient:create(cc.c4b(9, 9, 9, 255), cc.c4b(99, 9, 9, 255), cc.p(1, 2))',
  'cc.DrawNode:create():drawLine(cc.p(0, 0), cc.p(9, 0), cc.c4f(1, 1, 1, 1))',
  'cc.ClippingNode:create(sprite()):addChild(sprite())',
  'cc.ClippingRectangleNode:create(cc.rect(0, 0, 2, 2)):addChild(sprite())',
  'cc.SpriteBatchNode:create("a.png"):addChild(sprite())',
  'cc.ProgressTimer:create(sprite()):setPercentage(70)',
  'cc.Label:createWithSystemFont("ab", "Arial", 12)',
  'ccui.Scale9Sprite:create("a.png"):setContentSize(40, 40)',
  'ccui.Button:create("a.png"):setTitleText("a")',
  'ccui.LoadingBar:create("a.png", 40)',
  'ccui.Layout:create():setContentSize(9, 9):setBackGroundColorType(2):addChild(sprite())',
  'cc.ScrollView:create(cc.size(2, 2)):addChild(sprite())',
];

test.each(NODES)('every call that changes how %s is drawn invalidates a node', async (make) => {
  const game = await play(CALLER, FILES);
  const watch = watchInvalidation();
  game.lua(`show(${make})`);
  game.step();
  const [changing, silent] = [new Set(), new Set()];
  const setters = game.get('methods()').filter((name) => /^(set|enable|disable|draw.|clear|load)/.test(name));
  for (const name of new Set(setters)) {
    game.lua(`show(${make})`);
    game.step();
    for (let index = 1; index <= game.get('#ARGUMENTS'); index++) {
      // A node may also invalidate itself as it is drawn.
      watch.clear();
      const before = drawnTriangles(game);
      if (!game.lua('return try(...)', name, index)) continue;
      const flags = watch.flags();
      if (isDeepStrictEqual(drawnTriangles(game), before)) continue;
      changing.add(name);
      if (flags === 0) silent.add(name);
    }
  }
  expect([...silent]).toEqual([]);
  expect(changing.size).toBeGreaterThan(10);
});
