/** Writes the binary form of a Cocos Studio 1 export, from the value that its JSON form holds. */

import { zlibSync } from 'fflate';

const NODE_SIZE = 16;
const typeOf = (value) => (typeof value === 'boolean' ? (value ? 'T' : 'F') : typeof value === 'number' ? 'V' : 'S');
const textOf = (value) => String(typeof value === 'boolean' ? Number(value) : value);

function words(values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}

export function binaryExport(root, { compressed = true } = {}) {
  const [classes, attributes, nodes, strings] = [[], [], [], new Map()];
  let stringBytes = 0;
  function string(text) {
    if (!strings.has(text)) {
      strings.set(text, stringBytes);
      stringBytes += Buffer.byteLength(text) + 1;
    }
    return strings.get(text);
  }
  const record = (classIndex, attribute, count, text, link) => [
    (classIndex & 0xffff) | (attribute << 16),
    count,
    string(text),
    link,
  ];

  /** Every object gets a class of its own. */
  function write(index, name, value, owner) {
    if (typeof value !== 'object' || value === null) {
      const type = typeOf(value).charCodeAt(0);
      if (owner === undefined) nodes[index] = record(-1, 0, type, textOf(value), string(''));
      else nodes[index] = record(owner.index, owner.attributes.push([type, string(name)]) - 1, 0, textOf(value), 0);
      return;
    }
    const [entries, first] = [Object.entries(value), nodes.length];
    const own = Array.isArray(value) ? undefined : { index: classes.length, name, attributes: [] };
    if (own) classes.push(own);
    nodes.length += entries.length;
    nodes[index] = record(own?.index ?? -1, -1, entries.length, own ? '' : name, first * NODE_SIZE);
    entries.forEach(([key, item], i) => write(first + i, own ? key : name, item, own));
  }
  nodes.length = 1;
  write(0, '', root);

  const classWords = classes.flatMap((each) => {
    const at = 4 * attributes.length;
    attributes.push(...each.attributes.flat());
    return [each.attributes.length, string(each.name), at];
  });
  const tables = [words(classWords), words(attributes), words(nodes.flat())];
  const data = Buffer.concat([...tables, Buffer.from([...strings.keys()].join('\0') + '\0')]);
  const starts = tables.map((_, i) => Buffer.concat(tables.slice(0, i + 1)).length);
  const body = compressed ? zlibSync(data) : data;
  const header = words([data.length, compressed ? body.length : 0, classes.length, ...starts]);
  return new Uint8Array(
    Buffer.concat([Buffer.from('Cocostudio-UI'.padEnd(32, '\0') + 'V1.0.1'.padEnd(32, '\0')), header, body]),
  );
}
