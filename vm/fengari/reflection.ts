import { type Body, type Capture, type Definition, ENVIRONMENT, type Journal } from '../reflection.ts';
import type { LuaVariable, Place, Reflection, Successor } from '../reflection.ts';
import type { LuaFunction, LuaTable, LuaValue, Vm } from '../vm.ts';
import { chunkNameOf, protoOf } from './frames.ts';
import { type CallInfo, fengari, type Instruction, type LClosure, type Proto, type Thread } from './internals.ts';
import type { TValue } from './internals.ts';
import { FengariJournal } from './journal.ts';
import type { FengariState } from './state.ts';
import { asValue, read, write } from './values.ts';

const { LClosure: LuaClosure, luaS_hashlongstr, OpCodesI } = fengari;

type Code = readonly Instruction[];

const asClosure = (closure: LuaFunction): LClosure => closure as unknown as LClosure;
const asSlot = (variable: LuaVariable): TValue => variable as unknown as TValue;
const asBody = (proto: Proto): Body => proto as unknown as Body;
const asProto = (body: Body): Proto => body as unknown as Proto;
const protosIn = (proto: Proto): Proto[] => [proto, ...proto.p.flatMap(protosIn)];
const namesIn = ({ upvalues }: Proto): string[] =>
  upvalues.map(({ name }, i) => (i === 0 ? ENVIRONMENT : luaS_hashlongstr(name)));

/** The indexes of the upvalues that a function, or one inside it, assigns. */
function assignedUpvalues(proto: Proto): Set<number> {
  const assigned = new Set<number>();
  for (const { opcode, B } of proto.code) if (opcode === OpCodesI.OP_SETUPVAL) assigned.add(B);
  for (const inner of proto.p) {
    for (const index of assignedUpvalues(inner)) {
      const { instack, idx } = inner.upvalues[index];
      if (!instack) assigned.add(idx);
    }
  }
  return assigned;
}

function takeBody(target: LClosure, { p, upvals }: Pick<LClosure, 'p' | 'upvals'>): LClosure {
  return Object.assign(target, { p, upvals: [...upvals], nupvalues: upvals.length });
}

class FengariReflection implements Reflection {
  private readonly assigned = new WeakMap<Proto, Set<number>>();
  /** For each replaced function, a copy with each body that it has had, for as long as a frame holds that body's code. */
  private readonly retired = new WeakMap<LClosure, WeakMap<Code, LuaFunction>>();
  private watchingResumes = false;

  constructor(private readonly state: FengariState) {}

  /**
   * fengari has no hook for the making of a closure, and its hooks for lines would slow all that a module calls. But it
   * puts the closure in its register and then reads where its first upvalue is, and every function has one. A getter
   * there costs only the top level, which runs once.
   */
  definitionsOf(chunk: LuaFunction): readonly Definition[] {
    const definitions: Definition[] = [];
    const { state } = this;
    let next = 0;
    for (const proto of asClosure(chunk).p.p) {
      const site = next;
      next += protosIn(proto).length;
      const { name, instack, idx } = proto.upvalues[0];
      proto.upvalues[0] = {
        name,
        idx,
        get instack() {
          const { stack, ci } = state.thread;
          const made = stack[ci.l_base + ci.l_code[ci.l_savedpc - 1].A].value;
          if (made instanceof LuaClosure && made.p === proto) definitions.push({ closure: asValue(made), site });
          return instack;
        },
      };
    }
    return definitions;
  }

  originOf(closure: LuaFunction): string | undefined {
    if (!(closure instanceof LuaClosure)) return undefined;
    const { linedefined, lastlinedefined, code } = closure.p;
    return `${chunkNameOf(closure.p)}:${linedefined}-${lastlinedefined}:${code.length}`;
  }

  capturesOf(closure: LuaFunction): readonly Capture[] {
    if (!(closure instanceof LuaClosure)) return [];
    const { p: proto, upvals } = closure;
    const assigned = this.assigned.get(proto) ?? assignedUpvalues(proto);
    this.assigned.set(proto, assigned);
    const names = namesIn(proto);
    return upvals.map((slot, i) => ({
      name: names[i],
      variable: slot as unknown as LuaVariable,
      assigned: assigned.has(i),
    }));
  }

  recapture(closure: LuaFunction, index: number, variable: LuaVariable): void {
    asClosure(closure).upvals[index] = asSlot(variable);
  }

  read(place: Place): LuaValue {
    if ('table' in place) return this.state.rawGet(place.table, place.key);
    return 'variable' in place ? read(asSlot(place.variable)) : this.state.getMetatable(place.metatableOf);
  }

  write(place: Place, value: LuaValue): void {
    if ('table' in place) this.state.rawSet(place.table, place.key, value);
    else if ('variable' in place) write(asSlot(place.variable), value);
    else this.state.setMetatable(place.metatableOf, value as LuaTable | undefined);
  }

  copy(closure: LuaFunction): LuaFunction {
    return asValue(takeBody(this.newClosure(), asClosure(closure)));
  }

  replace(target: LuaFunction, source: LuaFunction): void {
    const { main, thread, outerDepth } = this.state;
    // The coroutines between the main thread and this one cannot be found, to keep their frames in the old code.
    if (outerDepth > main.ci.depth) throw new Error('code cannot be replaced from a coroutine inside a coroutine');
    const closure = asClosure(target);
    const bodies = this.retired.get(closure) ?? new WeakMap<Code, LuaFunction>();
    this.retired.set(closure, bodies.set(closure.p.code, this.copy(target)));
    takeBody(closure, asClosure(source));
    for (const running of [main, thread]) this.keepOldBodies(running);
    this.watchResumes();
  }

  bodyOf(closure: LuaFunction): Body | undefined {
    return closure instanceof LuaClosure ? asBody(closure.p) : undefined;
  }

  bodiesIn(closure: LuaFunction): Body[] {
    return protosIn(asClosure(closure).p).map(asBody);
  }

  supersede(body: Body, successor: Successor | undefined): void {
    asProto(body).successor = successor ? this.replacements(successor) : null;
  }

  hiddenCalls(): LuaFunction[] {
    return [];
  }

  openJournal(seconds: number): Journal {
    return new FengariJournal(this.state, seconds);
  }

  private newClosure(): LClosure {
    return new (LuaClosure as new (L: Thread, upvalues: number) => LClosure)(this.state.main, 0);
  }

  private replacements({ body, shared }: Successor): (closure: LClosure) => LClosure {
    const known = new WeakMap<LClosure, LClosure>();
    return (closure) => {
      let replacement = known.get(closure);
      if (!replacement) {
        const [p, own] = [asProto(body), namesIn(closure.p)];
        const upvals = namesIn(p).map(
          (name) => (shared.get(name) as TValue | undefined) ?? closure.upvals[own.indexOf(name)],
        );
        known.set(closure, (replacement = takeBody(this.newClosure(), { p, upvals })));
      }
      // `setfenv` may have given it another since.
      replacement.upvals[0] = closure.upvals[0];
      return replacement;
    };
  }

  /** A frame reads constants and upvalues through its function, so one whose function has changed gets the copy. */
  private keepOldBodies(thread: Thread): void {
    for (let frame: CallInfo | null = thread.ci; frame; frame = frame.previous) {
      const { func, l_code: code } = frame;
      const proto = protoOf(frame);
      const old = proto && proto.code !== code && this.retired.get(func.value as LClosure)?.get(code);
      if (old) write(func, old);
    }
  }

  /** No list of the paused coroutines exists, so each is seen to as it wakes. A game that never reloads pays nothing. */
  private watchResumes(): void {
    if (this.watchingResumes) return;
    this.watchingResumes = true;
    const resume = this.state.tryResume.bind(this.state);
    this.state.tryResume = (thread, args) => {
      this.keepOldBodies(thread);
      return resume(thread, args);
    };
  }
}

/** @param vm One that `createFengariVm` made. */
export function reflectOnFengari(vm: Vm): Reflection {
  return new FengariReflection(vm as FengariState);
}
