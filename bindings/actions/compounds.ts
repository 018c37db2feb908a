import type { ActionGroup } from '../../core/actions/action-group.ts';
import type { FiniteTimeAction } from '../../core/actions/action.ts';
import { DelayTime } from '../../core/actions/delay-time.ts';
import { Follow } from '../../core/actions/follow.ts';
import { Repeat, RepeatForever } from '../../core/actions/repeat.ts';
import { Sequence } from '../../core/actions/sequence.ts';
import { Spawn } from '../../core/actions/spawn.ts';
import { Speed } from '../../core/actions/speed.ts';
import { TargetedAction } from '../../core/actions/targeted-action.ts';
import { Node } from '../../core/scene/node.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import { nilIfDead } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';
import { finiteAction, seconds } from './codecs.ts';

const node = t.object(Node);
const bounds = t.optional(t.rect);

function replaceActions(self: ActionGroup, actions: readonly FiniteTimeAction[]): boolean {
  if (actions.length > 0) self.setActions(actions);
  return actions.length > 0;
}

function group<T extends ActionGroup>(
  name: string,
  type: new (actions: readonly FiniteTimeAction[]) => T,
  doc: string,
): ClassDeclaration<T> {
  return defineClass<T>(name, type, 'cc.ActionInterval', doc)
    .constructs('create', 'From a table of actions.', [t.list(finiteAction)], (_, actions) => new type(actions))
    .query('init', 'Takes a table of other actions; false for none.', [t.list(finiteAction)], t.boolean, replaceActions)
    .mutates()
    .constructs('createWithTwoActions', 'From two.', [finiteAction, finiteAction], (_, a, b) => new type([a, b]))
    .constructs(
      'create',
      'From the arguments, of which any that is nil or dead is left out.',
      [t.rest(nilIfDead(finiteAction))],
      (_, actions) => new type(actions.filter((each) => each !== undefined)),
    );
}

export const compoundClasses = [
  group('cc.Sequence', Sequence, 'Runs actions one after another.'),
  group('cc.Spawn', Spawn, 'Runs actions together.'),

  defineClass('cc.DelayTime', DelayTime, 'cc.ActionInterval', 'Waits.').constructs(
    'create',
    'A wait of some seconds.',
    [seconds],
    (_, time) => new DelayTime(time),
  ),

  defineClass('cc.Repeat', Repeat, 'cc.ActionInterval', 'Runs an action a number of times.')
    .constructs(
      'create',
      'The count is unsigned, so -1 is as good as endless.',
      [finiteAction, t.integer],
      (_, inner, times) => new Repeat(inner, times >>> 0),
    )
    .getter('InnerAction', 'The action repeated.', finiteAction, 'inner'),

  defineClass('cc.RepeatForever', RepeatForever, 'cc.ActionInterval', 'Runs an action until it is stopped.')
    .constructs('create', 'It cannot be part of a Sequence or a Spawn.', [finiteAction], (_, inner) => {
      return new RepeatForever(inner);
    })
    .getter('InnerAction', 'The action repeated.', finiteAction, 'inner'),

  defineClass('cc.Speed', Speed, 'cc.Action', 'Runs an action at a speed that can be changed.')
    .constructs('create', 'From an action and a factor.', [finiteAction, t.number], (_, inner, speed) => {
      return new Speed(inner, speed);
    })
    .property('Speed', 'Multiplies the time that the action sees.', t.number, 'speed')
    .getter('InnerAction', 'That action.', finiteAction, 'inner'),

  defineClass('cc.TargetedAction', TargetedAction, 'cc.ActionInterval', 'Runs an action on another node.')
    .constructs('create', 'From that node and the action.', [node, finiteAction], (_, target, inner) => {
      return new TargetedAction(target, inner);
    })
    .property('ForcedTarget', 'That node.', node, 'forcedTarget'),

  defineClass('cc.Follow', Follow, 'cc.Action', 'Moves a layer to keep one of its children in the middle.')
    .constructs('create', 'Follows a node, showing nothing outside the bounds.', [node, bounds], (_, target, rect) => {
      return new Follow(target, rect);
    })
    .constructs(
      'createWithOffset',
      'The same, keeping the node an x and a y from the middle.',
      [node, t.number, t.number, bounds],
      (_, target, x, y, rect) => new Follow(target, rect, { x, y }),
    )
    .property('BoundarySet', 'Whether the bounds apply.', t.boolean, 'bounded'),
];
