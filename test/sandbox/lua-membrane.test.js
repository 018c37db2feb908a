import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exposeLuaObject, openLuaChunk } from '../../sandbox/index.ts';
import { fromBytes } from '../../vm/strings.ts';
import { createLua } from '../vm/helpers.js';

const GAME = `
  local Panel = {}
  Panel.__index = Panel
  function Panel:setText(text) self.text = text return self end
  function Panel:addButton(label, callback)
    self.pressed = callback
    return setmetatable({ secret = 1 }, {}), newproxy(), os.exit, { label = label, run = os.exit }
  end
  function Panel:fail() error(setmetatable({ G = _G }, { __tostring = function() return "refused" end })) end
  function Panel:grantReward() end
  panel = setmetatable({ secret = "hidden" }, Panel)
  return panel`;

function open(source, globals = '{}') {
  const game = createLua();
  const ui = exposeLuaObject(game.vm, game.evaluate(GAME)[0], ['setText', 'addButton', 'fail']);
  const chunk = openLuaChunk(game.vm, source, { name: 'npc.lua', globals: game.evaluate(`return ${globals}`)[0] });
  return { ...game, chunk, outcome: chunk.call('dlgMain', ui) };
}

test("a chunk calls the named methods of the game's object, and chains them", () => {
  const { run, outcome } = open(
    'function dlgMain(ui) ui:setText("a"):setText(args.name .. twice(2)) return ui.secret, ui.grantReward end',
    '{ args = { name = "Li" }, twice = function(n) return 2 * n end }',
  );
  expect(outcome).toEqual({ ok: true, values: [undefined, undefined] });
  expect(run('print(panel.text, dlgMain, args)')).toBe('Li4\tnil\tnil');
});

test('objects and functions that a method returns do not cross', () => {
  const { outcome } = open(
    'function dlgMain(ui) local a, b, c, d = ui:addButton("x") return a, b, c, d.run, d.label end',
  );
  expect(outcome.values).toEqual([undefined, undefined, undefined, undefined, 'x']);
});

test("the game's error crosses as its message, never as its value", () => {
  expect(open('function dlgMain(ui) return pcall(ui.fail, ui) end').outcome.values).toEqual([false, 'refused']);
});

test('a callback answers as pcall does, is metered, and dies with the chunk', () => {
  const { run } = open(`function dlgMain(ui)
    ui:addButton("x", function(sender, n) while n == 0 do end return sender, n + 1 end)
  end`);
  expect(run('print(panel.pressed(newproxy(), 1))')).toBe('true\tnil\t2');
  const report = 'local ok, why = panel.pressed(nil, %) print(ok, why.kind, why.limit, why.chunk, why.line)';
  expect(run(report.replace('%', '0'))).toBe('false\tlimit\tsteps\tnpc.lua\t2');
  expect(run(report.replace('%', '1'))).toBe('false\tlimit\tsteps\tnpc.lua\t2');
});

test("the game's string methods are not the chunk's", () => {
  const { vm, run } = createLua();
  run('function string.split() end');
  expect(openLuaChunk(vm, 'function f() return ("").split end').call('f').values).toEqual([undefined]);
});

test("the game's cyclic or oversized data is a typed failure", () => {
  const cyclic = '(function() local t = {} t.t = t return { args = t } end)()';
  expect(open('', cyclic).outcome.failure.message).toBe('npc.lua: a table contains itself');
  expect(open('', '{ args = { ("x"):rep(300000) } }').outcome.failure.limit).toBe('data');
});

test('any bytes cross both ways unchanged, as keys and as values', () => {
  const { vm, evaluate } = createLua();
  const chunk = openLuaChunk(vm, 'function echo(...) return ... end');
  fc.assert(
    fc.property(fc.uint8Array().map(fromBytes), (bytes) => {
      const [copy] = chunk.call('echo', evaluate('local s = ... return { [s] = s }', bytes)[0]).values;
      expect(evaluate('return next((...))', copy)).toEqual([bytes, bytes]);
    }),
    { seed: 5 },
  );
});

test('only methods can be exposed', () => {
  const { vm, evaluate } = createLua();
  expect(() => exposeLuaObject(vm, evaluate(GAME)[0], ['secret'])).toThrow("cannot expose 'secret'");
});
