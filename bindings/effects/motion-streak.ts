import { MotionStreak } from '../../core/effects/motion-streak.ts';
import type { Color } from '../../core/math/color.ts';
import type { Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { frameOf, texture, withTexture } from './texture-members.ts';

const shape = [t.number, t.number, t.number, t.color3] as const;

type Settings = [fade: number, spacing: number, stroke: number, color: Color, source: string | Texture];

const emptyStreak = ({ engine }: Binder): MotionStreak => new MotionStreak(engine, 1, 0, 0, undefined);

function init(streak: MotionStreak, ...[fade, spacing, stroke, color, source]: [...Settings, Binder]): boolean {
  if (!(fade > 0)) throw new Error(`a streak must take some seconds to fade, not ${fade}`);
  const frame = frameOf(streak.engine, source);
  if (!frame) return false;
  streak.fade = fade;
  streak.spacing = spacing === -1 ? stroke / 5 : spacing;
  streak.stroke = stroke;
  streak.color = color;
  streak.frame = frame;
  streak.reset();
  return true;
}

function createStreak(lua: Binder, ...[fade, spacing, stroke, color, source]: Settings): MotionStreak | undefined {
  const streak = lua.engine.pool.hold(emptyStreak(lua));
  return init(streak, fade, spacing, stroke, color, source, lua) ? streak : undefined;
}

export const motionStreakClass = withTexture(
  defineClass('cc.MotionStreak', MotionStreak, 'cc.Node', 'A fading ribbon through the places where it has been.'),
)
  .constructs(
    'create',
    'From seconds to fade, the least spacing (-1 for a fifth of the width), width, colour and an image file.',
    [...shape, t.string],
    createStreak,
  )
  .constructs('create', 'The same, from a texture.', [...shape, texture], createStreak)
  .constructs('new', 'One with no texture, for initWithFade.', [], emptyStreak)
  .query('initWithFade', 'Takes the arguments of create.', [...shape, t.string], t.boolean, init)
  .mutates()
  .query('initWithFade', 'The same, with a texture.', [...shape, texture], t.boolean, init)
  .mutates()
  .query('getTexture', 'The texture.', [], t.optional(texture), (self) => self.frame?.texture)
  .method('reset', 'Removes the trail.', [], (self) => self.reset())
  .method('tintWithColor', 'Sets the colour, of the trail so far too.', [t.color3], (self, color) =>
    self.recolor(color),
  )
  .property('Stroke', 'The width.', t.number, 'stroke')
  .property(
    'StartingPositionInitialized',
    'Whether it has a position, and so leaves a trail.',
    t.boolean,
    'hasPosition',
  )
  .property('FastMode', 'It is kept, but the whole ribbon is always smoothed.', t.boolean, 'fastMode');
