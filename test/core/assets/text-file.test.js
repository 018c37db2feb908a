import { describe, expect, test } from 'vitest';
import { parseXml } from '../../../core/assets/xml.ts';
import { packAtlases } from '../../../cli/atlas/pack.ts';
import { folder, png } from '../../support/files.js';
import { play } from '../../support/game.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe.each([
  ['UTF-8', (text) => Buffer.from(`\ufeff${text}`)],
  ['little-endian UTF-16', utf16],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
])('saved as %s with a byte order mark', (_, save) => {
  test('config.json sets the frame size', async () => {
    const game = await play('', { 'config.json': save('{ "width": 500, "height": 300 }') });
    expect(game.get('director:getOpenGLView():getFrameSize()')).toEqual({ width: 500, height: 300 });
  });

  test('a JSON file is decoded', async () => {
    const game = await play('', { 'res/a.json': save('{ "name": "月😀" }') });
    expect(game.get('require("cjson").decode(cc.FileUtils:getInstance():getStringFromFile("a.json"))')).toEqual({
      name: '月😀',
    });
  });

  test('UserDefault keeps its values', async () => {
    const data = folder({ 'saves-1/UserDefault.json': save('{ "format": 1, "values": { "name": "月" } }') });
    const game = await play('', {}, { data });
    expect(game.get('cc.UserDefault:getInstance():getStringForKey("name")')).toBe('月');
  });

  test('an SVG is packed, and the image of a font stays loose', async () => {
    const root = folder({
      'a.svg': save('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"><rect width="4" height="2"/></svg>'),
      'font.fnt': save('page id=0 file="digits.png"'),
      'digits.png': png(2, 2),
    });
    expect(await packAtlases(root, { format: 'png', maxSize: 64, exclude: [] })).toEqual([
      'digits.png: left loose, because font.fnt uses it whole',
      'packed-atlases/atlas-1.plist: 1 image in 6x4',
    ]);
  });
});

test.each([
  ['UTF-8 that declares GBK', 'GBK', Buffer.from('英雄'), '英雄'],
  ['Latin-1', 'ISO-8859-1', Buffer.from('é', 'latin1'), 'é'],
  ['an unknown encoding', 'ANSI', Buffer.from('é', 'latin1'), '\ufffd'],
])('XML in %s is read', (_, declared, bytes, text) => {
  const start = Buffer.from(`<?xml version="1.0" encoding="${declared}"?><a>`);
  expect(parseXml(Buffer.concat([start, bytes, Buffer.from('</a>')])).text).toBe(text);
});
