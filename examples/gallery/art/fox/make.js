// Writes the gallery's fox as Spine 3.8 exports a skeleton: `node examples/gallery/art/fox/make.js`.
import { writeAtlas, writeSkeleton } from '../../../../tools/art/spine-files.js';
import { ANIMATIONS } from './animations.js';
import { COATED, COATS, PLAIN } from './parts.js';

/** By the x of each leg's top. */
const LEGS = { 'far-hind': -32, 'far-front': 44, 'near-hind': -42, 'near-front': 32 };
const FLIES = ['fly1', 'fly2', 'fly3', 'fly4'];

/** By name, with where each starts and in which direction it points in the setup pose. */
const bones = new Map();

function toLocal({ origin, angle }, [x, y]) {
  const [dx, dy, cos, sin] = [x - origin[0], y - origin[1], Math.cos(angle), Math.sin(angle)];
  return [dx * cos + dy * sin, dy * cos - dx * sin];
}

function addBone(name, parent, origin = [0, 0], tip = origin) {
  const above = bones.get(parent) ?? { origin, angle: 0 };
  const angle = Math.atan2(tip[1] - origin[1], tip[0] - origin[0]);
  const length = Math.hypot(tip[0] - origin[0], tip[1] - origin[1]);
  const [x, y] = toLocal(above, origin);
  const json = { name, parent, length, x, y, rotation: ((angle - above.angle) * 180) / Math.PI };
  bones.set(name, { index: bones.size, origin, angle, length, json });
}

/** Gives the names of the bones. */
function addChain(stem, parent, points) {
  return points.slice(1).map((tip, i) => {
    addBone(`${stem}${i + 1}`, i === 0 ? parent : `${stem}${i}`, points[i], tip);
    return `${stem}${i + 1}`;
  });
}

function region(path, [left, bottom, width, height], name, shift = 0) {
  const bone = bones.get(name);
  const [x, y] = toLocal(bone, [left + width / 2 + shift, bottom + height / 2]);
  return { path, x, y, rotation: (-bone.angle * 180) / Math.PI, width, height };
}

/** A grid over a box. Each vertex follows the two nearest of the bones. */
function mesh(path, [left, bottom, width, height], columns, rows, names, shift = 0) {
  const [uvs, vertices, triangles] = [[], [], []];
  for (let i = 0; i < columns * rows; i++) {
    const [u, v] = [(i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)];
    const pulls = names.map((name) => {
      const bone = bones.get(name);
      const [x, y] = toLocal(bone, [left + shift + u * width, bottom + v * height]);
      return { bone, x, y, pull: 1 / (6 + Math.hypot(x - bone.length / 2, y / 3)) ** 4 };
    });
    const [first, second] = pulls.sort((a, b) => b.pull - a.pull);
    const share = Math.round((100 * first.pull) / (first.pull + second.pull)) / 100;
    uvs.push(u, 1 - v);
    vertices.push(2, first.bone.index, first.x, first.y, share, second.bone.index, second.x, second.y, 1 - share);
    if (u > 0 && v > 0) triangles.push(i, i - 1, i - columns, i - 1, i - columns - 1, i - columns);
  }
  return { type: 'mesh', path, uvs, triangles, vertices, hull: 0, width, height };
}

addBone('root');
addBone('shadow', 'root');
addBone('fox', 'root');
addBone('hip', 'fox', [-44, 82], [0, 82]);
addBone('chest', 'hip', [0, 82], [44, 82]);
addBone('head', 'chest', [50, 104], [84, 126]);
addBone('near-ear', 'head', [58, 142], [56, 172]);
addBone('far-ear', 'head', [74, 142], [72, 172]);
const tail = addChain(
  'tail',
  'hip',
  [-54, -80, -106, -132, -158].map((x) => [x, 88]),
);
const scarf = addChain(
  'scarf',
  'chest',
  [32, 17, 2, -13].map((x) => [x, 111]),
);
const ik = Object.entries(LEGS).map(([name, x], order) => {
  const chain = addChain(
    name,
    x < 0 ? 'hip' : 'chest',
    [80, 42, 4].map((y) => [x, y]),
  );
  addBone(`${name}-foot`, 'fox', [x, 4]);
  return { name, order, bones: chain, target: `${name}-foot`, bendPositive: x > 0 };
});
for (const fly of FLIES) addBone(fly, 'root');

const slot = (name, bone, attachment = name) => ({ name, bone, attachment });
const legSlots = Object.keys(LEGS).map((name) => slot(name, `${name}1`));
const slots = [
  { ...slot('shadow', 'shadow'), color: 'ffffff70' },
  { name: 'ground', bone: 'root' },
  ...legSlots.slice(0, 2),
  slot('tail', 'tail1'),
  slot('body', 'hip'),
  ...legSlots.slice(2),
  slot('far-ear', 'far-ear'),
  slot('head', 'head'),
  slot('near-ear', 'near-ear'),
  slot('scarf', 'chest'),
  slot('eye', 'head'),
  slot('flight', 'root'),
  ...FLIES.map((name) => ({ name, bone: name, blend: 'additive' })),
];

const boxOf = (part) => (COATED[part] ?? PLAIN[part])[0];
const red = {
  body: mesh('red/body', boxOf('body'), 8, 5, ['hip', 'chest']),
  tail: mesh('red/tail', boxOf('tail'), 12, 5, tail),
  scarf: mesh('red/scarf', boxOf('scarf'), 10, 3, ['chest', ...scarf]),
  head: region('red/head', boxOf('head'), 'head'),
  'near-ear': region('red/ear', boxOf('ear'), 'near-ear'),
  'far-ear': { ...region('red/ear', boxOf('ear'), 'far-ear', 16), color: 'ccc4ccff' },
};
for (const { name, bones: chain } of ik) {
  const part = name.replace(/-.*/, '-leg');
  red[name] = mesh(`red/${part}`, boxOf(part), 4, 10, chain, LEGS[name]);
}
const skinOf = (name, change) => ({
  name,
  attachments: Object.fromEntries(Object.entries(red).map(([key, each]) => [key, { [key]: change(each, key) }])),
});
const snow = skinOf('snow', (each, parent) => {
  const path = each.path.replace('red', 'snow');
  return each.type === 'mesh' ? { type: 'linkedmesh', path, skin: 'red', parent } : { ...each, path };
});
const FLIGHT = [-130, 90, -130, 140, -130, 215, 20, 200, 70, 170, 110, 150, 150, 120, 135, 70, 110, 10];
const shared = {
  shadow: { shadow: region('shadow', boxOf('shadow'), 'shadow') },
  eye: { eye: region('eye', boxOf('eye'), 'head'), blink: region('blink', boxOf('blink'), 'head') },
  ground: {
    ground: {
      type: 'clipping',
      end: 'eye',
      vertexCount: 6,
      vertices: [-200, 0, -40, -7, 40, -7, 200, 0, 200, 300, -200, 300],
    },
  },
  flight: { flight: { type: 'path', closed: true, vertexCount: 9, vertices: FLIGHT, lengths: [240, 370, 680] } },
  ...Object.fromEntries(FLIES.map((fly) => [fly, { glow: region('glow', boxOf('glow'), fly) }])),
};

const skeleton = {
  bones: [...bones.values()].map(({ json }) => json),
  slots,
  ik,
  path: [{ name: 'flight', order: ik.length, bones: FLIES, target: 'flight', spacingMode: 'percent', spacing: 0.22 }],
  skins: [{ name: 'default', attachments: shared }, skinOf('red', (each) => each), snow],
  events: { step: {} },
  animations: ANIMATIONS,
};

const images = [
  ...Object.entries(COATS).flatMap(([coat, colours]) =>
    Object.entries(COATED).map(([part, [box, draw]]) => ({ name: `${coat}/${part}`, box, svg: draw(colours) })),
  ),
  ...Object.entries(PLAIN).map(([name, [box, svg]]) => ({ name, box, svg })),
];
const folder = new URL('../../res/spine/', import.meta.url);
writeAtlas(folder, 'fox', images, { width: 1024, height: 512 });
writeSkeleton(folder, 'fox', skeleton);
