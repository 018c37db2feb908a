import { expect, test, vi } from 'vitest';
import { createRuntime } from '../../host/node/index.ts';
import { serveSentry } from '../support/sentry.js';
import { studio } from './update/support.js';

const LONG = `src/${'folder/'.repeat(9)}shop.lua`;
const everyFrame = (body) => `cc.Director:getInstance():getScheduler():scheduleScriptFunc(${body}, 0, false)`;
const quiet = { onError: () => undefined, onWarning: () => undefined };

test('a Lua error is sent once, with its stack frames, its release and a session', async () => {
  const sentry = await serveSentry();
  const s = await studio();
  const files = {
    ...sentry.settings,
    'src/main.lua': `local shop = require("${LONG.slice(4, -4)}") require("moonstage.update").confirm()
      ${everyFrame('function() shop.buy() end')}`,
    [LONG]: 'local n = 0\nreturn { buy = function() n = n + 1 error("no 物品 " .. n) end }',
  };
  s.release(files, { label: '1.4 beta', channel: 'testers' });
  await s.play({ update: { channel: 'testers' } });
  await expect.poll(sentry.outcomes).toEqual(['1.4-beta+1 exited 1']);
  await expect.poll(() => sentry.event).toHaveLength(1);
  expect(sentry.event[0]).toMatchObject({ release: '1.4-beta+1', environment: 'testers', level: 'error' });
  const [{ value, stacktrace }] = sentry.event[0].exception.values;
  expect(value).toMatch(/shop\.lua:2: no 物品 1$/);
  expect(stacktrace.frames).toEqual([
    { filename: 'src/main.lua', lineno: 2, function: '?', in_app: true },
    { filename: LONG, lineno: 2, function: 'buy', in_app: true },
    { filename: '[C]', function: 'error', in_app: false },
  ]);
  expect([...sentry.paths]).toEqual(['/api/7/envelope/?sentry_version=7&sentry_key=key']);
});

test('rollbacks and refused updates are reported, and each release has its own sessions', async () => {
  const sentry = await serveSentry();
  const game = (main, more) => ({ ...sentry.settings, 'src/main.lua': main, ...more });
  const s = await studio(game(''));
  s.release(game('-- good'));
  await s.play();
  s.release(game('error("at once")'));
  await s.play();
  s.release(game(everyFrame('function() error("later") end')));
  await s.play({ update: { restart: () => undefined } });
  s.release(game('-- next'), { engine: '>=99' });
  const { updater, runtime } = await s.boot();
  s.release(game('-- good', { 'res/a.txt': '' }));
  await updater.check().then(() => updater.download().then(() => updater.apply('now')));
  runtime.dispose();

  await expect
    .poll(sentry.outcomes)
    .toEqual([
      ...Array(3).fill('release+1 exited 0'),
      'release+2 crashed 0',
      ...Array(2).fill('release+2 exited 1'),
      'release+3 crashed 1',
      'release+5 exited 0',
    ]);
  const said = (kind) => sentry.ofKind(kind).map(({ release, message }) => `${release} ${message}`);
  expect([...said('rolled-back'), ...said('refused')]).toEqual([
    'release+2 A release was rolled back: src/main.lua:1: at once',
    'release+3 A release was rolled back: src/main.lua:1: later',
    expect.stringMatching(/^release\+1 An update was refused: release 4 needs engine >=99/),
  ]);
});

test('a failed dialog is reported under its name', async () => {
  const sentry = await serveSentry();
  const main = `require("moonstage.dialog.runner").new({ name = "smith", panel = { dismiss = function() end },
    source = "function dlgMain() error('no anvil') end" }):start()`;
  (await createRuntime({ project: { ...sentry.settings, 'src/main.lua': main }, ...quiet })).dispose();
  await expect
    .poll(() => sentry.event)
    .toMatchObject([
      { tags: { kind: 'dialog', dialog: 'smith' }, exception: { values: [{ value: 'smith:1: no anvil' }] } },
    ]);
});

test('a game that is stopped for want of a file is reported, and the errors that follow are not', async () => {
  const [s, sentry] = [await studio(), await serveSentry()];
  const files = { ...sentry.settings, 'src/main.lua': everyFrame('function() return go and require("late") end') };
  const late = { 'src/late.lua': `--${'x'.repeat(300_000)}` };
  const { sha256 } = s.release({ ...files, ...late }, { boot: { reads: [], firstScene: 1 } }).files['src/late.lua'];
  s.host.intercept = (path) => path.endsWith(sha256);
  const { runtime, updater } = await s.boot();
  s.host.stop();
  runtime.evaluate('go = true');
  for (let frame = 0; frame < 10; frame++) runtime.step();
  await expect.poll(() => sentry.event).toMatchObject([{ tags: { kind: 'stopped' }, release: 'release+1' }]);
  expect(updater.lastFailure).toBeUndefined();
});

test('a game plays on while the server is down, and one that is held to loopback sends to no other host', async () => {
  const sentry = await serveSentry();
  sentry.stop();
  const project = { ...sentry.settings, 'src/main.lua': 'played = true error("boom")' };
  const fetch = vi.spyOn(globalThis, 'fetch');
  try {
    const runtime = await createRuntime({ project, ...quiet });
    await Promise.allSettled(fetch.mock.results.map(({ value }) => value));
    expect([runtime.evaluate('return played'), runtime.errorCount]).toEqual([true, 1]);
    runtime.dispose();
    expect(fetch).toHaveBeenCalled();

    fetch.mockClear().mockRejectedValue(new Error('no request may be made'));
    project['moonstage.json'] = '{"sentry": "https://key@sentry.invalid/7"}';
    (await createRuntime({ project, allowHosts: [], ...quiet })).dispose();
    expect(fetch.mock.calls.filter(([url]) => url.hostname !== '127.0.0.1')).toEqual([]);
  } finally {
    fetch.mockRestore();
  }
});

test("a report has no address's password or query, and does not ask for the player's IP address", async () => {
  const [s, sentry] = [await studio(), await serveSentry()];
  const main = `error("no login at 'wss://ann:SECRET@game.test/in?token=SECRET#SECRET', so retry" .. ("!"):rep(9000))`;
  s.release({ ...sentry.settings, 'src/main.lua': '' });
  await s.play();
  s.release({ ...sentry.settings, 'src/main.lua': main });
  await s.play();
  await expect.poll(() => sentry.ofKind('rolled-back')).toHaveLength(1);
  const [{ exception, sdk }] = sentry.ofKind('lua');
  expect(exception.values[0].value).toContain("no login at 'wss://game.test/in?...', so retry");
  expect(JSON.stringify([sentry.event, sentry.session])).not.toMatch(/SECRET|ip_address|!{2000}/);
  expect(sdk.settings.infer_ip).toBe('never');
});

test('a rollback that is taken back, and a live update that raises errors, are reported', async () => {
  const sentry = await serveSentry();
  const game = (name, key) => ({
    ...sentry.settings,
    'src/main.lua': `saves, data = cc.UserDefault:getInstance(), require("m").create() cc.Director:getInstance():runWithScene(cc.Scene:create())
      ${everyFrame('function() require("m").use(data) end')} assert(not saves:getBoolForKey("odd"), "odd")`,
    'src/m.lua': `return { create = function() return { [${key}] = "${name}" } end, use = function(data) return #data[${key}] end }`,
  });
  const s = await studio(game('bundled', 1));
  s.release(game('one', 1));
  await s.play();
  const { runtime, updater } = await s.boot();
  s.release(game('two', 2));
  await updater.check().then(() => updater.download().then(() => updater.apply('now')));
  for (let frame = 0; frame < 10; frame++) runtime.step();
  await expect.poll(() => sentry.ofKind('restarted')).toMatchObject([{ release: 'release+2', level: 'error' }]);
  runtime.dispose();

  await s.play();
  (await s.boot()).runtime.evaluate('saves:setBoolForKey("odd", true) saves:flush()');
  s.release(game('three', 2));
  await s.play();
  await expect.poll(() => sentry.ofKind('reinstated')).toMatchObject([{ release: 'release+2', level: 'info' }]);
});
