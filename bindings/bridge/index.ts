/** The native halves of `luaj` and `luaoc`. Cocos's Lua halves and quick's call the same two functions. */

import { ArgumentError } from '../../vm/errors.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { BridgeHandlers } from './handlers.ts';
import { javaResult, parseSignature, toJavaType } from './java.ts';

/** The codes that follow `false`, as in Cocos. */
const JAVA_BAD_SIGNATURE = -2;
const OBJC_NO_CLASS = -2;
const NO_METHOD = -3;
const EXCEPTION = -4;

/** True and the result, or false and a code. */
type Outcome = readonly [boolean, LuaValue];

/** A handler's error is reported, and the script gets the code of an exception. */
function callHandler(lua: Binder, className: ByteString, method: ByteString, args: LuaValue[]): Outcome {
  const handlers = lua.engine.service(BridgeHandlers);
  const handler = handlers.find(lua.vm, className, method);
  if (!handler) {
    handlers.warnOfMissing(lua.vm, className, method);
    return [false, NO_METHOD];
  }
  try {
    return [true, lua.vm.callWithHandler(handler, args, lua.handles.errorHandler)[0]];
  } catch (error) {
    lua.engine.report(error);
    return [false, EXCEPTION];
  }
}

function callJava(lua: Binder, className: ByteString, method: ByteString, list: LuaValue, text: ByteString): Outcome {
  const { vm } = lua;
  const signature = parseSignature(text);
  if (!signature) return [false, JAVA_BAD_SIGNATURE];
  const length = vm.isTable(list) ? Math.max(vm.length(list), signature.args.length) : 0;
  const args = Array.from({ length }, (_, i) => toJavaType(lua, signature.args[i], vm.get(list, i + 1)));
  const [ok, value] = callHandler(lua, className, method, args);
  return [ok, ok ? javaResult(lua, signature.result, value) : value];
}

function callObjc(lua: Binder, className: ByteString, method: ByteString, dictionary: LuaValue): Outcome {
  const outcome = callHandler(lua, className, method, lua.vm.isTable(dictionary) ? [dictionary] : []);
  return lua.engine.service(BridgeHandlers).hasClass(className) ? outcome : [false, OBJC_NO_CLASS];
}

function register(lua: Binder, className: ByteString, methods: LuaValue): void {
  if (!lua.vm.isTable(methods)) throw new ArgumentError(2, `table expected, got ${lua.describe(methods)}`);
  lua.engine.service(BridgeHandlers).register(className, methods);
}

const name = t.byteString;
const results = t.tuple(t.boolean, t.raw);

const javaBridge = defineNamespace('LuaJavaBridge', 'What `luaj` calls.').func(
  'callStaticMethod',
  "Calls the handler of a class's method with a list of arguments. Gives true and its result, or false and a code.",
  [name, name, t.optional(t.raw), name],
  results,
  callJava,
);

const objcBridge = defineNamespace('LuaObjcBridge', 'What `luaoc` calls.').func(
  'callStaticMethod',
  "Calls the handler of a class's method with one table. Gives true and its result, or false and a code.",
  [name, name, t.optional(t.raw)],
  results,
  callObjc,
);

const bridgeModule = defineNamespace('moonstage.bridge', 'Handlers for the calls of `luaj` and `luaoc`.')
  .func(
    'register',
    'Has a table of functions answer for a Java or Objective-C class. Of two for one method, the later wins.',
    [name, t.raw],
    t.none,
    register,
  )
  .func(
    'has',
    "Whether a class's method has a handler.",
    [name, name],
    t.boolean,
    ({ engine, vm }, className, method) => Boolean(engine.service(BridgeHandlers).find(vm, className, method)),
  )
  .pure();

export const content: ExtensionContent = {
  globals: [javaBridge, objcBridge],
  modules: { [bridgeModule.name]: bridgeModule },
};
