import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapterCommand } from '../../../cli/vscode/adapter-command.ts';
import { moonstage } from '../../support/cli.js';
import { DIALOG_PROJECT, startDebugger } from '../../support/debugger.js';
import { folder } from '../../support/files.js';

const MAIN = 'src/main.lua';

test("each test's game stops at its breakpoints and errors, in dialog chunks too", async () => {
  const root = folder({
    ...DIALOG_PROJECT,
    [MAIN]: 'cc.Director:getInstance():runWithScene(cc.Scene:create())',
    'tests/smith_test.lua': `local test, driver = require("moonstage.test"), require("moonstage.driver")
      test.case("adds", function()
        test.equal(1 + 1, 3) -- @equal
      end)
      test.case("buys", function()
        local client = require("moonstage.dialog.client").new({ url = "/dialogs", token = "ada" })
        repeat driver.wait() until client:talk("smith")
        repeat driver.wait() until client:isDialogOpen()
        local panel = cc.Director:getInstance():getRunningScene():getChildByName("DialogPanel")
        print(panel.screen.text)
        panel.runner:press(1) -- @press
      end)`,
  });
  const game = await startDebugger(root);
  await game.breakAt('server/dialogs/smith.lua', 'greet', 'buy');
  await game.launch('test', { args: ['--dialogs', '--timeout', '1'] });
  expect(await game.stop()).toMatch(/^exception <moonstage\/test.lua>/);
  expect(game.stack()[1]).toBe('body @equal');
  const { source } = game.frames[0];
  expect((await game.ask('source', source)).content).toContain('function test.equal');

  expect(await game.go('continue', 'next')).toBe('breakpoint @greet, step @text');
  expect(game.stack()[0]).toBe('dlgMain @text');
  expect(await game.variables(['Locals'])).toMatchObject({ greeting: '"Hello, Ada"' });
  // More steps than the chunk itself may take.
  await game.evaluate('for i = 1, 3e5 do greeting = "Hi " .. args.name end');
  expect(await game.go('continue')).toBe('breakpoint @buy');
  expect([game.output, game.stack().at(-2)]).toEqual([expect.stringContaining('Hi Ada\n'), 'body @press']);
  await game.assign(['Upvalues'], 'price', '50');
  expect([await game.go('continue'), await game.variables(['Locals'])]).toEqual(['exception @fault', { total: '100' }]);
  expect(await game.go('continue')).toBe('exited 1');
  expect(game.output).not.toContain('not finished');
});

test('a wrong launch is refused by name, and so is a request with no game', async () => {
  const root = folder({ [MAIN]: 'local x = = 1' });
  const game = await startDebugger(root);
  await expect(game.ask('launch', { mode: 'run' })).rejects.toThrow('"project" is missing');
  await expect(game.ask('launch', { project: root, mode: 'play' })).rejects.toThrow('"mode" must be "run", "test"');
  await expect(game.ask('launch', { project: join(root, 'none') })).rejects.toThrow('none');
  await expect(game.ask('pause')).rejects.toThrow('no game is running');
  expect(await game.breakAt(MAIN, 1)).toMatchObject([
    { verified: false, message: "line 1: unexpected symbol near '='" },
  ]);
  await game.launch('run', { args: ['--vm', 'fengari'] });
  expect([await game.stop(), game.output]).toEqual([
    'exited 1',
    'moonstage: the debugger needs the compiled runtime\n',
  ]);
});

test('the game ends with its debugger, and without debugging it stops nowhere', async () => {
  const root = folder({ [MAIN]: 'print("ran") -- @first' });
  const game = await startDebugger(root);
  await game.breakAt(MAIN, 'first');
  await game.launch('run', { noDebug: true, args: ['--frames', '1'] });
  expect([await game.stop(), game.output]).toEqual(['exited 0', 'ran\n']);

  const served = await startDebugger(root);
  await served.launch('dev', { args: ['--port', '0'] });
  await expect.poll(() => served.output).toContain('Playing');
  const [url] = /http\S+/.exec(served.output);
  expect((await fetch(`${url}debug`, { method: 'POST', body: '{"game":1}' })).status).toBe(422);
  served.adapter.kill('SIGKILL');
  await expect
    .poll(() =>
      fetch(url).then(
        () => 'up',
        () => 'down',
      ),
    )
    .toBe('down');
});

test('a new project has a launch for each mode, and VS Code starts the engine that the project has', async () => {
  const root = folder({ 'node_modules/moonstage/dist/node/cli.js': '' });
  await moonstage(['new', join(root, 'game')]);
  const { configurations } = JSON.parse(readFileSync(join(root, 'game/.vscode/launch.json'), 'utf8'));
  expect(configurations.map(({ type, mode }) => `${type} ${mode}`)).toEqual([
    'moonstage dev',
    'moonstage test',
    'moonstage run',
  ]);
  const game = await startDebugger(join(root, 'game'));
  await game.launch('test', { ...configurations[1], project: join(root, 'game') });
  expect([await game.stop(), game.output]).toEqual(['exited 0', expect.stringContaining('0 failed')]);

  expect([
    adapterCommand(join(root, 'game'), ''),
    adapterCommand(root, 'cli.js'),
    adapterCommand(folder(), ''),
  ]).toEqual([
    ['node', [join(root, 'node_modules/moonstage/dist/node/cli.js'), 'debug']],
    ['node', [join(root, 'cli.js'), 'debug']],
    ['moonstage', ['debug']],
  ]);
});
