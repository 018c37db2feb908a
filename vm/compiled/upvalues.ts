import type { Cell, Closure, Table } from './runtime/values.ts';

/** Stands where an upvalue's index would, for the closure's environment. */
export const ENVIRONMENT_INDEX = -1;

/** The environment is held by value. One view of it is kept, so that `===` holds between two lookups. */
type Viewed = Closure & { envView?: Cell };

export function setEnvironment(closure: Closure, env: Table): void {
  closure.proto.changed();
  closure.env = env;
}

export function upvalueCell(closure: Viewed, index: number): Cell {
  if (index !== ENVIRONMENT_INDEX) return closure[`u${index}`];
  return (closure.envView ??= {
    get v() {
      return closure.env;
    },
    set v(value) {
      setEnvironment(closure, value as Table);
    },
  });
}

export function bindUpvalue(closure: Closure, index: number, cell: Cell): void {
  closure.proto.changed();
  if (index === ENVIRONMENT_INDEX) closure.env = cell.v as Table;
  else closure[`u${index}`] = cell;
}
