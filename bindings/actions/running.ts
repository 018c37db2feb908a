import type { Action } from '../../core/actions/action.ts';
import { ActionManager } from '../../core/actions/action-manager.ts';
import { Engine } from '../../core/engine.ts';
import { Node } from '../../core/scene/node.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import { nilIfDead } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';
import { action } from './codecs.ts';

const node = t.object(Node);
const manager = t.object(ActionManager);
const managerOf = ({ engine }: Node): ActionManager => engine.service(ActionManager);

const tagged = (target: Node, tag: number): Action[] =>
  managerOf(target)
    .actionsOf(target)
    .filter((each) => each.tag === tag);
const firstTagged = (target: Node, tag: number): Action | undefined => tagged(target, tag)[0];
const countOf = (target: Node): number => managerOf(target).actionsOf(target).length;

function stopOne(target: Node, stopped: Action | undefined): void {
  if (stopped) managerOf(target).stop(stopped);
}

const stopFirstTagged = (target: Node, tag: number): void => stopOne(target, firstTagged(target, tag));
const stopTagged = (target: Node, tag: number): void => managerOf(target).stopAll(target, (each) => each.tag === tag);
const stopFlagged = (target: Node, flags: number): void =>
  managerOf(target).stopAll(target, (each) => (each.flags & flags) !== 0);

const run = (target: Node, started: Action): Action => managerOf(target).run(target, started);

/** As in Cocos, `paused` counts only for a node that has no actions yet. */
function addAction(self: ActionManager, added: Action, target: Node, paused: boolean): void {
  const first = countOf(target) === 0;
  self.run(target, added);
  if (first && paused) self.pause(target);
  else if (first) self.resume(target);
}

export const runningClasses = [
  extendClass('cc.Node', Node)
    .query('runAction', 'Starts an action, and gives it back.', [action], action, run)
    .mutates()
    .method('stopAction', 'Stops an action where it is; nil or an ended one is ignored.', [nilIfDead(action)], stopOne)
    .method('stopAllActions', "Stops this node's actions.", [], (self) => managerOf(self).stopAll(self))
    .method('stopActionByTag', 'Stops the first action with a tag.', [t.integer], stopFirstTagged)
    .method('stopAllActionsByTag', 'Stops every action with a tag.', [t.integer], stopTagged)
    .method('stopActionsByFlags', 'Stops every action that has any of these bits.', [t.integer], stopFlagged)
    .query('getActionByTag', 'The first action with a tag, if any.', [t.integer], t.optional(action), firstTagged)
    .query('getNumberOfRunningActions', 'How many actions it runs; a Sequence is one.', [], t.integer, countOf)
    .query(
      'getNumberOfRunningActionsByTag',
      'How many of them have a tag.',
      [t.integer],
      t.integer,
      (self, tag) => tagged(self, tag).length,
    )
    .query('getActionManager', "The director's action manager.", [], manager, managerOf),

  extendClass('cc.Director', Engine).query('getActionManager', 'The action manager.', [], manager, (engine) =>
    engine.service(ActionManager),
  ),

  defineClass('cc.ActionManager', ActionManager, undefined, 'Steps every running action.')
    .method('addAction', 'Starts an action on a node, on stage or not.', [action, node, t.boolean], addAction)
    .method('removeAction', 'Stops an action.', [nilIfDead(action)], (self, stopped) => stopped && self.stop(stopped))
    .method('update', 'Steps every action by some seconds, besides what the frame does.', [t.number], (self, time) =>
      self.stepNow(time),
    )
    .method('removeAllActions', 'Stops the actions of every node.', [], (self) => self.clear())
    .method(
      'removeAllActionsFromTarget',
      "Stops a node's actions.",
      [nilIfDead(node)],
      (self, target) => target && self.stopAll(target),
    )
    .method('removeActionByTag', "Stops a node's first action with a tag.", [t.integer, node], (_, tag, target) =>
      stopFirstTagged(target, tag),
    )
    .method('removeAllActionsByTag', "Stops a node's actions with a tag.", [t.integer, node], (_, tag, target) =>
      stopTagged(target, tag),
    )
    .method('removeActionsByFlags', 'The same, by bits.', [t.integer, node], (_, flags, target) =>
      stopFlagged(target, flags),
    )
    .query(
      'getActionByTag',
      "A node's first action with a tag, if any.",
      [t.integer, node],
      t.optional(action),
      (_, tag, target) => firstTagged(target, tag),
    )
    .getter('NumberOfRunningActions', 'How many actions all nodes run.', t.integer, 'count')
    .query('getNumberOfRunningActionsInTarget', 'How many a node runs.', [node], t.integer, (_, target) =>
      countOf(target),
    )
    .query(
      'getNumberOfRunningActionsInTargetByTag',
      'How many of them have a tag.',
      [node, t.integer],
      t.integer,
      (_, target, tag) => tagged(target, tag).length,
    )
    .method('pauseTarget', "Pauses a node's actions.", [node], (self, target) => self.pause(target))
    .method('resumeTarget', 'Undoes pauseTarget.', [node], (self, target) => self.resume(target))
    .query('pauseAllRunningActions', 'Pauses every action, and gives their nodes.', [], t.list(node), (self) =>
      self.pauseAll(),
    )
    .mutates()
    .method('resumeTargets', 'Resumes those nodes that still live.', [t.list(nilIfDead(node))], (self, targets) => {
      for (const target of targets) if (target) self.resume(target);
    }),
];
