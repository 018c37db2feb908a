/** Cocos also makes an action in two steps: `new`, and then an `init...` method that takes the arguments of `create`. */

import { actionManagerOf } from '../../core/actions/action-manager.ts';
import type { Action, FiniteTimeAction } from '../../core/actions/action.ts';
import { DelayTime } from '../../core/actions/delay-time.ts';
import { FadeIn, FadeOut, FadeTo } from '../../core/actions/fade.ts';
import { Repeat, RepeatForever } from '../../core/actions/repeat.ts';
import { Speed } from '../../core/actions/speed.ts';
import { Animation } from '../../core/assets/animation.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import { ClassDeclaration, type Declaration, extendClass, type Member } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { finiteAction } from './codecs.ts';
import { actionBindings } from './index.ts';

type Maker = (lua: Binder, ...args: unknown[]) => Action;

interface Recipe {
  /** The classes, without `cc.`. */
  readonly classes: RegExp;
  /** By the name of each `init...` method, the constructor whose arguments it takes. */
  readonly methods: Readonly<Record<string, string>>;
  /** Arguments for the first of those constructors, or else for `create`, that make an action which does nothing. */
  readonly blank: (lua: Binder) => unknown[];
}

const ORIGIN = { x: 0, y: 0 };
const idle = (): Action => new DelayTime(0);
const TIMED = { initWithDuration: 'create' };

const RECIPES: readonly Recipe[] = [
  { classes: /^(Move|Jump)/, methods: TIMED, blank: () => [0, ORIGIN, 0, 0] },
  { classes: /^(Bezier|Cardinal|Catmull)/, methods: TIMED, blank: () => [0, [ORIGIN, ORIGIN, ORIGIN], 0] },
  { classes: /^Tint/, methods: TIMED, blank: () => [0, { r: 0, g: 0, b: 0 }] },
  {
    classes: /^(Rotate|Scale|Skew|Fade|Blink|Progress|Delay|Orbit)/,
    methods: TIMED,
    blank: () => [0, 0, 0, 0, 0, 0, 0],
  },
  {
    classes: /^(Sequence|Spawn)/,
    methods: { initWithTwoActions: 'createWithTwoActions' },
    blank: () => [idle(), idle()],
  },
  { classes: /^(Ease|Repeat|Speed)/, methods: { initWithAction: 'create' }, blank: () => [idle(), 1] },
  { classes: /^Targeted/, methods: { initWithTarget: 'create' }, blank: ({ engine }) => [new Node(engine), idle()] },
  {
    classes: /^Follow/,
    methods: { initWithTarget: 'create', initWithTargetAndOffset: 'createWithOffset' },
    blank: ({ engine }) => [new Node(engine)],
  },
  { classes: /^Animate/, methods: { initWithAnimation: 'create' }, blank: () => [new Animation()] },
  { classes: /^Place/, methods: { initWithPosition: 'create' }, blank: () => [ORIGIN] },
  { classes: /^FlipX/, methods: { initWithFlipX: 'create' }, blank: () => [false] },
  { classes: /^FlipY/, methods: { initWithFlipY: 'create' }, blank: () => [false] },
  { classes: /^(Show|Hide|Toggle|RemoveSelf)/, methods: {}, blank: () => [true] },
];

/** An action that is running is stopped first. */
function initFrom(self: Action, model: Action, { engine }: Binder): boolean {
  engine.pool.hold(model);
  if (model.contains(self)) throw new Error('an action cannot be a part of itself');
  if (self.runner) actionManagerOf(self.runner).stop(engine.pool.hold(self));
  self.initFrom(model);
  return true;
}

function asInitializer(constructor: Member, name: string): Member {
  const body = (self: Action, ...args: unknown[]): boolean => {
    const lua = args.at(-1) as Binder;
    return initFrom(self, (constructor.body as Maker)(lua, ...args), lua);
  };
  const doc = `Takes the arguments of ${constructor.name} in place of those that it has.`;
  return { ...constructor, kind: 'method', name, doc, result: t.boolean, body, effect: 'mutates' };
}

function twoStepMembers({ name, type, members }: ClassDeclaration<object>): Declaration[] {
  const recipe = RECIPES.find(({ classes }) => classes.test(name.slice('cc.'.length)));
  const named = (wanted: string): Member[] => members.filter((member) => member.name === wanted);
  const make = named(Object.values(recipe?.methods ?? {})[0] ?? 'create').at(0)?.body as Maker | undefined;
  if (!recipe || !make) return [];
  const extension = extendClass(name, type).constructs('new', 'An action for an init method.', [], (lua) =>
    make(lua, ...recipe.blank(lua)),
  );
  for (const [method, constructor] of Object.entries(recipe.methods)) {
    extension.members.push(...named(constructor).map((member) => asInitializer(member, method)));
  }
  return [extension];
}

function withInnerAction<T extends Action>(
  name: string,
  type: new (...args: never[]) => T,
  around: (self: T, inner: FiniteTimeAction) => T,
): Declaration {
  return extendClass<T>(name, type).method(
    'setInnerAction',
    'Drives another action. If it is running, it stops.',
    [finiteAction],
    (self, inner, lua) => initFrom(self, around(self, inner), lua),
  );
}

const withReverseAction = (name: string, type: typeof FadeIn | typeof FadeOut): Declaration =>
  extendClass<FadeIn | FadeOut>(name, type).method(
    'setReverseAction',
    'Has it end where another fade started.',
    [t.object(FadeTo)],
    (self, fade) => (self.undoes = fade),
  );

export const initializerBindings: Declaration[] = [
  ...actionBindings
    .filter((each): each is ClassDeclaration<object> => each instanceof ClassDeclaration)
    .flatMap(twoStepMembers),
  withInnerAction('cc.Repeat', Repeat, ({ times }, inner) => new Repeat(inner, times)),
  withInnerAction('cc.RepeatForever', RepeatForever, (_, inner) => new RepeatForever(inner)),
  withInnerAction('cc.Speed', Speed, ({ speed }, inner) => new Speed(inner, speed)),
  withReverseAction('cc.FadeIn', FadeIn),
  withReverseAction('cc.FadeOut', FadeOut),
];
