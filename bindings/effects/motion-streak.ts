import { MotionStreak } from '../../core/effects/motion-streak.ts';
import type { Color } from '../../core/math/color.ts';
import type { Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { frameOf, texture, withTexture } from './texture-members.ts';

const shape = [t.number, t.number, t.number, t.color3] as const;

function createStreak(
  { engine }: Binder,
  fade: number,
  spacing: number,
  stroke: number,
  color: Color,
  source: string | Texture,
): MotionStreak | undefined {
  if (!(fade > 0)) throw new Error(`a streak must take some seconds to fade, not ${fade}`);
  const frame = frameOf(engine, source);
  const minimum = spacing === -1 ? stroke / 5 : spacing;
  return frame && Object.assign(new MotionStreak(engine, fade, minimum, stroke, frame), { color });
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
  .inert('setFastMode', 'The whole ribbon is always smoothed.');
