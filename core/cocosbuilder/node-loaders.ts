/** For each of the editor's classes, how to make its node and set each property. A file's other properties are ignored. */

import { ControlButton } from '../controls/control-button.ts';
import { ControlState } from '../controls/control.ts';
import { LayerGradient } from '../drawing/layer-gradient.ts';
import { BLEND_ADDITIVE, type ParticleSystem, ParticleSystemQuad } from '../effects/particles/particle-system.ts';
import type { Engine } from '../engine.ts';
import type { Blend } from '../render/blend.ts';
import { Layer, LayerColor } from '../scene/layer.ts';
import { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import { setBmFont } from '../text/label-fonts.ts';
import { Label } from '../text/label.ts';
import { ALIGNMENTS, VERTICAL_ALIGNMENTS } from '../text/text-style.ts';
import { MenuItemSprite } from '../ui/menu/menu-item.ts';
import { Menu } from '../ui/menu/menu.ts';
import { Scale9Sprite } from '../ui/scale9-sprite.ts';
import { LayerScrollView } from '../ui/scroll/layer-scroll-view.ts';
import { ANIMATED_PROPERTIES as ANIMATED, type ValueContext } from './animated-properties.ts';
import type { NodeData } from './ccb-file.ts';
import type { Kind, Value, Values } from './ccb-values.ts';
import { numberOf, sizeOf } from './units.ts';

export interface LoadContext extends ValueContext {
  /** The path of a file that the document names, unless it is missing. */
  file(name: string): string | undefined;
  /** The root of a document that it nests, unless that cannot be loaded. */
  document(source: string): Node | undefined;
}

type Setter<T> = (node: T, value: Value, context: LoadContext) => void;
type Setters<T> = Readonly<Record<string, Setter<T>>>;

export interface NodeLoader {
  readonly create: (engine: Engine) => Node;
  readonly setters: ReadonlyMap<string, Setter<Node>>;
}

/** A value of another kind is ignored. */
function on<T, K extends Kind>(kind: K, set: (node: T, value: Values[K], context: LoadContext) => unknown): Setter<T> {
  return (node, given, context) => given.kind === kind && set(node, given.value as Values[K], context);
}

type KeysOfType<T, V> = { [K in keyof T]: T[K] extends V ? K : never }[keyof T];

const field = <T, K extends Kind>(kind: K, key: NoInfer<KeysOfType<T, Values[K]>>): Setter<T> =>
  on<T, K>(kind, (node, value) => Object.assign(node as object, { [key]: value }));

const NODE: Setters<Node> = {
  position: ANIMATED.position.set,
  scale: ANIMATED.scale.set,
  skew: ANIMATED.skew.set,
  rotation: ANIMATED.rotation.set,
  rotationX: ANIMATED.rotationX.set,
  rotationY: ANIMATED.rotationY.set,
  visible: ANIMATED.visible.set,
  contentSize: on('size', (node, size, context) => (node.size = sizeOf(size, context))),
  anchorPoint: field('pair', 'anchor'),
  ignoreAnchorPointForPosition: field('flag', 'ignoresAnchor'),
  tag: field('number', 'tag'),
};

const TINTED: Setters<Node> = { color: ANIMATED.color.set, opacity: ANIMATED.opacity.set };
const BLENDED: Setters<{ blend: Blend }> = { blendFunc: field('blend', 'blend') };
const LABEL: Setters<Label> = { ...TINTED, ...BLENDED, string: field('text', 'text') };

function loader<T extends Node>(create: (engine: Engine) => T, setters: NoInfer<Setters<T>> = {}): NodeLoader {
  return { create, setters: new Map(Object.entries({ ...NODE, ...setters } as Setters<Node>)) };
}

/** The setters that `make` gives for each entry of a table, all together. */
function each<T, V>(table: Readonly<Record<string, V>>, make: (name: string, value: V) => Setters<T>): Setters<T> {
  return Object.fromEntries(Object.entries(table).flatMap(([name, value]) => Object.entries(make(name, value))));
}

/** A sprite with no frame at all would be a white block. */
function emptySprite(engine: Engine): Sprite {
  const sprite = new Sprite(engine);
  sprite.setLayout({ rect: { x: 0, y: 0, width: 0, height: 0 } });
  return sprite;
}

const BLACK = { r: 0, g: 0, b: 0, a: 255 };
const CLEAR = { ...BLACK, a: 0 };
// prettier-ignore
const VARIED = [
  'life', 'startSize', 'endSize', 'startSpin', 'endSpin', 'angle', 'speed', 'tangentialAccel', 'radialAccel',
  'startRadius', 'endRadius', 'rotatePerSecond',
] as const;

const setting = <K extends Kind>(kind: K, change: (value: Values[K]) => Partial<ParticleSystem['settings']>) =>
  on<ParticleSystem, K>(kind, ({ settings }, value) => Object.assign(settings, change(value)));

const PARTICLES: Setters<ParticleSystem> = {
  blendFunc: on('blend', (system, blend) => system.setBlend(blend)),
  ...Object.fromEntries(VARIED.map((key) => [key, setting('pair', ({ x, y }) => ({ [key]: x, [`${key}Var`]: y }))])),
  emitterMode: setting('number', (mode) => ({ mode: mode === 0 ? 'gravity' : 'radius' })),
  posVar: setting('pair', (posVar) => ({ posVar })),
  gravity: setting('pair', (gravity) => ({ gravity })),
  emissionRate: setting('number', (emissionRate) => ({ emissionRate })),
  duration: setting('number', (duration) => ({ duration })),
  startColor: setting('colorPair', ([startColor, startColorVar]) => ({ startColor, startColorVar })),
  endColor: setting('colorPair', ([endColor, endColorVar]) => ({ endColor, endColorVar })),
  totalParticles: on('number', (system, total) => system.setCapacity(total)),
  texture: on('frame', (system, name, context) => {
    system.setFrame(context.frame(name));
    if (system.frame) system.blend = BLEND_ADDITIVE;
  }),
};

const { NORMAL, HIGH_LIGHTED, DISABLED } = ControlState;

const BUTTON: Setters<ControlButton> = {
  enabled: on('flag', (button, enabled) => button.setEnabled(enabled)),
  selected: on('flag', (button, selected) => button.setSelected(selected)),
  zoomOnTouchDown: field('flag', 'zoomsOnTouch'),
  labelAnchorPoint: field('pair', 'labelAnchor'),
  preferedSize: on('size', (button, size, context) => button.setPreferredSize(sizeOf(size, context))),
  ...each<ControlButton, number>({ 1: NORMAL, 2: HIGH_LIGHTED, 3: DISABLED }, (index, state) => ({
    [`title|${index}`]: on('text', (button, title) => button.setTitle(title, state)),
    [`titleColor|${index}`]: on('color', (button, color) => button.setTitleColor(color, state)),
    [`titleTTF|${index}`]: on('text', (button, font) => button.setTitleFont(font, state)),
    [`titleTTFSize|${index}`]: on('scaledNumber', (button, size, context) =>
      button.setTitleSize(numberOf(size, context), state),
    ),
    [`backgroundSpriteFrame|${index}`]: on('frame', (button, name, context) => {
      const frame = context.frame(name);
      if (frame) button.setBackgroundFrame(frame, state);
    }),
  })),
};

const ITEM_STATES = { normal: 'normal', selected: 'pressed', disabled: 'disabled' } as const;
const SIDES = { Left: 'left', Top: 'top', Right: 'right', Bottom: 'bottom' } as const;
const DIRECTIONS = ['horizontal', 'vertical', 'both'] as const;

/** A class comes before those that have all its properties and more. */
export const NODE_LOADERS: ReadonlyMap<string, NodeLoader> = new Map(
  Object.entries({
    CCNode: loader((engine) => new Node(engine)),
    CCLayer: loader((engine) => new Layer(engine)),
    CCMenu: loader((engine) => Object.assign(new Menu(engine), { size: { width: 0, height: 0 } })),
    CCLayerColor: loader<LayerColor>((engine) => new LayerColor(engine, CLEAR), { ...TINTED, ...BLENDED }),
    CCLayerGradient: loader((engine) => new LayerGradient(engine, BLACK, BLACK), {
      ...BLENDED,
      startColor: field('color', 'color'),
      endColor: field('color', 'endColor'),
      startOpacity: field('number', 'startOpacity'),
      endOpacity: field('number', 'endOpacity'),
      vector: field('pair', 'vector'),
    }),
    CCSprite: loader(emptySprite, {
      ...TINTED,
      ...BLENDED,
      displayFrame: ANIMATED.displayFrame.set,
      flip: on('flip', (sprite, [flippedX, flippedY]) => Object.assign(sprite, { flippedX, flippedY })),
    }),
    CCScale9Sprite: loader((engine) => Object.assign(new Scale9Sprite(engine), { anchor: { x: 0, y: 0 } }), {
      ...TINTED,
      spriteFrame: ANIMATED.displayFrame.set,
      contentSize: () => undefined,
      preferedSize: NODE.contentSize,
      ...each<Scale9Sprite, string>(SIDES, (name, side) => ({
        [`inset${name}`]: on('number', (sprite, length) => (sprite.caps = { ...sprite.caps, [side]: length })),
      })),
    }),
    CCLabelTTF: loader((engine) => new Label(engine), {
      ...LABEL,
      fontName: field('text', 'fontName'),
      fontSize: on('scaledNumber', (label, size, context) => (label.fontSize = numberOf(size, context))),
      dimensions: on('size', (label, size, context) => (label.dimensions = sizeOf(size, context))),
      horizontalAlignment: on('number', (label, index) => (label.align = ALIGNMENTS[index] ?? 'left')),
      verticalAlignment: on('number', (label, index) => (label.verticalAlign = VERTICAL_ALIGNMENTS[index] ?? 'top')),
    }),
    CCLabelBMFont: loader((engine) => new Label(engine), {
      ...LABEL,
      fntFile: on('bitmapFont', (label, name, context) => {
        const file = context.file(name);
        if (file) setBmFont(label, file);
      }),
    }),
    CCMenuItemImage: loader((engine) => new MenuItemSprite(engine), {
      isEnabled: field('flag', 'enabled'),
      ...each<MenuItemSprite, (typeof ITEM_STATES)[keyof typeof ITEM_STATES]>(ITEM_STATES, (prefix, state) => ({
        [`${prefix}SpriteFrame`]: on('frame', (item, name, context) => {
          const frame = context.frame(name);
          if (frame) item.setImage(state, new Sprite(item.engine, frame));
        }),
      })),
    }),
    CCScrollView: loader((engine) => new LayerScrollView(engine, { width: 200, height: 200 }), {
      contentSize: on('size', (view, size, context) => view.resizeView(sizeOf(size, context))),
      clipsToBounds: field('flag', 'clips'),
      bounces: field('flag', 'bounces'),
      direction: on('number', (view, index) => (view.direction = DIRECTIONS[index] ?? 'none')),
      container: on('document', (view, source, context) => (view.content = context.document(source) ?? view.content)),
    }),
    CCControlButton: loader<ControlButton>(
      (engine) => new ControlButton(engine).initWithTitle('', 'Helvetica', 12),
      BUTTON,
    ),
    CCParticleSystemQuad: loader<ParticleSystem>((engine) => new ParticleSystemQuad(engine), PARTICLES),
  }),
);

/** A file names a game's own C++ class without its base, which is taken to be the class that has most of its properties. */
export function baseClassOf({ properties }: NodeData): string {
  const names = [...properties.keys()];
  const scores = [...NODE_LOADERS].map(([className, { setters }]) => ({
    className,
    score: names.filter((name) => setters.has(name) || (className === 'CCLayer' && /touchEnabled$/i.test(name))).length,
  }));
  return scores.reduce((best, next) => (next.score > best.score ? next : best)).className;
}
