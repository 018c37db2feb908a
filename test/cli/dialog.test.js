import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';

const SHOP = `function dlgMain(ui)
  ui:setTitle("Smith")
  ui:setText("Hello, " .. args.name)
  ui:addButton("Spin", function() while true do pcall(error) end end)
  ui:addButton("Buy", function()
    ui:setText("Sure?")
    ui:clearButtons()
    ui:addButton("Yes", function() ui:send("sword") ui:close() end)
  end)
end`;

const dialog = (source, ...flags) => moonstage(['dialog', 'npc.lua', ...flags], { cwd: folder({ 'npc.lua': source }) });
const shop = (choose) => dialog(SHOP, '--args', '{"name":"Ada"}', '--choose', choose);

test('it prints each screen, each choice and the close, with values as text', async () => {
  const source = `\ufeff${SHOP.replaceAll('\n', '\r\n')}`;
  const { code, stdout } = await dialog(
    source,
    '--args',
    JSON.stringify({ name: '"]] .. x <b>\x1b' }),
    '--choose',
    '2,1',
  );
  expect([code, ...stdout.split('\n')]).toEqual([
    0,
    '== Smith ==',
    'Hello, "]] .. x <b>\ufffd',
    '  [1] Spin',
    '  [2] Buy',
    '',
    '> 2',
    '== Smith ==',
    'Sure?',
    '  [1] Yes',
    '',
    '> 1',
    'send: sword',
    '(closed)',
    '',
  ]);
});

test.each([
  ['an over-budget callback', () => shop('1'), 'npc.lua:4: step limit exceeded'],
  ['a syntax error', () => dialog('\nfunction ('), 'syntax error: npc.lua:2:'],
  ['a chunk with no dlgMain', () => dialog(''), "no function 'dlgMain'"],
  ['a button that is not there', () => shop('3'), 'cannot press button 3: the screen has 2'],
  ['a press after the close', () => shop('2,1,1'), 'the dialog has closed'],
])('%s exits with 1 and its cause', async (_, run, cause) => {
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});

test.each([
  ['--args', '{name}'],
  ['--choose', '0'],
])('%s %s is wrong usage', async (...flags) => {
  expect((await dialog(SHOP, ...flags)).code).toBe(2);
});
