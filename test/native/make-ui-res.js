// Writes res/ui. Native Cocos reads every table and text of a csb file, so none is left out.

import { writeFileSync } from 'node:fs';
import { byte, csb, float, int, points, track } from '../core/studio/csb.js';
import { blockFont } from '../support/fonts.js';

const asset = (path = '', plist = '') => ({ 0: path, 1: plist, 2: int(plist ? 1 : 0) });
const color = (r, g, b, a = 255) => byte(a, r, g, b);
const WHITE = color(255, 255, 255);
const NO_INSETS = float(0, 0, 0, 0);

function base(name, { action = 0, at = [10, 20], size = [120, 50], anchor = [0.5, 0.5], layout, slots } = {}) {
  return {
    ...Object.fromEntries(
      [name, int(action), float(0, 0), int(0), byte(1), byte(255), int(action), float(...at), float(1, 1)].entries(),
    ),
    9: float(...anchor),
    10: WHITE,
    11: float(...size),
    16: '',
    17: `data of ${name}`,
    18: '',
    19: '',
    20: { 10: '', 11: '', ...layout },
    ...slots,
  };
}

const node = (className, own, children = []) => ({ 0: className, 1: children, 2: { 0: { ...own } }, 3: '' });
const group = (common, children) => node('Node', common, children);
const sliced = (size) => (size ? [float(5, 6, 70, 7), float(...size), byte(1)] : [NO_INSETS, float(0, 0), byte(0)]);
const image = (common, file, size) => node('ImageView', [common, file, ...sliced(size)]);
const sprite = (common, file) => node('Sprite', [common, file]);

const button = (common, file, title, size, enabled = true) =>
  node('Button', [
    common,
    file,
    asset(),
    asset(),
    asset('font.ttf'),
    title,
    '',
    int(18),
    color(1, 2, 3),
    ...sliced(size),
    byte(enabled),
  ]);

function text(common, words, { area = [0, 0], fixed = false, outline = 0 } = {}) {
  const font = [asset('font.ttf'), '', int(20)];
  const outlined = [byte(outline > 0), color(9, 8, 7), int(outline)];
  return node('Text', [
    common,
    ...font,
    words,
    int(area[0]),
    int(area[1]),
    int(1),
    int(2),
    byte(0),
    byte(fixed),
    ...outlined,
  ]);
}

const panel = (className, common, own, children) =>
  node(
    className,
    [
      common,
      asset('a.png'),
      byte(1),
      color(4, 5, 6),
      WHITE,
      WHITE,
      int(1),
      byte(100),
      float(0, 1),
      ...sliced(),
      ...own,
    ],
    children,
  );
const page = (name) => panel('Panel', base(name, { size: [80, 40], anchor: [0, 0] }), [], []);
const list = (name, direction, align) =>
  panel(
    'ListView',
    base(name),
    [float(300, 400), int(0), byte(1), int(6), direction, align, ''],
    [page('first'), page('second')],
  );

const WORDS = 'The quick brown fox jumps over the lazy dog';
const TINTED = { 5: byte(128), 10: color(10, 20, 30, 200), 12: byte(1) };

const widgets = group(base('root', { size: [480, 320], anchor: [0, 0] }), [
  group(base('node', { slots: { 2: float(10, 20), 3: int(4) } }), []),
  sprite(base('sprite', { slots: TINTED }), asset('a.png')),
  sprite(base('frame'), asset('f2.png', 'sheet.plist')),
  image(base('image', { slots: TINTED }), asset('a.png')),
  image(base('slicedImage'), asset('a.png'), [200, 60]),
  image(base('lostImage'), asset('none.png'), [200, 60]),
  button(base('button', { slots: { 15: byte(1), 18: 'Click', 19: 'onGo' } }), asset('a.png'), 'Go'),
  button(base('slicedButton'), asset('b.png'), '', [150, 70], false),
  text(base('text', { slots: TINTED }), 'Hello'),
  text(base('fixedText'), WORDS, { fixed: true }),
  text(base('areaText'), WORDS, { area: [150, 0] }),
  text(base('outlinedText'), 'Hello', { outline: 2 }),
  text(base('secondOutlinedText'), 'Hello', { outline: 2 }),
  node('TextBMFont', [base('bmfont'), asset('font.fnt'), 'Hello']),
  node('TextAtlas', [base('atlas'), asset('font.png'), '012', '0', int(16), int(18)]),
  node('TextField', [base('field'), asset('font.ttf'), '', int(20), 'Hello', 'hint', byte(0), '*', byte(1), int(3)]),
  node('CheckBox', [base('check'), asset('a.png'), asset(), asset('b.png'), asset(), asset()]),
  node('LoadingBar', [base('bar'), asset('bar.png'), int(40), int(1)]),
  node('Slider', [base('slider'), asset('bar.png'), asset('a.png'), asset(), asset(), asset('bar.png'), int(30)]),
  panel('ScrollView', base('scroll'), [float(100, 400), int(1), byte(1)], [page('inside')]),
  list('column', 'Vertical', 'Align_Right'),
  list('row', '', ''),
  panel('PageView', base('pages'), [], [page('first'), page('second')]),
  panel(
    'Panel',
    base('stretched', {
      layout: { 8: byte(1), 10: 'BothEdge', 11: 'TopEdge', 12: float(10), 13: float(30), 14: float(5) },
    }),
    [],
    [
      image(base('share', { layout: { 0: byte(1), 2: float(0.25), 5: byte(1), 7: float(0.5) } }), asset('a.png')),
      text(base('pinned', { layout: { 10: 'RightEdge', 13: float(7) } }), 'Hi'),
    ],
  ),
]);

const ease = (type, ...values) => ({ 3: { 0: int(type), 1: points(...values) } });
const inner = (mode, clip, still) => ({ 3: clip, 4: int(still), 2: int(mode) });
const mover = (action) => sprite(base('mover', { action }), asset('a.png'));

const files = {
  'hinted.ttf': blockFont({ hinted: true }),
  'widgets.csb': csb(widgets, { atlases: ['sheet.plist'] }),
  'part.csb': csb(group(base('part'), [mover(7)]), {
    duration: 10,
    clips: { late: [5, 10] },
    tracks: [track('Position', 7, [0, float(0, 0)], [10, float(100, 0)])],
  }),
  'motion.csb': csb(
    group(base('root', { action: 9 }), [
      mover(1),
      node('ProjectNode', [base('nested', { action: 2 }), 'ui/part.csb', float(1)]),
    ]),
    {
      duration: 20,
      atlases: ['sheet.plist'],
      clips: { open: [0, 8], close: [10, 20] },
      tracks: [
        track(
          'Position',
          1,
          [2, float(0, 0), ease(4)],
          [8, float(60, 30), ease(-1, 0, 0, 0.1, 0.8, 0.5, 1, 1, 1)],
          [20, float(0, 90)],
        ),
        track('Scale', 1, [0, float(1, 1), { 1: byte(0) }], [10, float(2, 3)], [15, float(1, 1)]),
        track('RotationSkew', 1, [0, float(0, 0), ease(26)], [20, float(90, 45)]),
        track('CColor', 1, [0, WHITE], [7, color(0, 100, 200)]),
        track('Alpha', 1, [0, int(255), ease(4)], [9, int(0)]),
        track('VisibleForFrame', 1, [3, byte(0)], [6, byte(1)]),
        track('ZOrder', 1, [4, int(3)]),
        track('AnchorPoint', 1, [0, float(0, 0)], [20, float(1, 1)]),
        track('FileData', 1, [0, asset('a.png')], [5, asset('f2.png', 'sheet.plist')], [12, asset('b.png')]),
        track('FrameEvent', 1, [0, 'start'], [4, 'four'], [5, ''], [8, 'eight'], [20, 'end']),
        track(
          'ActionValue',
          2,
          [0, undefined, inner(2, '', 3)],
          [4, undefined, inner(0, 'late', 0)],
          [14, undefined, inner(1, '-- ALL --', 0)],
        ),
      ],
    },
  ),
};

for (const [name, bytes] of Object.entries(files)) writeFileSync(new URL(`res/ui/${name}`, import.meta.url), bytes);
