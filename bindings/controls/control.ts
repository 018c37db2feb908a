import { Control, ControlEvent, ControlState, eventsIn } from '../../core/controls/control.ts';
import type { Engine } from '../../core/engine.ts';
import { Touch } from '../../core/events/events.ts';
import { Node } from '../../core/scene/node.ts';
import type { Callback } from '../tolua/callbacks.ts';
import type { Codecs, Values } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import type { Type } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';

export const touch = t.object(Touch);
export const controlHandler = t.callback([t.object(Node), t.integer]);

const withPrefix = (prefix: string, values: Readonly<Record<string, number>>): Record<string, number> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, value]));

export const controlConstants = defineNamespace('cc', 'The engine.').constants({
  ...withPrefix('CONTROL_EVENTTYPE_', ControlEvent),
  ...withPrefix('CONTROL_STATE_', ControlState),
  ...numbered('MINUS PLUS NONE', 'CONTROL_STEPPER_PART_'),
});

/** Each event has one handler, which a later one replaces. */
export function setControlHandler(
  control: Control,
  handler: Callback<[Node, number], undefined>,
  events: number,
): void {
  for (const event of eventsIn(events)) {
    const call = handler.ownedBy(control, `control ${event}`);
    control.handlers.set(event, (sent) => call(control, sent));
  }
}

type ControlType<T> = new (engine: Engine) => T;

/** The pool ends a control that is left half built because it refused a part. */
export const blank = <T extends Node>(type: ControlType<T>, engine: Engine): T => engine.pool.hold(new type(engine));

export function defineControl<T extends Node>(name: string, type: ControlType<T>, doc: string): ClassDeclaration<T> {
  return defineClass(name, type, 'cc.Control', doc).constructs(
    'new',
    'One with no parts, for an init method.',
    [],
    ({ engine }) => new type(engine),
  );
}

/** Declares a `create`, and the init method that takes the same arguments. */
export function withInit<T extends Node, const A extends Codecs>(
  declaration: ClassDeclaration<T>,
  name: string,
  doc: string,
  args: A,
  init: (self: T, ...args: Values<A>) => unknown,
): void {
  const run = (self: T, values: readonly unknown[]): T => {
    init(self, ...(values.slice(0, args.length) as Values<A>));
    return self;
  };
  declaration
    .constructs('create', doc, args, ({ engine }, ...values) =>
      run(blank(declaration.type as ControlType<T>, engine), values),
    )
    .query(name, doc, args, t.boolean, (self, ...values) => Boolean(run(self, values)))
    .mutates();
}

/** Declares `getName` and `setName` for a part. As in Cocos, setting one does not make it a child. */
export function partsOf<T extends Control>(
  declaration: ClassDeclaration<T>,
): <K extends keyof T['parts']>(name: string, doc: string, type: Type<T['parts'][K] & Node>, key: K) => void {
  return (name, doc, type, key) => {
    const part = t.optional(t.object<Node>(type));
    declaration
      .query(`get${name}`, doc, [], part, (self) => (self.parts as Record<typeof key, Node | undefined>)[key])
      .method(`set${name}`, doc, [part], (self, node) => self.setParts({ [key]: node }));
  };
}

export const controlClass = defineClass<Control>('cc.Control', Control, 'cc.Layer', 'The base of the older controls.')
  .constructs('create', 'One that shows nothing and takes no touches.', [], ({ engine }) => new Control(engine))
  .method(
    'registerControlEventHandler',
    'Calls back with the control and the event, for a sum of cc.CONTROL_EVENTTYPE_ values.',
    [controlHandler, t.integer],
    setControlHandler,
  )
  .method('unregisterControlEventHandler', 'Drops the callbacks of those events.', [t.integer], (self, events, lua) => {
    for (const event of eventsIn(events)) lua.disown(self, `control ${event}`);
  })
  .method('sendActionsForControlEvents', 'Calls the callbacks of those events.', [t.integer], (self, events) =>
    self.send(events),
  )
  .external()
  .getter('State', 'A cc.CONTROL_STATE_ value.', t.integer, 'state')
  .getter('Enabled', 'Whether it takes touches.', t.boolean, 'enabled')
  .method('setEnabled', 'Sets that.', [t.boolean], (self, on) => self.setEnabled(on))
  .getter('Selected', 'Whether it is selected.', t.boolean, 'selected')
  .method('setSelected', 'Sets that.', [t.boolean], (self, on) => self.setSelected(on))
  .getter('Highlighted', 'Whether it looks pressed.', t.boolean, 'highlighted')
  .method('setHighlighted', 'Sets that.', [t.boolean], (self, on) => self.setHighlighted(on))
  .method('needsLayout', 'Places its parts again.', [], (self) => self.layOut())
  .query('hasVisibleParents', 'Whether its ancestors are visible.', [], t.boolean, (self) => self.parent?.shown ?? true)
  .query('isTouchInside', 'Whether a touch is on it.', [touch], t.boolean, (self, at) => self.contains(at))
  .query('getTouchLocation', 'Where a touch is in its own space.', [touch], t.point, (self, at) => self.locationOf(at));
