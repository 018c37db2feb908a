/** Writes csb files. A table is an object keyed by slot number, so that it shares nothing with the reader's names. */

import { Builder } from 'flatbuffers';

const inline =
  (size, write) =>
  (...values) => ({ size, values, write });
export const int = inline(4, (builder, value) => builder.writeInt32(value));
export const float = inline(4, (builder, value) => builder.writeFloat32(value));
export const byte = inline(1, (builder, value) => builder.writeInt8(Number(value)));
/** A vector of points. */
export const points = (...values) => ({ points: values });

function writeInline(builder, { size, values, write }) {
  builder.prep(size, size * values.length);
  for (const value of values.toReversed()) write(builder, value);
}

/** An object that is used twice is stored once. */
function store(builder, value, stored) {
  if (typeof value === 'string') return builder.createString(value);
  if (!stored.has(value)) stored.set(value, storeAnew(builder, value, stored));
  return stored.get(value);
}

function storeAnew(builder, value, stored) {
  if (value.points) {
    builder.startVector(8, value.points.length / 2, 4);
    writeInline(builder, float(...value.points));
    return builder.endVector();
  }
  if (Array.isArray(value)) {
    const offsets = value.map((item) => store(builder, item, stored));
    builder.startVector(4, offsets.length, 4);
    for (const offset of offsets.toReversed()) builder.addOffset(offset);
    return builder.endVector();
  }
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([slot, field]) => [Number(slot), field.write ? field : store(builder, field, stored)]);
  builder.startObject(24);
  for (const [slot, field] of fields) {
    if (field.write) writeInline(builder, field);
    else builder.addOffset(field);
    builder.slot(slot);
  }
  return builder.endObject();
}

export function csb(
  root,
  { version = '2.1.0.0', atlases = [], duration = 0, speed = 1, tracks = [], clips = {} } = {},
) {
  const builder = new Builder();
  const named = Object.entries(clips).map(([name, [start, end]]) => ({ 0: name, 1: int(start), 2: int(end) }));
  const content = { 0: version, 1: atlases, 3: root, 4: { 0: int(duration), 1: float(speed), 2: tracks }, 5: named };
  builder.finish(store(builder, content, new Map()));
  return builder.asUint8Array().slice();
}

/** What every node stores. `slots` gives those that have no name here. */
function common({ name = '', action = 0, tag = 0, at = [0, 0], size = [0, 0], anchor = [0, 0], slots }) {
  return {
    0: name,
    1: int(action),
    6: int(tag),
    7: float(...at),
    8: float(1, 1),
    9: float(...anchor),
    10: byte(255, 255, 255, 255),
    11: float(...size),
    ...slots,
  };
}

/** `own` is the class's table, less its first slot. */
export const node = (className, base = {}, own = {}, children = []) => ({
  0: className,
  1: children,
  2: { 0: className === 'Node' ? common(base) : { 0: common(base), ...own } },
});

export const root = (...children) => node('Node', { name: 'root', size: [480, 320] }, {}, children);
export const file = (path) => ({ 0: path });
export const frame = (path, plist) => ({ 0: path, 1: plist, 2: int(1) });

const KEY_SLOTS = {
  Position: 0,
  Scale: 1,
  RotationSkew: 1,
  AnchorPoint: 1,
  CColor: 2,
  FileData: 3,
  FrameEvent: 4,
  Alpha: 5,
  ZOrder: 5,
  VisibleForFrame: 6,
  ActionValue: 7,
  BlendFunc: 8,
};

/** Each key is its frame, its value, and any further slots. */
export const track = (property, action, ...keys) => ({
  0: property,
  1: int(action),
  2: keys.map(([index, value, slots]) => ({ [KEY_SLOTS[property]]: { 0: int(index), 2: value, ...slots } })),
});

/** Lua for a test's first line. `open` stages a file as `root`, running its timeline `tl`; `find` looks a name up. */
export const HELPERS =
  'function open(name) root = cc.CSLoader:createNode(name) scene:addChild(root) ' +
  'tl = cc.CSLoader:createTimeline(name) root:runAction(tl) return root end ' +
  'function find(name) return ccui.Helper:seekWidgetByName(root, name) end ' +
  'function box(name) local b = find(name):getBoundingBox() return { b.x, b.y, b.width, b.height } end ';
