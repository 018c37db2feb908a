/** The TrueType instructions that move points. Their names are those of the OpenType specification. */

import { type GraphicsState, type HintedPoint, roundHalfOut } from './graphics-state.ts';

/** What an instruction needs of the interpreter. */
export interface Machine {
  readonly state: GraphicsState;
  readonly controlValues: number[];
  pop(): number;
  /** Pops as many values as the loop register says, and resets it. */
  popLoop(): number[];
}

/** @param flags The low bits of the opcode. */
type Instruction = (machine: Machine, flags: number) => void;

function keepMinimum({ settings }: GraphicsState, distance: number, original: number): number {
  return original >= 0 ? Math.max(distance, settings.minimumDistance) : Math.min(distance, -settings.minimumDistance);
}

function singleWidth({ settings }: GraphicsState, distance: number): number {
  if (Math.abs(distance - settings.singleWidth) >= settings.singleWidthCutIn) return distance;
  return distance >= 0 ? settings.singleWidth : -settings.singleWidth;
}

/** Moves a point to a distance from reference point 0, and updates the reference points. */
function moveRelative(state: GraphicsState, index: number, distance: number, becomesReference: boolean): void {
  const point = state.point(1, index);
  state.move(point, distance - state.project(point, state.reference(0, 0)));
  state.references[1] = state.references[0];
  state.references[2] = index;
  if (becomesReference) state.references[0] = index;
}

/** Moves points as far as a reference point has been moved. Where `spares`, that point itself stays. */
function shiftAll(
  state: GraphicsState,
  flags: number,
  points: readonly HintedPoint[],
  spares: boolean,
  touches = true,
): void {
  const reference = flags ? state.reference(0, 1) : state.reference(1, 2);
  const by = state.displacement(state.project(reference, reference.original));
  for (const point of points) if (!spares || point !== reference) state.shift(point, by, touches);
}

/** Moves the untouched points of a contour with the touched ones around them. */
function interpolateContour(points: readonly HintedPoint[], axis: 'x' | 'y'): void {
  // A property whose name varies is several times slower to read.
  const along = <T>(pair: { x: T; y: T }): T => (axis === 'x' ? pair.x : pair.y);
  const touched: number[] = [];
  for (let index = 0; index < points.length; index++) if (along(points[index].touched)) touched.push(index);
  touched.forEach((from, i) => {
    const to = touched[(i + 1) % touched.length];
    const rises = along(points[from].unscaled) <= along(points[to].unscaled);
    const low = points[rises ? from : to];
    const high = points[rises ? to : from];
    const span = along(high.unscaled) - along(low.unscaled);
    for (let at = (from + 1) % points.length; at !== to; at = (at + 1) % points.length) {
      const point = points[at];
      const original = along(point.original);
      const edge =
        original <= along(low.original) ? low : original >= along(high.original) || span === 0 ? high : undefined;
      const moved = edge
        ? original + along(edge) - along(edge.original)
        : along(low) +
          roundHalfOut(((along(point.unscaled) - along(low.unscaled)) * (along(high) - along(low))) / span);
      if (axis === 'x') point.x = moved;
      else point.y = moved;
    }
  });
}

const contour = ({ contourEnds }: GraphicsState, points: readonly HintedPoint[], index: number): HintedPoint[] =>
  points.slice(index > 0 ? contourEnds[index - 1] + 1 : 0, (contourEnds[index] ?? -1) + 1);

const MDRP: Instruction = (machine, flags) => {
  const { state } = machine;
  const index = machine.pop();
  const original = singleWidth(state, state.originalDistance(state.point(1, index), state.reference(0, 0)));
  const distance = flags & 4 ? state.round(original) : original;
  moveRelative(state, index, flags & 8 ? keepMinimum(state, distance, original) : distance, flags >= 16);
};

const MIRP: Instruction = (machine, flags) => {
  const { state } = machine;
  let distance = singleWidth(state, machine.controlValues[machine.pop()] ?? 0);
  const index = machine.pop();
  const [point, { original: from }] = [state.point(1, index), state.reference(0, 0)];
  if (state.inTwilight(1)) state.place(point, from, distance);
  const original = state.dualProject(point.original, from);
  if (state.settings.autoFlip && (original ^ distance) < 0) distance = -distance;
  if (flags & 4) {
    const tooFar = state.zones[0] === state.zones[1] && Math.abs(distance - original) > state.settings.cutIn;
    distance = state.round(tooFar ? original : distance);
  }
  moveRelative(state, index, flags & 8 ? keepMinimum(state, distance, original) : distance, flags >= 16);
};

const MSIRP: Instruction = (machine, flags) => {
  const { state } = machine;
  const [distance, index] = [machine.pop(), machine.pop()];
  if (state.inTwilight(1)) state.place(state.point(1, index), state.reference(0, 0).original, distance);
  moveRelative(state, index, distance, flags === 1);
};

const MDAP: Instruction = (machine, rounds) => {
  const { state } = machine;
  const point = state.point(0, state.references.fill(machine.pop(), 0, 2)[0]);
  const at = state.project(point);
  state.move(point, rounds ? state.round(at) - at : 0);
};

const MIAP: Instruction = (machine, rounds) => {
  const { state } = machine;
  const goal = machine.controlValues[machine.pop()] ?? 0;
  const point = state.point(0, state.references.fill(machine.pop(), 0, 2)[0]);
  if (state.inTwilight(0)) state.place(point, { x: 0, y: 0 }, goal);
  const at = state.project(point);
  state.move(point, (rounds ? state.round(Math.abs(goal - at) > state.settings.cutIn ? at : goal) : goal) - at);
};

const IP: Instruction = (machine) => {
  const { state } = machine;
  const before = state.inTwilight(0, 1, 2) ? 'original' : 'unscaled';
  const [base, end] = [state.reference(0, 1), state.reference(1, 2)];
  const [oldRange, range] = [state.dualProject(end[before], base[before]), state.project(end, base)];
  const ratio = oldRange !== 0 ? range / oldRange : before === 'original' ? 1 : state.scale;
  for (const index of machine.popLoop()) {
    const point = state.point(2, index);
    state.move(
      point,
      roundHalfOut(state.dualProject(point[before], base[before]) * ratio) - state.project(point, base),
    );
  }
};

const ISECT: Instruction = (machine) => {
  const { state } = machine;
  const [b1, b0, a1, a0, point] = [0, 0, 1, 1, 2].map((zone) => state.point(zone, machine.pop()));
  const [ax, ay, bx, by] = [a1.x - a0.x, a1.y - a0.y, b1.x - b0.x, b1.y - b0.y];
  const cross = ay * bx - ax * by;
  // Lines that meet at less than 3 degrees count as parallel.
  const meet = 19 * Math.abs(cross) > Math.abs(ax * bx + ay * by);
  const along = ((b0.y - a0.y) * bx - (b0.x - a0.x) * by) / cross;
  for (const axis of ['x', 'y'] as const) {
    const middle = Math.trunc((a0[axis] + a1[axis] + b0[axis] + b1[axis]) / 4);
    point[axis] = meet ? a0[axis] + roundHalfOut(along * (a1[axis] - a0[axis])) : middle;
    point.touched[axis] = true;
  }
};

const ALIGNRP: Instruction = (machine) => {
  const { state } = machine;
  for (const index of machine.popLoop()) {
    const point = state.point(1, index);
    state.move(point, -state.project(point, state.reference(0, 0)));
  }
};

const ALIGNPTS: Instruction = (machine) => {
  const { state } = machine;
  const [second, first] = [0, 1].map((zone) => state.point(zone, machine.pop()));
  const distance = Math.trunc(state.project(second, first) / 2);
  state.move(first, distance);
  state.move(second, -distance);
};

const SHPIX: Instruction = (machine) => {
  const { state } = machine;
  const distance = machine.pop();
  const by = { x: roundHalfOut(distance * state.freedom.x), y: roundHalfOut(distance * state.freedom.y) };
  for (const index of machine.popLoop()) state.shift(state.point(2, index), by);
};

const SCFS: Instruction = (machine) => {
  const { state } = machine;
  const [goal, point] = [machine.pop(), state.point(2, machine.pop())];
  state.move(point, goal - state.project(point));
  if (state.inTwilight(2)) Object.assign(point.original, { x: point.x, y: point.y });
};

const UTP: Instruction = (machine) => {
  const { touched } = machine.state.point(0, machine.pop());
  for (const axis of ['x', 'y'] as const) touched[axis] &&= machine.state.freedom[axis] === 0;
};

const SHP: Instruction = (machine, flags) => {
  const points = machine.popLoop().map((index) => machine.state.point(2, index));
  shiftAll(machine.state, flags, points, false);
};

const SHC: Instruction = (machine, flags) => {
  const { state } = machine;
  shiftAll(state, flags, contour(state, state.zones[2], machine.pop()), true);
};

const SHZ: Instruction = (machine, flags) => {
  const { state } = machine;
  machine.pop();
  const points = state.inTwilight(2) ? state.twilight : state.glyph.slice(0, (state.contourEnds.at(-1) ?? -1) + 1);
  shiftAll(state, flags, points, true, false);
};

const IUP: Instruction = ({ state }, across) => {
  for (const index of state.contourEnds.keys())
    interpolateContour(contour(state, state.glyph, index), across ? 'x' : 'y');
};

/** The first opcode of each instruction, and how many it has. */
export const POINT_INSTRUCTIONS: readonly (readonly [number, number, Instruction])[] = [
  [0x0f, 1, ISECT],
  [0x27, 1, ALIGNPTS],
  [0x29, 1, UTP],
  [0x2e, 2, MDAP],
  [0x30, 2, IUP],
  [0x32, 2, SHP],
  [0x34, 2, SHC],
  [0x36, 2, SHZ],
  [0x38, 1, SHPIX],
  [0x39, 1, IP],
  [0x3a, 2, MSIRP],
  [0x3c, 1, ALIGNRP],
  [0x3e, 2, MIAP],
  [0x48, 1, SCFS],
  [0xc0, 32, MDRP],
  [0xe0, 32, MIRP],
];
