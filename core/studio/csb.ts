import type { Node } from '../scene/node.ts';
import type { CsbAssets } from './csb-assets.ts';
import { resourceData, blend, color, type NodeClass, OPTIONS, type Options, point } from './csb-options.ts';
import {
  enumeration,
  type Field,
  flag,
  FlatBufferReader,
  float,
  int,
  list,
  optional,
  fieldOffset,
  table,
  text,
  unused,
  type ValueOf,
} from './flatbuffers.ts';

/** The order is that of `ccs.InnerActionType`. */
export const INNER_MODES = ['loop', 'once', 'still'] as const;

/** Later Cocos tools write the same format under the second number. */
const VERSION = /^(?:2\.1\.|10\.0\.3000\.)/;

const ALIASES = new Map<string, NodeClass>([
  ['Panel', 'Layout'],
  ['TextArea', 'Text'],
  ['Label', 'Text'],
  ['TextButton', 'Button'],
  ['LabelAtlas', 'TextAtlas'],
  ['LabelBMFont', 'TextBMFont'],
]);

const UNSUPPORTED = /^(?:ArmatureNode|UserCamera|(?:Game)?Node3D|(?:Sprite|Particle|Light)3D)$/;

/** The file is valid, but needs a feature that the engine lacks. */
export class UnsupportedError extends Error {}

/** Reads the options of a node class that an extension adds, and gives what builds the node without its children. */
export type NodeReader = Field<(assets: CsbAssets) => Node>;

export interface StandardNodeData<K extends NodeClass = NodeClass> {
  readonly kind: K;
  readonly options: Options[K];
  readonly children: readonly NodeData[];
  /** Those of a tab control. */
  readonly panels: readonly NodeData[];
}

export type NodeData =
  StandardNodeData | { readonly build: ValueOf<NodeReader>; readonly children: readonly NodeData[] };

const nodeTable = table({ className: text, children: fieldOffset, options: table({ at: fieldOffset }) });

function nodeField(readers: ReadonlyMap<string, NodeReader>): Field<NodeData> {
  const nodeData: Field<NodeData> = (file, at) => {
    if (at === undefined) throw new Error('it is damaged: it has no nodes');
    const { className, children, options } = nodeTable(file, at);
    const build = readers.get(className)?.(file, options.at);
    if (build) return file.inTable(at, () => ({ build, children: list(nodeData)(file, children) }));
    if (UNSUPPORTED.test(className)) throw new UnsupportedError(`Cocos Studio's ${className} is not supported`);
    const kind = Object.hasOwn(OPTIONS, className) ? (className as NodeClass) : ALIASES.get(className);
    if (!kind) throw new Error(`it has a node of the unknown class ${JSON.stringify(className.slice(0, 40))}`);
    const own = OPTIONS[kind](file, options.at);
    const tabs = kind === 'TabControl' ? (own as Options['TabControl']).tabs : [];
    return file.inTable(at, () => ({
      kind,
      options: own,
      children: list(nodeData)(file, children),
      panels: tabs.map((tab) => nodeData(file, tab.panel)),
    }));
  };
  return nodeData;
}

const timing = { index: int(), tweens: flag(true) };
const easing = optional(table({ type: int(-1), points: list(point, 8) }));

function key<T>(value: Field<T>): Field<(KeyframeTiming & { readonly value: T }) | undefined> {
  return optional(table({ ...timing, value, easing }));
}

export interface KeyframeTiming {
  readonly index: number;
  readonly tweens: boolean;
  readonly easing: ValueOf<typeof easing>;
}

/** One of the fields is set, and which one follows from the track's property. */
const keyframeData = table({
  point: key(point),
  pair: key(point),
  color: key(color),
  image: key(resourceData),
  event: key(text),
  integer: key(int()),
  flag: key(flag(true)),
  inner: optional(
    table({ ...timing, mode: enumeration('inner action', INNER_MODES), clip: text, still: int(), easing }),
  ),
  blend: key(blend),
});
export type KeyframeData = ValueOf<typeof keyframeData>;

const header = table({ version: text });

const csb = table({
  version: unused,
  atlases: list(text),
  atlasImages: unused,
  root: fieldOffset,
  action: table({
    duration: int(),
    speed: float(),
    tracks: list(table({ property: text, actionTag: int(), keys: list(keyframeData) })),
  }),
  clips: list(table({ name: text, start: int(), end: int() })),
});

export type Csb = Omit<ValueOf<typeof csb>, 'root'> & { readonly root: NodeData };

/** Reads and checks a whole file. An error's message gives the cause, and calls the file "it". */
export function parseCsb(bytes: Uint8Array, readers: ReadonlyMap<string, NodeReader>): Csb {
  if (bytes.length === 0) throw new Error('it is empty');
  const file = new FlatBufferReader(bytes);
  if (bytes.length < 8 || file.buffer.readUint32(0) > bytes.length) {
    throw new Error('it is not a csb file of format 2.1; it may be encrypted, or from an older Cocos Studio');
  }
  const { version } = header(file, 0);
  if (!VERSION.test(version)) {
    throw new Error(`its format is ${JSON.stringify(version.slice(0, 20))}, not 2.1; publish it again from Studio`);
  }
  const content = csb(file, 0);
  return { ...content, root: nodeField(readers)(file, content.root) };
}
