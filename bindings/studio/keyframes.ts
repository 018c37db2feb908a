import { INNER_MODES } from '../../core/studio/csb.ts';
import { InnerActionKeyframe } from '../../core/studio/inner-action-keyframe.ts';
import * as keys from '../../core/studio/keyframes.ts';
import { Node } from '../../core/scene/node.ts';
import { Timeline } from '../../core/studio/timeline.ts';
import { READY } from '../compat/initializers.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { integer, number, point } = t;
export const keyframe = t.object(keys.Keyframe);

function frameClass<T extends keys.Keyframe>(
  name: string,
  Type: new () => T,
  doc: string,
  base = 'ccs.Frame',
): ClassDeclaration<T> {
  return defineClass(`ccs.${name}Frame`, Type, base, doc)
    .constructs('create', 'One at frame 0.', [], () => new Type())
    .constructs('new', 'As create.', [], () => new Type());
}

function withPoint<T extends keys.NumericKeyframe>(declared: ClassDeclaration<T>, name: string): ClassDeclaration<T> {
  return declared
    .query(`get${name}`, 'Its value.', [], point, ({ x, y }) => ({ x, y }))
    .method(`set${name}`, 'Sets its value.', [point], (self, { x, y }) => Object.assign(self, { x, y }));
}

export const keyframeClasses = [
  defineClass('ccs.Frame', keys.Keyframe, 'cc.Ref', 'One value of a node at one frame of a timeline.')
    .method('apply', 'Shows a share of the way to the next frame.', [t.number], (self, share) => {
      const [{ node }, frames] = [self, self.timeline?.keyframes ?? []];
      const next = frames.at(frames.indexOf(self) + 1);
      if (node && next) self.interpolate(node, next, share);
    })
    .external()
    .query('clone', 'A copy, in no timeline.', [], keyframe, (self) => self.clone())
    .creates()
    .property('FrameIndex', 'Its frame.', integer, 'index')
    .property('Tween', "Whether the value is interpolated towards the next keyframe's.", t.boolean, 'tweens')
    .property('TweenType', 'The curve of that: -1 custom, 0 linear, or 1 to 30.', integer, 'easing')
    .query('getEasingParams', 'The numbers of the curve.', [], t.list(number), (self) => [...self.easingParams])
    .method('setEasingParams', 'Four points as x, y pairs, or an elastic period.', [t.list(number)], (self, params) => {
      self.easingParams = params;
    })
    .property('Node', 'The node that it changes.', t.optional(t.object(Node)), 'node')
    .getter('Timeline', 'Its timeline, if any.', t.optional(t.object(Timeline)), 'timeline')
    .query('isEnterWhenPassed', 'Whether it is an event.', [], t.boolean, (self) => self instanceof keys.EventKeyframe),

  withPoint(frameClass('Position', keys.PositionKeyframe, 'A position.'), 'Position')
    .property('X', 'Its x.', number, 'x')
    .property('Y', 'Its y.', number, 'y'),
  withPoint(frameClass('AnchorPoint', keys.AnchorKeyframe, 'An anchor.'), 'AnchorPoint'),
  frameClass('Scale', keys.ScaleKeyframe, 'A scale.')
    .property('ScaleX', 'Across.', number, 'x')
    .property('ScaleY', 'Upwards.', number, 'y')
    .method('setScale', 'Sets both.', [number], (self, scale) => (self.x = self.y = scale)),
  frameClass('Rotation', keys.RotationKeyframe, 'A rotation.').property('Rotation', 'In degrees.', number, 'x'),
  frameClass('Skew', keys.SkewKeyframe, 'A skew.')
    .property('SkewX', 'In degrees.', number, 'x')
    .property('SkewY', 'In degrees.', number, 'y'),
  frameClass('RotationSkew', keys.RotationSkewKeyframe, 'A rotation of each axis.', 'ccs.SkewFrame'),
  frameClass('Color', keys.ColorKeyframe, 'A colour.')
    .query('getColor', 'Its value.', [], t.color3, ({ x: r, y: g, z: b }) => ({ r, g, b }))
    .method('setColor', 'Sets its value.', [t.color3], (self, { r: x, g: y, b: z }) =>
      Object.assign(self, { x, y, z }),
    ),
  frameClass('Alpha', keys.OpacityKeyframe, 'An opacity.').property('Alpha', 'From 0 to 255.', integer, 'x'),
  frameClass('Visible', keys.VisibleKeyframe, 'Shows or hides.').property('Visible', 'Which.', t.boolean, 'visible'),
  frameClass('ZOrder', keys.ZOrderKeyframe, 'A local Z.').property('ZOrder', 'Its value.', integer, 'localZ'),
  frameClass('BlendFunc', keys.BlendKeyframe, 'A blend.').property('BlendFunc', 'Its value.', t.blend, 'blend'),
  frameClass('Texture', keys.TextureKeyframe, "A sprite's image.").property(
    'TextureName',
    'A cached sprite frame, or else an image file.',
    t.string,
    'image',
  ),
  frameClass('Event', keys.EventKeyframe, 'A frame event.')
    .property('Event', 'Its name.', t.string, 'event')
    .method('init', READY, [], () => undefined),
  frameClass('InnerAction', InnerActionKeyframe, 'Directs the animation of a nested project node.')
    .property('InnerActionType', 'How it plays.', t.enumeration('ccs.InnerActionType', INNER_MODES), 'mode')
    .property('SingleFrameIndex', 'The frame to pause at.', integer, 'stillFrame')
    .property('StartFrameIndex', 'The first frame to play.', integer, 'start')
    .property('EndFrameIndex', 'The last frame to play.', integer, 'end')
    .method('setEnterWithName', 'Plays a named clip instead.', [t.boolean], (self, on) => (self.usesClip = on))
    .method('setAnimationName', 'Names that clip.', [t.string], (self, name) => (self.clip = name)),
];
