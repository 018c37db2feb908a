import { expect, test, vi } from 'vitest';
import { play, STAGE } from '../../support/game.js';
import { studio } from './support.js';

const MAIN = `${STAGE} update = require("moonstage.update") Rules, Names = require("rules"), require("names")`;
const game = (step, more = {}) => ({
  'src/main.lua': MAIN,
  'src/rules.lua': `local STEP, n = ${step}, 0 return { bump = function() n = n + STEP return n end }`,
  'src/names.lua': `return { title = "v${step}" }`,
  ...more,
});
const LATER = { update: { atStart: false } };

/** Gives a driver `await(step, ...)`, which passes a callback last and returns what that gets. */
const AWAIT = `local function await(step, ...)
  local args, results = { ... }, nil
  args[#args + 1] = function(...) assert(not results, "called twice") results = { ... } end
  step(unpack(args))
  repeat driver.wait() until results
  return results[1], results[2], results[3]
end
`;
const INSTALL = `${AWAIT} assert(await(update.check)) assert(await(update.download))`;

test('Lua checks, downloads with progress and applies now, keeping its state', async () => {
  const s = await studio(game(1));
  s.release(game(10), { label: '1.1' });
  const { drive, printed, errors, runtime } = await s.boot(LATER);
  await drive(`${AWAIT} Rules.bump()
    local offer = await(update.check)
    print(offer.sequence, offer.label, offer.files, offer.bytes)
    local last
    print(await(function(done) update.download(done, function(...) last = table.concat({ ... }, "/") end) end), last)
    print(Names.title, update.current().sequence)
    local applied = await(update.apply, "now")
    print(applied.live, table.concat(applied.report.changed, ", "), applied.report.kept[1])
    print(Rules.bump(), Names.title, update.current().label, await(update.check))`);
  expect([...errors, ...printed]).toEqual([
    '1\t1.1\t2\t100',
    'true\t100/100',
    'v1\t0',
    'true\trules: STEP, names: title\trules: n',
    '11\tv10\t1.1\tnil\tnil\tnil',
  ]);
  expect(runtime.stats().handlers).toBe(0);
  expect((await s.boot(LATER)).runtime.evaluate('return Names.title')).toBe('v10');
});

test('a release is not used until it is applied, and then at the next start if so asked', async () => {
  const s = await studio(game(1));
  s.release(game(2));
  const title = async () => (await s.boot(LATER)).runtime.evaluate('return Names.title');
  const { drive, printed } = await s.boot(LATER);
  await drive(INSTALL);
  expect(await title()).toBe('v1');
  await drive(`${AWAIT} print(await(update.apply, "next-start").live, Names.title)`);
  expect([printed, await title()]).toEqual([['false\tv1'], 'v2']);
});

test.each([
  ['an error in its second module', { 'src/names.lua': 'error("typo")' }, /names\.lua:1: typo/],
  ['a new main.lua', { 'src/main.lua': `${MAIN} -- more` }, /src\/main\.lua has changed/],
  [
    'a module that says so',
    { 'src/names.lua': 'require("moonstage.reload").needsRestart() return {}' },
    /names needs a restart/,
  ],
  ['an edited call at a top level', { 'src/names.lua': 'scene:setTag(2) return { title = "v2" }' }, /setTag/],
])('a release with %s is not applied in part', async (_, files, reason) => {
  const s = await studio(game(1, { 'src/names.lua': 'scene:setTag(1) return { title = "v1" }', 'res/a.txt': 'old' }));
  s.release(game(2, { ...files, 'res/a.txt': 'new' }));
  const { drive, printed, errors } = await s.boot(LATER);
  await drive(`${INSTALL} local applied = await(update.apply, "now")
    print(applied.live, Rules.bump(), Names.title, cc.FileUtils:getInstance():getStringFromFile("a.txt"))
    print(applied.reason)`);
  expect([errors, printed[0], printed[1]]).toEqual([[], 'false\t1\tv1\told', expect.stringMatching(reason)]);
});

test('an update of no files finishes, once', async () => {
  const s = await studio(game(1));
  s.release(game(1));
  const { drive, printed, errors } = await s.boot(LATER);
  await drive(`${AWAIT} print(await(update.check).files, (await(update.download)), await(update.apply, "now").live)
    driver.wait(5) print((await(update.check)))`);
  expect([errors, printed, s.blobRequests()]).toEqual([[], ['0\ttrue\ttrue', 'nil'], []]);
});

test("a release's copy of a framework module takes over, and a module that is not loaded yet comes new", async () => {
  const s = await studio(game(1, { 'src/late.lua': 'return 1' }));
  const copy = 'return { wait = function() coroutine.yield() end, mine = true }';
  s.release(game(1, { 'src/late.lua': 'return 2', 'src/moonstage/driver.lua': copy }));
  const { drive, printed, errors } = await s.boot(LATER);
  await drive(`${INSTALL} await(update.apply, "now") print(driver.mine, require("late"))`);
  expect([...errors, ...printed]).toEqual(['true\t2']);
});

test('a download can be cancelled, and steps out of order are refused', async () => {
  const s = await studio(game(1));
  s.release(game(2));
  s.host.intercept = (path) => path.startsWith('blobs/');
  const { drive, printed } = await s.boot(LATER);
  await drive(`${AWAIT} print(await(update.download)) await(update.check)
    print(await(function(done) update.download(done) print(await(update.check)) update.cancel() end))
    print(select(3, await(update.apply, "now")))`);
  expect(printed).toEqual([
    'nil\tno check has offered a release\tusage',
    'nil\tanother step of the update is still under way\tusage',
    'nil\tthe download was cancelled\tcancelled',
    'storage',
  ]);
});

const SCREEN = `local done
  screen = require("moonstage.update_screen"):create({ texts = { failed = "Oh no" }, onDone = function(updated) done = tostring(updated) end })
  scene:addChild(screen)
  local function choose(name)
    repeat driver.wait() until screen.menu:isVisible()
    local at = screen.menu:convertToWorldSpace(cc.p(screen.menu:getChildByName(name):getPosition()))
    print(screen.title:getString())
    driver.tap(at.x, at.y)
  end
  local function finish() repeat driver.wait() until done print(done, tolua.isnull(screen)) end
`;

test('the stock screen shows a failure, tries again, updates and goes', async () => {
  const s = await studio(game(1));
  s.release(game(2));
  let refusals = 1;
  s.host.intercept = (_, response) => refusals-- > 0 && response.writeHead(404).end();
  const { drive, printed, errors } = await s.boot(LATER);
  await drive(`${SCREEN} choose("retry") finish() print(Names.title)`);
  expect([...errors, ...printed]).toEqual(['Oh no', 'true\ttrue', 'v2']);
});

test('the stock screen lets the player go on without the update', async () => {
  const { drive, printed, errors } = await (await studio(game(1))).boot(LATER);
  await drive(`${SCREEN} choose("skip") finish()`);
  expect([...errors, ...printed]).toEqual(['Oh no', 'false\ttrue']);
});

test('the stock screen restarts the game for a release that needs it', async () => {
  const s = await studio(game(1));
  s.release(game(2, { 'src/main.lua': `${MAIN} -- more` }));
  const restart = vi.fn(() => runtime.evaluate('restarted = true'));
  const { drive, runtime } = await s.boot({ update: { atStart: false, restart } });
  await drive(`${SCREEN} repeat driver.wait() until restarted`);
  expect(restart).toHaveBeenCalledOnce();
});

test('with no update site the screen goes at once, and a check is an error', async () => {
  const lone = await play('update = require("moonstage.update")');
  await lone.drive(`${SCREEN} finish() print(update.isEnabled(), update.current().sequence, update.restart())`);
  expect(lone.printed).toEqual(['false\ttrue', 'false\t0\tfalse']);
  expect(() => lone.lua('update.check(print)')).toThrow('evaluate:1: this game has no update site');
});

test('a restart-only release is not applied live, nor is a later one to a game from before it', async () => {
  const s = await studio(game(1));
  const apply = async ({ drive, printed }) => {
    await drive(`${INSTALL} local applied = await(update.apply, "now") print(applied.live, applied.reason)`);
    return printed.at(-1);
  };
  s.release(game(2));
  const before = await s.boot();
  s.release(game(3), { restart: true });
  expect(await apply(before)).toBe('false\trelease 2 needs a restart');
  const after = await s.boot();
  s.release(game(4));
  expect([await apply(before), await apply(after)]).toEqual(['false\trelease 3 needs a restart', 'true\tnil']);
  s.release(2);
  expect(await apply(after)).toBe('false\trelease 4 needs a restart');
});

test('a live update that starts raising errors restarts the game into that release, and counts against none', async () => {
  const tick = `local state = Names.create() director:getScheduler():scheduleScriptFunc(function() Names.use(state) end, 0, false)`;
  const files = (key) => ({
    'src/main.lua': `${MAIN} ${tick}`,
    'src/names.lua': `return { create = function() return { {}, [${key}] = {} } end, use = function(state) return #state[${key}] end }`,
  });
  const s = await studio(game(1));
  s.release(game(1, files(2)));
  const restart = vi.fn();
  const { drive, printed, warnings } = await s.boot({ update: { restart } });
  s.release(game(1, files(3)));
  await drive(`${INSTALL} print(await(update.apply, "now").live) driver.wait(30)`);
  expect([printed, restart.mock.calls.length]).toEqual([['true'], 1]);
  expect(warnings).toEqual([expect.stringContaining('release 2 raises errors since it was applied live')]);
  const { updater, errors } = await s.play();
  expect([updater.current.sequence, updater.lastFailure, errors]).toEqual([2, undefined, []]);
});
