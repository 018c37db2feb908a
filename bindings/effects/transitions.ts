import { fade, FLIPS, pageTurn, TRANSITION_STYLES } from '../../core/effects/transitions/styles.ts';
import { TransitionScene } from '../../core/effects/transitions/transition-scene.ts';
import { Scene } from '../../core/scene/layer.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const scene = t.object(Scene);

/** Cocos derives each direction of a kind from one of them. */
const BASES: readonly (readonly [RegExp, string])[] = [
  [/^Fade(BL|Up|Down)/, 'FadeTR'],
  [/^MoveIn[RTB]/, 'MoveInL'],
  [/^SlideIn[RTB]/, 'SlideInL'],
  [/^Progress/, 'Progress'],
  [/^SplitRows/, 'SplitCols'],
];

const baseOf = (name: string): string => `cc.Transition${BASES.find(([names]) => names.test(name))?.[1] ?? 'Scene'}`;

export const transitionClasses = [
  defineClass('cc.TransitionScene', TransitionScene, 'cc.Scene', 'Leads from the running scene to another.')
    .getter('InScene', 'The scene that it leads to.', scene, 'destination')
    .getter('Duration', 'Its length in seconds.', t.number, 'duration')
    .method('finish', 'Skips to its end.', [], (self) => (self.finished = true)),
  defineClass('cc.TransitionSceneOriented', TransitionScene, 'cc.TransitionScene', 'A transition that flips.'),
  defineClass('cc.TransitionProgress', TransitionScene, 'cc.TransitionScene', 'A transition that wipes.'),

  defineClass(
    'cc.TransitionFade',
    TransitionScene,
    'cc.TransitionScene',
    'Fades out to a colour, and in from it.',
  ).constructs(
    'create',
    'From seconds, the next scene and the colour, by default black.',
    [t.number, scene, t.optional(t.color3, { r: 0, g: 0, b: 0 })],
    (lua, seconds, next, color) => new TransitionScene(lua.engine, seconds, next, fade(color)),
  ),

  defineClass('cc.TransitionPageTurn', TransitionScene, 'cc.TransitionScene', 'Turns a page.').constructs(
    'create',
    'From seconds, the next scene, and whether it turns backwards.',
    [t.number, scene, t.optional(t.boolean, false)],
    (lua, seconds, next, backwards) => new TransitionScene(lua.engine, seconds, next, pageTurn(backwards)),
  ),

  ...Object.entries(TRANSITION_STYLES).map(([name, style]) =>
    defineClass(`cc.Transition${name}`, TransitionScene, baseOf(name), `A change of scene: ${name}.`).constructs(
      'create',
      'From seconds and the next scene.',
      [t.number, scene],
      (lua, seconds, next) => new TransitionScene(lua.engine, seconds, next, style),
    ),
  ),

  ...Object.entries(FLIPS).map(([name, flip]) => {
    // Right over is 1, and up over is 0.
    const usual = name.endsWith('Y') ? 0 : 1;
    return defineClass(
      `cc.Transition${name}`,
      TransitionScene,
      'cc.TransitionSceneOriented',
      `A change of scene: ${name}.`,
    ).constructs(
      'create',
      'From seconds, the next scene and a `cc.TRANSITION_ORIENTATION_`, by default right over or up over.',
      [t.number, scene, t.optional(t.integer, usual)],
      (lua, seconds, next, way) => new TransitionScene(lua.engine, seconds, next, flip(way === usual ? 1 : -1)),
    );
  }),

  defineNamespace('cc', 'The engine.').constants({
    ...numbered('LEFT_OVER RIGHT_OVER', 'TRANSITION_ORIENTATION_'),
    ...numbered('UP_OVER DOWN_OVER', 'TRANSITION_ORIENTATION_'),
  }),
];
