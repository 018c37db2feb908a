import { EventDispatcher } from '../../core/events/dispatcher.ts';
import { Node } from '../../core/scene/node.ts';
import { Scheduler, type Task, type TaskOptions, TIMER_PRIORITY } from '../../core/time/scheduler.ts';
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

function schedule({ engine }: Binder, tick: Tick, options: TaskOptions): Task {
  const task = engine.scheduler.schedule(() => undefined, options);
  task.callback = tick.ownedBy(task);
  return task;
}

function scheduleEntry(_: Scheduler, tick: Tick, interval: number, paused: boolean, lua: Binder): number {
  const tasks = lua.engine.service(ScriptTasks);
  const task = schedule(lua, tick, { interval, priority: TIMER_PRIORITY });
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

function scheduleUpdate(node: Node, tick: Tick, priority: number, lua: Binder): void {
  unscheduleUpdate(node);
  node.engine.service(ScriptTasks).updates.set(node, schedule(lua, tick, { priority, target: node }));
}

export function setNodeHandler(node: Node, handler: Callback<[string], undefined>): void {
  node.onEvent = handler.ownedBy(node, 'node');
}

export const nodeHandler = t.callback([t.string]);
const tick = t.callback([t.number]);

export const schedulerClass = defineClass('cc.Scheduler', Scheduler, undefined, 'Runs timers and updates.')
  .property('TimeScale', 'Multiplies the time that timers, updates and actions see.', t.number, 'timeScale')
  .query(
    'scheduleScriptFunc',
    "Calls back at an interval in seconds, or each frame for 0, and gives the entry's number.",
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
    scheduleUpdate,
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
  .query('getScheduler', "The director's scheduler.", [], t.object(Scheduler), (self) => self.engine.scheduler)
  .query(
    'getEventDispatcher',
    "The director's dispatcher.",
    [],
    t.object(EventDispatcher),
    (self) => self.engine.dispatcher,
  );
