import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import { type Codec, inlined, MISMATCH } from './codec.ts';
import { optional } from './scalars.ts';

/** A class, whatever its constructor takes. */
export type Type<T> = abstract new (...args: never[]) => T;

/** An instance of a bound class. Its editor type is the TypeScript name, which a `ClassRegistry` maps to the Lua one. */
export function object<T extends object>(type: Type<T>): Codec<T> {
  const expected = (lua: Binder): string => lua.classes.forPrototype(type.prototype as object)?.name ?? type.name;
  return {
    type: type.name,
    expected,
    objectType: type,
    read: inlined(
      (value: LuaValue, lua: Binder) => {
        const found = lua.handles.of(value)?.object;
        return found instanceof type ? found : MISMATCH;
      },
      (value, source) => {
        const subject = source.subjectOf(value);
        return { test: `${value}!==undefined&&${subject} instanceof ${source.constant(type)}`, value: subject };
      },
    ),
    write: (value, lua) => lua.handles.wrap(value),
  };
}

/** An optional object, where a dead one reads as nil. Scripts often pass on an action or a node that has ended. */
export function nilIfDead<T>(inner: Codec<T>): Codec<T | undefined> {
  const maybe = optional(inner);
  return {
    ...maybe,
    read(value, lua) {
      const read = maybe.read(value, lua);
      const handle = read === MISMATCH ? lua.handles.of(value) : undefined;
      return handle && !handle.object ? undefined : read;
    },
  };
}
