import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAtlas } from '../../../core/assets/atlas-file.ts';
import { formatPlist, parsePlist } from '../../../core/assets/plist.ts';
import { atlas, CACHES, plist } from '../../support/assets.js';
import { play } from '../../support/game.js';

/** Written by Python's plistlib. */
const BINARY = Buffer.from(
  'YnBsaXN0MDDZAQIDBAUGBwgJCgsMDQ4PEBESVWFsaXZlVWFzY2lpVGJsb2JUYm9yblRnb2xkVWxldmVsVG5hbWVVc3BlZWRUdGFncwlfEBZhIHN3b3JkIG9mIHNvbWUgbGVuZ3RoQgD/M0HB3sqSgAAAErLQXgAT//////////ligvGWxCM/+AAAAAAAAKMTExRRYdAIGyEnLDE2PEFHTE1maXJ3gIWOkpQAAAAAAAABAQAAAAAAAAAVAAAAAAAAAAAAAAAAAAAAlQ==',
  'base64',
);
const HERO = { name: '英雄', level: 7, alive: true, tags: ['a', { b: 1.5 }] };
const XML = plist(HERO);
const SEEDED = { seed: 5, numRuns: 400 };

const parse = (content) => parsePlist(Buffer.from(content));
const utf16 = Buffer.from(`\ufeff${XML.replace('UTF-8', 'UTF-16')}`, 'utf16le');
const [beforeName, afterName] = XML.replace('UTF-8', 'GBK').split('英雄');

test.each([
  ['a BOM', `\ufeff${XML}`],
  ['CRLF', XML.replaceAll('\n', '\r\n')],
  ['one line', XML.replaceAll('\n', '')],
  ['blank lines first', `\r\n\n  ${XML}`],
  ['no declaration', XML.replace(/<\?.*/, '')],
  ['a doctype', XML.replace('<plist', '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "x.dtd">\n<plist')],
  ['the doctype that Cocos writes', XML.replace('<plist', '<!DOCTYPE plist PUBLIC "-//Apple//DTD" "x.dtd"/>\n<plist')],
  ['the end of an older file after it', `${XML}ing>\n</dict>\n</plist>\n`],
  ['anything after a NUL', `${XML}\0<a> b`],
  ['attributes as Cocos takes them', XML.replace('version="1.0">', `version="1.0"a='<&"' b="/>">`)],
  ['a hexadecimal integer', XML.replace('<real>7</real>', '<integer>0x07</integer>')],
  ['comments', XML.replaceAll('<key>', '<!-- a -- <b> & c --><key>')],
  ['CDATA and references', XML.replace('英雄', '<![CDATA[英]]>&#x96c4;')],
  ['spaces in tags and numbers', XML.replace('<true/>', '<true ></true >').replace('>7<', '> 7\n<')],
  ['padding after it', `${XML}\0\0\x1a`],
  ['UTF-16', utf16],
  ['big-endian UTF-16', Buffer.from(utf16).swap16()],
  ['GBK', Buffer.concat([Buffer.from(beforeName), Buffer.from('d3a2d0db', 'hex'), Buffer.from(afterName)])],
])('a plist with %s reads like a clean one', async (_, content) => {
  const game = await play(CACHES, { 'res/hero.plist': content });
  expect(game.get('files:getValueMapFromFile("hero.plist")')).toEqual(HERO);
});

test('a bare ampersand is text, and an entity is never expanded', () => {
  const declared = plist({ a: 'R&D &big;' }).replace('<plist', '<!DOCTYPE plist [<!ENTITY big "x">]><plist');
  expect(parse(declared)).toEqual({ a: 'R&D &big;' });
});

test('control characters, the end of a CDATA section and numbers that are not finite are read', () => {
  const numbers = '<real>-infinity</real><real>nan</real>';
  expect(parse(`<array><string>a\x01&#2;&#x1B;]]>&#10;</string>${numbers}</array>`)).toEqual([
    'a\x01\x02\x1b]]>\n',
    -Infinity,
    NaN,
  ]);
});

test('a character may be written as references to its two halves, as Java does', () => {
  expect(parse('<string>&#55357;&#56832;&#xD83D;&#xde00;</string>')).toBe('😀😀');
});

test('a second root is an error, and is not dropped', () => {
  expect(() => parse(XML + XML)).toThrow('its XML is truncated or damaged');
});

test('a key named __proto__ is an ordinary key', () => {
  const read = parse('<plist><dict><key>__proto__</key><dict><key>a</key><true/></dict></dict></plist>');
  expect([Object.keys(read), read.a]).toEqual([['__proto__'], undefined]);
});

test('a binary plist gives every type', async () => {
  const game = await play(`${CACHES} hero = files:getValueMapFromFile("hero.plist")`, { 'res/hero.plist': BINARY });
  expect(game.get('hero.blob == "\\0\\255"')).toBe(true);
  expect(game.get('hero')).toMatchObject({
    name: '英雄',
    ascii: 'a sword of some length',
    level: -7,
    gold: 3e9,
    speed: 1.5,
    alive: true,
    tags: ['a', 'a', []],
    born: '2020-01-02T03:04:05Z',
  });
});

/** A binary plist of arrays, each given as the numbers of its items. */
function binaryArrays(arrays) {
  const objects = arrays.map((items) => [0xa0 + items.length, ...items]);
  const offsets = objects.map((_, i) => 8 + objects.slice(0, i).flat().length);
  const trailer = Buffer.alloc(32);
  trailer.set([1, 1], 6);
  trailer[15] = arrays.length;
  trailer[31] = 8 + objects.flat().length;
  return Buffer.concat([Buffer.from('bplist00'), Buffer.from([...objects.flat(), ...offsets]), trailer]);
}

test.each([
  ['an empty file', '', /it is empty/],
  ['a truncated file', XML.slice(0, -30), /XML is truncated or damaged: .*line \d+/],
  ['JSON', '{"frames": {}}', /it is not XML/],
  ['other XML', '<map/>', /not a plist: it has a <map> element/],
  ['bad base64', '<plist><data>@@</data></plist>', /base64 data is damaged/],
  ['deep nesting', '<array>'.repeat(100_000), /nested deeper than the limit of 64/],
  ['a huge file', Buffer.alloc(2 ** 25 + 1), /larger than the limit of 32 MiB/],
  ['a truncated binary file', BINARY.subarray(0, -5), /truncated or damaged/],
  ['a binary cycle', binaryArrays([[0]]), /nested deeper than the limit of 64/],
  [
    'a binary tree of 2^40 values',
    binaryArrays(Array.from({ length: 41 }, (_, i) => (i < 40 ? [i + 1, i + 1] : []))),
    /more than the limit of 1000000 values/,
  ],
])('%s is refused by name and cause', async (_, content, cause) => {
  const game = await play(CACHES, { 'res/bad.plist': content });
  expect(game.get('next(files:getValueMapFromFile("bad.plist")) == nil')).toBe(true);
  expect(game.warnings).toEqual([expect.stringMatching(cause)]);
  expect(game.warnings[0]).toContain('cannot read "bad.plist"');
});

test('whatever is written reads back the same', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'a <>&"\'/!-]?;#\r\n\té英'.split(''), '😀', '<!--', ']]>', '&amp;'),
  });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      text,
      fc.boolean(),
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(text, tie('value'), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, (each) => {
      expect(parsePlist(formatPlist(each))).toEqual(each);
    }),
    SEEDED,
  );
});

test.each([
  ['an XML plist', parsePlist, XML],
  ['a binary plist', parsePlist, BINARY],
  ...[0, 1, 2, 3].map((format) => [
    `an atlas of format ${format}`,
    parseAtlas,
    atlas('a.png', { a: { rect: [1, 2, 3, 4] } }, format),
  ]),
])('%s with wrong or missing bytes is read, or refused with a cause', (_, read, content) => {
  const bytes = Buffer.from(content);
  const hits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.option(fc.nat(255))), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(hits, (changes) => {
      const copy = [...bytes];
      for (const [at, byte] of changes) copy.splice(at, 1, ...(byte === null ? [] : [byte]));
      try {
        return read(Uint8Array.from(copy)) !== undefined;
      } catch (error) {
        return error.constructor === Error && /^(its? |frame |a <)/.test(error.message);
      }
    }),
    SEEDED,
  );
});

test('any frame reads back from each atlas format', () => {
  const [length, half] = [fc.integer({ min: 1, max: 4000 }), fc.integer({ min: -99, max: 99 }).map((n) => n / 2)];
  const frame = fc.record({
    rect: fc.tuple(length, length, length, length),
    rotated: fc.boolean(),
    offset: fc.tuple(half, half),
    size: fc.tuple(length, length),
  });
  fc.assert(
    fc.property(frame, fc.nat(3), (given, format) => {
      const { rect, rotated, offset, originalSize } = parseAtlas(Buffer.from(atlas('a.png', { given }, format)))
        .frames[0].layout;
      expect([rect, offset, originalSize].map(Object.values)).toEqual([given.rect, given.offset, given.size]);
      expect(rotated).toBe(given.rotated && format >= 2);
    }),
    SEEDED,
  );
});
