import { type Declaration, defineNamespace } from '../../bindings/tolua/declare.ts';
import * as t from '../../bindings/tolua/strict-types.ts';
import { TOUCH_PHASES } from '../../core/events/events.ts';
import type { Observer } from '../observer.ts';
import { DRIVER_POINTER, DriverState } from './driver.ts';
import type { Reporter } from './reporter.ts';
import { type Stats, statsOf } from './stats.ts';

const { integer, number } = t;
const stats = t.record<Stats>('table', { drawCalls: integer, quads: integer, nodes: integer, handlers: integer });

/** What the prelude and the framework need of the host. It is theirs alone, and no part of the Lua API. */
export function hostModule(reporter: Reporter, observer?: Observer): Declaration {
  return defineNamespace('moonstage.host', 'Internal.')
    .func('report', 'Counts an error that a script handled.', [t.string], t.none, (_, message) =>
      reporter.handled(message),
    )
    .func('warn', 'Gives a warning.', [t.string], t.none, ({ engine }, message) => engine.warn(message))
    .func(
      'isDriver',
      "Whether a coroutine is the driver's.",
      [t.optional(t.raw)],
      t.boolean,
      ({ engine }, thread) => thread !== undefined && thread === engine.service(DriverState).thread,
    )
    .pure()
    .func(
      'touch',
      'Queues a touch, of a finger that may be given by number.',
      [t.enumeration('phase', TOUCH_PHASES), number, number, t.optional(integer, 0)],
      t.none,
      ({ engine }, phase, x, y, finger) => engine.input.touch(phase, DRIVER_POINTER - finger, { x, y }),
    )
    .func(
      'mouse',
      'Queues "down", "up" or "move", with a place and a button.',
      [t.string, number, number, t.optional(integer)],
      t.none,
      ({ engine }, phase, x, y, button) => engine.input.mouse(phase as 'down' | 'up' | 'move', { x, y }, button),
    )
    .func(
      'scroll',
      'Queues a turn of the wheel; y is away from the user.',
      [number, number],
      t.none,
      ({ engine }, x, y) => engine.input.scroll(engine.input.cursor ?? { x: 0, y: 0 }, { x, y: -y }),
    )
    .func('key', 'Queues a key.', [integer, t.boolean], t.none, ({ engine }, key, pressed) =>
      engine.input.key(key, pressed),
    )
    .func('type', 'Types into the field that is being edited, if any.', [t.string], t.boolean, ({ engine }, keys) =>
      engine.input.type(keys),
    )
    .func(
      'traceDialog',
      'Tells `dev` and Sentry of a step, with its subject and details.',
      [t.string, t.raw, t.optional(t.raw)],
      t.none,
      (lua, ...step) => {
        observer?.dialog(lua, ...step);
        reporter.events.emit('dialog', step);
      },
    )
    .func('rebuildsPanels', 'Whether this is `dev`.', [], t.boolean, () => observer !== undefined)
    .pure()
    .func(
      'isOutdated',
      'Whether an edit concerns a panel.',
      [t.raw, t.optional(t.raw)],
      t.boolean,
      (_, maker, panel) => {
        return observer?.isOutdated(maker, panel) ?? false;
      },
    )
    .pure()
    .func('stats', 'The counts.', [], stats, statsOf)
    .pure();
}
