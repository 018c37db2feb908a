import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DevServer } from '../../cli/dev/dev-server.ts';
import { createRuntime } from '../../host/node/index.ts';
import { folder, png } from '../support/files.js';
import { play } from '../support/game.js';

describe('createRuntime', () => {
  test.each([
    [{}, 'needs a project'],
    [{ project: { 'main.lua': '' } }, 'the project has no src/main.lua'],
    [{ project: { '../up.lua': '' } }, '"../up.lua" is not a path inside the project'],
    [{ project: 'no/such/folder' }, 'no/such/folder is not a folder'],
    [{ project: { 'src/main.lua': '' }, vm: 'v8' }, "no Lua runtime named 'v8'; use compiled or fengari"],
  ])('refuses %j', async (options, cause) => {
    await expect(createRuntime(options)).rejects.toThrow(cause);
  });

  test('opens a site, where a sprite has its size before its image has come', async () => {
    const root = folder({
      'src/main.lua': 'size = cc.Sprite:create("a.png"):getContentSize()',
      'res/a.png': png(3, 5),
    });
    const server = await DevServer.start({ folder: root, engineFolder: '' });
    onTestFinished(() => server.close());
    const game = await play('', {}, { project: server.url });
    expect(game.get('size')).toEqual({ width: 3, height: 5 });
    await expect(createRuntime({ project: `${server.url}elsewhere` })).rejects.toThrow(
      'elsewhere/project.json: the server answered 404',
    );
  });

  test('two runtimes share nothing', async () => {
    const [a, b] = [await play('cc.Node.mark = 1 string.mark = 1 director:pause()'), await play()];
    a.runtime.dispose();
    b.step();
    expect(b.get('{ cc.Node.mark == nil, string.mark == nil, director:isPaused() }')).toEqual([true, true, false]);
    expect(() => a.step()).toThrow('disposed');
  });

  test('a seed makes the clocks and random numbers repeat', async () => {
    const sample = async (seed) => {
      const game = await play('first = math.random() math.randomseed(os.time())', {}, { seed });
      game.step(120);
      return game.get('{ first, math.random(), os.time(), os.clock() }');
    };
    const [first, again, other] = [await sample(7), await sample(7), await sample(8)];
    expect(again).toEqual(first);
    expect(other[1]).not.toBe(first[1]);
    expect(first[3]).toBeCloseTo(2, 3);
  });

  test('start runs frames until the game ends', async () => {
    const game = await play(`director:getScheduler():scheduleScriptFunc(function()
      if director:getTotalFrames() == 2 then director:endToLua() end
    end, 0, false)`);
    game.runtime.start();
    await new Promise((resolve) => game.runtime.engine.events.on('end', resolve));
    expect(game.get('director:getTotalFrames()')).toBe(3);
  });
});

describe('require', () => {
  test('searches src and res, takes dots or slashes, and drops .lua', async () => {
    const files = { 'src/app/a.lua': 'return ...', 'res/b.lua': '\ufeffreturn "bom"', 'src/deep/c.lua': 'return "c"' };
    const game = await play('cc.FileUtils:getInstance():addSearchPath("src/deep")', files);
    expect(game.get('{ require "app.a", require "app/a.lua", require "b", require "c", require "src.app.a" }')).toEqual(
      ['app.a', 'app/a.lua', 'bom', 'c', 'src.app.a'],
    );
  });

  test("follows package.path, and uses Lua's wording for what it cannot find", async () => {
    const game = await play('package.path = "src/lib/?/init.lua;" .. package.path', {
      'src/lib/x/init.lua': 'return 1',
    });
    expect(game.get('require "x"')).toBe(1);
    expect(() => game.lua('require "app.none"')).toThrow(
      /module 'app.none' not found:[^]*no file 'src\/app\/none.lua'/,
    );
  });

  test("a project's copy of a framework module wins", async () => {
    const game = await play('', { 'src/moonstage/driver.lua': 'return "ours"' });
    expect(game.get('driver')).toBe('ours');
  });
});

describe('bad input', () => {
  test.each([
    ['require "broken"', /src\/broken.lua:2: .* near '='/],
    ['local function deeper() return 1 + deeper() end deeper()', /main.lua:1: stack overflow/],
    ['error({})', /table/],
  ])('%s is reported, and frames still run', async (main, message) => {
    const game = await play(main, { 'src/broken.lua': 'local a\nlocal = 1' });
    game.step();
    expect(game.takeErrors()).toEqual([expect.stringMatching(message)]);
    expect([game.runtime.errorCount, game.get('director:getTotalFrames()')]).toEqual([1, 1]);
  });

  test.each(['absent.png', 'text.png', 'cut.png'])(
    'the image %s gives nil, and a warning with its name and the line',
    async (name) => {
      const game = await play(`\nsprite = cc.Sprite:create("${name}")`, {
        'res/text.png': 'hello',
        'res/cut.png': png(9, 9).slice(0, 12),
      });
      expect(game.get('sprite')).toBeUndefined();
      expect(game.warnings).toEqual([expect.stringMatching(new RegExp(`^src/main.lua:2: .*${name}`))]);
    },
  );

  test('a tree too deep to draw is an error, and the game goes on once it is gone', async () => {
    const game = await play();
    game.step();
    game.lua(
      'local top = cc.Node:create() for _ = 1, 200 do top = cc.Node:create():addChild(top) end scene:addChild(top)',
    );
    expect(() =>
      game.lua('local n = scene for _ = 1, 5000 do local c = cc.Node:create() n:addChild(c) n = c end'),
    ).toThrow('deeper than 512');
    expect(() =>
      game.lua('local n = cc.Node:create() for _ = 1, 5000 do n = cc.Node:create():addChild(n) end'),
    ).toThrow('deeper than 512');
    game.step();
    game.lua('scene:removeAllChildren()');
    expect(game.runtime.stats().nodes).toBe(1);
  });
});

describe('__G__TRACKBACK__', () => {
  const OWN = 'function __G__TRACKBACK__(message) seen = message return "mine" end ';
  const FAIL = 'function() error("boot failed") end';

  test.each([
    ["the host's", `xpcall(${FAIL}, __G__TRACKBACK__)`],
    ["a game's own", `${OWN} xpcall(${FAIL}, __G__TRACKBACK__)`],
    ["a game's own, called from another handler", `${OWN} xpcall(${FAIL}, function(m) __G__TRACKBACK__(m) end)`],
  ])('an error handled by %s counts once', async (_, main) => {
    const game = await play(main);
    expect(game.takeErrors()).toEqual([expect.stringMatching(/main.lua:1: boot failed\nstack traceback:/)]);
  });

  test('an error that a game handles some other way does not count', async () => {
    const game = await play(
      `${OWN} result = select(2, xpcall(${FAIL}, function() return "handled" end)) pcall(${FAIL})`,
    );
    expect([game.runtime.errorCount, game.get('result')]).toEqual([0, 'handled']);
  });

  test("a game's own hears of errors in callbacks", async () => {
    const game = await play(`${OWN} director:getScheduler():scheduleScriptFunc(${FAIL}, 0, false)`);
    game.step(2);
    expect(game.takeErrors()).toHaveLength(1);
    expect(game.get('seen')).toContain('boot failed');
  });
});

describe('files', () => {
  const WRITE = `local path = cc.FileUtils:getInstance():getWritablePath() .. "slot/1.sav"
    local old = io.open(path) previous = old and old:read("*a")
    local file = assert(io.open(path, "wb")) file:write("level\\0\\255") file:close()`;

  test('what a game writes is there at its next start', async () => {
    const data = join(folder(), 'new');
    expect((await play(WRITE, {}, { data })).get('previous')).toBeUndefined();
    expect((await play(WRITE, {}, { data })).get('previous == "level\\0\\255"')).toBe(true);
  });

  test("a game reaches only its own files, and cannot change the project's", async () => {
    const root = folder({
      'game/src/main.lua': '',
      'game/server/key.pem': 'secret',
      'game/src/.env': 'secret',
      'outside.txt': 'secret',
    });
    const game = await play('', {}, { project: join(root, 'game') });
    const opens = (path, mode) => game.lua('return io.open(...) ~= nil', path, mode);
    expect(
      ['src/main.lua', '../outside.txt', join(root, 'outside.txt'), 'server/key.pem', '.env'].map((path) =>
        opens(path, 'r'),
      ),
    ).toEqual([true, false, false, false, false]);
    expect(['src/main.lua', '/.saves/../x'].map((path) => opens(path, 'w'))).toEqual([false, false]);
  });
});
