import { png } from './files.js';

const numbers =
  (size) =>
  (...values) =>
    Buffer.concat(
      values.map((value) => {
        const bytes = Buffer.alloc(4);
        bytes.writeInt32BE(value | 0);
        return bytes.subarray(4 - size);
      }),
    );
const [u8, u16, u32] = [1, 2, 4].map(numbers);
const join = (...parts) => Buffer.concat(parts.flat());

const blocks = (text, advance) => Array.from(text, (letter) => [letter, advance]);
/** Advances in thousandths of an em. */
const LETTERS = new Map(
  [
    [' ', 500],
    ...blocks('AV', 1000),
    ...blocks('abcdefghijklmnopqrstuvwxyzé0123456789', 500),
    ...blocks('你好世界，。\ufffd😀', 1000),
  ].sort(([a], [b]) => a.codePointAt(0) - b.codePointAt(0)),
);

/** Function 0 puts a point at the distance of control value 0 from the last one, rounded and at least a pixel. */
const FONT_PROGRAM = [0xb0, 0, 0x2c, 0xb0, 0, 0xfc, 0x2d];
/** Fits the left side, the width and the right side bearing, widens the glyph at 14 pixels, and moves the other points. */
const HINTS = [
  0xb0, 4, 0x10, 0xb1, 0, 0, 0x2b, 0xb0, 2, 0xdc, 0xb1, 5, 0, 0x2b, 0xb2, 0x5f, 5, 1, 0x5d, 0x31, 0x00, 0x00,
];

/** A block from the baseline up to 0.6 em, and 0.1 em in from each side. U+FFFD is half as high. */
function outline(letter, advance, instructions) {
  if (letter === ' ') return join();
  const [width, height] = [advance - 200, letter === '\ufffd' ? 300 : 600];
  return join(
    u16(1, 100, 0, 100 + width, height, 3, instructions.length),
    u8(...instructions),
    u8(1, 1, 1, 1),
    u16(100, 0, width, 0),
    u16(0, height, 0, -height),
    u16(0),
  );
}

/**
 * A TrueType font of blocks, 0.8 em above the baseline and 0.2 below. `A`, `V` and the few Chinese characters are one
 * em wide, and lower case and digits half an em. `V` after `A` moves 0.2 em closer. Its 😀 is red.
 * With `gbk`, it maps only the GBK codes of `A` and `你`. With `hinted`, its glyphs have instructions that change
 * their widths, and at 12 pixels a table makes every advance 9.
 */
export function blockFont({ gbk = false, hinted = false } = {}) {
  const glyphs = [[' ', 500], ...LETTERS];
  const count = glyphs.length;
  const id = (letter) => [...LETTERS.keys()].indexOf(letter) + 1;
  const outlines = glyphs.map(([letter, advance]) => outline(letter, advance, hinted ? HINTS : []));
  const name = Buffer.from('Blocks', 'utf16le').swap16();
  const tables = {
    COLR: join(u16(0, 1), u32(14, 20), u16(1, id('😀'), 0, 1, id('A'), 0)),
    CPAL: join(u16(0, 1, 1, 1), u32(14), u16(0), u8(0, 0, 255, 255)),
    'OS/2': join(u16(1, 500, 400, 5), Buffer.alloc(54), u16(64, 32, 0xffff, 800, -200, 0, 800, 200), u32(1, 0)),
    cmap: join(
      u16(0, 1, 3, 10),
      u32(12),
      u16(12, 0),
      u32(16 + 12 * LETTERS.size, 0, LETTERS.size),
      [...LETTERS.keys()].map((letter) => u32(letter.codePointAt(0), letter.codePointAt(0), id(letter))),
    ),
    glyf: join(outlines),
    head: join(u32(0x10000, 0, 0, 0x5f0f3cf5), u16(0, 1000), Buffer.alloc(16), u16(0, 0, 1000, 600, 0, 8, 2, 1, 0)),
    hhea: join(u32(0x10000), u16(800, -200, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, count)),
    hmtx: join(glyphs.map(([, advance]) => u16(advance, 100))),
    kern: u16(0, 1, 0, 20, 1, 1, 6, 0, 0, id('A'), id('V'), -200),
    loca: u32(...Array.from({ length: count + 1 }, (_, i) => join(outlines.slice(0, i)).length)),
    maxp: join(u32(0x10000), u16(count, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0)),
    name: join(u16(0, 1, 18, 3, 1, 0x409, 1, name.length, 0), name),
    post: join(u32(0x30000), Buffer.alloc(28)),
  };
  if (hinted) {
    tables.head.writeUInt16BE(8, 16);
    tables.maxp = join(u32(0x10000), u16(count, 4, 1, 0, 0, 2, 0, 1, 1, 0, 32, 64, 0, 0));
    Object.assign(tables, { 'cvt ': u16(130), fpgm: u8(...FONT_PROGRAM), prep: u8(0xb0, 90, 0x1d) });
    tables.hdmx = join(u16(0, 1), u32(count + 2), u8(12, 9), Buffer.alloc(count, 9));
  }
  if (gbk) {
    const keys = Array.from({ length: 256 }, (_, high) => (high === 0xc4 ? 8 : 0));
    const map = u16(2, 538, 0, ...keys, 0x41, 1, 0, 10, 0xe3, 1, 0, 4, id('A'), id('你'));
    tables.cmap = join(u16(0, 1, 3, 3), u32(12), map);
  }
  const entries = Object.entries(tables);
  const bodies = entries.map(([, body]) => join(body, Buffer.alloc(-body.length & 3)));
  const start = (index) => 12 + 16 * entries.length + join(bodies.slice(0, index)).length;
  const records = entries.map(([tag, body], index) => join(Buffer.from(tag), u32(0, start(index), body.length)));
  return new Uint8Array(join(u32(0x10000), u16(entries.length, 128, 3, 16 * entries.length - 128), records, bodies));
}

/** `A` is a red 10x10 and `B` a green one, in lines 16 high. Each advances 12, and `B` after `A` moves 2 closer. */
export const FNT = `info face="Two Blocks" size=16 bold=0 padding=0,0,0,0
common lineHeight=16 base=12 scaleW=20 scaleH=10 pages=1
page id=0 file="blocks.png"
chars count=3
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5 page=0 chnl=15
char id=65 x=0 y=0 width=10 height=10 xoffset=1 yoffset=2 xadvance=12 page=0 chnl=15
char id=66 x=10 y=0 width=10 height=10 xoffset=1 yoffset=2 xadvance=12 page=0 chnl=15
kernings count=1
kerning first=65 second=66 amount=-2
`;

/** The same font as `FNT`. */
export function binaryFnt() {
  const short = (...values) => Buffer.from(Int16Array.from(values).buffer);
  const block = (type, ...parts) => join(u8(type), short(join(parts).length, 0), parts);
  const char = (id, x, side, xoffset, yoffset, advance) =>
    short(id, 0, x, 0, side, side, xoffset, yoffset, advance, 0xf00);
  return new Uint8Array(
    join(
      Buffer.from('BMF\x03'),
      block(1, short(16), Buffer.alloc(13)),
      block(2, short(16, 12, 20, 10, 1), Buffer.alloc(5)),
      block(3, Buffer.from('blocks.png\0')),
      block(4, char(32, 0, 0, 0, 0, 5), char(65, 0, 10, 1, 2, 12), char(66, 10, 10, 1, 2, 12)),
      block(5, short(65, 0, 66, 0, -2)),
    ),
  );
}

export const FONTS = {
  'res/blocks.ttf': blockFont(),
  'res/blocks.fnt': FNT,
  'res/blocks.png': png(20, 10, (x) => (x < 10 ? [255, 0, 0] : [0, 255, 0])),
};

/** Lua for a test's first line. `ttf` is a label in the block font, `put` adds a node by its lower left. */
export const TEXT_HELPERS =
  'function ttf(text, size, ...) return cc.Label:createWithTTF(text, "blocks.ttf", size or 20, ...) end ' +
  'function put(node, x, y) scene:addChild(node:setAnchorPoint(0, 0):setPosition(x or 0, y or 0)) return node end ' +
  'function size(node) local s = node:getContentSize() return s.width .. "x" .. s.height end ';
