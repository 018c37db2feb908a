import { ArgumentError } from '../../vm/errors.ts';
import type { LuaTable, LuaUserdata, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, codec, formatRejection, MISMATCH, rejectionOf } from '../tolua/codec.ts';
import type { Declaration } from '../tolua/declare.ts';
import type { Type } from '../tolua/objects.ts';

/**
 * A C library's object. Unlike a Cocos class, it has no global table and takes no fields. As a result it is a bare
 * pointer: `userdataMaker` gives one methods.
 */
export function userdata<T extends object>(name: string, type: Type<T>): Codec<T> {
  return codec<T>(
    'userdata',
    (value, { vm }) => {
      const payload = vm.payloadOf(value);
      return payload instanceof type ? payload : MISMATCH;
    },
    (object, { vm }) => vm.newUserdata(object, undefined),
    name,
  );
}

/**
 * A function that hands such objects to Lua.
 * @param methods Functions whose first argument is the object.
 */
export function userdataMaker<T extends object>(
  lua: Binder,
  methods: Declaration,
  describe: (object: T) => string,
): (object: T) => LuaUserdata {
  const { vm } = lua;
  let metatable: LuaTable | undefined;
  return (object) => {
    if (!metatable) {
      metatable = vm.newTable();
      const toString = vm.newFunction('__tostring', (value) => describe(vm.payloadOf(value) as T));
      vm.rawSet(metatable, '__index', lua.tableOf(methods));
      vm.rawSet(metatable, '__tostring', toString);
    }
    return vm.newUserdata(object, metatable);
  };
}

class Metatables {
  readonly known = new Map<Declaration, LuaTable>();
}

/** The one table of a type's methods and metamethods, which is its own `__index`, as `luaL_newmetatable` is used. */
export function metatableOf(lua: Binder, methods: Declaration): LuaTable {
  const { known } = lua.engine.service(Metatables);
  let metatable = known.get(methods);
  if (!metatable) {
    known.set(methods, (metatable = lua.tableOf(methods)));
    lua.vm.rawSet(metatable, '__index', metatable);
  }
  return metatable;
}

/** The object in a method's first argument, for a method that must also give that argument back. */
export function payloadOf<T>(lua: Binder, self: LuaValue, type: Codec<T>): T {
  const object = type.read(self, lua);
  if (object === MISMATCH) throw new ArgumentError(1, formatRejection(rejectionOf(type, self, lua)));
  return object;
}
