import type { Journal, LuaVariable, Place } from '../reflection.ts';
import type { LuaTable, LuaUserdata, LuaValue } from '../vm.ts';
import { fengari, type Instruction, type LClosure, type StateMeter, type Table, type Thread } from './internals.ts';
import { COUNT_MASK, type TValue } from './internals.ts';
import type { FengariState } from './state.ts';
import { asValue, read } from './values.ts';

const { luaS_hashlongstr, OpCodesI } = fengari;
const { OP_CLOSURE, OP_SETUPVAL } = OpCodesI;

/** At the clock. */
const STEPS_BETWEEN_LOOKS = 1024;
/** Stands for the metatable among the keys of a table. */
const METATABLE = Symbol('metatable');

const ignore = (): void => undefined;

/** Watches writes through the hooks that meter a sandbox, which cost a trusted state nothing until now. */
export class FengariJournal implements Journal, StateMeter {
  readonly writes: { place: Place; before: LuaValue }[] = [];
  readonly enter = ignore;
  readonly caught = ignore;
  readonly lookup = ignore;
  readonly slots = ignore;
  readonly copy = ignore;
  readonly scan = ignore;
  readonly allocate = ignore;
  readonly close: () => void;

  /** fengari numbers its objects as it makes them. */
  private readonly firstId: number;
  private readonly deadline: number;
  private steps = 0;
  private isLate = false;
  private lastId = Infinity;
  private readonly keysSeen = new Map<object, Set<unknown>>();
  /** Those that are recorded already, and those that are new. */
  private readonly variablesSeen = new Set<TValue>();

  constructor(
    private readonly state: FengariState,
    seconds: number,
  ) {
    const { thread } = state;
    if (thread.l_G.meter) throw new Error('a journal is open already');
    const { hookmask } = thread;
    const setMetatable = Reflect.get(state, 'setMetatable');
    this.deadline = performance.now() + 1000 * seconds;
    this.firstId = state.addressOf(state.newTable());
    thread.l_G.meter = this;
    thread.hookmask = COUNT_MASK;
    state.setMetatable = (value, metatable) => {
      if (typeof value === 'object' && this.isFirstWrite(value, METATABLE)) {
        const place = { metatableOf: value as LuaTable | LuaUserdata };
        this.writes.push({ place, before: state.getMetatable(value) });
      }
      setMetatable.call(state, value, metatable);
    };
    this.close = () => {
      thread.l_G.meter = null;
      thread.hookmask = hookmask;
      state.setMetatable = setMetatable;
      this.lastId = state.addressOf(state.newTable());
    };
  }

  isNew(value: LuaValue): boolean {
    const id = typeof value === 'object' ? this.state.addressOf(value) : -1;
    return id > this.firstId && id < this.lastId;
  }

  write(target: Table, key: unknown): void {
    const table = asValue<LuaTable>(target);
    if (!this.isFirstWrite(table, key)) return;
    this.writes.push({ place: { table, key: key as LuaValue }, before: this.state.rawGet(table, key as LuaValue) });
  }

  step(L: Thread, { opcode, B, Bx }: Instruction): void {
    this.isLate ||= ++this.steps % STEPS_BETWEEN_LOOKS === 0 && performance.now() > this.deadline;
    if (this.isLate) throw new Error('it runs for too long; is there an endless loop?');
    if (opcode !== OP_CLOSURE && opcode !== OP_SETUPVAL) return;
    const { p: proto, upvals } = L.ci.func.value as LClosure;
    if (opcode === OP_CLOSURE) {
      for (const { instack, idx } of proto.p[Bx].upvalues) {
        if (instack) this.variablesSeen.add(L.stack[L.ci.l_base + idx]);
      }
    } else if (!this.variablesSeen.has(upvals[B])) {
      this.variablesSeen.add(upvals[B]);
      const place = { variable: upvals[B] as unknown as LuaVariable, name: luaS_hashlongstr(proto.upvalues[B].name) };
      this.writes.push({ place, before: read(upvals[B]) });
    }
  }

  private isFirstWrite(owner: LuaValue & object, key: unknown): boolean {
    if (this.isNew(owner)) return false;
    const keys = this.keysSeen.get(owner) ?? new Set();
    if (keys.has(key)) return false;
    this.keysSeen.set(owner, keys.add(key));
    return true;
  }
}
