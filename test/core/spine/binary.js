/** Writes a skeleton in Spine's binary format, from the JSON that Spine 3.6 exports. What the version lacks is left out. */

const TRANSFORMS = ['normal', 'onlyTranslation', 'noRotationOrReflection', 'noScale', 'noScaleOrReflection'];
const BLENDS = ['normal', 'additive', 'multiply', 'screen'];
const TYPES = ['region', 'boundingbox', 'mesh', 'linkedmesh', 'path', 'point', 'clipping'];
const MIXES = { rotateMix: 1, translateMix: 1, scaleMix: 1, shearMix: 1 };

export function binaryOf(json, version, forEditor = false) {
  const v = Number(version[0] + version[2]);
  const names = [];
  let out = [];

  const byte = (value) => out.push(Number(value ?? 0) & 255);
  const varint = (value) => (value >>> 7 ? (byte(value | 128), varint(value >>> 7)) : byte(value));
  const signed = (value = 0) => varint((value << 1) ^ (value >> 31));
  const float = (value = 0) => out.push(...new Uint8Array(Float32Array.of(value).buffer).reverse());
  const short = (value) => out.push(value >> 8, value & 255);
  const color = (hex = 'ffffffff') => out.push(...Buffer.from(hex.padStart(8, '0'), 'hex'));
  const string = (text) => (text ? (varint(Buffer.byteLength(text) + 1), out.push(...Buffer.from(text))) : byte(0));
  const name = (text) => (v < 38 || !text ? string(text) : varint(names.indexOf(text) + 1 || names.push(text)));
  const list = (items = [], write) => (varint(items.length), items.forEach((item, i) => write(item, i)));
  const entries = (object = {}, write) => list(Object.entries(object), (entry) => write(...entry));
  const floats = (object, defaults) => Object.entries(defaults).forEach(([key, value]) => float(object[key] ?? value));
  const index = (items, wanted) => varint(items.findIndex((item) => (item.name ?? item) === wanted));
  const curve = ({ curve: kind }) => (Array.isArray(kind) ? (byte(2), kind.forEach(float)) : byte(kind === 'stepped'));
  const keys = (all, write) => list(all, (key, i) => (float(key.time), write(key), i < all.length - 1 && curve(key)));

  function bone(each, i) {
    string(each.name);
    if (v < 30) {
      varint(json.bones.findIndex((other) => other.name === each.parent) + 1);
      floats(each, { x: 0, y: 0, scaleX: 1, scaleY: 1, rotation: 0, length: 0 });
      [each.flipX, each.flipY, each.inheritScale ?? 1, each.inheritRotation ?? 1].forEach(byte);
    } else {
      if (i > 0) index(json.bones, each.parent);
      floats(each, { rotation: 0, x: 0, y: 0, scaleX: 1, scaleY: 1, shearX: 0, shearY: 0, length: 0 });
      if (v < 35) [each.inheritRotation ?? 1, each.inheritScale ?? 1].forEach(byte);
      else index(TRANSFORMS, each.transform ?? 'normal');
      if (v >= 38) byte(each.skin);
    }
    if (forEditor) color();
  }

  function slot(each) {
    string(each.name);
    index(json.bones, each.bone);
    color(each.color);
    if (v >= 36) color(each.dark);
    name(each.attachment);
    index(BLENDS, each.blend ?? 'normal');
  }

  function constraint(each, targets) {
    string(each.name);
    if (v >= 35) varint(each.order ?? 0);
    if (v >= 38) byte(each.skin);
    list(each.bones, (wanted) => index(json.bones, wanted));
    index(targets, each.target);
  }

  function ikValues(each) {
    floats(each, v >= 38 ? { mix: 1, softness: 0 } : { mix: 1 });
    byte(each.bendPositive === false ? -1 : 1);
    if (v >= 37) [each.compress, each.stretch].forEach(byte);
  }
  const ik = () =>
    list(json.ik, (each) => (constraint(each, json.bones), ikValues(each), v >= 37 && byte(each.uniform)));

  function transform(each) {
    constraint(each, json.bones);
    if (v >= 36) [each.local, each.relative].forEach(byte);
    floats(each, { rotation: 0, x: 0, y: 0, scaleX: 0, scaleY: 0, shearY: 0, ...MIXES });
  }

  function path(each) {
    constraint(each, json.slots);
    index(['fixed', 'percent'], each.positionMode ?? 'percent');
    index(['length', 'fixed', 'percent'], each.spacingMode ?? 'length');
    index(['tangent', 'chain', 'chainScale'], each.rotateMode ?? 'tangent');
    floats(each, { rotation: 0, position: 0, spacing: 0, rotateMix: 1, translateMix: 1 });
  }

  function vertices({ vertices: numbers }, count) {
    byte(numbers.length !== 2 * count);
    if (numbers.length === 2 * count) return numbers.forEach(float);
    for (let at = 0; at < numbers.length;) {
      const starts = Array.from({ length: numbers[at] }, (_, i) => at + 1 + 4 * i);
      list(starts, (start) => (varint(numbers[start]), numbers.slice(start + 1, start + 4).forEach(float)));
      at += 1 + 4 * starts.length;
    }
  }

  function attachment({ type = 'region', ...each }) {
    name(each.name);
    const isOldWeighted = v < 30 && type === 'mesh' && each.vertices.length !== each.uvs.length;
    byte(isOldWeighted ? 3 : TYPES.indexOf(type));
    const size = () => forEditor && floats(each, { width: 0, height: 0 });
    if (['region', 'mesh', 'linkedmesh'].includes(type)) name(each.path);
    if (type === 'region') {
      const place = { x: 0, y: 0, scaleX: 1, scaleY: 1 };
      floats(each, { ...(v < 30 ? { ...place, rotation: 0 } : { rotation: 0, ...place }), width: 0, height: 0 });
      color(each.color);
    } else if (type === 'linkedmesh') {
      color(each.color);
      name(each.skin);
      name(each.parent);
      byte(each.deform ?? 1);
      size();
    } else if (type === 'mesh') {
      if (v < 30) {
        list(each.uvs, float);
        list(each.triangles, short);
        list(each.vertices, float);
        color(each.color);
      } else {
        color(each.color);
        varint(each.uvs.length / 2);
        each.uvs.forEach(float);
        list(each.triangles, short);
      }
      if (v >= 30) vertices(each, each.uvs.length / 2);
      varint(3);
      if (forEditor) {
        list([0, 200], v < 30 ? varint : short);
        size();
      }
    } else if (v < 30) {
      list(each.vertices, float);
    } else {
      if (type === 'clipping') index(json.slots, each.end);
      if (type === 'path') [each.closed, each.constantSpeed ?? 1].forEach(byte);
      if (type === 'point') floats(each, { rotation: 0, x: 0, y: 0 });
      else {
        varint(each.vertexCount);
        vertices(each, each.vertexCount);
      }
      each.lengths?.forEach(float);
      if (forEditor) color();
    }
  }
  const bySlot = (slots, write) =>
    entries(slots, (wanted, all) => (index(json.slots, wanted), entries(all, (key, each) => write(key, each))));
  const skin = (slots) => bySlot(slots, (key, each) => (name(key), attachment(each)));

  function timeline(kinds, kind, all) {
    index(v < 30 ? ['scale', 'rotate', 'translate', 'attachment', 'color', 'flipX', 'flipY'] : kinds, kind);
    if (kind === 'attachment') list(all, (key) => (float(key.time), name(key.name)));
    else if (kind.startsWith('flip')) list(all, (key) => (float(key.time), byte(key.x ?? key.y)));
    else if (kind === 'color') keys(all, (key) => color(key.color));
    else if (kind === 'twoColor') keys(all, (key) => (color(key.light), color(key.dark)));
    else keys(all, (key) => floats(key, kind === 'rotate' ? { angle: 0 } : { x: 0, y: 0 }));
  }

  function animation(title, each) {
    string(title);
    bySlot(each.slots, (kind, all) => timeline(['attachment', 'color', 'twoColor'], kind, all));
    entries(each.bones, (wanted, kinds) => {
      index(json.bones, wanted);
      entries(kinds, (kind, all) => timeline(['rotate', 'translate', 'scale', 'shear'], kind, all));
    });
    entries(each.ik, (wanted, all) => (index(json.ik, wanted), keys(all, ikValues)));
    if (v >= 30) {
      entries(each.transform, (wanted, all) => (index(json.transform, wanted), keys(all, (key) => floats(key, MIXES))));
      entries(each.paths, (wanted, kinds) => {
        index(json.path, wanted);
        entries(kinds, (kind, all) => {
          index(['position', 'spacing', 'mix'], kind);
          keys(all, (key) => floats(key, kind === 'mix' ? { rotateMix: 1, translateMix: 1 } : { [kind]: 0 }));
        });
      });
    }
    entries(each.deform, (wanted, slots) => {
      index(Object.keys(json.skins), wanted);
      const offsets = ({ vertices: all = [], offset = 0 }) => {
        varint(all.length);
        if (all.length > 0) varint(offset);
        all.forEach(float);
      };
      bySlot(slots, (key, all) => (name(key), keys(all, offsets)));
    });
    list(each.drawOrder, ({ time, offsets }) => {
      if (v >= 30) float(time);
      list(offsets, (move) => (index(json.slots, move.slot), varint(move.offset)));
      if (v < 30) float(time);
    });
    list(each.events, (key) => {
      const { int, float: number, audio } = { ...json.events[key.name], ...key };
      float(key.time);
      index(Object.keys(json.events), key.name);
      signed(int);
      float(number);
      byte(key.string !== undefined);
      if (key.string !== undefined) string(key.string);
      if (v >= 37 && audio) [1, 0].forEach(float);
    });
  }

  list(json.bones, bone);
  if (v < 30) ik();
  list(json.slots, slot);
  if (v >= 30) {
    ik();
    list(json.transform, transform);
    list(json.path, path);
  }
  const { default: defaultSkin, ...skins } = json.skins;
  skin(defaultSkin);
  entries(skins, (title, slots) => (name(title), v >= 38 && out.push(0, 0, 0, 0), skin(slots)));
  entries(json.events, (title, event) => {
    name(title);
    signed(event.int);
    float(event.float);
    string(event.string);
    if (v >= 37) {
      string(event.audio);
      if (event.audio) [1, 0].forEach(float);
    }
  });
  entries(json.animations, animation);

  const body = out;
  out = [];
  string('twenty-seven-letters-hashed');
  string(version);
  (v >= 38 ? [0, 0, 9, 9] : [9, 9]).forEach(float);
  byte(forEditor);
  if (forEditor) {
    if (v >= 35) float(30);
    string('images/');
    if (v >= 37) string('audio/');
  }
  if (v >= 38) list(names, string);
  return Uint8Array.from([...out, ...body]);
}
