import { createCipheriv, createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { EventCustom } from '../../../core/events/events.ts';
import { play } from '../../support/game.js';
import { httpServer, until } from '../../support/net.js';
import { wav } from '../../core/audio/sounds.js';

const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const HEX = 'function hex(s) return s and (s:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end ';
const quick = (main = '', files = {}) => play(HEX + main, files, { extensions: { quick: true } });
const community = (main = '', files = {}) => play(main, { 'src/framework/NodeEx.lua': '', ...files });

describe('cc.Crypto', () => {
  const CIPHER = 'function cipher(name, data, key) return cc.Crypto[name](cc.Crypto, data, #data, key, #key) end';

  test('XXTEA gives the bytes of the C library, and nil for a wrong key', async () => {
    const game = await quick(CIPHER);
    expect(game.get('hex(cipher("encryptXXTEA", "hello, moon", "key"))')).toBe('6873ff96e5b94885aa0801fb890df11e');
    const roundTrips = `for n = 1, 40 do local text = ("\\0\\255x"):rep(n):sub(1, n)
      assert(cipher("decryptXXTEA", cipher("encryptXXTEA", text, "k"), "k") == text, n) end`;
    game.lua(roundTrips);
    expect(game.get('cipher("decryptXXTEA", cipher("encryptXXTEA", "hello", "a"), "b")')).toBeUndefined();
  });

  test('AES pads its key with zeros', async () => {
    const game = await quick(CIPHER);
    const aes = createCipheriv('aes-256-ecb', Buffer.from('key'.padEnd(32, '\0')), null);
    expect(game.get('hex(cipher("encryptAES256", "secret", "key"))')).toBe(
      aes.update('secret', 'utf8', 'hex') + aes.final('hex'),
    );
    expect(game.get('cipher("decryptAES256", cipher("encryptAES256", "secret", "key"), "key")')).toBe('secret');
    expect(game.get('cipher("decryptAES256", "short", "key")')).toBeUndefined();
  });

  test('Base64 and MD5 take bytes', async () => {
    const game = await quick('', { 'res/a.txt': 'abc' });
    const md5 = createHash('md5').update('abc').digest('hex');
    expect(
      game.get('{ cc.Crypto:MD5("abc", false), hex(cc.Crypto:MD5("abc", true)), cc.Crypto:MD5File("a.txt") }'),
    ).toEqual([md5, md5, md5]);
    expect(game.get('{ cc.Crypto:encodeBase64("\\0\\255", 2), hex(cc.Crypto:decodeBase64("AP8=\\n")) }')).toEqual([
      'AP8=',
      '00ff',
    ]);
  });
});

describe('cc.HTTPRequest', () => {
  const REQUEST = `names = {}
    function request(url, method)
      return cc.HTTPRequest:createWithUrl(function(event)
        if names[#names] ~= event.name then table.insert(names, event.name) end
        if event.name == "progress" then progress = { event.dltotal, event.total } else done = event.request end
      end, url, method)
    end `;

  async function exchange(lua, answer) {
    const server = await httpServer(answer);
    const game = await quick(`${REQUEST} url = "${server.url}" ${lua}`, { 'res/photo.bin': 'pixels' });
    await until(game, 'done');
    expect(game.runtime.stats().handlers).toBe(0);
    return { ...game, sent: server.requests[0] };
  }

  test('posts fields, and tells of progress and then of the response', async () => {
    const game = await exchange(
      `request(url, cc.kCCHTTPRequestMethodPOST):addPOSTValue("a b", "é&"):addRequestHeader("X-Token: t:1"):setCookieString("s=1"):start()`,
      (_, response) => response.setHeader('set-cookie', 'id=a=b; Path=/p; Secure').end('hello'),
    );
    expect([game.sent.method, `${game.sent.body}`]).toEqual(['POST', 'a%20b=%C3%A9%26']);
    expect(game.sent.headers).toMatchObject({ 'x-token': 't:1', cookie: 's=1' });
    expect(game.get('{ names, progress, done:getResponseStatusCode(), done:getResponseString() }')).toEqual([
      ['progress', 'completed'],
      [5, 5],
      200,
      'hello',
    ]);
    expect(game.get('done:getCookieString()')).toBe('127.0.0.1\tFALSE\t/p\tTRUE\t0\tid\ta=b\n');
    expect(game.get('done:getResponseHeadersString()')).toMatch(/^HTTP\/1.1 200 OK\r\n.*Content-Length: 5\r\n/s);
    game.lua('path = cc.FileUtils:getInstance():getWritablePath() .. "got" done:saveResponseData(path)');
    expect(game.get('cc.HelperFunc:getFileData(path)')).toBe('hello');
  });

  test('uploads a file in a form', async () => {
    const { sent } = await exchange(
      'request(url, 1):addFormFile("f", "photo.bin"):addFormContents("who", "me"):start()',
    );
    const form = await new Response(sent.body, { headers: sent.headers }).formData();
    expect([form.get('f').name, await form.get('f').text(), form.get('who')]).toEqual(['photo.bin', 'pixels', 'me']);
  });

  test.each([
    ['request(url):setTimeout(0.05):start()', () => {}, ['failed'], 28],
    ['request(url):start()', (request) => request.socket.destroy(), ['failed'], 7],
    ['local r = request(url) r:start() r:cancel()', undefined, ['cancelled'], 0],
  ])('%s ends once', async (lua, answer, names, code) => {
    const game = await exchange(lua, answer);
    expect(game.get('{ names, done:getErrorCode() }')).toEqual([names, code]);
  });
});

describe('zips', () => {
  const files = {
    'res/game.zip': zip({
      'app.first': 'return ... .. require "app.second"',
      'app/second.lua': 'return 2',
      'app.bad': 'x =',
    }),
    'res/damaged.zip': 'PK',
    'res/escaping.zip': zip({ fine: '1', '../out': '2' }),
  };

  test('require finds their scripts under either kind of name', async () => {
    const game = await play(
      'ok = cc.LuaLoadChunksFromZIP("game.zip") bad = cc.LuaLoadChunksFromZIP("damaged.zip")',
      files,
    );
    expect(game.get('{ ok, bad, (require "app.first") }')).toEqual([true, false, 'app.first2']);
    expect(() => game.lua('require "app.bad"')).toThrow('game.zip/app.bad:1:');
    expect(game.warnings).toEqual([expect.stringContaining('cannot unpack "damaged.zip"')]);
  });

  test('Community loads their scripts anew, and unpacks them inside a folder', async () => {
    const game = await community('utils = cc.FileUtils:getInstance() package.loaded["app.second"] = 1', files);
    expect(game.lua('cc.LuaLoadChunksFromZIP("game.zip") return require "app.second"')).toBe(2);
    expect(game.get('{ utils:unzipFile("game.zip", "a"), utils:unzipFile("escaping.zip", "b") }')).toEqual([
      true,
      false,
    ]);
    expect([...game.runtime.engine.files.saves.paths()]).toEqual(['a/app.first', 'a/app/second.lua', 'a/app.bad']);
    expect(game.get('utils:getFileDataFromZip("game.zip", "app.bad")')).toBe('x =');
  });
});

test("Community's sources go through OpenAL's states", async () => {
  const game = await community(
    `source = Rapid2D_CAudio.newSource()
    Rapid2D_CAudio.newBuffer("beep.wav", function(made) buffer = made end)
    Rapid2D_CAudio.newBuffer("none.ogg", function(made) missing = made == nil end)`,
    { 'res/beep.wav': wav(0.5) },
  );
  await until(game, 'buffer and missing');
  const after = (lua, frames = 60) => (game.lua(lua), game.step(frames), game.get('source:getStat()'));
  expect([
    after(''),
    after('source:play2d(buffer, false)', 5),
    after('source:pause()'),
    after('source:resume() Rapid2D_CAudio.pause()'),
    after('Rapid2D_CAudio.resume()'),
    after('source:play2d(buffer, true)'),
    after('source:__gc()'),
  ]).toEqual([1, 2, 3, 2, 4, 2, 4]);
});

test('Community asks for visibility through the ancestors, and its cjson gives nil for bad input', async () => {
  const game = await community('node = cc.Node:create() scene:addChild(node) scene:setVisible(false)');
  expect(game.get('{ node:isVisible(), node:isVisible(true), require("cjson").decode("{") == nil }')).toEqual([
    true,
    false,
    true,
  ]);
});

test("the app hears that it is hidden by quick's name for it", async () => {
  const game = await quick(`director:getEventDispatcher():addEventListenerWithFixedPriority(
    cc.EventListenerCustom:create("APP_ENTER_BACKGROUND_EVENT", function(event) heard = event:getDataString() end), 1)`);
  game.runtime.engine.dispatcher.dispatch(new EventCustom('event_come_to_background'));
  expect(game.get('heard')).toBe('');
});

test('the device keeps its id, and an alert that nobody can see is a warning', async () => {
  const game = await play(
    'id = cc.Native:getOpenUDID() cc.Native:createAlert("Oops", "No gold", "OK") cc.Native:showAlert(print)',
    {},
    { seed: undefined },
  );
  expect(game.get('id')).toMatch(/^[\da-f]{40}$/);
  expect(game.get('cc.Native:getOpenUDID() == id')).toBe(true);
  expect(game.warnings).toEqual(['src/main.lua:1: the game shows an alert: Oops: No gold']);
});
