import type { LuaValue } from '../vm.ts';
import { NamedFunction } from './frames.ts';
import { fengari, type Thread } from './internals.ts';
import { asValue, NIL, read, write } from './values.ts';

const { LClosure, lua_State } = fengari;

/** Visits a function's upvalues, or what a thread has on its stack. */
export function forEachHeld(holder: unknown, visit: (value: LuaValue) => void): void {
  if (holder instanceof LClosure) for (const slot of holder.upvals) visit(read(slot));
  else if (holder instanceof NamedFunction) visit(holder.thread && asValue(holder.thread));
  else if (holder instanceof lua_State) for (let i = 0; i < holder.top; i++) visit(read(holder.stack[i]));
}

/** Slots and frames are reused, so those above the top still hold what earlier calls left. No Lua function may be the running one. */
export function clearUnusedSlots({ stack, top, ci }: Thread): void {
  ci.next = null;
  for (let i = top; i < stack.length; i++) if (stack[i].type !== NIL) write(stack[i], undefined);
}
