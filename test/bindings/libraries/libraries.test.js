import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const LFS = 'local lfs = require "lfs" local saves = cc.FileUtils:getInstance():getWritablePath() ';

test("lfs lists and describes the project's files", async () => {
  const { printed } = await play(
    `${LFS}
    for _, folder in ipairs({ "res/levels", lfs.currentdir() }) do
      local names = {}
      for name in lfs.dir(folder) do
        names[#names + 1] = name:sub(1, 1) == "." and name or name .. ":" .. lfs.attributes(folder .. "/" .. name, "mode")
      end
      print(table.concat(names, " "))
    end
    print(lfs.attributes("levels/一.txt").size, lfs.attributes("res/none"))
    print(pcall(lfs.dir, "none"))`,
    { 'res/levels/一.txt': 'four', 'res/levels/more/2.txt': '' },
  );
  expect(printed).toEqual([
    '. .. more:directory 一.txt:file',
    '. .. res:directory src:directory',
    "4\tnil\tcannot obtain information from file 'res/none': No such file or directory",
    expect.stringMatching(/^false\t.*cannot open none: No such file or directory$/),
  ]);
});

test('lfs makes and removes folders of saves, and says why it cannot', async () => {
  const { printed } = await play(`${LFS}
    print(lfs.mkdir(saves .. "a/b"))
    print(lfs.mkdir(saves .. "a"), lfs.chdir(saves .. "a"), lfs.mkdir(saves .. "a/"))
    io.open(saves .. "a/slot", "w"):close()
    print(lfs.rmdir(saves .. "a"))
    print(os.remove(saves .. "a/slot"), lfs.rmdir(saves .. "a"), (lfs.chdir(saves .. "a")))
    print(lfs.mkdir("res/new"))`);
  expect(printed).toEqual([
    'nil\t/.saves/a/b: No such file or directory',
    'true\ttrue\tnil\t/.saves/a/: File exists',
    'nil\t/.saves/a: Directory not empty',
    'true\ttrue\tnil',
    'nil\tres/new: only files under FileUtils:getWritablePath() can be changed',
  ]);
});

test("socket tells the time by the game's clock, and becomes a global when it is required", async () => {
  const game = await play('before = socket local core = require "socket.core" start = core.gettime()');
  game.step(30);
  expect(game.get('{ before == nil, socket == require "socket", math.floor(start) == os.time() }')).toEqual([
    true,
    true,
    true,
  ]);
  expect(game.get('socket.gettime() - start')).toBeCloseTo(0.5, 3);
});

test('UDP and listening fail as with no network, which try and protect pass on', async () => {
  const { printed } = await play(`local socket = require "socket"
    print(socket.udp():setpeername("127.0.0.1", 1))
    print(socket.protect(function() return socket.try(socket.bind("127.0.0.1", 0)) end)())
    print((pcall(socket.protect(function() error("a fault") end))), socket.skip(1, "a", "b"))`);
  expect(printed).toEqual(['nil\tNetwork is unreachable', 'nil\tNetwork is unreachable', 'false\tb']);
});

test('socket.http fails as it would with no network, and its companions work', async () => {
  const { printed } =
    await play(`local http, url, ltn12, mime = require "socket.http", require "socket.url", require "ltn12", require "mime"
    local sink, chunks = ltn12.sink.table()
    print(socket.http == http, http.request({ url = "http://127.0.0.1:1/", sink = sink }))
    print(ltn12.pump.all(ltn12.source.string(("x"):rep(3000)), sink), #chunks, #chunks[2])
    print(ltn12.pump.all(ltn12.source.file(nil, "lost"), sink))
    print(url.escape("a b/é"), url.unescape("a%20%C3%a9+"))
    local parts = url.parse("ws://me:pw@[::1]:81/a/b;c?d=/e#f")
    print(parts.user, parts.password, parts.host, parts.port, parts.path, parts.query, url.build(parts))
    print(mime.b64("\\255moon"), mime.unb64("bW9v\\r\\nbg=="), mime.b64("mo", "on"))`);
  expect(printed).toEqual([
    'true\tnil\tNetwork is unreachable',
    '1\t2\t952',
    'nil\tlost',
    'a%20b%2f%c3%a9\ta é+',
    'me\tpw\t::1\t81\t/a/b\td=/e\tws://me:pw@[::1]:81/a/b;c?d=/e#f',
    '/21vb24=\tmoon\tbW9v\tn',
  ]);
});

test("a project's own copy of such a module wins", async () => {
  const game = await play('', { 'src/ltn12.lua': 'return "mine"' });
  expect(game.get('require "ltn12"')).toBe('mine');
});

test('ScriptHandlerMgr sets and drops the callbacks of nodes and listeners', async () => {
  const game = await play(`manager, node = ScriptHandlerMgr:getInstance(), cc.Node:create()
    keys = cc.EventListenerKeyboard:create()
    manager:registerScriptHandler(node, function(event) if event == "enter" or event == "exit" then print(event) end end, cc.Handler.NODE)
    manager:registerScriptHandler(keys, function() print("down") end, cc.Handler.EVENT_KEYBOARD_PRESSED)
    manager:registerScriptHandler(keys, function() print("up") end, cc.Handler.EVENT_KEYBOARD_RELEASED)
    scene:addChild(node)
    director:getEventDispatcher():addEventListenerWithFixedPriority(keys, 1)`);
  game.step();
  await game.drive(`driver.key(cc.KeyCode.KEY_A)
    manager:unregisterScriptHandler(keys, cc.Handler.EVENT_KEYBOARD_PRESSED)
    driver.key(cc.KeyCode.KEY_A)
    manager:removeObjectAllHandlers(keys)
    manager:unregisterScriptHandler(node, cc.Handler.NODE)
    driver.key(cc.KeyCode.KEY_A)
    node:removeFromParent()`);
  expect(game.printed).toEqual(['enter', 'down', 'up', 'up']);
  expect(game.runtime.stats().handlers).toBe(0);
  expect(() => game.lua('manager:registerScriptHandler(scene, print, cc.Handler.MENU_CLICKED)')).toThrow(
    'cc.MenuItem expected, got cc.Scene',
  );
});

test('ScriptHandlerMgr feeds a table view', async () => {
  const game = await play(`local manager, view = ScriptHandlerMgr:getInstance(), cc.TableView:create(cc.size(50, 50))
    rows = 0
    manager:registerScriptHandler(view, function() return 2 end, cc.Handler.TABLEVIEW_NUMS_OF_CELLS)
    manager:registerScriptHandler(view, function() return 10, 10 end, cc.Handler.TABLECELL_SIZE_FOR_INDEX)
    manager:registerScriptHandler(view, function() rows = rows + 1 return cc.TableViewCell:new() end, cc.Handler.TABLECELL_AT_INDEX)
    view:reloadData()`);
  expect(game.get('rows')).toBe(2);
});

test('cjson encodes nan and inf once it is told how', async () => {
  const game = await play();
  const encoded = (how) => game.lua(`cjson.encode_invalid_numbers(${how}) return cjson.encode({ 1/0, 0/0 })`);
  expect([encoded('true'), encoded('"null"')]).toEqual(['[Infinity,NaN]', '[null,null]']);
  expect(() => encoded('false')).toThrow('cannot encode nan or inf');
});

test('the reported platform is Linux unless the embedder names another', async () => {
  const is = (name) => `cc.Application:getInstance():getTargetPlatform() == cc.PLATFORM_OS_${name}`;
  expect((await play()).get(is('LINUX'))).toBe(true);
  expect((await play('', {}, { platform: 'ipad' })).get(is('IPAD'))).toBe(true);
  await expect(play('', {}, { platform: 'ios' })).rejects.toThrow("no platform named 'ios'; use one of windows,");
});

test.each([
  ['cc.Sprite3D:create("a.c3b")', 'cc.Sprite3D is not supported: there is no 3D'],
  ['cc.Terrain:create("hills.png")', 'cc.Terrain is not supported: there is no 3D'],
])('%s raises an error that names the feature', async (source, message) => {
  const game = await play(`function use() ${source} end`);
  expect(() => game.lua('use()')).toThrow(message);
});
