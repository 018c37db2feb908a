import { Engine } from '../../core/engine.ts';
import { Node } from '../../core/scene/node.ts';
import { Scheduler, type Task } from '../../core/time/scheduler.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

type Tick = Callback<[number], undefined>;

/** The tasks that scripts can name: by an entry's number, or as a node's one update. */
class ScriptTasks {
  readonly entries = new Map<number, Task>();
  readonly updates = new WeakMap<Node, Task>();
  lastEntry = 0;
}

const nothing = (): void => undefined;

function calling(task: Task, tick: Tick): Task {
  task.callback = tick.ownedBy(task);
  return task;
}

function scheduleEntry(self: Scheduler, tick: Tick, interval: number, paused: boolean, lua: Binder): number {
  const tasks = lua.engine.service(ScriptTasks);
  const task = calling(self.scheduleTimer(nothing, interval), tick);
  task.paused = paused;
  tasks.entries.set(++tasks.lastEntry, task);
  return tasks.lastEntry;
}

function unscheduleEntry(_: Scheduler, entry: number, lua: Binder): void {
  const { entries } = lua.engine.service(ScriptTasks);
  entries.get(entry)?.cancel();
  entries.delete(entry);
}

export function unscheduleUpdate(node: Node): void {
  node.engine.service(ScriptTasks).updates.get(node)?.cancel();
}

/** Replaces the node's one update with a task that is yet to be given its callback. */
export function scheduleUpdate(node: Node, priority: number): Task {
  unscheduleUpdate(node);
  const task = node.managers.scheduler.schedule(nothing, { priority, target: node });
  node.engine.service(ScriptTasks).updates.set(node, task);
  return task;
}

function setScheduler(node: Node, scheduler: Scheduler): void {
  if (scheduler !== node.managers.scheduler) unscheduleUpdate(node);
  node.managers = { ...node.managers, scheduler };
}

export function setNodeHandler(node: Node, handler: Callback<[string], undefined>): void {
  node.onEvent = handler.ownedBy(node, 'node');
}

export const nodeHandler = t.callback([t.string]);
const tick = t.callback([t.number]);
const scheduler = t.object(Scheduler);

export const schedulerClass = defineClass('cc.Scheduler', Scheduler, 'cc.Ref', 'Runs timers and updates.')
  .constructs(
    'new',
    "A scheduler of the game's own, which only its update steps.",
    [],
    (lua) => new Scheduler(lua.engine.report),
  )
  .method('update', 'Runs its updates and timers, for some seconds.', [t.number], (self, seconds) =>
    self.update(seconds),
  )
  .external()
  .inert('removeAllFunctionsToBePerformedInCocosThread', 'There are no other threads.')
  .property('TimeScale', 'Multiplies the time that timers, updates and actions see.', t.number, 'timeScale')
  .query(
    'scheduleScriptFunc',
    "Calls back at an interval in seconds, at most once a frame, and gives the entry's number.",
    [tick, t.number, t.optional(t.boolean, false)],
    t.integer,
    scheduleEntry,
  )
  .mutates()
  .method('unscheduleScriptEntry', 'Ends an entry.', [t.integer], unscheduleEntry);

export const nodeScheduling = extendClass('cc.Node', Node)
  .method(
    'scheduleUpdateWithPriorityLua',
    'Calls back each frame while on stage; a lower priority runs first.',
    [tick, t.optional(t.integer, 0)],
    (self, callback, priority) => calling(scheduleUpdate(self, priority), callback),
  )
  .method('update', 'Calls the update callback now.', [t.number], (self, seconds) =>
    self.engine.service(ScriptTasks).updates.get(self)?.callback(seconds),
  )
  .method('unscheduleUpdate', 'Ends the update callback.', [], unscheduleUpdate)
  .method('pause', "Pauses this node's actions, update and listeners.", [], (self) => self.pause())
  .method('resume', 'Undoes pause.', [], (self) => self.resume())
  .method('cleanup', 'Stops the actions and updates of the node and its descendants.', [], (self) => self.cleanup())
  .method(
    'registerScriptHandler',
    'Calls back with enter, enterTransitionFinish, exitTransitionStart, exit and cleanup.',
    [nodeHandler],
    setNodeHandler,
  )
  .method('unregisterScriptHandler', 'Ends those calls.', [], (self, lua) => lua.disown(self, 'node'))
  .query('isScheduled', 'False: only C++ schedules a callback by key.', [t.string], t.boolean, () => false)
  .query('getScheduler', 'What runs its update.', [], scheduler, (self) => self.managers.scheduler)
  .method('setScheduler', 'Ends its update, and has another scheduler run later ones.', [scheduler], setScheduler);

export const directorScheduling = extendClass('cc.Director', Engine)
  .getter('Scheduler', 'The scheduler that runs in each frame, and that new nodes get.', scheduler, 'scheduler')
  .method(
    'setScheduler',
    'Sets another. The first, which steps the actions, then rests.',
    [scheduler],
    (engine, other) => {
      engine.managers = { ...engine.managers, scheduler: other };
    },
  );
