// The expected bytes are those of the C libraries, built for x86-64.

import { deflateSync, gzipSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../../support/game.js';
import { playWithHex as open } from '../../support/hex.js';

test('lpack adds pack and unpack to string when it is required', async () => {
  const game = await open('before = string.pack require "pack"');
  expect(game.get('before')).toBeUndefined();
  const bytes = 'fffe00046d6f6f6e70110100610000ff000000000000e03f';
  expect(game.get('hex(string.pack(">hP<Iz2 c,d", -2, "moon", 70000, "a", "", -1, 0.5))')).toBe(bytes);
  expect(game.get(`{ unhex("${bytes}"):unpack(">hP<Iz2 c,d") }`)).toEqual([25, -2, 'moon', 70000, 'a', '', -1, 0.5]);
  expect(game.get('{ string.unpack("xabc\\9rest", "A3pb", 2) }')).toEqual([5, 'abc']);
  expect(game.get('{ string.unpack("\\1\\2", "b99999999999") }')).toEqual([3, 1, 2]);
  expect(game.get('failure(string.pack, "bq", 1)')).toContain("bad code `q'");
  expect(game.get('failure(string.pack, "bb", 1)')).toMatch(/#3 .*number expected, got nil/);
  expect(game.get('failure(string.pack, "p", ("x"):rep(256))')).toContain('string too long');
});

test("lpack loads for quick's ByteArray, which no script of the game need name", async () => {
  const game = await play('require "framework.cc.utils.ByteArray"', {
    'src/framework/cocos2dx.lua': '',
    'src/framework/cc/utils/ByteArray.lua': 'require "pack"',
  });
  expect(game.get('string.pack("A", "a")')).toBe('a');
});

test('struct packs with sizes and alignment, and refuses short data', async () => {
  const game = await open('require "struct"');
  const [format, bytes] = ['">!4 b i3 s <H c2 x d"', 'ff0000fffffe68690000020161620000000000000000e03f'];
  expect(game.get(`hex(struct.pack(${format}, -1, -2, "hi", 258, "abc", 0.5))`)).toBe(bytes);
  expect(game.get(`{ struct.unpack(${format}, unhex "${bytes}") }`)).toEqual([-1, -2, 'hi', 258, 'ab', 0.5, 25]);
  expect(game.get('{ struct.size("!b d h"), struct.unpack("Bc0", "\\2abc") }')).toEqual([18, 'ab', 4]);
  expect(game.get('failure(struct.unpack, "Bc0", "\\9abc")')).toContain('data string too short');
  expect(game.get('failure(struct.unpack, "s", "abc")')).toContain('unfinished string');
  expect(game.get('failure(struct.size, "s")')).toContain('no fixed size');
});

test('a 64-bit id comes back whole: a number up to 2^53, and its digits past that', async () => {
  const game = await open('require "pack" require "struct"');
  fc.assert(
    fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (id) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigInt64BE(id);
      const digits = bytes.toString('hex');
      const value = id >= -(2n ** 53n) && id <= 2n ** 53n ? Number(id) : String(id);
      expect(
        game.lua(`local bytes = unhex "${digits}"
          local a, b = select(2, bytes:unpack(">l")), struct.unpack(">i8", bytes)
          return { a, b, hex(string.pack(">l", a)), hex(struct.pack(">I8", (struct.unpack(">L", bytes)))) }`),
      ).toEqual([value, value, digits, digits]);
    }),
    { seed: 1, numRuns: 50, examples: [[2n ** 53n], [2n ** 53n + 1n], [-1n]] },
  );
});

test('md5 hashes and encrypts, under either name', async () => {
  const game = await open('core = require "md5.core"');
  expect(game.get('core == md5 and md5 == require "md5"')).toBe(true);
  const [sum, secret] = ['6d4db5ff0c117864a02827bad3c361b9', '0473656564dc803fbe4fbee05c9bb8e2e2ad113f66d7'];
  expect(game.get('{ md5.sumhexa("moon"), hex(md5.sum("moon")) }')).toEqual([sum, sum]);
  expect(game.get('hex(md5.crypt("seventeen letters", "key", "seed"))')).toBe(secret);
  expect(game.get('md5.decrypt(md5.crypt(("ab"):rep(20), "key"), "key")')).toBe('ab'.repeat(20));
  expect(game.get('failure(md5.decrypt, "\\9ab", "key")')).toContain('invalid cyphered string');
});

test.each([
  ['dhexchange(k)', '6a95a664d6b15352'],
  ['dhsecret(j, k)', '0a44c3df00d8fad0'],
  ['hmac64(k, j)', '6f993350974f8b5d'],
  ['hmac64_md5(k, j)', '0104155717743c6f'],
  ['hashkey("moon\\200")', '4634f20f0ee54162'],
  ['hmac_hash(k, "moon")', '98d13e64d0129dc9'],
  ['desencode(k, "a token")', '21f7c0ac2cdf149f'],
  ['desencode(k, "12345678", crypt.padding.pkcs7)', '0aa4a3d1c40b69662d3ffcd7326c3053'],
  ['hmac_sha1(k, "moon")', 'bd681adc3b812713a8846ba8d2960c63cb2438e4'],
  ['desdecode(k, crypt.hexdecode "21f7c0ac2cdf149f")', '6120746f6b656e'],
  ['base64decode("/w==\\nYWI")', 'ff6162'],
])('crypt.%s', async (call, bytes) => {
  const game = await play('require "client.crypt" k, j = "moonstag", "e-tester"');
  expect(game.get(`crypt.hexencode(crypt.${call})`)).toBe(bytes);
});

test('two sides agree on a secret, and crypt refuses what is damaged', async () => {
  const game = await open('require "crypt" a, b = crypt.randomkey(), crypt.randomkey()');
  expect(game.get('a ~= b and crypt.dhsecret(crypt.dhexchange(a), b) == crypt.dhsecret(crypt.dhexchange(b), a)')).toBe(
    true,
  );
  expect(game.get('failure(crypt.desencode, "short", "")')).toContain('8 bytes expected, got 5');
  expect(game.get('failure(crypt.desdecode, "e-tester", unhex "21f7c0ac2cdf149f")')).toContain(
    'Invalid des crypt text',
  );
  expect(game.get('failure(crypt.base64decode, "a")')).toContain('Invalid base64 text');
});

test('zlib streams in pieces, and tells where the data ends', async () => {
  const game = await open('require "zlib"');
  const text = 'moon '.repeat(9000);
  const deflated = game.lua(`local stream = zlib.deflate(zlib.BEST_SPEED)
    return hex(stream(("moon "):rep(8999), "sync") .. stream("moon ") .. stream())`);
  expect(inflateSync(Buffer.from(deflated, 'hex')).toString()).toBe(text);
  for (const packed of [deflateSync(text), gzipSync(text)]) {
    expect(
      game.lua(`local stream, data = zlib.inflate(), unhex "${packed.toString('hex')}"
        local head, early = stream(data:sub(1, 40))
        local tail, ended, read, written = stream(data:sub(41) .. "more")
        return { head .. tail, early, ended, read, written, failure(stream, "x"):match("IllegalState") }`),
    ).toEqual([text, false, true, packed.length, text.length, 'IllegalState']);
  }
  expect(game.get('failure(zlib.inflate(), "not zlib")')).toContain('InvalidInput');
});

test.each([
  ['adler32', 324535246],
  ['crc32', 162592280],
])('zlib.%s sums strings, and joins two sums', async (name, sum) => {
  const game = await open(`require "zlib" a, b = zlib.${name}(), zlib.${name}() a("moon") b("stage")`);
  expect(game.get(`{ zlib.${name}()("moonstage"), a(b) }`)).toEqual([sum, sum, 9]);
});
