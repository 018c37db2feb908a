import { CURVE_PIECES, KeyTable, LINEAR, STEPPED } from '../key-table.ts';

/** How a key leads to the next: a straight line, not at all, or by the two handles of a Bézier curve. */
export type Curve = 'linear' | 'stepped' | readonly number[];

export interface Key {
  readonly time: number;
  readonly values: readonly number[];
  readonly curve: Curve;
}

const EMPTY = new KeyTable(
  new Int32Array(0),
  new Float32Array(0),
  new Int32Array(0),
  new Float32Array(0),
  new Float32Array(0),
);

function isSame(a: Key, b: Key | undefined): boolean {
  return b === undefined || a.values.every((value, i) => value === b.values[i]);
}

export class KeyTableBuilder {
  /** The time of the last key. */
  duration = 0;
  private readonly headers: number[] = [];
  private readonly times: number[] = [];
  private readonly curves: number[] = [];
  private readonly values: number[] = [];
  private readonly curvePoints: number[] = [];
  private readonly knownCurves = new Map<string, number>();

  /** A key that changes nothing is left out. Editors write many. */
  add(target: number, keys: readonly Key[]): void {
    if (keys.length === 0) return;
    const [firstKey, firstValue] = [this.times.length, this.values.length];
    keys.forEach((key, i) => {
      this.duration = Math.max(this.duration, Math.fround(key.time));
      const holds = isSame(key, keys[i + 1]);
      if (i > 0 && holds && isSame(key, keys[i - 1])) return;
      this.times.push(key.time);
      this.values.push(...key.values);
      this.curves.push(holds ? STEPPED : this.indexOf(key.curve));
    });
    this.headers.push(target, keys[0].values.length, firstKey, this.times.length, firstValue);
  }

  finish(): KeyTable {
    if (this.headers.length === 0) return EMPTY;
    return new KeyTable(
      Int32Array.from(this.headers),
      Float32Array.from(this.times),
      Int32Array.from(this.curves),
      Float32Array.from(this.values),
      Float32Array.from(this.curvePoints),
    );
  }

  private indexOf(curve: Curve): number {
    if (typeof curve === 'string') return curve === 'linear' ? LINEAR : STEPPED;
    const name = curve.join();
    const known = this.knownCurves.get(name);
    if (known !== undefined) return known;
    const at = this.curvePoints.length;
    this.knownCurves.set(name, at);
    for (let piece = 0; piece <= CURVE_PIECES; piece++) {
      const t = piece / CURVE_PIECES;
      const along = (first: number, second: number): number =>
        3 * t * (1 - t) * (first + t * (second - first)) + t ** 3;
      this.curvePoints.push(along(curve[0], curve[2]), along(curve[1], curve[3]));
    }
    return at;
  }
}
