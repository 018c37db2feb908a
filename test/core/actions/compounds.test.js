import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stage } from './stage.js';

const move = (seconds, x, y = 0) => `cc.MoveBy:create(${seconds}, cc.p(${x}, ${y}))`;
const wait = (seconds) => `cc.DelayTime:create(${seconds})`;

test.each([
  ['arguments', 'note "a", note "b"'],
  ['a table', '{ note "a", note "b" }'],
  ['arguments with nils among them', 'note "a", nil, note "b", nil'],
])('Sequence and Spawn take %s', async (_, args) => {
  const game = await stage();
  game.run(`cc.Sequence:create(${args})`);
  game.run(`cc.Spawn:create(${args})`);
  expect(game.log()).toBe('a b a b');
});

test('a Sequence carries spare time into its next action, and skips none in a long step', async () => {
  const game = await stage();
  game.run(`cc.Sequence:create(${move(1, 100)}, note "a", ${move(1, 0, 100)}, note "b", ${wait(1)}, note "c")`);
  game.pass(1.25);
  game.expectNear('node:getPosition()', [110, 45]);
  game.pass(100);
  expect(game.log()).toBe('a b c');
});

test('a Spawn lasts as long as its longest action, and its reverse starts the shorter late', async () => {
  const game = await stage();
  game.lua(`both = cc.Spawn:create(${move(2, 100)}, ${move(1, 0, 100)}, note "a")`);
  game.run('cc.Sequence:create(both, both:reverse())');
  game.pass(1.5);
  game.expectNear('node:getPosition()', [85, 120]);
  game.pass(1);
  game.expectNear('node:getPosition()', [85, 120]);
  expect(game.log()).toBe('a');
  game.pass(2);
  game.expectNear('node:getPosition()', [10, 20]);
  expect(game.log()).toBe('a a');
});

test.each([0, 1, 3])('Repeat runs an instant action %d times', async (times) => {
  const game = await stage();
  game.run(`cc.Repeat:create(note "a", ${times})`);
  expect(game.get('{ #log, node:getNumberOfRunningActions() }')).toEqual([times, 0]);
});

test('RepeatForever keeps its rhythm over many rounds', async () => {
  const game = await stage();
  game.run(`cc.RepeatForever:create(cc.Sequence:create(${move(0.07, 7)}, note "a"))`);
  game.step(420);
  // The first step of each round counts as a microsecond.
  game.expectNear('#log, node:getPositionX()', [100, 710 + 100 * 101e-6]);
});

test('RepeatForever runs an instant action once a frame, and once more at its start', async () => {
  const game = await stage();
  game.run('cc.RepeatForever:create(cc.Sequence:create(note "a"))');
  game.step(2);
  expect(game.log()).toBe('a a a a');
});

test('a RepeatForever inside a Sequence is skipped, as in Cocos, with a warning', async () => {
  const game = await stage();
  game.run(`cc.Sequence:create(cc.RepeatForever:create(${move(1, 5)}), note "a")`);
  expect([game.log(), game.warnings]).toEqual(['a', [expect.stringMatching(/RepeatForever inside another action/)]]);
});

test('Speed scales time, and can change while it runs', async () => {
  const game = await stage();
  game.run(`cc.Speed:create(cc.RepeatForever:create(${move(1, 100)}), 2)`);
  game.pass(0.25);
  game.lua('action:setSpeed(0.5)');
  game.pass(2);
  game.expectNear('node:getPositionX()', [160]);
});

test('TargetedAction moves its own node, and goes on safely once that is removed', async () => {
  const game = await stage();
  game.lua('other = cc.Node:create() scene:addChild(other)');
  game.run(`cc.Sequence:create(cc.TargetedAction:create(other, ${move(1, 100)}), note "a")`);
  game.pass(0.5);
  game.expectNear('node:getPositionX(), other:getPositionX()', [10, 50]);
  game.lua('other:removeFromParent()');
  game.pass(0.5);
  expect([game.log(), game.get('tolua.isnull(other)')]).toEqual(['a', true]);
});

test('CallFunc passes the node, and its table each time it runs', async () => {
  const game = await stage();
  game.lua(`data = {}
    function hear(...) log[#log + 1] = ("%d:%s:%s"):format(select("#", ...), ... == node, select(2, ...) == data) end`);
  game.run('cc.Sequence:create(cc.CallFunc:create(hear), cc.Repeat:create(cc.CallFunc:create(hear, data), 2)):clone()');
  expect(game.log()).toBe('1:true:false 2:true:true 2:true:true');
});

test('an endless delay holds a Sequence up', async () => {
  const game = await stage();
  game.run(`cc.Sequence:create(${move(1, 5)}, ${wait('math.huge')}, note "a")`);
  game.pass(1e6);
  expect([game.log(), game.get('node:getPositionX()')]).toEqual(['', 15]);
});

test('any nesting, at any frame rate, moves the whole way and makes every call once', async () => {
  const sum = (parts, key) => parts.reduce((total, part) => total + part[key], 0);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.constant({ lua: 'note "a"', x: 0, calls: 1 }),
      fc.tuple(fc.nat(7), fc.nat(9)).map(([tenths, x]) => ({ lua: move(tenths / 10, x), x, calls: 0 })),
      fc
        .tuple(fc.constantFrom('Sequence', 'Spawn'), fc.array(tie('tree'), { minLength: 1, maxLength: 3 }))
        .map(([kind, parts]) => ({
          lua: `cc.${kind}:create(${parts.map((part) => part.lua).join(', ')})`,
          x: sum(parts, 'x'),
          calls: sum(parts, 'calls'),
        })),
      fc
        .tuple(tie('tree'), fc.nat(3))
        .map(([{ lua, x, calls }, n]) => ({ lua: `cc.Repeat:create(${lua}, ${n})`, x: x * n, calls: calls * n })),
      fc
        .tuple(tie('tree'), fc.constantFrom('SineIn', 'BounceOut', 'BackInOut', 'ElasticOut'))
        .map(([inner, ease]) => ({ ...inner, lua: `cc.Ease${ease}:create(${inner.lua})` })),
      tie('tree').map((inner) => ({ ...inner, lua: `${inner.lua}:reverse()`, x: -inner.x })),
    ),
  }));
  const game = await stage();
  const before = game.runtime.stats();
  const property = fc.property(tree, fc.constantFrom(1 / 30, 0.1, 0.37, 50), ({ lua, x, calls }, seconds) => {
    game.lua('log = {} node:setPositionX(0)');
    game.run(lua);
    while (game.get('node:getNumberOfRunningActions()') > 0) game.pass(seconds);
    game.expectNear('node:getPositionX(), #log', [x, calls]);
    expect(game.runtime.stats().handlers).toBe(before.handlers);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an endless sequence is where it would be if each step went through all of it', async () => {
  const game = await stage();
  // Under a Speed, no step is taken by way of the part alone.
  game.lua(`function patrol()
      local jump = cc.Sequence:create(cc.EaseSineIn:create(${move(0.3, -4)}), note "a", ${move(0.2, 1)})
      return cc.RepeatForever:create(cc.Sequence:create(${move(0.5, 9)}, ${wait(0.1)}, jump))
    end
    twin = cc.Node:create():setPosition(10, 20) scene:addChild(twin)
    own, slow = node:runAction(patrol()), twin:runAction(cc.Speed:create(patrol(), 1))`);
  const property = fc.property(fc.constantFrom(0, 1 / 60, 0.1, 0.25, 1.7), fc.nat(9), (seconds, dice) => {
    if (dice === 0) game.lua('own:startWithTarget(node) slow:startWithTarget(twin)');
    game.pass(seconds);
    game.expectNear('node:getPositionX() - twin:getPositionX(), #log % 2', [0, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a node that removes itself from its own action lives until that step is over', async () => {
  const game = await stage();
  game.run(`cc.Sequence:create(cc.CallFunc:create(function()
    node:removeFromParent()
    log[1] = tostring(tolua.isnull(node))
  end))`);
  expect([game.log(), game.get('tolua.isnull(node)')]).toEqual(['false', true]);
});
