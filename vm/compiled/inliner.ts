import type { Inliner, Source } from '../inliner.ts';
import type { LuaFunction, LuaUserdata, NativeFunction } from '../vm.ts';
import { shapeCode } from './codegen/constructors.ts';
import { member } from './codegen/literals.ts';
import { Script } from './codegen/writer.ts';
import { evaluate } from './evaluate.ts';
import type { Support } from './runtime/support.ts';
import type { Fn, Results, Userdata, Value } from './runtime/values.ts';

/** How many calls make a function worth generating. */
const HOT_THRESHOLD = 100;

class TieredFunction {
  private calls = 0;

  constructor(
    private readonly general: Fn,
    private readonly generate: () => Fn,
  ) {}

  /** The generated function hides this one. A property that is set only once is a constant to the JavaScript engine. */
  call(...args: Value[]): Results {
    if (++this.calls === HOT_THRESHOLD) this.call = this.generate();
    return this.general(...args);
  }
}

/** A function that stays the same one as it warms up, since a site that has called two is never inlined. */
function stableEntry(tiered: TieredFunction): Fn {
  return (...args) => tiered.call(...args);
}

interface Owner {
  readonly support: Support;
  newFunction(name: string, body: NativeFunction): LuaFunction;
}

export class CompiledInliner implements Inliner {
  private generated = 0;

  constructor(private readonly state: Owner) {}

  newFunction(name: string, general: NativeFunction, write: (source: Source) => string): LuaFunction {
    const copy = (): Fn => {
      const body = stableEntry(new TieredFunction(general as Fn, () => this.generate(write)));
      return this.state.newFunction(name, body as NativeFunction) as never;
    };
    const made = copy();
    let copies: Map<unknown, Fn> | undefined;
    made.Δfor = (type) => {
      let own = (copies ??= new Map()).get(type);
      if (!own) copies.set(type, (own = copy()));
      return own;
    };
    return made as never;
  }

  setSubject(userdata: LuaUserdata, subject: object | undefined): void {
    (userdata as unknown as Userdata).Δsubject = subject;
  }

  private generate(write: (source: Source) => string): Fn {
    const script = new Script(false);
    const constants: unknown[] = [];
    const code = write({
      constant(value) {
        const known = constants.findIndex((each) => Object.is(each, value));
        return script.share(`constants[${known < 0 ? constants.push(value) - 1 : known}]`);
      },
      subjectOf: (value) => `${value}.Δsubject`,
      isPlainTable: (value) => `${value}!==undefined&&${value}.Δitems!==undefined&&${value}.Δmeta===undefined`,
      field: (table, name) => table + member(name),
      record(fields) {
        const shape = script.share(shapeCode(fields.map(([name]) => name)));
        const told = script.share('(table)=>(ops.watcher?.made(table),table)');
        return `${told}(new ${shape}(NO_ITEMS,${fields.map(([, value]) => value).join(',')}))`;
      },
    });
    // Scripts with the same text would share what the JavaScript engine learns of them.
    const url = `\n//# sourceURL=lua:///native/${++this.generated}.js`;
    const [open, close] = script.scope(['NO_ITEMS']);
    const make = evaluate<(support: Support, constants: unknown[]) => Fn>(
      `(function({shape,ops,NO_ITEMS},constants){${open}return ${code}${close}})${url}`,
    );
    return make(this.state.support, constants);
  }
}
