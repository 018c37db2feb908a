import { expect, test } from 'vitest';
import { startDebugger } from '../../support/debugger.js';
import { folder } from '../../support/files.js';

const MAIN = 'src/main.lua';

async function stoppedIn(source) {
  const game = await startDebugger(folder({ [MAIN]: source }));
  await game.breakAt(MAIN, 'here');
  await game.launch('run', { args: ['--frames', '1'] });
  expect(await game.stop()).toBe('breakpoint @here');
  return game;
}

test('locals, upvalues and globals have their Lua names, and can be read and changed in any frame', async () => {
  const game = await stoppedIn(`
    local Mailbox, unread = class("Mailbox"), 2
    title = "信箱"
    function Mailbox:count(extra, ...)
      local total = 1
      do local gone = true end
      local total = #self.mails + unread
      local function show() return total end
      print(show(), extra, title) -- @here
      local later = 1
    end
    local box, rate = Mailbox.new(), 10
    box.mails = { { id = 7, body = "a\\n\\"b\\"" }, "\\255\\0" }
    box:count(nil, "x", 3)
    print(rate .. box.mails[1].id, unread)`);
  expect(game.stack()).toEqual(['Mailbox:count @here', '(main chunk) src/main.lua:14']);
  expect(await game.variables(['Locals'])).toEqual({
    self: expect.stringMatching(/^Mailbox \{.*mails = \{\.\.\.\}\}$/),
    extra: 'nil',
    'total (hidden)': '1',
    total: '4',
    show: '<function src/main.lua:8>',
    '...': '"x", 3',
  });
  expect(await game.variables(['Upvalues'])).toEqual({ unread: '2' });
  expect(await game.variables(['Globals'])).toMatchObject({ title: '"信箱"' });
  expect(await game.variables(['Locals', 'self', 'mails'])).toEqual({
    '[1]': '{id = 7, body = "a\\n\\"b\\""}',
    '[2]': '"\\255\\000"',
  });
  const { variables } = await game.ask('variables', await game.reference(['Locals', 'self', 'mails', '[1]']));
  expect(variables.map(({ evaluateName }) => evaluateName)).toEqual(['self.mails[1].body', 'self.mails[1].id']);

  expect([await game.evaluate('#self.mails, ...', 0, 'watch'), await game.evaluate('rate', 1, 'hover')]).toEqual([
    '2, "x", 3',
    '10',
  ]);
  await expect(game.evaluate('total = 1', 0, 'hover')).rejects.toThrow("near '='");
  await expect(game.evaluate('rate.x')).rejects.toThrow("attempt to index global 'rate'");
  await expect(game.evaluate('while true do pcall(show) end')).rejects.toThrow('stopped after 3 seconds');

  expect(await game.assign(['Locals'], 'total', 'total * 10')).toBe('40');
  await game.assign(['Locals'], 'rate', '"ten"', 1);
  await game.assign(['Locals', 'self', 'mails', '[1]'], 'id', '8');
  await game.assign(['Globals'], 'title', '"Post"');
  await game.evaluate('extra, unread = true, 0');
  expect([await game.go('continue'), game.output]).toEqual(['exited 0', '40\ttrue\tPost\nten8\t0\n']);
});

test('a number has all its digits, and each field has Lua that gives it', async () => {
  const game = await stoppedIn(`local gold = { [2 ^ 53 - 1] = 0.1 + 0.2, [2 ^ 53 - 2] = 1, ["end"] = 1 / 0, ending = 0 }
    print(gold[2 ^ 53 - 2], gold[2 ^ 53 - 1]) -- @here`);
  const { variables } = await game.ask('variables', await game.reference(['Locals', 'gold']));
  expect(variables.map(({ evaluateName, value }) => `${evaluateName} = ${value}`)).toEqual([
    'gold[9007199254740990] = 1',
    'gold[9007199254740991] = 0.30000000000000004',
    'gold["end"] = inf',
    'gold.ending = 0',
  ]);
  await game.assign(['Locals', 'gold'], variables[1].name, '5');
  expect([await game.go('continue'), game.output]).toEqual(['exited 0', '1\t5\n']);
});

test("an engine object shows its script's fields and its properties, and a large table comes in parts", async () => {
  const game = await stoppedIn(`
    local Hero = class("Hero", cc.Node)
    local hero, label, rows = Hero.new():setName("ada"), cc.Label:createWithSystemFont("Hi", "Arial", 20), {}
    hero.hp = 3
    hero:addChild(label):setPosition(1, 2)
    for id = 1001, 1450 do rows[id] = id end
    print(hero:getPositionY(), label:getString()) -- @here`);
  expect(await game.variables(['Locals'])).toMatchObject({ hero: '<Hero "ada">', label: '<cc.Label>' });
  expect(await game.variables(['Locals', 'hero'])).toMatchObject({ hp: '3', '(cc.Node)': '' });
  const properties = ['Locals', 'hero', '(cc.Node)'];
  expect(await game.variables(properties)).toMatchObject({
    position: '1, 2',
    visible: 'true',
    children: '{<cc.Label>}',
  });
  expect(await game.assign(properties, 'position', '5, 6')).toBe('5, 6');
  await game.assign([...properties, 'children', '[1]'], 'string', '"Bye"');
  await expect(game.assign(properties, 'childrenCount', '1')).rejects.toThrow('childrenCount cannot be changed');
  await expect(game.assign(properties, 'opacity', '{}')).rejects.toThrow('number expected, got table');

  const parts = Object.keys(await game.variables(['Locals', 'rows']));
  expect(parts).toEqual(['[1001] ... [1200]', '[1201] ... [1400]', '[1401] ... [1450]']);
  expect(await game.variables(['Locals', 'rows', parts[2]])).toMatchObject({ '[1450]': '1450' });
  expect([await game.go('continue'), game.output]).toEqual(['exited 0', '6\tBye\n']);
});
