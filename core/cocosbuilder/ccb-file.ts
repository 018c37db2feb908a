/** Reads the binary files that CocosBuilder 3 publishes. */

import type { CurveName } from '../actions/easing.ts';
import { checkLength, hasSignature } from '../assets/bytes.ts';
import { CcbInput } from './ccb-input.ts';
import { readKeyframeValue, type Target, TARGETS, type Value, VALUE_READERS, withUnitOf } from './ccb-values.ts';

const SIGNATURE = 'ibcc';
const VERSION = 5;
const MAX_BYTES = 8 << 20;
const MAX_DEPTH = 128;
/** Of one file, and of one load with the files that it nests. */
export const MAX_NODES = 50_000;
/** The editor's other platforms are "all" and iOS, and Cocos takes the properties of both. */
const MAC = 2;

// prettier-ignore
const EASINGS = [
  'instant', 'linear', 'In', 'Out', 'InOut', 'ElasticIn', 'ElasticOut', 'ElasticInOut',
  'BounceIn', 'BounceOut', 'BounceInOut', 'BackIn', 'BackOut', 'BackInOut',
] as const;

export interface Keyframe {
  readonly time: number;
  /** How the value goes on to that of the next keyframe. */
  readonly easing: 'instant' | 'linear' | CurveName;
  /** The rate or the period of the easing. */
  readonly shape: number;
  readonly value: Value;
}

/** The keyframes of a node in one timeline, by property. */
export type Tracks = ReadonlyMap<string, readonly Keyframe[]>;

export interface NodeData {
  readonly className: string;
  readonly controller: string;
  readonly outlet: { readonly target: Target; readonly name: string };
  /** By the timeline's id. */
  readonly tracks: ReadonlyMap<number, Tracks>;
  /** In the order in which they are set. */
  readonly properties: ReadonlyMap<string, Value>;
  readonly children: readonly NodeData[];
}

/** Something that happens at a time: a sound file, or a callback as `1:name` of the document or `2:name` of the owner. */
export interface Cue {
  readonly time: number;
  readonly name: string;
}

export interface TimelineData {
  readonly duration: number;
  readonly name: string;
  readonly id: number;
  /** The timeline that follows it, or -1. */
  readonly nextId: number;
  readonly callbacks: readonly Cue[];
  readonly sounds: readonly Cue[];
}

export interface CcbFile {
  /** Whether its variables and callbacks are meant for scripts, and not for C++. */
  readonly isScripted: boolean;
  readonly timelines: readonly TimelineData[];
  /** The timeline that plays once it has loaded, or -1. */
  readonly autoplayId: number;
  readonly root: NodeData;
}

function readTimeline(input: CcbInput): TimelineData {
  return {
    duration: input.float(),
    name: input.string(),
    id: input.unsigned(),
    nextId: input.signed(),
    callbacks: input.list(() => {
      const [time, name] = [input.float(), input.string()];
      return { time, name: `${input.unsigned()}:${name}` };
    }),
    sounds: input.list(() => {
      const cue = { time: input.float(), name: input.string() };
      // The pitch, the pan and the gain, which Cocos does not use.
      input.list(() => input.float(), 3);
      return cue;
    }),
  };
}

function readTrack(input: CcbInput): [string, Keyframe[]] {
  const [name, read] = [input.string(), input.oneOf(VALUE_READERS, 'property type')];
  const keyframes = input.list((): Keyframe => {
    const [time, easing] = [input.float(), input.oneOf(EASINGS, 'easing')];
    const shape = /^(?:In|Out|Elastic)/.test(easing) ? input.float() : 0;
    return { time, easing, shape, value: readKeyframeValue(input, read) };
  });
  return [name, keyframes];
}

/** Custom properties come last, and only a C++ class can take them. */
function readProperties(input: CcbInput): Map<string, Value> {
  const [ownCount, customCount] = [input.unsigned(), input.unsigned()];
  const all = input.list(() => {
    const [read, name] = [input.oneOf(VALUE_READERS, 'property type'), input.string()];
    return { name, platform: input.byte(), value: read(input) };
  }, ownCount + customCount);
  return new Map(
    all.slice(0, ownCount).flatMap(({ name, platform, value }) => (platform < MAC ? [[name, value]] : [])),
  );
}

function readTree(input: CcbInput, isScripted: boolean): NodeData {
  let count = 0;
  const readNode = (depth: number): NodeData => {
    if (depth > MAX_DEPTH) throw new Error(`its nodes are nested more than ${MAX_DEPTH} deep`);
    if (++count > MAX_NODES) throw new Error(`it has more than ${MAX_NODES} nodes`);
    const [className, controller] = [input.string(), isScripted ? input.string() : ''];
    const target = input.oneOf(TARGETS, 'target');
    const outlet = { target, name: target === 'none' ? '' : input.string() };
    const keyed = input.list(() => [input.unsigned(), input.list(() => readTrack(input))] as const);
    const properties = readProperties(input);
    const withUnits = ([name, keyframes]: [string, Keyframe[]]): [string, Keyframe[]] => [
      name,
      keyframes.map((each) => ({ ...each, value: withUnitOf(properties.get(name), each.value) })),
    ];
    const tracks = new Map(keyed.map(([id, own]) => [id, new Map(own.map(withUnits))]));
    return { className, controller, outlet, tracks, properties, children: input.list(() => readNode(depth + 1)) };
  };
  return readNode(1);
}

export function parseCcbi(bytes: Uint8Array): CcbFile {
  checkLength(bytes, SIGNATURE.length);
  if (!hasSignature(bytes, SIGNATURE)) throw new Error('it is not a ccbi file; publish it from CocosBuilder');
  if (bytes.length > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES >> 20} MiB`);
  const input = new CcbInput(bytes, SIGNATURE.length);
  const version = input.unsigned();
  if (version !== VERSION) {
    throw new Error(`it has version ${version}, and only version ${VERSION} is read; publish it from CocosBuilder 3`);
  }
  const isScripted = input.flag();
  input.readStrings();
  const [timelines, autoplayId] = [input.list(() => readTimeline(input)), input.signed()];
  return { isScripted, timelines, autoplayId, root: readTree(input, isScripted) };
}

/** The published file of a document that another nests. */
export const publishedName = (source: string): string => `${source.replace(/\.[^./]*$/, '')}.ccbi`;

/** The values of a node's keyframes, in every timeline. */
export const keyedValues = ({ tracks }: NodeData): Value[] =>
  [...tracks.values()].flatMap((own) => [...own.values()].flat()).map(({ value }) => value);
