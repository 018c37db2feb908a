import type { Engine } from '../../core/engine.ts';
import { decodeText } from '../../vm/strings.ts';
import type { ByteString, LuaFunction, LuaTable, Vm } from '../../vm/vm.ts';

/** Java's class names are written with slashes or with dots. */
const classKey = (className: ByteString): ByteString => className.replaceAll('/', '.');

/** The engine service that holds what a project has registered in place of its Java and Objective-C classes. */
export class BridgeHandlers {
  /** The latest table of a class comes first. A table is read at each call, so a live reload of it takes effect. */
  private readonly tables = new Map<ByteString, readonly LuaTable[]>();
  /** Each call that had no handler, as `Class:method`, with the place where it was first made. */
  readonly unanswered = new Map<string, string>();

  constructor(private readonly engine: Engine) {}

  register(className: ByteString, methods: LuaTable): void {
    const earlier = this.tables.get(classKey(className)) ?? [];
    this.tables.set(classKey(className), [methods, ...earlier.filter((table) => table !== methods)]);
  }

  hasClass(className: ByteString): boolean {
    return this.tables.has(classKey(className));
  }

  find(vm: Vm, className: ByteString, method: ByteString): LuaFunction | undefined {
    const values = (this.tables.get(classKey(className)) ?? []).map((table) => vm.get(table, method));
    return values.find((value) => vm.isFunction(value));
  }

  /** Warns once for each method. */
  warnOfMissing(vm: Vm, className: ByteString, method: ByteString): void {
    const name = decodeText(`${className}:${method}`);
    if (this.unanswered.has(name)) return;
    this.unanswered.set(name, vm.where() ?? '');
    this.engine.warn(`the native method ${name} has no handler; register one with moonstage.bridge or defineBridge`);
  }
}
