/** The properties that a timeline can change. */

import { ActionInterval, type FiniteTimeAction } from '../actions/action.ts';
import { mix } from '../actions/easing.ts';
import { FadeTo } from '../actions/fade.ts';
import { MoveTo } from '../actions/move.ts';
import { ScaleTo } from '../actions/scale.ts';
import { SkewTo } from '../actions/skew.ts';
import { TintTo } from '../actions/tint.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import type { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import type { FrameName, Kind, Value, Values } from './ccb-values.ts';
import { type Measures, positionOf, scaleOf } from './units.ts';

export interface ValueContext extends Measures {
  frame(name: FrameName): SpriteFrame | undefined;
}

/** Each does nothing for a value of another kind than the property's. */
export interface AnimatedProperty {
  readonly set: (node: Node, value: Value, context: ValueContext) => void;
  /** Gives `undefined` for a property that changes at once, such as the frame. */
  readonly tween: (seconds: number, value: Value, context: ValueContext) => FiniteTimeAction | undefined;
}

function property<K extends Kind>(
  kind: K,
  set: (node: Node, value: Values[K], context: ValueContext) => unknown,
  tween?: (seconds: number, value: Values[K], context: ValueContext) => FiniteTimeAction,
): AnimatedProperty {
  return {
    set: (node, given, context) => given.kind === kind && set(node, given.value as Values[K], context),
    tween: (seconds, given, context) =>
      given.kind === kind ? tween?.(seconds, given.value as Values[K], context) : undefined,
  };
}

type Angle = 'rotation' | 'rotationSkewX' | 'rotationSkewY';

/** Unlike `RotateTo`, it makes every turn that lies between the two angles. */
class TurnTo extends ActionInterval {
  private from = 0;

  constructor(
    seconds: number,
    private readonly angle: Angle,
    private readonly to: number,
  ) {
    super(seconds);
  }

  clone(): TurnTo {
    return new TurnTo(this.duration, this.angle, this.to);
  }

  protected override begin(target: Node): void {
    this.from = target[this.angle];
  }

  protected apply(target: Node, fraction: number): void {
    target[this.angle] = mix(this.from, this.to, fraction);
  }
}

const angleProperty = (angle: Angle): AnimatedProperty =>
  property(
    'number',
    (node, degrees) => (node[angle] = degrees),
    (seconds, degrees) => new TurnTo(seconds, angle, degrees),
  );

/** As in Cocos, another texture brings its own blend function. */
function showFrame(node: Node, frame: SpriteFrame | undefined): void {
  if (!frame || !(node instanceof Sprite)) return;
  if (node.frame?.texture !== frame.texture || node.frame.packedImage !== frame.packedImage) node.blend = BLEND_NORMAL;
  node.frame = frame;
}

export const ANIMATED_PROPERTIES = {
  position: property(
    'position',
    (node, value, context) => Object.assign(node, positionOf(value, context)),
    (seconds, value, context) => new MoveTo(seconds, positionOf(value, context)),
  ),
  scale: property(
    'scale',
    (node, value, context) => node.setScale(...scaleOf(value, context)),
    (seconds, value, context) => new ScaleTo(seconds, ...scaleOf(value, context)),
  ),
  skew: property(
    'pair',
    (node, { x, y }) => Object.assign(node, { skewX: x, skewY: y }),
    (seconds, { x, y }) => new SkewTo(seconds, x, y),
  ),
  rotation: angleProperty('rotation'),
  rotationX: angleProperty('rotationSkewX'),
  rotationY: angleProperty('rotationSkewY'),
  opacity: property(
    'number',
    (node, opacity) => (node.opacity = opacity),
    (seconds, opacity) => new FadeTo(seconds, opacity),
  ),
  color: property(
    'color',
    (node, color) => (node.color = color),
    (seconds, color) => new TintTo(seconds, color),
  ),
  visible: property('flag', (node, visible) => (node.visible = visible)),
  displayFrame: property('frame', (node, name, context) => showFrame(node, context.frame(name))),
};

export const animatedProperty = (name: string): AnimatedProperty | undefined =>
  Object.hasOwn(ANIMATED_PROPERTIES, name) ? ANIMATED_PROPERTIES[name as keyof typeof ANIMATED_PROPERTIES] : undefined;
