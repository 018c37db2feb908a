import type { Point } from '../../math/geometry.ts';
import { type GraphicsState, roundHalfOut, superRounding, TO_GRID, X_AXIS, Y_AXIS } from './graphics-state.ts';
import { type Machine, POINT_INSTRUCTIONS } from './point-instructions.ts';

/** The version of the classic interpreter, which hints both axes. Cocos's FreeType has it. */
const VERSION = 35;
const MAX_STEPS = 200_000;
const MAX_CALL_DEPTH = 32;
const [ELSE, ENDF, IF, EIF] = [0x1b, 0x2d, 0x58, 0x59];

/** A program that cannot go on. What it has done so far stands. */
class ProgramError extends Error {}

/** What a program may change besides points. */
export interface Memory {
  readonly controlValues: number[];
  readonly storage: Map<number, number>;
  readonly functions: Map<number, Uint8Array>;
}

const pushesWords = (opcode: number): boolean => opcode === 0x41 || opcode >= 0xb8;
const isPush = (opcode: number): boolean => opcode === 0x40 || opcode === 0x41 || opcode >> 4 === 0xb;

/** Where the instruction after the one at `at` starts. */
function next(code: Uint8Array, at: number): number {
  const opcode = code[at];
  if (!isPush(opcode)) return at + 1;
  const width = pushesWords(opcode) ? 2 : 1;
  return opcode < 0xb0 ? at + 2 + width * code[at + 1] : at + 1 + width * ((opcode & 7) + 1);
}

/** Where the code goes on after the next of `ends` that is not inside a further `IF`. */
function skipPast(code: Uint8Array, from: number, ...ends: number[]): number {
  for (let [at, depth] = [from, 0]; at < code.length; at = next(code, at)) {
    if (ends.includes(code[at]) && (depth === 0 || code[at] === ENDF)) return at + 1;
    depth += Number(code[at] === IF) - Number(code[at] === EIF);
  }
  throw new ProgramError();
}

function unit(x: number, y: number): Point {
  const length = Math.hypot(x, y);
  return length === 0 ? X_AXIS : { x: x / length, y: y / length };
}

const line = (to: Point, from: Point, across: number): Point =>
  across && (to.x !== from.x || to.y !== from.y)
    ? unit(from.y - to.y, to.x - from.x)
    : unit(to.x - from.x, to.y - from.y);

/** Runs one TrueType program: a font's `fpgm` or `prep`, or a glyph's. */
export class Interpreter implements Machine {
  readonly controlValues: number[];
  private readonly stack: number[] = [];
  private steps = 0;
  private depth = 0;

  constructor(
    readonly state: GraphicsState,
    readonly memory: Memory,
    readonly pixelsPerEm: number,
  ) {
    this.controlValues = memory.controlValues;
  }

  /** Returns whether the program came to its end. */
  run(code: Uint8Array): boolean {
    try {
      this.execute(code);
      return true;
    } catch (error) {
      if (error instanceof ProgramError) return false;
      throw error;
    }
  }

  pop(): number {
    return this.stack.pop() ?? 0;
  }

  /** The top values, in the order in which they were pushed. */
  take(count: number): number[] {
    const length = Math.max(0, Math.min(count, this.stack.length));
    return this.stack.splice(this.stack.length - length);
  }

  popLoop(): number[] {
    const values = this.take(this.state.loop).reverse();
    this.state.loop = 1;
    return values;
  }

  push(...values: (number | boolean)[]): void {
    for (const value of values) this.stack.push(Number(value) | 0);
  }

  /** Copies or moves the value at a depth, from 1, to the top. */
  raise(depth: number, moves: boolean): void {
    const at = this.stack.length - depth;
    this.push(depth < 1 || at < 0 ? 0 : moves ? this.stack.splice(at, 1)[0] : this.stack[at]);
  }

  get height(): number {
    return this.stack.length;
  }

  call(index: number, times = 1): void {
    const body = this.memory.functions.get(index);
    if (!body || ++this.depth > MAX_CALL_DEPTH) throw new ProgramError();
    for (let left = times; left > 0; left--) this.execute(body);
    this.depth--;
  }

  private execute(code: Uint8Array): void {
    for (let at = 0; at < code.length; at = this.step(code, at)) {
      if (at < 0 || ++this.steps > MAX_STEPS || this.stack.length > 0xffff) throw new ProgramError();
    }
  }

  /** Gives the place of the next instruction. */
  private step(code: Uint8Array, at: number): number {
    const [opcode, after] = [code[at], next(code, at)];
    if (isPush(opcode)) {
      const words = pushesWords(opcode);
      for (let i = at + (opcode < 0xb0 ? 2 : 1); i < after && i < code.length; i += words ? 2 : 1) {
        this.stack.push(words ? ((code[i] << 24) >> 16) | code[i + 1] : code[i]);
      }
      return after;
    }
    switch (opcode) {
      case IF:
        return this.pop() ? after : skipPast(code, after, ELSE, EIF);
      case ELSE:
        return skipPast(code, after, EIF);
      case ENDF:
        return code.length;
      case 0x1c: // JMPR
        return at + this.pop();
      case 0x78: // JROT
      case 0x79: {
        const [holds, offset] = [this.pop() !== 0, this.pop()];
        return holds === (opcode === 0x78) ? at + offset : after;
      }
      case 0x2c: // FDEF
      case 0x89: {
        const [end, index] = [skipPast(code, after, ENDF), this.pop()];
        // An instruction that the font defines is kept as a function below zero.
        this.memory.functions.set(opcode === 0x2c ? index : ~index, code.subarray(after, end));
        return end;
      }
    }
    const instruction = INSTRUCTIONS.get(opcode);
    if (instruction) instruction(this);
    else this.call(~opcode);
    return after;
  }
}

type Instruction = (machine: Interpreter, flags: number) => unknown;

const unary =
  (apply: (value: number, state: GraphicsState) => number | boolean): Instruction =>
  (machine) =>
    machine.push(apply(machine.pop(), machine.state));

const binary =
  (apply: (a: number, b: number) => number | boolean): Instruction =>
  (machine) => {
    const b = machine.pop();
    machine.push(apply(machine.pop(), b));
  };

const set =
  (apply: (state: GraphicsState, value: number, flags: number) => unknown): Instruction =>
  (machine, flags) =>
    apply(machine.state, machine.pop(), flags);

const rounds =
  (period: number, phase: number, threshold: number): Instruction =>
  ({ state }) =>
    (state.rounding = { period, phase, threshold });

function setAxis({ state }: Interpreter, flags: number): void {
  const axis = flags & 1 ? X_AXIS : Y_AXIS;
  if (flags < 4) state.projection = state.dualProjection = axis;
  if (!(flags & 2)) state.freedom = axis;
}

function setVector({ state }: Interpreter, isFreedom: boolean, vector: Point): void {
  if (isFreedom) state.freedom = vector;
  else state.projection = state.dualProjection = vector;
}

function setToLine(machine: Interpreter, flags: number, dual = false): void {
  const [from, to] = [2, 1].map((zone) => machine.state.point(zone, machine.pop()));
  setVector(machine, flags >= 2, line(to, from, flags & 1));
  if (dual) machine.state.dualProjection = line(to.original, from.original, flags & 1);
}

/** Applies the exceptions that are meant for the present size. Each `range` covers 16 sizes. */
function applyDeltas(machine: Interpreter, range: number, apply: (target: number, amount: number) => unknown): void {
  const { deltaBase, deltaShift } = machine.state.settings;
  const pairs = machine.take(2 * machine.pop());
  for (let i = pairs.length - 2; i >= 0; i -= 2) {
    const steps = (pairs[i] & 15) - (pairs[i] & 8 ? 7 : 8);
    if (((pairs[i] >> 4) & 15) + 16 * range + deltaBase === machine.pixelsPerEm)
      apply(pairs[i + 1], steps * (64 >> deltaShift));
  }
}

const deltaPoints = (machine: Interpreter, range: number): void =>
  applyDeltas(machine, range, (index, amount) => machine.state.move(machine.state.point(0, index), amount));

function writeControlValue({ controlValues }: Interpreter, value: number, index: number): void {
  if (index in controlValues) controlValues[index] = value;
}

function measure(machine: Interpreter, original: number): void {
  const { state } = machine;
  const [from, to] = [1, 0].map((zone) => state.point(zone, machine.pop()));
  machine.push(original ? state.originalDistance(to, from) : state.project(to, from));
}

function setControl(machine: Interpreter): void {
  const [bit, value, { settings }] = [machine.pop(), machine.pop(), machine.state];
  if (bit === 1 || bit === 2) settings.control = (settings.control & ~bit) | (value ? bit : 0);
}

/** The first opcode of each instruction, how many it has, and what it does. Those that only affect drawing just pop. */
const TABLE: readonly (readonly [number, number, Instruction])[] = [
  ...POINT_INSTRUCTIONS,
  [0x00, 6, setAxis], // SVTCA, SPVTCA, SFVTCA
  [0x06, 4, setToLine], // SPVTL, SFVTL
  [0x0a, 2, (m, flags) => setVector(m, flags === 1, unit(...([m.pop(), m.pop()].reverse() as [number, number])))], // SPVFS, SFVFS
  [
    0x0c,
    2,
    (m, flags) =>
      m.push(
        ...Object.values(flags ? m.state.freedom : m.state.projection).map((part: number) =>
          roundHalfOut(part * 0x4000),
        ),
      ),
  ], // GPV, GFV
  [0x0e, 1, ({ state }) => (state.freedom = state.projection)], // SFVTPV
  [0x10, 3, set((state, index, which) => (state.references[which] = index))], // SRP0 to SRP2
  [0x13, 3, set((state, zone, which) => (state.zones[which] = zone ? state.glyph : state.twilight))], // SZP0 to SZP2
  [0x16, 1, set((state, zone) => state.zones.fill(zone ? state.glyph : state.twilight))], // SZPS
  [0x17, 1, set((state, count) => (state.loop = count))], // SLOOP
  [0x18, 1, ({ state }) => (state.rounding = TO_GRID)], // RTG
  [0x19, 1, rounds(64, 32, 32)], // RTHG
  [0x1a, 1, set(({ settings }, value) => (settings.minimumDistance = value))], // SMD
  [0x1d, 1, set(({ settings }, value) => (settings.cutIn = value))], // SCVTCI
  [0x1e, 1, set(({ settings }, value) => (settings.singleWidthCutIn = value))], // SSWCI
  [0x1f, 1, set(({ settings, scale }, value) => (settings.singleWidth = roundHalfOut(value * scale)))], // SSW
  [0x20, 1, (m) => m.raise(1, false)], // DUP
  [0x21, 1, (m) => m.pop()], // POP
  [0x22, 1, (m) => m.take(Infinity)], // CLEAR
  [0x23, 1, (m) => m.raise(2, true)], // SWAP
  [0x24, 1, (m) => m.push(m.height)], // DEPTH
  [0x25, 2, (m, moves) => m.raise(m.pop(), moves === 1)], // CINDEX, MINDEX
  [0x2a, 1, (m) => m.call(m.pop(), m.pop())], // LOOPCALL
  [0x2b, 1, (m) => m.call(m.pop())], // CALL
  [0x3d, 1, rounds(32, 0, 16)], // RTDG
  [0x42, 1, (m) => m.memory.storage.set(...([m.pop(), m.pop()].reverse() as [number, number]))], // WS
  [0x43, 1, (m) => m.push(m.memory.storage.get(m.pop()) ?? 0)], // RS
  [0x44, 1, (m) => writeControlValue(m, m.pop(), m.pop())], // WCVTP
  [0x45, 1, (m) => m.push(m.controlValues[m.pop()] ?? 0)], // RCVT
  [0x46, 1, unary((index, state) => state.project(state.point(2, index)))], // GC[0]
  [0x47, 1, unary((index, state) => state.dualProject(state.point(2, index).original))], // GC[1]
  [0x49, 2, measure], // MD
  [0x4b, 2, (m) => m.push(m.pixelsPerEm)], // MPPEM, MPS
  [0x4d, 2, ({ state }, off) => (state.settings.autoFlip = !off)], // FLIPON, FLIPOFF
  [0x50, 6, (m, which) => binary((a, b) => [a < b, a <= b, a > b, a >= b, a === b, a !== b][which])(m, 0)], // LT to NEQ
  [0x56, 1, unary((value, state) => (state.round(value) & 127) === 64)], // ODD
  [0x57, 1, unary((value, state) => (state.round(value) & 127) === 0)], // EVEN
  [EIF, 1, () => undefined],
  [0x5a, 1, binary((a, b) => a !== 0 && b !== 0)], // AND
  [0x5b, 1, binary((a, b) => a !== 0 || b !== 0)], // OR
  [0x5c, 1, unary((value) => value === 0)], // NOT
  [0x5d, 1, deltaPoints], // DELTAP1
  [0x5e, 1, set(({ settings }, value) => (settings.deltaBase = value))], // SDB
  [0x5f, 1, set(({ settings }, value) => (settings.deltaShift = value))], // SDS
  [0x60, 1, binary((a, b) => a + b)], // ADD
  [0x61, 1, binary((a, b) => a - b)], // SUB
  [0x62, 1, binary((a, b) => (a * 64) / b)], // DIV
  [0x63, 1, binary((a, b) => roundHalfOut((a * b) / 64))], // MUL
  [0x64, 1, unary(Math.abs)], // ABS
  [0x65, 1, unary((value) => -value)], // NEG
  [0x66, 1, unary((value) => value & -64)], // FLOOR
  [0x67, 1, unary((value) => (value + 63) & -64)], // CEILING
  [0x68, 4, unary((value, state) => state.round(value))], // ROUND
  [0x6c, 4, () => undefined], // NROUND
  [0x70, 1, (m) => writeControlValue(m, roundHalfOut(m.pop() * m.state.scale), m.pop())], // WCVTF
  [0x71, 2, (m, range) => deltaPoints(m, range + 1)], // DELTAP2, DELTAP3
  [
    0x73,
    3,
    (m, range) =>
      applyDeltas(m, range, (index, amount) => writeControlValue(m, m.controlValues[index] + amount, index)),
  ], // DELTAC1 to DELTAC3
  [0x76, 2, set((state, code, diagonal) => (state.rounding = superRounding(code, diagonal ? 64 * Math.SQRT1_2 : 64)))], // SROUND, S45ROUND
  [0x7a, 1, rounds(1, 0, 0)], // ROFF
  [0x7c, 1, rounds(64, 0, 63)], // RUTG
  [0x7d, 1, rounds(64, 0, 0)], // RDTG
  [0x7e, 2, (m) => m.pop()], // SANGW, AA
  [0x80, 1, (m) => m.popLoop()], // FLIPPT
  [0x81, 2, (m) => m.take(2)], // FLIPRGON, FLIPRGOFF
  [0x85, 1, (m) => m.pop()], // SCANCTRL
  [0x86, 2, (m, flags) => setToLine(m, flags, true)], // SDPVTL
  [0x88, 1, unary((asked) => (asked & 1 ? VERSION : 0) | (asked & 32 ? 1 << 12 : 0))], // GETINFO: bit 12 is grayscale
  [0x8a, 1, (m) => m.raise(3, true)], // ROLL
  [0x8b, 1, binary(Math.max)], // MAX
  [0x8c, 1, binary(Math.min)], // MIN
  [0x8d, 1, (m) => m.pop()], // SCANTYPE
  [0x8e, 1, setControl], // INSTCTRL
];

const INSTRUCTIONS = new Map(
  TABLE.flatMap(([first, count, run]) =>
    Array.from(
      { length: count },
      (_, flags) => [first + flags, (machine: Interpreter) => run(machine, flags)] as const,
    ),
  ),
);
