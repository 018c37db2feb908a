// Writes res/ccb.

import { writeFileSync } from 'node:fs';
import { ccbi, DOCUMENT, node, OWNER } from '../core/cocosbuilder/ccbi.js';

const at = (x, y, unit = 0) => ({ position: ['position', x, y, unit] });
const sized = (width, height, unit = 0) => ({ contentSize: ['size', width, height, unit] });
const image = (name) => ['frame', '', name];
const frame = (name) => ['frame', 'sheet.plist', name];

const units = node('CCNode', { ...at(10, 20), ...sized(301, 203) }, [
  ...[0, 1, 2, 3, 4, 5].map((unit) => node('CCNode', { ...at(33, 12.5, unit), ...sized(41, 27, unit) })),
  node('CCNode', {
    anchorPoint: ['point', 0.25, 1],
    scale: ['scale', 2, -0.75, 1],
    rotation: ['degrees', 30],
    skew: ['pair', 5, -6],
    tag: ['integer', -7],
    ignoreAnchorPointForPosition: ['check', true],
    visible: ['check', false],
  }),
]);

const tint = { color: ['color', 10, 20, 30], opacity: ['byte', 40] };
const kinds = [
  node('CCLayerColor', { ...sized(50, 60), ...tint, blendFunc: ['blend', 770, 1] }),
  node('CCLayerGradient', {
    startColor: ['color', 1, 2, 3],
    endColor: ['color', 4, 5, 6],
    startOpacity: ['byte', 7],
    endOpacity: ['byte', 8],
    vector: ['point', 1, 0.5],
  }),
  node('CCSprite', { displayFrame: frame('f2.png'), ...tint, flip: ['flip', true, false], blendFunc: ['blend', 1, 1] }),
  node('CCSprite', { displayFrame: image('') }),
  node('CCScale9Sprite', {
    spriteFrame: image('b.png'),
    preferedSize: ['size', 50, 25, 1],
    insetLeft: ['float', 5],
    insetTop: ['float', 6],
    insetRight: ['float', 7],
    insetBottom: ['float', 8],
  }),
  node('CCLabelBMFont', { fntFile: ['fnt', 'font.fnt'], string: ['text', 'ABC'], ...tint }),
  node('CCLabelTTF', {
    fontName: ['font', 'Arial'],
    fontSize: ['floatScale', 11, 1],
    dimensions: ['size', 200, 80],
    horizontalAlignment: ['choice', 2],
    verticalAlignment: ['choice', 1],
    string: ['text', 'é你'],
  }),
  node('CCParticleSystemQuad', {
    emitterMode: ['choice', 0],
    life: ['floatVar', 2, 0.25],
    totalParticles: ['integer', 20],
    emissionRate: ['float', 5],
    duration: ['float', -1],
    gravity: ['point', 0, -9],
    speed: ['floatVar', 30, 3],
    startColor: ['colorVar', 1, 0.5, 0.25, 1, 0, 0, 0.125, 0],
    texture: ['texture', 'dot.png'],
  }),
  node('CCScrollView', {
    ...sized(120, 70),
    container: ['file', 'ccb/part.ccb'],
    direction: ['choice', 1],
    bounces: ['check', false],
    clipsToBounds: ['check', true],
  }),
];

const button = (x, callback, target) => ({
  ...at(x, 100),
  anchorPoint: ['point', 0.5, 0.5],
  ccControl: ['control', callback, target, 32 + 1],
  'title|1': ['string', 'A'],
  'titleTTF|1': ['font', 'Arial'],
  'titleTTFSize|1': ['floatScale', 9],
  preferedSize: ['size', 80, 40],
  zoomOnTouchDown: ['check', false],
  'backgroundSpriteFrame|1': image('a.png'),
  'titleColor|3': ['color', 9, 8, 7],
});
const item = {
  ...at(300, 100),
  block: ['block', 'onItem', OWNER],
  normalSpriteFrame: image('a.png'),
  tag: ['integer', 4],
};

const wired = node(
  'CCLayer',
  sized(100, 100, 1),
  [
    node('CCControlButton', button(100, 'onOwner', OWNER), [], { outlet: ['first', OWNER] }),
    node('CCControlButton', button(200, 'onDocument', DOCUMENT), [], { outlet: ['second', DOCUMENT] }),
    node('CCMenu', at(0, 0), [node('CCMenuItemImage', item)]),
    node(
      'CCBFile',
      { ...at(50, 50, 4), rotation: ['degrees', 5], tag: ['integer', 9], ccbFile: ['file', 'ccb/part.ccb'] },
      [],
      {
        outlet: ['part', OWNER],
        custom: { level: ['integer', 3] },
      },
    ),
  ],
  { controller: 'Panel' },
);

const part = node('CCNode', sized(50, 300, 3), [
  node('CCSprite', { ...at(0, 0), displayFrame: image('a.png') }, [], {
    outlet: ['icon', OWNER],
    tracks: { 0: { position: ['position', [0, [0, 0]], [0.1, [60, 0]]] } },
  }),
]);

const SHAPES = { cubic: 2.5, elast: 0.4 };
const eased = [
  'instant',
  ...['cubic', 'elastic', 'bounce', 'back'].flatMap((kind) => ['In', 'Out', 'InOut'].map((way) => kind + way)),
];
const slide = (easing) => ['position', [0, [0, 0], easing, SHAPES[easing.slice(0, 5)]], [0.21, [100, 0]]];
const actor = {
  ...at(10, 10, 4),
  scale: ['scale', 1, 1],
  rotation: ['degrees', 7],
  ...tint,
  visible: ['check', true],
  displayFrame: frame('f1.png'),
};

const motion = node(
  'CCNode',
  sized(400, 200),
  [
    node('CCSprite', actor, [], {
      tracks: {
        0: {
          position: ['position', [0.03, [0, 0]], [0.11, [50, 100]], [0.19, [100, 0]]],
          rotation: ['degrees', [0, 0], [0.21, 720]],
          opacity: ['byte', [0, 255], [0.21, 0]],
          displayFrame: ['frame', [0, ['sheet.plist', 'f2.png']], [0.09, ['', 'b.png']]],
        },
        1: {
          scale: ['scale', [0, [1, 2]], [0.11, [3, 0]]],
          color: ['color', [0, [0, 0, 0]], [0.11, [200, 100, 50]]],
          visible: ['check', [0, true], [0.06, false]],
          skew: ['pair', [0, [0, 0]], [0.11, [10, 20]]],
        },
      },
    }),
    ...eased.map((easing) => node('CCNode', at(0, 0), [], { tracks: { 0: { position: slide(easing) } } })),
  ],
  { controller: 'Motion' },
);

const timelines = [
  {
    name: 'Enter',
    duration: 0.22,
    next: 1,
    callbacks: [
      [0.04, 'onEarly', DOCUMENT],
      [0.14, 'onLate', OWNER],
    ],
  },
  { name: 'Leave', duration: 0.12 },
];

const FILES = {
  units: ccbi(units),
  kinds: ccbi(node('CCLayer', sized(400, 200), kinds)),
  wired: ccbi(wired),
  part: ccbi(part, { timelines: [{ name: 'Slide', duration: 0.1 }], autoplay: 0 }),
  motion: ccbi(motion, { timelines, autoplay: 0 }),
};

for (const [name, bytes] of Object.entries(FILES))
  writeFileSync(new URL(`res/ccb/${name}.ccbi`, import.meta.url), bytes);
