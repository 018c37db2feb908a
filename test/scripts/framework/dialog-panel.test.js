import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const THREE = `function dlgMain(ui)
  ui:setTitle(args.name):setText(args.name)
  for i = 1, args.count do ui:addButton(args.name, function() ui:send(i) end) end
end`;

async function stage() {
  const game = await play(`
    sent = {}
    function open(source, args, options)
      options = options or {}
      panel = require("moonstage.dialog.panel").new()
      options.source, options.args, options.panel = source, args, panel
      options.onSend = function(choice) table.insert(sent, choice) end
      options.onClose = function(cause) closed, failure = true, cause end
      runner = require("moonstage.dialog.runner").new(options):start()
    end
    function press(index) local at = panel:getButtonPosition(index) driver.tap(at.x, at.y) end
    function texts(node, found)
      if node.getString then table.insert(found, node:getString()) end
      for _, child in ipairs(node:getChildren()) do texts(child, found) end
      return found
    end`);
  game.step();
  return { ...game, open: (source, args) => game.lua('open(...)', source, args) };
}

test.each(['"]] .. x', '<b>', '%s {0} \\n'])('a player named %s is shown as that text', async (name) => {
  const game = await stage();
  game.open(THREE, { name, count: 1 });
  expect(game.get('texts(panel, {})')).toEqual([name, name, name]);
});

test('taps, digits, and the arrows with Enter press buttons; Escape closes', async () => {
  const game = await stage();
  game.open(THREE, { name: 'a', count: 3 });
  await game.drive(`
    press(2)
    for _, key in ipairs({ "1", "9", "UP_ARROW", "ENTER", "ESCAPE" }) do driver.key(cc.KeyCode["KEY_" .. key]) end`);
  expect(game.get('{ sent, closed, tolua.isnull(panel) }')).toEqual([['2', '1', '3'], true, true]);
});

test('the game behind it hears no tap, and a waiting panel presses nothing', async () => {
  const game = await stage();
  game.lua(`
    local listener = cc.EventListenerTouchOneByOne:create()
    listener:registerScriptHandler(function() heard = true end, cc.Handler.EVENT_TOUCH_BEGAN)
    director:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)`);
  game.open(THREE, { name: 'a', count: 1 });
  await game.drive('driver.tap(10, 600) panel:setWaiting(true) press(1)');
  expect(game.get('{ sent, not heard }')).toEqual([[], true]);
});

test('a dialog taller than the screen scrolls by a drag, which presses nothing', async () => {
  const game = await stage();
  game.open(THREE, { name: 'a', count: 30 });
  await game.drive('driver.tap(480, 300) driver.drag(480, 100, 480, 360) driver.tap(480, 300) press(30)');
  const [before, after, last] = game.get('sent').map(Number);
  expect([after - before, last]).toEqual([5, 30]);
});

test('a callback that fails sends nothing', async () => {
  const game = await stage();
  game.open('function dlgMain(ui) ui:addButton("a", function() ui:send("x") error("oops") end) end');
  await game.drive('press(1)');
  expect(game.get('{ sent, failure.kind }')).toEqual([[], 'runtime']);
});

test.each([
  ['ui:setText({})', "bad argument #1 to 'setText' (string expected, got table)"],
  ['ui:addButton("a", 1)', "bad argument #2 to 'addButton' (function expected, got number)"],
  ['ui:setText(("x"):rep(20000))', 'over the limit of 16384 bytes'],
  ['for i = 1, 101 do ui:addButton(i) end', 'the limit of 100 buttons'],
  ['ui:change("title", {})', "'change'"],
  ['ui:getParent()', "'getParent'"],
])('%s fails at its line', async (call, cause) => {
  const game = await stage();
  game.open(`function dlgMain(ui)\n${call}\nend`);
  expect(game.get('failure')).toMatchObject({ line: 2, message: expect.stringContaining(cause) });
});

test('a game can give chunks more methods, globals and other limits', async () => {
  const game = await stage();
  game.lua(`
    open("function dlgMain(ui) ui:setTag(level()) ui:addButton('a', function() for i = 1, 900 do end end) end", nil,
      { methods = { "setTag" }, globals = { level = function() return 7 end }, limits = { steps = 500 } })`);
  expect(game.get('panel:getTag()')).toBe(7);
  await game.drive('press(1)');
  expect(game.get('failure.limit')).toBe('steps');
});

test('a change of scene ends the dialog', async () => {
  const game = await stage();
  game.open(THREE, { name: 'a', count: 1 });
  game.lua('director:replaceScene(cc.Scene:create())');
  game.step();
  expect(game.get('{ closed, runner:press(1) }')).toEqual([true, false]);
});

test('it is laid out again when the frame changes', async () => {
  const game = await stage();
  game.open(THREE, { name: 'a', count: 1 });
  game.runtime.engine.resize({ width: 320, height: 600 }, 1);
  game.step();
  expect(game.get('panel:getButtonPosition(1).x')).toBeCloseTo(160);
});

test('dialogs leave no node or handler behind', async () => {
  const game = await stage();
  const counts = () => (game.step(), game.get('{ driver.stats().nodes, driver.stats().handlers }'));
  const before = counts();
  for (let i = 0; i < 10; i++) {
    game.open(i % 2 ? THREE : 'error()', { name: 'a', count: 2 });
    game.lua('runner:close()');
  }
  expect(counts()).toEqual(before);
});
