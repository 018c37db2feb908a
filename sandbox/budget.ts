import { errorPrefix, protoOf } from '../vm/fengari/frames.ts';
import { COUNT_MASK, fengari, type Instruction, type StateMeter, type Table } from '../vm/fengari/internals.ts';
import { type Thread, type TString, type TValue, YIELDED } from '../vm/fengari/internals.ts';
import { raise } from '../vm/fengari/native.ts';
import type { FengariState } from '../vm/fengari/state.ts';
import { asTable, NIL, NUMBER, STRING } from '../vm/fengari/values.ts';
import { CONVERSION_STEPS, conversionSteps } from '../vm/lib/arguments.ts';
import type { Meter } from '../vm/lib/runtime.ts';
import type { LuaFunction, LuaTable, LuaValue } from '../vm/vm.ts';
import { type Captures, CLOSURE_BYTES, FIELD_BYTES, footprintOf, SLOT_BYTES, TABLE_BYTES } from './footprint.ts';
import type { LimitName, Limits } from './limits.ts';
import { SaltedFields } from './salted-fields.ts';

const { getgeneric, OpCodesI: OP } = fengari;

// Prices. They keep each kind of work near the time per step of an empty loop; bench/sandbox.ts holds them to it.
const BYTES_PER_STEP = 48;
const COMPARED_BYTES_PER_STEP = 16;
const SCANNED_PER_STEP = 2;
const CALL_STEPS = 5;
const TABLE_STEPS = 6;
const ITEM_STEPS = 3;
const FIELD_STEPS = 6;
const FLOAT_KEY_STEPS = 3;
const POWER_STEPS = 5;
const THROW_STEPS = 250;
const ERROR_STEPS = 1100;
/** V8 hashes a longer string by its length alone, so looking one up may compare it with every other that was made. */
const MAX_HASHED_LENGTH = 16_383;

/** Up to this many number keys may all collide, and cost no more than they are charged. */
const FEW_KEYS = 8;

/** In an operand, marks a constant in place of a register. */
const CONSTANT = 256;

/** What an instruction's price depends on. */
enum Pricing {
  Flat,
  KeyInC,
  KeyInB,
  Comparison,
  Arithmetic,
  Special,
}

const PRICING = new Uint8Array(Object.keys(OP).length);
for (const [pricing, names] of [
  [Pricing.KeyInC, 'GETTABUP GETTABLE SELF'],
  [Pricing.KeyInB, 'SETTABUP SETTABLE'],
  [Pricing.Comparison, 'EQ LT LE'],
  [Pricing.Arithmetic, 'ADD SUB MUL DIV MOD POW UNM'],
  [Pricing.Special, 'LOADNIL NEWTABLE CLOSURE SETLIST CONCAT VARARG CALL TAILCALL RETURN FORPREP TFORCALL'],
] as const) {
  for (const name of names.split(' ')) PRICING[OP[`OP_${name}`]] = pricing;
}

function lengthOf(slot: TValue): number {
  return slot.type === STRING ? (slot.value as TString).tsslen() : 0;
}

function operand(L: Thread, index: number): TValue {
  return index & CONSTANT ? protoOf(L.ci)!.k[index - CONSTANT] : L.stack[L.ci.l_base + index];
}

/** Thrown through every frame of a chunk that must stop. Once it is thrown, all metered work throws it again. */
export class Termination {}

/** One chunk's budget, shared by all its coroutines. */
export class Budget implements Meter, StateMeter {
  private steps = Infinity;
  private hostCalls = 0;
  /** In the entry that is running. */
  private allocated = -Infinity;
  /** No less than the chunk held when that entry began. */
  private held = 0;
  /** What the chunk's code takes, which no walk finds, less what the host has given it, which is not the chunk's. */
  private adjustment = 0;
  private readonly captures: Captures = new WeakMap();
  private stop: Termination | undefined = undefined;
  private readonly readOnly = new Set<Table>();
  private readonly scratch = new DataView(new ArrayBuffer(8));

  /** @param onExceeded Told which limit was passed, while the stack still shows where. */
  constructor(
    private readonly state: FengariState,
    private readonly limits: Limits,
    private readonly onExceeded: (limit: LimitName) => void,
  ) {
    state.meter = state.main.l_G.meter = this;
    state.main.hookmask = COUNT_MASK;
  }

  /** Work before this is free. */
  start(): void {
    this.allocated = 0;
  }

  /**
   * Copies in the host's globals, at no cost to the chunk. All that it has allocated so far is its code.
   * @param roots As `endEntry` takes them.
   */
  waive(copy: () => void, roots: () => Iterable<unknown>): void {
    const code = this.allocated;
    [this.steps, this.allocated] = [Infinity, -Infinity];
    copy();
    [this.held, this.allocated] = [code, 0];
    this.adjustment = code - footprintOf(roots(), this.captures);
  }

  /** Measures what the chunk holds, whenever that could be over the limit. */
  endEntry(roots: () => Iterable<unknown>): void {
    this.held += this.allocated;
    this.allocated = 0;
    if (this.held <= this.limits.memory) return;
    this.held = Math.min(this.held, footprintOf(roots(), this.captures) + this.adjustment);
    if (this.held > this.limits.memory) this.exceed('memory');
  }

  capture(closure: LuaFunction, values: readonly LuaValue[]): void {
    this.captures.set(closure, values);
  }

  beginEntry(steps = this.limits.steps): void {
    this.steps = steps;
    this.hostCalls = this.limits.hostCalls;
  }

  freeze(table: LuaTable): void {
    this.readOnly.add(asTable(table));
  }

  /** Ends the chunk at its next metered work. */
  halt(): Termination {
    this.steps = -1;
    return (this.stop ??= new Termination());
  }

  exceed(limit: LimitName): never {
    if (!this.stop) this.onExceeded(limit);
    throw this.halt();
  }

  work(steps: number): void {
    if ((this.steps -= steps) < 0) this.exceed('steps');
  }

  allocate(bytes: number): void {
    if ((this.allocated += bytes) > this.limits.memory) this.exceed('memory');
    this.work(1 + bytes / BYTES_PER_STEP);
  }

  hostCall(): void {
    if (--this.hostCalls < 0) this.exceed('hostCalls');
  }

  key(length: number): void {
    this.work(
      (length > MAX_HASHED_LENGTH ? Math.max(length, (this.held + this.allocated) / 4) : length) /
        COMPARED_BYTES_PER_STEP,
    );
  }

  enter(depth: number): void {
    if (depth + this.state.outerDepth > this.limits.depth) this.exceed('depth');
    this.work(CALL_STEPS);
  }

  caught(L: Thread): void {
    if (L.status === YIELDED) return this.work(THROW_STEPS);
    // To name a variable in its message, an error reads the function's code from the start.
    const frame = protoOf(L.ci) ? L.ci : L.ci.previous;
    this.work(ERROR_STEPS + (frame && protoOf(frame) ? 4 * frame.l_savedpc : 0));
  }

  write(table: Table, key: unknown, value: TValue): void {
    if (this.readOnly.has(table)) {
      const L = this.state.thread;
      raise(L, (errorPrefix(L, 0) || errorPrefix(L, 1)) + 'attempt to modify a read-only table');
    }
    if (value.type === NIL) return this.work(FIELD_STEPS);
    if (getgeneric(table, key).type !== NIL) return this.work(1);
    const isItem = key === table.items.length;
    this.allocate(isItem ? SLOT_BYTES : FIELD_BYTES);
    this.work(isItem ? ITEM_STEPS : FIELD_STEPS);
    if (typeof key === 'number' && !(table.strong instanceof SaltedFields)) this.guardFields(table, isItem);
  }

  /** Before a number joins a table. Appending to an array that is mostly gaps moves its items among the fields. */
  private guardFields(table: Table, isItem: boolean): void {
    const { strong, items, nitems } = table;
    if (isItem ? nitems >= items.length / 4 || nitems < FEW_KEYS : strong.size < FEW_KEYS) return;
    table.strong = new SaltedFields(strong, this.scratch);
  }

  lookup(key: TValue): void {
    this.work(2);
    this.index(key);
  }

  slots(count: number): void {
    if (count > 0) this.allocate(count * SLOT_BYTES);
  }

  copy(count: number): void {
    this.work(count / 2);
  }

  scan(count: number): void {
    this.work(count / SCANNED_PER_STEP);
  }

  step(L: Thread, instruction: Instruction): void {
    const pricing: Pricing = PRICING[instruction.opcode];
    this.work(pricing === Pricing.Flat ? 1 : 1.5);
    if (pricing === Pricing.Flat) return;
    if (pricing === Pricing.Special) return this.special(L, instruction);
    if (pricing === Pricing.KeyInC) return this.index(operand(L, instruction.C));
    const first = operand(L, instruction.B);
    if (pricing === Pricing.KeyInB) return this.index(first);
    if (pricing === Pricing.Comparison) return this.work(lengthOf(first) / COMPARED_BYTES_PER_STEP);
    this.work(instruction.opcode === OP.OP_POW ? POWER_STEPS : 1);
    this.coerce(first);
    if (instruction.opcode !== OP.OP_UNM) this.coerce(operand(L, instruction.C));
  }

  private index(key: TValue): void {
    if (key.type !== NUMBER) this.key(lengthOf(key));
    else if (((key.value as number) | 0) !== key.value) this.work(FLOAT_KEY_STEPS);
  }

  private coerce(slot: TValue): void {
    if (slot.type === STRING) this.work(2 * CONVERSION_STEPS + 2 * lengthOf(slot));
  }

  private special(L: Thread, { opcode, A, B, C, Bx }: Instruction): void {
    const { l_base: base, funcOff } = L.ci;
    const proto = protoOf(L.ci)!;
    // B is 0 when the values run to the top of the stack.
    const values = B === 0 ? L.top - base - A : B;
    switch (opcode) {
      case OP.OP_CALL:
        return this.copy(values + C);
      case OP.OP_TAILCALL:
      case OP.OP_RETURN:
        return this.copy(values + proto.numparams);
      case OP.OP_NEWTABLE:
        this.work(TABLE_STEPS);
        return this.allocate(TABLE_BYTES);
      case OP.OP_SETLIST:
        return this.allocate(values * SLOT_BYTES);
      case OP.OP_CLOSURE:
        return this.allocate(CLOSURE_BYTES + SLOT_BYTES * proto.p[Bx].upvalues.length);
      case OP.OP_VARARG:
        return this.copy(B === 0 ? base - funcOff : B);
      case OP.OP_LOADNIL:
        return this.copy(B);
      case OP.OP_TFORCALL:
        return this.copy(C);
      case OP.OP_FORPREP:
        for (let i = 0; i < 3; i++) this.coerce(L.stack[base + A + i]);
        return;
      case OP.OP_CONCAT:
        for (let i = B; i <= C; i++) {
          const { type, value } = L.stack[base + i];
          this.work(type !== NUMBER ? 1 : conversionSteps(value as number));
        }
    }
  }
}
