import type { LuaTable, LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import { formatRejection, MISMATCH, rejectionOf, writeOne } from './codec.ts';
import type { Field } from './declare.ts';

/** Puts a class's fields in front of what an instance's metatable already does. */
export function addFields(metatable: LuaTable, fields: readonly Field[], lua: Binder): void {
  if (fields.length === 0) return;
  const { vm } = lua;
  const [index, newIndex] = [vm.rawGet(metatable, '__index'), vm.rawGet(metatable, '__newindex')];

  const read = vm.newFunction('__index', (self, key) => {
    const field = fields.find(({ name }) => name === key);
    if (field) return writeOne(field.type, field.get(objectOf(self, field, lua) as never, lua), lua);
    return vm.isFunction(index) ? vm.call(index, self, key)[0] : vm.get(index, key);
  });
  const write = vm.newFunction('__newindex', (self, key, value) => {
    const field = fields.find(({ name }) => name === key);
    if (field) assign(field, self, value, lua);
    else if (vm.isFunction(newIndex)) vm.call(newIndex, self, key, value);
    else vm.set(newIndex, key, value);
    return [];
  });
  vm.rawSet(metatable, '__index', read);
  vm.rawSet(metatable, '__newindex', write);
}

function objectOf(self: LuaValue, { name }: Field, lua: Binder): object {
  const object = lua.handles.of(self)?.object;
  if (!object) throw new Error(`cannot use the field '${name}' of ${lua.describe(self)}`);
  return object;
}

function assign(field: Field, self: LuaValue, value: LuaValue, lua: Binder): void {
  const { name, type, set } = field;
  if (!set) throw new Error(`the field '${name}' is read-only`);
  const run = ([target, given]: LuaValue[]): [] => {
    const [object, read] = [objectOf(target, field, lua), type.read(given, lua)];
    if (read === MISMATCH) {
      throw new Error(`bad value for the field '${name}' (${formatRejection(rejectionOf(type, given, lua))})`);
    }
    set(object as never, read as never);
    return [];
  };
  if (!lua.interceptor) return void run([self, value]);
  const owner = lua.describe(self);
  const accepts = ([, given]: LuaValue[]): boolean => type.read(given, lua) !== MISMATCH;
  lua.interceptor(
    { owner, name, kind: 'method', effect: 'mutates', result: undefined, resultClass: undefined, accepts, run },
    [self, value],
  );
}
