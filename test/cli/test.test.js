import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';
import { STAGE } from '../support/game.js';
import { VM } from '../support/vm.js';

const CASES = 'local test = require("moonstage.test") ';
const project = (files) => folder({ 'src/main.lua': `${STAGE} gold = 10`, ...files });
const run = (root, ...flags) => moonstage(['test', root, '--vm', VM, ...flags]);
const verdicts = ({ stdout }) => stdout.match(/^(ok|FAIL) .*(?= \()/gm).map((line) => line.replace(/ +/, ' '));

test('each file and each case gets a fresh game, with fresh saves, the driver and the helpers beside it', async () => {
  const spend = `
    local saved = cc.UserDefault:getInstance()
    assert(gold == 10 and not saved:getBoolForKey("spent"))
    gold = 0 saved:setBoolForKey("spent", true) driver.wait(2)`;
  const result = await run(
    project({
      'tests/spend.lua': `return function() ${spend} end`,
      'tests/cases_test.lua': `${CASES} test.case("one", require("tests.spend")) test.case("two", require("tests.spend"))`,
      'src/shop/plain_test.lua': `\uFEFF${spend.replaceAll('\n', '\r\n')}`,
      'tests/._cases_test.lua': '\0',
      'node_modules/other/their_test.lua': 'error("not ours")',
    }),
  );
  expect([result.code, result.stderr, verdicts(result)]).toEqual([
    0,
    '',
    ['ok src/shop/plain_test.lua', 'ok tests/cases_test.lua > one', 'ok tests/cases_test.lua > two'],
  ]);
});

test('a failure shows the locals of the script that raised it, or that called the check', async () => {
  const root = project({
    'src/shop.lua': 'return function(item) local price = 30\n return price * item.count end',
    'a_test.lua': `${CASES}
      test.case("check", function() local bag, long = { potion = 2 }, ("x"):rep(999) test.equal(bag, {}) end)
      test.case("module", function() local unseen = pcall(error, "caught") require("shop")({ id = 7 }) end)
      test.case("callback", function()
        scene:runAction(cc.CallFunc:create(function(node) local step = 1 error("late") end)) driver.wait(3)
      end)
      test.case("twice", function() local buy = require("shop") xpcall(buy, tostring, { id = 1 }) buy({ id = 2 }) end)
      test.case("none", function() error("bare") end)`,
  });
  const { stderr } = await run(root);
  expect(stderr.replace(/^ +/gm, '').match(/^locals at .*(\n\t.*)*/gm)).toEqual([
    `locals at a_test.lua:2:\n\tbag = {potion = 2}\n\tlong = "${'x'.repeat(199)}...`,
    'locals at src/shop.lua:2:\n\titem = {id = 7}\n\tprice = 30',
    'locals at a_test.lua:5:\n\tnode = <cc.Scene>\n\tstep = 1',
    'locals at src/shop.lua:2:\n\titem = {id = 2}\n\tprice = 30',
  ]);
});

test('a failure names its line and cause, the rest still run, and the JUnit report says the same', async () => {
  const root = project({
    'a_test.lua': `${CASES}
      test.case("tables <&>", function() print("\\1%s") test.equal({ bag = { 1, 2 } }, { bag = { 1, 3 } }) end)
      test.case("near", function() test.near(0 / 0, 1) end)
      test.case("raises", function() test.raises(function() error("full") end, "empty") end)
      test.case("passes", function()
        local a, b = {}, {} a.self, b.self = a, b
        test.equal(a, b) test.near(0.1 + 0.2, 0.3) test.raises(function() error("full") end, "full")
      end)`,
    'b_test.lua': 'scene:scheduleUpdateWithPriorityLua(function() error("in a frame") end, 0) driver.wait(1e9)',
    'c_test.lua': 'local = 1',
    'd_test.lua': 'os.exit(0)',
    'e_test.lua': 'return { forgotten = function() end }',
  });
  const result = await run(root, '--junit', join(root, 'out/report.xml'));
  expect([result.code, result.stdout.trim().split('\n').at(-1)]).toEqual([1, '1 passed, 7 failed']);
  expect(result.stderr).toContain('a_test.lua:2: expected 3, got 2 at .bag[2]');
  expect(result.stderr).not.toContain('moonstage/runner');

  const children = (element, name) => element.children.filter((child) => child.name === name);
  const report = parseXml(readFileSync(join(root, 'out/report.xml'), 'utf8')).root;
  const cases = children(report, 'testsuite').flatMap((suite) => children(suite, 'testcase'));
  expect(report.attributes).toMatchObject({ tests: '8', failures: '7' });
  expect(cases.map((each) => [each.attributes.name, children(each, 'failure')[0]?.attributes.message])).toEqual([
    ['tables <&>', 'a_test.lua:2: expected 3, got 2 at .bag[2]'],
    ['near', 'a_test.lua:3: expected 1 within 0.001, got nan'],
    ['raises', 'a_test.lua:4: expected an error with "empty", got "a_test.lua:4: full"'],
    ['passes', undefined],
    ['b_test.lua', 'b_test.lua:1: in a frame'],
    ['c_test.lua', expect.stringContaining('c_test.lua:1:')],
    ['d_test.lua', 'the game ended before the test did'],
    ['e_test.lua', expect.stringContaining('returns a table, which nothing runs')],
  ]);
  expect(children(cases[0], 'system-out')[0].text).toBe('\uFFFD%s');
});

test('a filter picks files and cases, and a run of no tests is a failure', async () => {
  const root = project({
    'bag_test.lua': `${CASES} test.case("sorts", error) test.case("sells to the Shop", function() end)`,
    'map_test.lua': 'error("filtered out")',
    'shop_test.lua': '',
  });
  const [some, none, empty] = await Promise.all([
    run(root, '--filter', 'shop'),
    run(root, '--filter', 'x'),
    run(project()),
  ]);
  expect([some.code, verdicts(some)]).toEqual([0, ['ok bag_test.lua > sells to the Shop', 'ok shop_test.lua']]);
  expect([none.code, none.stderr]).toEqual([1, 'moonstage: no test has "x" in its name\n']);
  expect([empty.code, empty.stderr]).toEqual([1, expect.stringContaining('no file whose name ends in _test.lua')]);
});

test('a test that never returns is ended, and the next still gets its turn', async () => {
  const result = await run(project({ 'a_test.lua': 'while true do end', 'b_test.lua': '' }), '--timeout', '1');
  expect([result.code, verdicts(result)]).toEqual([1, ['FAIL a_test.lua', expect.stringContaining('b_test.lua')]]);
  expect(result.stderr).toContain('a_test.lua: not finished after 1 s');
});

test('an error that main.lua handles itself fails the tests', async () => {
  const result = await run(
    folder({ 'src/main.lua': 'xpcall(function() error("boot") end, __G__TRACKBACK__)', 'a_test.lua': '' }),
  );
  expect([result.code, result.stderr]).toEqual([1, expect.stringContaining('src/main.lua:1: boot')]);
});

test("with --dialogs each test talks to the project's NPCs as a new player, and a handler's error fails it", async () => {
  const root = project({
    'server/dialogs/smith.lua': 'function dlgMain(ui) ui:addButton("Buy", function() ui:send("buy") end) end',
    'server/dialogs.config.mjs': `export default {
      dialogs: new URL('dialogs', import.meta.url),
      storage: { load() { throw new Error('the real storage was used'); } },
      authenticate: (token) => token,
      newState: () => ({ gold: 100 }),
      profile: (state) => state,
      npcs: {
        smith: () => ({ dialog: 'smith', choices: { buy: ({ state }) => void (state.gold -= 30) } }),
        fool() { throw new Error('no such quest'); },
      },
    };`,
    'tests/npc_test.lua': `${CASES}
      local client = require("moonstage.dialog.client").new({ url = "/dialogs", token = "ada", onRefused = function() refused = true end })
      repeat driver.wait() until client.status == "online"
      local function buy()
        client:talk("smith")
        repeat driver.wait() until client:isDialogOpen()
        scene:getChildByName("DialogPanel").runner:press(1)
        repeat driver.wait() until not client:isDialogOpen()
        test.equal(client.profile.gold, 70)
      end
      test.case("buys", buy)
      test.case("buys again", buy)
      test.case("fool", function() client:talk("fool") repeat driver.wait() until refused end)`,
  });
  const result = await run(root, '--dialogs');
  expect(verdicts(result).map((line) => line.replace(' tests/npc_test.lua >', ''))).toEqual([
    'ok buys',
    'ok buys again',
    'FAIL fool',
  ]);
  expect(result.stderr).toContain('no such quest');
  const without = await run(project({ 'a_test.lua': '' }), '--dialogs');
  expect(without).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--dialogs needs server/dialogs.config.js'),
  });
});
