// Writes ccbi files, as CocosBuilder 3 publishes them.

const TYPES =
  `position size point pointLock scale degrees integer float floatVar check frame texture byte color colorVar
  flip blend fnt text font choice block animation file string control floatScale pair`.split(/\s+/);
const EASINGS =
  `instant linear cubicIn cubicOut cubicInOut elasticIn elasticOut elasticInOut bounceIn bounceOut bounceInOut
  backIn backOut backInOut`.split(/\s+/);

/** What each type is made of: floats, unsigned and signed integers, bytes and strings. */
// prettier-ignore
const FIELDS = {
  position: 'ffu', size: 'ffu', point: 'ff', pointLock: 'ff', scale: 'ffu', degrees: 'f', integer: 'i', float: 'f',
  floatVar: 'ff', check: 'b', frame: 'ss', texture: 's', byte: 'b', color: 'bbb', colorVar: 'ffffffff', flip: 'bb',
  blend: 'uu', fnt: 's', text: 's', font: 's', choice: 'i', block: 'su', animation: 'ss', file: 's', string: 's',
  control: 'suu', floatScale: 'fu', pair: 'ff',
};

export const [DOCUMENT, OWNER] = [1, 2];

export function gammaCode(number) {
  const digits = number.toString(2);
  const bits = '0'.repeat(digits.length - 1) + digits;
  return bits.match(/.{1,8}/g).map((byte) => parseInt(byte.split('').reverse().join(''), 2));
}

/**
 * A node. Each property is `[type, ...fields]`, where fields that are left out are 0.
 * `more.tracks` is `{ timelineId: { property: [type, ...keyframes] } }`, and a keyframe `[time, fields, easing, shape]`.
 */
export const node = (className, properties = {}, children = [], more = {}) => ({
  className,
  properties,
  children,
  ...more,
});

/** A timeline is `{ name, duration, next, callbacks: [[time, name, target]], sounds: [[time, file]] }`, with its index as id. */
export function ccbi(root, { timelines = [], autoplay = -1, scripted = true, version = 5 } = {}) {
  const strings = new Map();
  const u = (number) => gammaCode(number + 1);
  const i = (number) => gammaCode(number < 0 ? -2 * number : 2 * number + 1);
  const b = (byte) => [Number(byte)];
  const s = (text) => u(strings.get(text) ?? strings.set(text, strings.size).size - 1);
  const f = (number) => {
    const common = [0, 1, -1, 0.5].indexOf(number);
    if (common >= 0) return [common];
    return Number.isInteger(number) ? [4, i(number)] : [5, ...new Uint8Array(Float32Array.of(number).buffer)];
  };
  const fields = (forms, values) => forms.split('').map((form, at) => ({ u, i, b, s, f })[form](values[at] ?? 0));
  const list = (items, write) => [u(items.length), items.map(write)];

  const keyframe = (type, [time, value, easing = 'linear', shape]) => [
    f(time),
    u(EASINGS.indexOf(easing)),
    shape === undefined ? [] : f(shape),
    fields(FIELDS[type].replace('ffu', 'ff'), [value].flat()),
  ];
  const track = ([name, [type, ...keyframes]]) => [
    s(name),
    u(TYPES.indexOf(type)),
    list(keyframes, (each) => keyframe(type, each)),
  ];
  const property = ([name, [type, ...values]]) => [u(TYPES.indexOf(type)), s(name), b(0), fields(FIELDS[type], values)];
  const write = ({ className, properties, children, controller = '', outlet, tracks = {}, custom = {} }) => [
    s(className),
    scripted ? s(controller) : [],
    outlet ? [u(outlet[1]), s(outlet[0])] : u(0),
    list(Object.entries(tracks), ([id, own]) => [u(Number(id)), list(Object.entries(own), track)]),
    [properties, custom].map((each) => u(Object.keys(each).length)),
    [properties, custom].map((each) => Object.entries(each).map(property)),
    list(children, write),
  ];
  const timeline = ({ name, duration, next = -1, callbacks = [], sounds = [] }, id) => [
    fields('fsui', [duration, name, id, next]),
    list(callbacks, (each) => fields('fsu', each)),
    list(sounds, ([time, file]) => fields('fsfff', [time, file, 1, 0, 1])),
  ];

  const body = [list(timelines, timeline), i(autoplay), write(root)];
  const table = list([...strings.keys()], (text) => {
    const bytes = Buffer.from(text);
    return [bytes.length >> 8, bytes.length & 255, ...bytes];
  });
  return Uint8Array.from([[...Buffer.from('ibcc')], u(version), b(scripted), table, body].flat(Infinity));
}
