import fc from 'fast-check';
import * as opentype from 'opentype.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseFnt } from '../../../core/text/fnt.ts';
import { Fonts } from '../../../core/text/fonts.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { reloadProject } from '../../../host/reload/reload.ts';
import { png } from '../../support/files.js';
import { binaryFnt, blockFont, FNT, FONTS } from '../../support/fonts.js';
import { playText } from './support.js';

const bytesOf = (text, encoding) => new Uint8Array(Buffer.from(text, encoding));

/** `bytes` with a few of them changed, and sometimes cut short. */
function damaged(bytes) {
  const edits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 12 });
  return fc.tuple(edits, fc.option(fc.nat(bytes.length), { freq: 2 })).map(([changes, length]) => {
    const copy = bytes.slice();
    for (const [at, value] of changes) copy[at] = value;
    return copy.subarray(0, length ?? copy.length);
  });
}

describe('font files', () => {
  test('an older Chinese font that maps GBK codes is read by Unicode', async () => {
    const game = await playText('label = put(ttf("你A好"))', { 'res/blocks.ttf': blockFont({ gbk: true }) });
    expect(game.get('size(label)')).toBe('60x20');
    // The block font's letters are 14 high at this size. 好 is not in the map, and so comes from the system.
    const heights = [0, 1, 2].map((i) => game.get(`label:getLetter(${i}):getContentSize().height`));
    expect(heights.map((height) => height === 14)).toEqual([true, true, false]);
  });

  test('an OpenType font with cubic outlines is measured and drawn', async () => {
    const path = new opentype.Path();
    path.moveTo(0, 0);
    path.curveTo(0, 700, 600, 700, 600, 0);
    const glyphs = [
      { name: '.notdef', advanceWidth: 500, path: new opentype.Path() },
      { name: 'n', unicode: 110, advanceWidth: 700, path },
    ];
    const font = new opentype.Font({
      familyName: 'Arch',
      styleName: 'Regular',
      unitsPerEm: 1000,
      ascender: 900,
      descender: -300,
      glyphs: glyphs.map((glyph) => new opentype.Glyph(glyph)),
    });
    const game = await playText('label = put(cc.Label:createWithTTF("nn", "arch.OTF", 10))', {
      'res/arch.OTF': new Uint8Array(font.toArrayBuffer()),
    });
    game.step();
    expect([game.get('size(label)'), game.runtime.stats().quads]).toEqual(['14x12', 2]);
  });

  test.each([
    ['missing', undefined, /no such file/],
    ['empty', new Uint8Array(), /it is empty/],
    ['truncated', blockFont().subarray(0, 900), /it is truncated: its table "cmap"/],
    ['image', png(2, 2), /not a TrueType or OpenType font, or it is encrypted/],
    ['WOFF', bytesOf('wOF2 and so on'), /WOFF font; convert it/],
    [
      'gutted',
      bytesOf(Buffer.from(blockFont()).toString('latin1').replace('cmap', 'xxxx'), 'latin1'),
      /no "cmap" table/,
    ],
  ])('a bad file (%s) gives nil and a warning with its name and the cause', async (_, bytes, cause) => {
    const game = await playText('', bytes && { 'res/bad.ttf': bytes });
    expect(game.get('cc.Label:createWithTTF("a", "bad.ttf", 20)')).toBeUndefined();
    expect(game.warnings).toEqual([expect.stringMatching(cause)]);
    expect(game.warnings[0]).toContain('"bad.ttf"');
  });

  test('a damaged font is refused by name or gives a finite size, and frames go on', async () => {
    const game = await playText();
    let count = 0;
    const property = fc.property(fc.oneof(damaged(blockFont()), damaged(blockFont({ gbk: true }))), (bytes) => {
      const path = `/.saves/${count++}.ttf`;
      game.runtime.engine.files.write(path, bytes);
      const size = game.lua(
        `scene:removeAllChildren() local l = cc.Label:createWithTTF("AV a你😀", "${path}", 20) return l and size(put(l))`,
      );
      game.step();
      if (size) expect(size).toMatch(/^-?[\d.]+x[\d.]+$/);
      else expect(game.warnings.at(-1)).toContain(`cannot load font "${path}": it `);
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

describe('BMFont descriptions', () => {
  test.each([
    ['binary', binaryFnt()],
    ['a BOM and CRLF', bytesOf(`\ufeff${FNT.replaceAll('\n', '\r\n')}`)],
    ['CR alone', bytesOf(FNT.replaceAll('\n', '\r'))],
    ['UTF-16', bytesOf(`\ufeff${FNT}`, 'utf16le')],
    ['columns, tabs and no last newline', bytesOf(FNT.replaceAll(' x', '   \tx').trim())],
    ['numbers that fill their columns', bytesOf(FNT.replace(/(\d) +(?=[a-z]+=)/g, '$1'))],
    [
      'XML',
      bytesOf(`<?xml version="1.0"?>\n<font>${FNT.replace(/=([^"\s]+)/g, '="$1"').replace(/.+/g, '<$&/>')}</font>`),
    ],
    ['characters that name another page than its only one', bytesOf(FNT.replaceAll('page=0', 'page=1'))],
    ['no quotes', bytesOf(FNT.replace('"blocks.png"', 'blocks.png'))],
    ['a negative size', bytesOf(FNT.replace('size=16', 'size=-16'))],
    ['a quote as a letter', bytesOf(FNT.replaceAll('chnl=15', 'chnl=15 letter="""'))],
    ['a count that is too high', bytesOf(FNT.replace('count=3', 'count=9'))],
  ])('%s reads like the plain text', (_, bytes) => {
    expect(parseFnt(bytes)).toEqual(parseFnt(bytesOf(FNT)));
  });

  test('pages are found beside the description, and there may be several', async () => {
    const fnt = `${FNT}page id=1 file="more\\c.png"\nchar id=128512 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=7 page=1\n`;
    const files = { 'res/f/two.fnt': fnt, 'res/f/blocks.png': png(20, 10), 'res/f/more/c.png': png(4, 4) };
    const game = await playText('label = put(cc.Label:createWithBMFont("f/two.fnt", "A😀"))', files);
    game.step();
    expect([game.get('size(label)'), game.runtime.stats().quads]).toEqual(['19x16', 2]);
  });

  test.each([
    ['/Users/art/blocks.png', 'blocks.png'],
    ['D:\\art\\blocks.png', 'blocks.png'],
    ['old.png', 'score.png'],
    ['old_0.tga', 'score_0.tga'],
  ])('a font that names %s finds %s beside it', async (named, beside) => {
    const files = { 'res/f/score.fnt': FNT.replace('blocks.png', named), [`res/f/${beside}`]: png(20, 10) };
    const game = await playText('', files);
    expect([game.get('size(cc.Label:createWithBMFont("f/score.fnt", "A"))'), game.warnings]).toEqual(['12x16', []]);
  });

  test('characters past U+FFFF are drawn and kerned, alone or in a sequence', async () => {
    const char = (id) => `char id=${id}x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=7\n`;
    const wide = `${FNT}${char(0x1f44d)}${char(0x1f3fd)}kerning first=${0x1f44d}second=${0x1f3fd}amount=-2\n`;
    const game = await playText('label = put(cc.Label:createWithBMFont("wide.fnt", "A👍🏽"))', { 'res/wide.fnt': wide });
    game.step();
    expect([game.get('size(label)'), game.runtime.stats().quads, game.warnings]).toEqual(['24x16', 3, []]);
  });

  test('a character that lies outside its page is left blank, with a warning', async () => {
    const files = { 'res/blocks.fnt': FNT.replace('x=10', 'x=15') };
    const game = await playText('put(cc.Label:createWithBMFont("blocks.fnt", "AB"))', files);
    game.step();
    expect(game.runtime.stats().quads).toBe(1);
    expect(game.warnings).toEqual([expect.stringContaining('"blocks.fnt" puts "B" outside "blocks.png" (20x10)')]);
  });

  test('a character that the font lacks is left out, with one warning', async () => {
    const game = await playText();
    expect(game.get('size(cc.Label:createWithBMFont("blocks.fnt", "AzzA"))')).toBe('24x16');
    expect(game.warnings).toEqual([expect.stringContaining('font "blocks.fnt" has no "z"')]);
  });

  test.each([
    [FNT.slice(0, FNT.indexOf('height=10')), /line 6 has no number for "height"/],
    [binaryFnt().subarray(0, 80), /truncated in block 4/],
    [bytesOf('BMF\x02'), /binary version 2/],
    ['<font><chars><char id="1"/></chars></font>', /its <char> 1 has no number for "x"/],
    [
      FNT.replace('common ', 'common packed=1 ').replace('packed=0', '').replace('chnl=15', 'chnl=4'),
      /packed into colour channels/,
    ],
    [png(2, 2), /not a BMFont description/],
    [FNT.replace('blocks.png', 'absent.png'), /its image "absent.png" cannot be loaded/],
    [`${FNT.replace('page id=0', 'page id=1')}page id=2 file="b.png"\n`, /character 32 is on page 0/],
  ])('bad file %# gives nil and a warning with its name and the cause', async (content, cause) => {
    const game = await playText('', { 'res/bad.fnt': content });
    expect(game.get('cc.Label:createWithBMFont("bad.fnt", "A")')).toBeUndefined();
    expect(game.warnings.at(-1)).toMatch(cause);
    expect(game.warnings.at(-1)).toContain('"bad.fnt"');
  });

  test.each([
    ['text', bytesOf(FNT)],
    ['binary', binaryFnt()],
  ])('damaged %s is refused with a cause or gives a finite size', async (_, whole) => {
    const game = await playText();
    const { files } = game.runtime.engine;
    files.write('/.saves/blocks.png', png(20, 10));
    let count = 0;
    const property = fc.property(damaged(whole), (bytes) => {
      const path = `/.saves/${count++}.fnt`;
      files.write(path, bytes);
      const size = game.lua(
        `scene:removeAllChildren() local l = cc.Label:createWithBMFont("${path}", "AB A") return l and size(put(l))`,
      );
      game.step();
      if (size) expect(size).toMatch(/^-?[\d.]+x[\d.]+$/);
      else expect(game.warnings.at(-1)).toMatch(/cannot load font ".*": (its?|line|character|block) /);
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

test('cells of no size give nil and a warning', async () => {
  const game = await playText();
  expect(game.get('cc.Label:createWithCharMap("blocks.png", 0, 30, 48)')).toBeUndefined();
  expect(game.warnings).toEqual([expect.stringContaining('"blocks.png": a cell cannot be 0x30 pixels')]);
});

test('a reload puts a changed font on the labels that show it, and a bad one leaves the old', async () => {
  const game = await playText('label = put(cc.Label:createWithBMFont("blocks.fnt", "AA"))');
  const { lua, engine } = game.runtime;
  const main = engine.files.read('/src/main.lua');
  async function sizeWith(fnt) {
    const project = new MemoryProject({ ...FONTS, 'src/main.lua': main, 'res/blocks.fnt': fnt });
    expect(reloadProject(lua, project, ['res/blocks.fnt'], false).ok).toBe(true);
    await engine.background.settled();
    return game.get('size(label)');
  }
  expect(await sizeWith(FNT.replace('xadvance=12', 'xadvance=20'))).toBe('40x16');
  expect(await sizeWith('rubbish')).toBe('40x16');
  expect(game.warnings).toEqual([expect.stringContaining('blocks.fnt": it is not a BMFont description')]);
});

test("after an update, the page's input element gets the new font file and the old one is removed", async () => {
  const game = await playText('', { 'res/input.ttf': 'old' });
  const { engine } = game.runtime;
  const pageFonts = new Set();
  vi.stubGlobal('document', { fonts: pageFonts });
  vi.stubGlobal('FontFace', function (family, bytes) {
    return { family, content: new TextDecoder().decode(bytes), loaded: Promise.resolve() };
  });
  onTestFinished(() => vi.unstubAllGlobals());
  const fonts = engine.service(Fonts);
  fonts.css('input.ttf', 20);
  const main = engine.files.read('/src/main.lua');
  const project = new MemoryProject({ ...FONTS, 'src/main.lua': main, 'res/input.ttf': 'new' });
  expect(reloadProject(game.runtime.lua, project, ['res/input.ttf'], false).ok).toBe(true);
  await engine.background.settled();
  fonts.css('input.ttf', 20);
  expect([...pageFonts].map(({ content }) => content)).toEqual(['new']);
  fonts.dispose();
  expect(pageFonts.size).toBe(0);
});
