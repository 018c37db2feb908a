import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { saveTree } from '../../../devtools/save-tree.ts';
import { NODE_TYPES, nodeTypeOf } from '../../../host/tree/node-types.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const ATLAS = `<plist><dict><key>frames</key><dict><key>gem</key><dict>
  <key>frame</key><string>{{0,0},{6,10}}</string><key>offset</key><string>{1,0}</string><key>rotated</key><true/>
  <key>sourceSize</key><string>{10,12}</string></dict></dict>
  <key>metadata</key><dict><key>format</key><integer>2</integer><key>textureFileName</key><string>b.png</string></dict>
</dict></plist>`;
const FILES = { 'res/a.png': png(30, 20), 'res/b.png': png(16, 16), 'res/ui.plist': ATLAS };

const open = (main = '', files = {}) => play(`tree = require "moonstage.tree" ${main}`, { ...FILES, ...files });
const wrap = (inside) => `<tree format="1">\n${inside}\n</tree>`;
const parse = (game, xml) => game.lua('return tree.parse(...)', xml);
const save = (game, node) => saveTree(game.runtime.lua, node);

function stateOf(node) {
  const { name, properties } = nodeTypeOf(node);
  const values = Object.fromEntries([...properties].map(([key, property]) => [key, property.get(node)]));
  const children = node.children.sort((a, b) => a.localZ - b.localZ).map(stateOf);
  return { name, values, box: node.boundingBox, children };
}

test('a file of format 1 opens, and Lua finds its nodes as they were written', async () => {
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<tree format="1">
  <ccui.Layout name="shop" background="solid" backgroundColor="#102030" position="5 6.5" size="200 100">
    <cc.Sprite name="gem" tag="7" image="res/ui.plist#gem" flipX="true" localZ="-1" blend="ONE ONE"/>
    <cc.Label name="title" text="商店 &amp; &lt;b&gt;&#10;two" fontSize="20" outline="#ff0000ff 2" opacity="128"/>
    <ccui.Button name="buy" image="a.png" text="Buy" scale9="true" size="80 30" enabled="false"/>
  </ccui.Layout>
</tree>`;
  const game = await open('shop = tree.load("ui/shop.xml") scene:addChild(shop)', { 'res/ui/shop.xml': xml });
  game.step();
  game.lua('gem, title, buy = shop:getChildByTag(7), shop:getChildByName("title"), shop:getChildByName("buy")');
  expect(game.get('{ tolua.type(shop), shop:getBoundingBox(), shop:getBackGroundColor() }')).toEqual([
    'ccui.Layout',
    { x: 5, y: 6.5, width: 200, height: 100 },
    { r: 16, g: 32, b: 48 },
  ]);
  expect(game.get('{ gem:getContentSize(), gem:isFlippedX(), gem:getLocalZOrder(), gem:getBlendFunc().dst }')).toEqual([
    { width: 10, height: 12 },
    true,
    -1,
    1,
  ]);
  expect(game.get('{ title:getString(), title:getOutlineSize(), title:getOpacity() }')).toEqual([
    '商店 & <b>\ntwo',
    2,
    128,
  ]);
  expect(game.get('{ buy:getTitleText(), buy:getContentSize().width, buy:isEnabled() }')).toEqual(['Buy', 80, false]);
});

test('what Lua built is saved with only what differs, and opens in another game', async () => {
  const game = await open(`
    cc.SpriteFrameCache:getInstance():addSpriteFrames("ui.plist")
    root = cc.Layer:create() root:retain()
    root:addChild(cc.Sprite:create("a.png", cc.rect(2, 3, 4, 5)), 1)
    root:addChild(cc.Sprite:createWithSpriteFrameName("gem"):setRotation(30))
    local list = ccui.ScrollView:create():setContentSize(50, 40):setInnerContainerSize(cc.size(50, 90))
    root:addChild(list:addChild(ccui.ImageView:create("gem", ccui.TextureResType.plistType)), 2)`);
  game.step();
  const before = game.runtime.stats();
  const { xml, nodes, losses } = save(game, game.get('root'));
  game.step();
  expect(game.runtime.stats()).toEqual(before);
  expect([xml.split('\n').slice(1), nodes, [...losses]]).toEqual([
    [
      '<tree format="1">',
      '  <cc.Layer size="960 640">',
      '    <cc.Sprite image="res/ui.plist#gem" rotation="30"/>',
      '    <cc.Sprite image="res/a.png" rect="2 3 4 5" localZ="1"/>',
      '    <ccui.ScrollView size="50 40" innerSize="50 90" localZ="2">',
      '      <ccui.ImageView image="res/ui.plist#gem"/>',
      '    </ccui.ScrollView>',
      '  </cc.Layer>',
      '</tree>',
      '',
    ],
    5,
    [],
  ]);
  expect(stateOf(parse(await open(), xml))).toEqual(stateOf(game.get('root')));
});

test('any tree of any class comes back the same, and saves to the same text', async () => {
  const game = await open();
  const number = fc.oneof(fc.integer({ min: 1, max: 90 }), fc.double({ min: 0.01, max: 90, noNaN: true }));
  const numbers = (length) => fc.array(number, { minLength: length, maxLength: length }).map((all) => all.join(' '));
  const words = fc.string({ unit: fc.constantFrom(...'<>&"\'/ \n\t\r#;]-a月é'.split(''), '😀'), maxLength: 8 });
  const shapes = fc.constantFrom('#12abef', '#12abef80', '#12abef80 2', '#00000080 1 -2 0', 'ONE ONE');
  const images = fc.constantFrom('a.png', 'res/b.png', 'ui.plist#gem');
  const anyValue = fc.tuple(numbers(1), numbers(2), numbers(4), fc.nat(9).map(String), shapes);
  const valuesFor = (key, { choices }) => {
    if (choices) return fc.tuple(fc.constantFrom(...choices));
    if (/image$/i.test(key)) return fc.tuple(images);
    return key === 'name' || key === 'text' ? fc.tuple(words) : key === 'font' ? fc.constant(['Arial']) : anyValue;
  };
  const specs = NODE_TYPES.map((kind) => {
    const edits = [...kind.properties].map(([key, property]) => fc.tuple(fc.constant(key), valuesFor(key, property)));
    return fc.tuple(fc.constant(kind), fc.array(fc.oneof(...edits), { maxLength: 14, size: 'max' }));
  });
  const { engine } = game.runtime;
  const taken = new Set();

  /** Each edit takes the first of its values that the property accepts. */
  function build([kind, edits]) {
    const node = engine.pool.hold(kind.create(engine));
    for (const [key, values] of edits) {
      for (const value of values) {
        try {
          kind.properties.get(key).set(node, value);
          taken.add(key);
          break;
        } catch (error) {
          expect(error.message).toMatch(/^expected /);
        }
      }
    }
    return node;
  }

  const parentAndSpec = fc.tuple(fc.nat(), fc.oneof(...specs));
  fc.assert(
    fc.property(fc.array(parentAndSpec, { minLength: 1, maxLength: 8 }), (list) => {
      const nodes = list.map(([, spec]) => build(spec));
      list.forEach(([parent], i) => i > 0 && nodes[parent % i].addChild(nodes[i]));
      const { xml, losses } = save(game, nodes[0]);
      const loaded = parse(game, xml);
      expect(stateOf(loaded)).toEqual(stateOf(nodes[0]));
      expect([save(game, loaded).xml, losses.size]).toEqual([xml, 0]);
      game.step();
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(taken.size).toBeGreaterThan(60);
});

test('saving tells what the file cannot hold, and the file still opens', async () => {
  const game = await open(`
    root = cc.Node:create():setName("a\\0b\\255"):setPosition(0 / 0, 1)
    root:addChild(cc.DrawNode:create()):addChild(cc.DrawNode:create())
    root:addChild(cc.Sprite:createWithTexture(cc.RenderTexture:create(4, 4):getSprite():getTexture()))`);
  const { xml, losses } = save(game, game.get('root'));
  expect(Object.fromEntries(losses)).toEqual({
    'name: control characters and bytes that are not UTF-8 are replaced': 1,
    'position is left out: expected "x y"': 1,
    'cc.DrawNode is saved as cc.Node': 2,
    'an image that is no file is left out': 1,
  });
  expect(parse(game, xml)).toMatchObject({ name: 'a\ufffdb\ufffd', children: { length: 3 } });
});

test('the deepest tree that can be saved opens, and a deeper one is refused', async () => {
  const game = await open(
    'function chain(n) local node = cc.Node:create() return n > 1 and node:addChild(chain(n - 1)) or node end',
  );
  expect(save(game, parse(game, save(game, game.get('chain(63)')).xml)).nodes).toBe(63);
  expect(() => save(game, game.get('chain(64)'))).toThrow('deeper than the limit of 63 nodes');
});

const BAD_FILES = [
  ['', 'it is empty'],
  ['{}', 'it is not XML'],
  ['<tree format="1"><cc.Node>', 'its XML is truncated or damaged'],
  ['<plist/>', 'line 1: it is not a node tree: its root is <plist>, not <tree>'],
  ['<tree><cc.Node/></tree>', 'line 1: <tree> lacks its format="1"'],
  ['<tree format="2"/>', 'its format is "2", and this version of Moonstage reads format 1'],
  [wrap('<cc.Node/><cc.Node/>'), '<tree> must hold one node, not 2'],
  [
    wrap('<cc.Node>\r\n<!-- 月😀\r\n -->\r\n<Sprite/></cc.Node>'),
    'line 5: a tree cannot hold <Sprite>; use cc.Node, cc.Scene',
  ],
  [wrap('<cc.Node constructor="1"/>'), 'line 2: <cc.Node> has no "constructor"; it has name, tag, position'],
  [wrap('<cc.Label>Hello</cc.Label>'), "<cc.Label> has text inside it; a node's values are attributes"],
  [wrap('<cc.Node position="1,5"/>'), 'line 2: position="1,5" of <cc.Node>: expected "x y"'],
  [wrap('<cc.Node rotation=""/>'), 'rotation="" of <cc.Node>: expected a number'],
  [wrap('<cc.Node rotation="1e999"/>'), 'expected a number'],
  [wrap('<cc.Node tag="1.5"/>'), 'expected a whole number'],
  [wrap('<cc.Node visible="no"/>'), 'expected one of true, false'],
  [wrap('<cc.Node color="red"/>'), 'expected a colour, such as #ffcc00'],
  [wrap('<cc.Node><cc.Sprite image="c.png"/></cc.Node>'), 'image="c.png" of <cc.Sprite>: the image cannot be loaded'],
  [wrap('<ccui.Button image="ui.plist#ruby"/>'), 'there is no such sprite frame'],
  [wrap('<cc.Label font="a.fnt"/>'), 'the font cannot be loaded'],
  [wrap('<cc.Node>'.repeat(64)), 'nested deeper than the limit of 64'],
];

test('a bad file is refused with its name and the cause, and leaves no node behind', async () => {
  const game = await open('', Object.fromEntries(BAD_FILES.map(([xml], i) => [`res/${i}.xml`, xml])));
  const { nodes } = game.runtime.stats();
  for (const [i, [, cause]] of BAD_FILES.entries()) {
    const message = game.get(`select(2, pcall(tree.load, "${i}.xml"))`);
    expect(message).toContain(`cannot load the tree "${i}.xml": `);
    expect(message).toContain(cause);
  }
  expect(() => game.get('tree.load("absent.xml")')).toThrow('cannot load the tree "absent.xml"');
  game.step();
  expect(game.runtime.stats().nodes).toBe(nodes);
});

test('a file saved as UTF-16, with a BOM and Windows line ends, reads like a clean one', async () => {
  const xml = Buffer.from(`\ufeff${wrap('<cc.Label text="月" visible="False"/>')}`.replaceAll('\n', '\r\n'), 'utf16le');
  const game = await open('label = tree.load("a.xml")', { 'res/a.xml': xml });
  expect(game.get('{ label:getString(), label:isVisible() }')).toEqual(['月', false]);
});

test("the manual's example runs, and it names every class and attribute", async () => {
  const page = readFileSync('docs/devtools.md', 'utf8');
  const [, lua, xml] = /```lua\n(local tree[^`]+)```\s+```xml\n([^`]+)```/.exec(page);
  const game = await play(lua, { 'res/ui/shop.xml': xml });
  expect(game.get('scene:getChildByName("shop"):getChildrenCount()')).toBe(2);
  const names = NODE_TYPES.flatMap(({ name, properties }) => [name, ...properties.keys()]);
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
