/** The keys of a screen's actions. Each holds one property of a widget, and makes the action that leads to it. */

import { CurveEase, EaseBezierAction } from '../actions/action-ease.ts';
import type { FiniteTimeAction } from '../actions/action.ts';
import { FadeTo } from '../actions/fade.ts';
import { MoveTo } from '../actions/move.ts';
import { RotateBy, RotateTo } from '../actions/rotate.ts';
import { ScaleTo } from '../actions/scale.ts';
import { TintTo } from '../actions/tint.ts';
import { CUSTOM_TWEEN, curveNameOf, ELASTIC_PERIOD } from '../actions/tween-types.ts';
import { WHITE } from '../math/color.ts';
import type { Point } from '../math/geometry.ts';
import { Resource } from '../ref.ts';
import type { Fields } from '../studio/export-file.ts';

export class ActionFrame extends Resource {
  /** Cocos's number for the property. */
  type = 0;
  index = 0;
  /** Only scripts use it. */
  time = 0;
  /** The tween type of the way to this key. */
  easing = 0;
  easingParams: readonly number[] = [];

  /** @param from The key before, if the action is to start from that and not from what the node shows. */
  action(seconds: number, from?: ActionFrame): FiniteTimeAction | undefined {
    const action = this.linearAction?.(seconds, from);
    const { easing, easingParams } = this;
    const [a, b, c, d] = easingParams;
    if (action && easing === CUSTOM_TWEEN && easingParams.length >= 4)
      return new EaseBezierAction(action, [a, b, c, d]);
    const name = curveNameOf(easing);
    // Cocos plays the one for the other.
    return action && name
      ? new CurveEase(action, name === 'QuarticActionOut' ? 'QuadraticActionOut' : name, ELASTIC_PERIOD)
      : action;
  }

  protected linearAction?(seconds: number, from: ActionFrame | undefined): FiniteTimeAction;
}

export class ActionMoveFrame extends ActionFrame {
  position: Point = { x: 0, y: 0 };

  protected override linearAction(seconds: number): FiniteTimeAction {
    return new MoveTo(seconds, this.position);
  }
}

export class ActionScaleFrame extends ActionFrame {
  override type = 1;
  scaleX = 1;
  scaleY = 1;

  protected override linearAction(seconds: number): FiniteTimeAction {
    return new ScaleTo(seconds, this.scaleX, this.scaleY);
  }
}

export class ActionRotationFrame extends ActionFrame {
  override type = 2;
  rotation = 0;

  protected override linearAction(seconds: number, from: ActionFrame | undefined): FiniteTimeAction {
    if (from instanceof ActionRotationFrame) return new RotateBy(seconds, this.rotation - from.rotation);
    return new RotateTo(seconds, this.rotation);
  }
}

export class ActionTintFrame extends ActionFrame {
  override type = 3;
  color = WHITE;

  protected override linearAction(seconds: number): FiniteTimeAction {
    return new TintTo(seconds, this.color);
  }
}

export class ActionFadeFrame extends ActionFrame {
  override type = 4;
  opacity = 255;

  protected override linearAction(seconds: number): FiniteTimeAction {
    return new FadeTo(seconds, this.opacity);
  }
}

/** By the field that says that a key has the property. */
const READERS: Readonly<Record<string, (key: Fields) => ActionFrame>> = {
  positionx: (key) =>
    Object.assign(new ActionMoveFrame(), { position: { x: key.number('positionx'), y: key.number('positiony') } }),
  scalex: (key) =>
    Object.assign(new ActionScaleFrame(), { scaleX: key.number('scalex'), scaleY: key.number('scaley') }),
  rotation: (key) => Object.assign(new ActionRotationFrame(), { rotation: key.number('rotation') }),
  opacity: (key) => Object.assign(new ActionFadeFrame(), { opacity: key.integer('opacity') }),
  colorr: (key) =>
    Object.assign(new ActionTintFrame(), {
      color: { r: key.integer('colorr'), g: key.integer('colorg'), b: key.integer('colorb') },
    }),
};

/** Sorts a widget's keys into a track for each property that any of them has. */
export function readTracks(keys: readonly Fields[]): ActionFrame[][] {
  const timing = (key: Fields): Partial<ActionFrame> => ({
    index: key.integer('frameid'),
    easing: key.integer('tweenType'),
    easingParams: key.numbers('tweenParameter'),
  });
  return Object.entries(READERS)
    .map(([field, read]) => keys.filter((key) => key.has(field)).map((key) => Object.assign(read(key), timing(key))))
    .filter((track) => track.length > 0);
}
