import type { ClippingRectangleNode } from '../../core/drawing/clipping.ts';
import type { LayerGradient } from '../../core/drawing/layer-gradient.ts';
import type { Blend } from '../../core/render/blend.ts';
import type { Node } from '../../core/scene/node.ts';
import type { Sprite } from '../../core/scene/sprite.ts';
import { setBmFont } from '../../core/text/label-fonts.ts';
import type { Label } from '../../core/text/label.ts';
import { ALIGNMENTS, OVERFLOWS, type TextStyle, VERTICAL_ALIGNMENTS } from '../../core/text/text-style.ts';
import type { Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import { imageNameOf, loadImage } from './images.ts';
import { fieldsOf, type Properties, type Property, property } from './property.ts';
import * as v from './value-formats.ts';

const node = fieldsOf<Node>();

export const IDENTITY: Properties<Node> = { name: node('name', v.text), tag: node('tag', v.integer) };

/** They come after a class's own, since an image or a text brings a size and may bring an anchor. */
export const PLACEMENT: Properties<Node> = {
  position: property(
    v.point,
    ({ x, y }: Node) => ({ x, y }),
    (self, { x, y }) => self.setPosition(x, y),
  ),
  size: node('size', v.size),
  anchor: node('anchor', v.point),
  ignoreAnchor: node('ignoresAnchor', v.boolean),
  scale: property(
    v.point,
    (self: Node) => ({ x: self.scaleX, y: self.scaleY }),
    (self, { x, y }) => self.setScale(x, y),
  ),
  rotation: node('rotation', v.number),
  rotationSkewY: node('rotationSkewY', v.number),
  skewX: node('skewX', v.number),
  skewY: node('skewY', v.number),
  localZ: node('localZ', v.integer),
  globalZ: node('globalZ', v.number),
  visible: node('visible', v.boolean),
  color: node('color', v.color),
  opacity: node('opacity', v.number),
  cascadeColor: node('cascadesColor', v.boolean),
  cascadeOpacity: node('cascadesOpacity', v.boolean),
};

export const BLEND = { blend: fieldsOf<{ blend: Blend }>()('blend', v.blend) };

const flips = fieldsOf<{ flippedX: boolean; flippedY: boolean }>();
export const FLIPS = { flipX: flips('flippedX', v.boolean), flipY: flips('flippedY', v.boolean) };

const gradient = fieldsOf<LayerGradient>();
export const GRADIENT: Properties<LayerGradient> = {
  startOpacity: gradient('startOpacity', v.number),
  endColor: gradient('endColor', v.color),
  endOpacity: gradient('endOpacity', v.number),
  vector: gradient('vector', v.point),
  compressed: gradient('compressed', v.boolean),
  ...BLEND,
};

const clipping = fieldsOf<ClippingRectangleNode>();
export const CLIPPING: Properties<ClippingRectangleNode> = {
  region: clipping('region', v.rect),
  clips: clipping('clippingEnabled', v.boolean),
};

export const SPRITE: Properties<Sprite> = {
  image: property(
    v.text,
    (self: Sprite) => imageNameOf(self.frame),
    (self, text) => (self.frame = loadImage(self.engine, text).frame),
  ),
  rect: property(
    v.optional(v.rect),
    (self: Sprite) => self.frame?.looseLayout.rect ?? null,
    (self, rect) => rect && self.setLayout({ rect }),
  ),
  rectRotated: property(
    v.boolean,
    (self: Sprite) => self.frame?.looseLayout.rotated ?? false,
    (self, rotated) => self.frame && self.setLayout({ ...self.frame.looseLayout, rotated }),
  ),
  ...FLIPS,
  ...BLEND,
};

const sliced = fieldsOf<Scale9Sprite>();
export const SCALE9_SPRITE: Properties<Scale9Sprite> = {
  ...SPRITE,
  capInsets: sliced('exactInsets', v.rect),
  fill: sliced('fill', v.choice(['slice', 'stretch', 'centre'])),
  gray: sliced('gray', v.boolean),
};

const label = fieldsOf<Label>();

function style<K extends keyof TextStyle>(
  key: K,
  format: v.ValueFormat<NonNullable<TextStyle[K]> | null>,
): Property<Label> {
  return property(
    format,
    (self: Label) => self.style[key] ?? null,
    (self, value) => self.restyle({ [key]: value ?? undefined }),
  );
}

function setFont(self: Label, name: string): void {
  if (!/\.fnt$/i.test(name)) self.fontName = name;
  else if (!setBmFont(self, name)) throw new Error('the font cannot be loaded');
}

export const TEXT: Properties<Label> = {
  text: label('text', v.text),
  font: property(v.text, (self: Label) => self.fontName, setFont),
  fontSize: label('fontSize', v.number),
  textColor: label('textColor', v.colorAlpha),
  align: label('align', v.choice(ALIGNMENTS)),
  verticalAlign: label('verticalAlign', v.choice(VERTICAL_ALIGNMENTS)),
  bold: style('bold', v.boolean),
  italic: style('italic', v.boolean),
  underline: style('underline', v.boolean),
  strikethrough: style('strikethrough', v.boolean),
  outline: style('outline', v.optional(v.outline)),
  shadow: style('shadow', v.optional(v.shadow)),
  glow: style('glow', v.optional(v.colorAlpha)),
  lineHeight: style('lineHeight', v.optional(v.number)),
  lineSpacing: style('lineSpacing', v.number),
  letterSpacing: style('letterSpacing', v.number),
  maxLineWidth: style('maxLineWidth', v.number),
  wraps: style('wraps', v.boolean),
  breaksWords: style('breaksWords', v.boolean),
  overflow: style('overflow', v.choice(OVERFLOWS)),
};

export const LABEL: Properties<Label> = { ...TEXT, dimensions: label('dimensions', v.size), ...BLEND };
