import type { Action } from '../../core/actions/action.ts';
import { ActionManager, actionManagerOf as managerOf } from '../../core/actions/action-manager.ts';
import { Engine } from '../../core/engine.ts';
import { Node } from '../../core/scene/node.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import { nilIfDead } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';
import { action } from './codecs.ts';
import type { Binder } from '../tolua/binder.ts';

const node = t.object(Node);
const manager = t.object(ActionManager);
const taggedIn = (self: ActionManager, target: Node, tag: number): Action[] =>
  self.actionsOf(target).filter((each) => each.tag === tag);
const firstTagged = (self: ActionManager, tag: number, target: Node): Action | undefined =>
  taggedIn(self, target, tag)[0];
const countIn = (self: ActionManager, target: Node): number => self.actionsOf(target).length;
const countTagged = (self: ActionManager, target: Node, tag: number): number => taggedIn(self, target, tag).length;

function stopOne(self: ActionManager, stopped: Action | undefined): void {
  if (stopped) self.stop(stopped);
}

const stopFirstTagged = (self: ActionManager, tag: number, target: Node): void =>
  stopOne(self, firstTagged(self, tag, target));
const stopTagged = (self: ActionManager, tag: number, target: Node): void =>
  self.stopAll(target, (each) => each.tag === tag);
const stopFlagged = (self: ActionManager, flags: number, target: Node): void =>
  self.stopAll(target, (each) => (each.flags & flags) !== 0);

/** A method of the manager as one of the node. */
function onNode<A, R>(method: (self: ActionManager, value: A, target: Node) => R): (target: Node, value: A) => R {
  return (target, value) => method(managerOf(target), value, target);
}

const run = (target: Node, started: Action): Action => managerOf(target).run(target, started);
const currentManager = (engine: Engine): ActionManager => managerOf({ engine, managers: engine.managers });

function setManager(target: Node, actionManager: ActionManager): void {
  if (actionManager !== managerOf(target)) managerOf(target).stopAll(target);
  target.managers = { ...target.managers, actionManager };
}

function newManager({ engine }: Binder): ActionManager {
  return Object.assign(new ActionManager(engine, false), { onParentless: engine.service(ActionManager).onParentless });
}

export const runningClasses = [
  extendClass('cc.Node', Node)
    .query('runAction', 'Starts an action, and gives it back.', [action], action, run)
    .mutates()
    .method(
      'stopAction',
      'Stops an action where it is; nil or an ended one is ignored.',
      [nilIfDead(action)],
      onNode(stopOne),
    )
    .method('stopAllActions', "Stops this node's actions.", [], (self) => managerOf(self).stopAll(self))
    .method('stopActionByTag', 'Stops the first action with a tag.', [t.integer], onNode(stopFirstTagged))
    .method('stopAllActionsByTag', 'Stops every action with a tag.', [t.integer], onNode(stopTagged))
    .method('stopActionsByFlags', 'Stops every action that has any of these bits.', [t.integer], onNode(stopFlagged))
    .query(
      'getActionByTag',
      'The first action with a tag, if any.',
      [t.integer],
      t.optional(action),
      onNode(firstTagged),
    )
    .query('getNumberOfRunningActions', 'How many actions it runs; a Sequence is one.', [], t.integer, (self) =>
      countIn(managerOf(self), self),
    )
    .query('getNumberOfRunningActionsByTag', 'How many of them have a tag.', [t.integer], t.integer, (self, tag) =>
      countTagged(managerOf(self), self, tag),
    )
    .query('getActionManager', 'What runs its actions.', [], manager, managerOf)
    .method('setActionManager', 'Stops its actions, and has another manager run later ones.', [manager], setManager),

  extendClass('cc.Director', Engine)
    .query('getActionManager', 'The action manager of new nodes.', [], manager, currentManager)
    .method('setActionManager', 'Sets another, which the game must step.', [manager], (engine, actionManager) => {
      engine.managers = { ...engine.managers, actionManager };
    }),

  defineClass('cc.ActionManager', ActionManager, 'cc.Ref', 'Steps running actions.')
    .constructs('new', "A manager of the game's own, which only its update steps.", [], newManager)
    .method(
      'addAction',
      'Starts an action on a node, on stage or not. Whether it is paused counts only for a first action.',
      [action, node, t.boolean],
      (self, added, target, paused) => self.run(target, added, paused),
    )
    .method('removeAction', 'Stops an action.', [nilIfDead(action)], stopOne)
    .method('update', 'Steps every action by some seconds.', [t.number], (self, time) => self.stepNow(time))
    .method('removeAllActions', 'Stops the actions of every node.', [], (self) => self.clear())
    .method(
      'removeAllActionsFromTarget',
      "Stops a node's actions.",
      [nilIfDead(node)],
      (self, target) => target && self.stopAll(target),
    )
    .method('removeActionByTag', "Stops a node's first action with a tag.", [t.integer, node], stopFirstTagged)
    .method('removeAllActionsByTag', "Stops a node's actions with a tag.", [t.integer, node], stopTagged)
    .method('removeActionsByFlags', 'The same, by bits.', [t.integer, node], stopFlagged)
    .query(
      'getActionByTag',
      "A node's first action with a tag, if any.",
      [t.integer, node],
      t.optional(action),
      firstTagged,
    )
    .getter('NumberOfRunningActions', 'How many actions all nodes run.', t.integer, 'count')
    .query('getNumberOfRunningActionsInTarget', 'How many a node runs.', [node], t.integer, countIn)
    .query(
      'getNumberOfRunningActionsInTargetByTag',
      'How many of them have a tag.',
      [node, t.integer],
      t.integer,
      countTagged,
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
