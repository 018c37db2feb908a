import { closureCode } from '../codegen/closures.ts';
import { shapeCode } from '../codegen/constructors.ts';
import { evaluate } from '../evaluate.ts';
import type { Proto } from '../proto.ts';
import type { Cell, Closure, Table, Value } from '../runtime/values.ts';

type NewClosure = (proto: Proto, env: Table, upvalues: readonly Cell[]) => Closure;
type NewRecord = new (items: Value[], ...fields: Value[]) => Table;

/** Makes objects with the shapes that generated code gives them, so that the code that later reads them meets only one. */
export class Constructors {
  /** By the number of upvalues. */
  private readonly closures: (NewClosure | undefined)[] = [];
  private readonly records = new Map<string, NewRecord>();

  /** @param shape The function of that name that generated code calls. */
  constructor(private readonly shape: unknown) {}

  closure(proto: Proto, env: Table, upvalues: readonly Cell[]): Closure {
    const make = (this.closures[upvalues.length] ??= evaluate<NewClosure>(
      `(proto,env,cells)=>(${closureCode(
        'proto',
        'env',
        upvalues.map((_, i) => `cells[${i}]`),
      )})`,
    ));
    return make(proto, env, upvalues);
  }

  record(names: readonly string[], items: Value[], fields: readonly Value[]): Table {
    const key = JSON.stringify(names);
    let Record = this.records.get(key);
    if (!Record) {
      Record = evaluate<(shape: unknown) => NewRecord>(`(shape)=>${shapeCode(names)}`)(this.shape);
      this.records.set(key, Record);
    }
    return new Record(items, ...fields);
  }
}
