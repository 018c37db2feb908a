import type { Cell, Closure, Value } from './runtime/values.ts';

/** Stands where an upvalue's index would, for the closure's environment. */
export const ENVIRONMENT_INDEX = -1;

/** One view of each slot, so that `===` holds between two lookups. It is keyed by the closure, and goes with it. */
type Viewed = Closure & { views?: Map<number, Cell> };

const slotOf = (index: number): `u${number}` | 'env' => (index === ENVIRONMENT_INDEX ? 'env' : `u${index}`);
const slotsOf = (closure: Closure): Record<string, Cell | Value> => closure as never;

/** An upvalue's cell. One that never changes is held by value, and gets a view of this closure's own copy. */
export function upvalueCell(closure: Viewed, index: number): Cell {
  const [slots, slot] = [slotsOf(closure), slotOf(index)];
  if (closure.proto.upvalues[index]?.boxed) return slots[slot] as Cell;
  const views = (closure.views ??= new Map<number, Cell>());
  const view = views.get(index) ?? {
    get v() {
      return slots[slot] as Value;
    },
    set v(value) {
      slots[slot] = value;
    },
  };
  views.set(index, view);
  return view;
}

export function bindUpvalue(closure: Closure, index: number, cell: Cell): void {
  slotsOf(closure)[slotOf(index)] = closure.proto.upvalues[index]?.boxed ? cell : cell.v;
}
