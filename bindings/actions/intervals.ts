import type { ActionInterval } from '../../core/actions/action.ts';
import { BezierBy, BezierTo } from '../../core/actions/bezier.ts';
import { Blink } from '../../core/actions/blink.ts';
import { FadeIn, FadeOut, FadeTo } from '../../core/actions/fade.ts';
import { JumpBy, JumpTo } from '../../core/actions/jump.ts';
import { MoveBy, MoveTo } from '../../core/actions/move.ts';
import { OrbitCamera } from '../../core/actions/orbit-camera.ts';
import { ProgressFromTo, ProgressTo } from '../../core/actions/progress.ts';
import { ResizeBy, ResizeTo } from '../../core/actions/resize.ts';
import { type EulerAngles, RotateBy3D, RotateTo3D } from '../../core/actions/rotate-3d.ts';
import { RotateBy, RotateTo } from '../../core/actions/rotate.ts';
import { ScaleBy, ScaleTo } from '../../core/actions/scale.ts';
import { SkewBy, SkewTo } from '../../core/actions/skew.ts';
import { CardinalSplineBy, CardinalSplineTo, CatmullRomBy, CatmullRomTo } from '../../core/actions/spline.ts';
import { TintBy, TintTo } from '../../core/actions/tint.ts';
import type { Codec, Codecs, Values } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { seconds } from './codecs.ts';
import type { Color } from '../../core/math/color.ts';

/** An action whose `create` takes what its constructor takes: seconds, and then `args`. */
function timed<const A extends Codecs, T extends ActionInterval>(
  name: string,
  type: new (duration: number, ...args: Values<A>) => T,
  args: A,
  doc: string,
  base = 'ActionInterval',
): ClassDeclaration<T> {
  // The glue passes the binder last, which an optional parameter must not receive.
  const create = (_: unknown, ...values: unknown[]): T =>
    new (type as new (...values: unknown[]) => T)(...values.slice(0, args.length + 1));
  return defineClass<T>(`cc.${name}`, type as never, `cc.${base}`, doc).constructs(
    'create',
    doc,
    [seconds, ...args],
    create,
  );
}

const { number, integer, point } = t;
const pair = [number, t.optional(number)] as const;
const jump = [point, number, integer] as const;
const path = t.list(point);

const rotation = (
  name: string,
  type: new (duration: number, x: number, y?: number) => ActionInterval,
  tilting: new (duration: number, angles: EulerAngles) => ActionInterval,
  doc: string,
): ClassDeclaration<ActionInterval> =>
  timed<typeof pair, ActionInterval>(name, type, pair, doc).constructs(
    'create',
    'The same, about three axes.',
    [seconds, t.vec3],
    (_, time, angles) => new tilting(time, angles),
  );

const orbit = defineClass(
  'cc.OrbitCamera',
  OrbitCamera,
  'cc.ActionCamera',
  'Turns a node as if the eye circled it.',
).constructs(
  'create',
  'From seconds, and the start and change of each of: a radius, which has no effect, the zenith and the azimuth.',
  [seconds, t.raw, t.raw, number, number, number, number],
  (_, time, __, ___, zenith, zenithChange, azimuth, azimuthChange) =>
    new OrbitCamera(time, { zenith, zenithChange, azimuth, azimuthChange }),
);

const resize = <T extends ActionInterval>(
  name: string,
  type: new (duration: number, width: number, height: number) => T,
  doc: string,
): ClassDeclaration<T> =>
  defineClass<T>(`cc.${name}`, type, 'cc.ActionInterval', doc).constructs(
    'create',
    doc,
    [seconds, t.size],
    (_, time, { width, height }) => new type(time, width, height),
  );

const tint = <T extends ActionInterval>(
  name: string,
  type: new (duration: number, color: Color) => T,
  channel: Codec<number>,
  doc: string,
): ClassDeclaration<T> =>
  timed(name, type, [t.record<Color>('cc.Color3B', { r: channel, g: channel, b: channel })], doc).constructs(
    'create',
    'The same, from red, green and blue.',
    [seconds, channel, channel, channel],
    (_, time, r, g, b) => new type(time, { r, g, b }),
  );

export const intervalClasses = [
  timed('MoveBy', MoveBy, [point], 'Moves by an offset.'),
  timed('MoveTo', MoveTo, [point], 'Moves to a position.', 'MoveBy'),
  timed('JumpBy', JumpBy, jump, 'Moves by an offset, in a number of jumps of a height.'),
  timed('JumpTo', JumpTo, jump, 'Moves to a position, in a number of jumps of a height.', 'JumpBy'),
  timed('BezierBy', BezierBy, [path], 'Moves along a curve of two control offsets and an end offset.'),
  timed('BezierTo', BezierTo, [path], 'Moves along a curve of two control points and an end.', 'BezierBy'),
  timed('CardinalSplineTo', CardinalSplineTo, [path, number], 'Moves through points, with a tension.')
    .getter('Points', 'Those points.', path, 'points')
    .method('updatePosition', 'Puts its node at a point of the path.', [point], (self, position) =>
      self.showAt(position),
    ),
  timed('CardinalSplineBy', CardinalSplineBy, [path, number], 'The same, by offsets.', 'CardinalSplineTo'),
  timed('CatmullRomTo', CatmullRomTo, [path], 'Moves smoothly through points.', 'CardinalSplineTo'),
  timed('CatmullRomBy', CatmullRomBy, [path], 'Moves smoothly through offsets.', 'CardinalSplineBy'),
  rotation('RotateTo', RotateTo, RotateTo3D, 'Turns the shorter way to an angle, or to one for each axis.'),
  rotation('RotateBy', RotateBy, RotateBy3D, 'Turns by an angle, or by one for each axis.'),
  orbit,
  defineClass('cc.ActionCamera', OrbitCamera, 'cc.ActionInterval', 'Moves the eye that a node is seen by.'),
  timed('ScaleTo', ScaleTo, pair, 'Scales to a factor, or to one for each axis.'),
  timed('ScaleBy', ScaleBy, pair, 'Multiplies the scale.', 'ScaleTo'),
  timed('SkewTo', SkewTo, [number, number], 'Skews to two angles.'),
  timed('SkewBy', SkewBy, [number, number], 'Skews by two angles.', 'SkewTo'),
  resize('ResizeTo', ResizeTo, 'Changes the content size to a size.'),
  resize('ResizeBy', ResizeBy, 'Adds to the content size.'),
  timed('FadeTo', FadeTo, [t.channel], 'Fades to an opacity.'),
  timed('FadeIn', FadeIn, [], 'Fades to opaque.', 'FadeTo'),
  timed('FadeOut', FadeOut, [], 'Fades to transparent.', 'FadeTo'),
  tint('TintTo', TintTo, t.optional(t.channel, 0), 'Changes to a colour.'),
  tint('TintBy', TintBy, t.optional(integer, 0), 'Adds to the colour.'),
  timed('Blink', Blink, [integer], 'Hides and shows a number of times.'),
  timed('ProgressTo', ProgressTo, [number], 'Takes a ProgressTimer or a LoadingBar to a percentage.'),
  timed('ProgressFromTo', ProgressFromTo, [number, number], 'The same, from one percentage to another.'),
];
