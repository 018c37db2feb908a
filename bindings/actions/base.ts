import {
  Action,
  checkDuration,
  FiniteTimeAction,
  ActionInstant,
  ActionInterval,
  IrreversibleError,
} from '../../core/actions/action.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { action, seconds } from './codecs.ts';

const maybeNode = t.optional(t.object(Node));

/** Keeps an action alive for the frame, since its own callback may release it. */
function keptAlive<T extends Action>(self: T, { engine }: Binder): T {
  return engine.pool.hold(self);
}

const retarget = (self: Action, node: Node | undefined): void => self.retarget(node);

function reverse(self: Action, { engine }: Binder): Action | undefined {
  try {
    return self.reverse();
  } catch (error) {
    if (!(error instanceof IrreversibleError)) throw error;
    engine.warn(error.message);
    return undefined;
  }
}

export const baseClasses = [
  defineClass('cc.Action', Action, 'cc.Ref', 'A change to a node over time.')
    .query('clone', 'An action that does the same, with no tag.', [], action, (self) => self.clone())
    .creates()
    .query('reverse', 'The action that undoes this one; nil for a To action.', [], t.optional(action), reverse)
    .creates()
    .property('Tag', 'A number to find it by; -1 for none.', t.integer, 'tag')
    .property('Flags', 'Bits to stop it by.', t.integer, 'flags')
    .getter('Target', 'The node that it is running on, if any.', maybeNode, 'target')
    .getter('OriginalTarget', 'The node that it was last started on, if any.', maybeNode, 'originalTarget')
    .method('setTarget', 'Has a started action act on another node.', [maybeNode], retarget)
    .method('setOriginalTarget', 'The same: an action has one node.', [maybeNode], retarget)
    .getter('Done', 'Whether it has reached its end.', t.boolean, 'done')
    .method('startWithTarget', 'Starts it, for a script that steps it itself.', [t.object(Node)], (self, node) =>
      self.start(node),
    )
    .method('step', 'Moves it on by some seconds.', [seconds], (self, time, lua) => keptAlive(self, lua).step(time))
    .method(
      'update',
      'Shows a started action of known length at a fraction of it.',
      [t.number],
      (self, fraction, lua) => {
        if (self instanceof FiniteTimeAction) keptAlive(self, lua).update(fraction);
      },
    )
    .method('stop', 'Ends an action that a script stepped itself.', [], (self) => self.stop()),

  defineClass('cc.FiniteTimeAction', FiniteTimeAction, 'cc.Action', 'An action of known length.')
    .getter('Duration', 'Its length in seconds.', seconds, 'duration')
    .method('setDuration', 'Changes its length.', [seconds], (self, time) => (self.duration = checkDuration(time))),

  defineClass('cc.ActionInterval', ActionInterval, 'cc.FiniteTimeAction', 'An action that takes time.')
    .getter('Elapsed', 'Seconds since it started.', seconds, 'elapsed')
    .query(
      'initWithDuration',
      'Sets its length.',
      [seconds],
      t.boolean,
      (self, time) => (self.duration = checkDuration(time)) >= 0,
    )
    .mutates()
    .query('getAmplitudeRate', '0: only a grid action has one.', [], t.number, () => 0)
    .inert('setAmplitudeRate', 'Only a grid action has one.'),

  defineClass('cc.ActionInstant', ActionInstant, 'cc.FiniteTimeAction', 'An action that takes no time.'),

  defineNamespace('cc', 'The engine.').constants({ ACTION_TAG_INVALID: -1, REPEAT_FOREVER: 0xfffffffe }),
];
