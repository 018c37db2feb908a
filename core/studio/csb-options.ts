/** What a csb file stores for each class of node. Fields are in the order of the format's slots. */

import { BLEND_FACTORS, BLEND_NORMAL, BLEND_STRAIGHT, blendOf } from '../render/blend.ts';
import { ALIGNMENTS, VERTICAL_ALIGNMENTS } from '../text/text-style.ts';
import { DOCKS } from '../ui/tab-control.ts';
import {
  byte,
  list,
  fieldOffset,
  enumeration,
  flag,
  float,
  int,
  mapped,
  optional,
  struct,
  table,
  text,
  unused,
  type ValueOf,
} from './flatbuffers.ts';

export const point = struct(float(), 4, { x: 0, y: 0 });
export const color = struct(byte(), 1, { a: 255, r: 255, g: 255, b: 255 });
const size = struct(float(), 4, { width: 0, height: 0 });
const rect = struct(float(), 4, { x: 0, y: 0, width: 0, height: 0 });

const FACTORS = new Set<number>(Object.values(BLEND_FACTORS));

/**
 * Some builds of Studio store stray bytes for a blend that was never set; that reads as none. The straight blend is
 * stored for an image that Cocos would not premultiply, and here all are premultiplied.
 */
export const blend = mapped(struct(int(), 4, { source: -1, destination: -1 }), ({ source, destination }) => {
  if (!FACTORS.has(source) || !FACTORS.has(destination)) return undefined;
  const packed = blendOf(source, destination);
  return packed === BLEND_STRAIGHT ? BLEND_NORMAL : packed;
});

/** A file, or with `type` 1 a frame of the atlas `plist`. */
export const resourceData = table({ path: text, plist: text, type: int() });
export type ResourceData = ValueOf<typeof resourceData>;

const layout = table({
  usesX: flag(),
  usesY: flag(),
  x: float(),
  y: float(),
  usesWidth: flag(),
  usesHeight: flag(),
  width: float(),
  height: float(),
  stretchesWidth: flag(),
  stretchesHeight: flag(),
  horizontalEdge: text,
  verticalEdge: text,
  left: float(),
  right: float(),
  top: float(),
  bottom: float(),
});

export const base = table({
  name: text,
  actionTag: int(),
  rotation: point,
  localZ: int(),
  visible: flag(true),
  opacity: byte(255),
  tag: int(),
  position: point,
  scale: struct(float(), 4, { x: 1, y: 1 }),
  anchor: point,
  color,
  size,
  flippedX: flag(),
  flippedY: flag(),
  ignoresSize: unused,
  touchEnabled: flag(),
  frameEvent: unused,
  customProperty: text,
  callbackType: text,
  callbackName: text,
  layout: optional(layout),
});
export type NodeOptions = ValueOf<typeof base>;

const slicing = { capInsets: rect, slicedSize: size, sliced: flag() };
const font = { fontFile: resourceData, fontName: text, fontSize: int() };

const effects = {
  outlined: flag(),
  outlineColor: optional(color),
  outlineSize: int(1),
  shadowed: flag(),
  shadowColor: optional(color),
  shadowX: float(2),
  shadowY: float(-2),
  shadowBlur: int(),
};
export type TextEffects = { readonly [K in keyof typeof effects]: ValueOf<(typeof effects)[K]> };

const panel = {
  base,
  image: resourceData,
  clips: flag(),
  color,
  startColor: color,
  endColor: color,
  fill: enumeration('kind of background', ['none', 'solid', 'gradient'] as const),
  opacity: byte(255),
  vector: point,
  ...slicing,
};

const bone = table({ base, length: float(), blend });

const tabHeader = table({
  base,
  fontFile: resourceData,
  fontSize: int(),
  text,
  textColor: color,
  normal: resourceData,
  pressed: resourceData,
  disabled: resourceData,
  mark: resourceData,
  disabledMark: resourceData,
});

/** By the name of the class. */
export const OPTIONS = {
  Node: mapped(base, (own) => ({ base: own })),
  SingleNode: table({ base }),
  Sprite: table({ base, image: resourceData, blend }),
  Particle: table({ base, file: resourceData, blend }),
  GameMap: table({ base, file: resourceData }),
  ProjectNode: table({ base, file: text, speed: float() }),
  SimpleAudio: table({ base, name: unused, enabled: unused, loops: flag(), volume: unused, file: resourceData }),
  BoneNode: bone,
  SkeletonNode: bone,
  Button: table({
    base,
    normal: resourceData,
    pressed: resourceData,
    disabled: resourceData,
    fontFile: resourceData,
    text,
    fontName: text,
    fontSize: int(),
    textColor: color,
    ...slicing,
    enabled: flag(true),
    ...effects,
  }),
  CheckBox: table({
    base,
    normal: resourceData,
    pressed: resourceData,
    mark: resourceData,
    disabled: resourceData,
    disabledMark: resourceData,
    selected: flag(true),
    enabled: flag(true),
  }),
  ImageView: table({ base, image: resourceData, ...slicing }),
  TextAtlas: table({ base, image: resourceData, text, first: text, cellWidth: int(), cellHeight: int() }),
  TextBMFont: table({ base, file: resourceData, text }),
  Text: table({
    base,
    ...font,
    text,
    areaWidth: int(),
    areaHeight: int(),
    align: enumeration('alignment', ALIGNMENTS),
    verticalAlign: enumeration('vertical alignment', VERTICAL_ALIGNMENTS),
    touchScaleEnabled: flag(),
    hasOwnSize: flag(),
    ...effects,
  }),
  TextField: table({
    base,
    ...font,
    text,
    placeholder: text,
    isPassword: flag(),
    mask: text,
    limitsLength: flag(),
    maxLength: int(),
  }),
  LoadingBar: table({
    base,
    image: resourceData,
    percent: int(80),
    origin: enumeration('direction', ['left', 'right'] as const),
  }),
  Slider: table({
    base,
    bar: resourceData,
    normal: resourceData,
    pressed: resourceData,
    disabled: resourceData,
    progress: resourceData,
    percent: int(50),
    enabled: flag(true),
  }),
  TabControl: table({
    base,
    dock: enumeration('side', DOCKS),
    width: int(),
    height: int(),
    zoom: float(),
    selected: int(),
    stretches: flag(),
    tabs: list(table({ header: tabHeader, panel: fieldOffset })),
  }),
  Layout: table(panel),
  PageView: table(panel),
  ScrollView: table({
    ...panel,
    innerSize: size,
    direction: enumeration('direction', ['none', 'vertical', 'horizontal', 'both'] as const),
    bounces: flag(),
    hasBars: flag(true),
    barsHide: flag(true),
    barsHideSeconds: float(0.2),
  }),
  ListView: table({
    ...panel,
    innerSize: size,
    directionNumber: unused,
    bounces: flag(),
    gap: int(),
    direction: text,
    horizontalAlign: text,
    verticalAlign: text,
  }),
};

export type NodeClass = keyof typeof OPTIONS;
export type Options = { [K in NodeClass]: ValueOf<(typeof OPTIONS)[K]> };
