/** A curve is stored as this many straight pieces, as the editor shows it. */
export const CURVE_PIECES = 10;
/** In place of a curve's index. */
export const LINEAR = -1;
export const STEPPED = -2;

/** Seconds by which a key is reached early. Sixty steps of 1/60 may fall a rounding error short of one second. */
export const TOLERANCE = 1e-6;

/** Where each number of a timeline's header lies. */
export const Header = { Target: 0, Width: 1, FirstKey: 2, EndKey: 3, FirstValue: 4 } as const;
export const HEADER_LENGTH = 5;

/** A time, and where `seek` has found it. It is an object because a fraction that is passed to a call may be allocated. */
export class Cursor {
  time = NaN;
  /** How far the value has gone from one key's to the next one's. A curve may overshoot. */
  fraction = NaN;
}

/** The keys of many timelines, one after another in flat arrays. A timeline is known by where its header starts. */
export class KeyTable {
  /**
   * @param curves For each key, where its curve starts in `curvePoints`, or `LINEAR` or `STEPPED`.
   * @param values As many for each key as its timeline's width.
   * @param curvePoints For each curve, the x and y of the ends of its pieces, from (0, 0) to (1, 1).
   */
  constructor(
    readonly headers: Int32Array,
    readonly times: Float32Array,
    readonly curves: Int32Array,
    readonly values: Float32Array,
    readonly curvePoints: Float32Array,
  ) {}

  /** Where the values of the last key at or before the cursor's time start, or -1 before the first key. */
  seek(timeline: number, cursor: Cursor): number {
    const { headers, times } = this;
    const time = cursor.time + TOLERANCE;
    const first = headers[timeline + Header.FirstKey];
    if (!(time >= times[first])) return -1;
    let key = first;
    for (let after = headers[timeline + Header.EndKey]; after - key > 1;) {
      const middle = (key + after) >> 1;
      if (times[middle] <= time) key = middle;
      else after = middle;
    }
    // A timeline's last key is always stepped.
    const curve = this.curves[key];
    let fraction = curve === STEPPED ? 0 : Math.max(cursor.time - times[key], 0) / (times[key + 1] - times[key]);
    if (curve >= 0) {
      const points = this.curvePoints;
      let at = curve;
      while (points[at + 2] <= fraction && at < curve + 2 * (CURVE_PIECES - 1)) at += 2;
      const slope = (points[at + 3] - points[at + 1]) / (points[at + 2] - points[at]);
      fraction = points[at + 1] + (fraction - points[at]) * slope;
    }
    cursor.fraction = fraction;
    return headers[timeline + Header.FirstValue] + (key - first) * headers[timeline + Header.Width];
  }

  /** The first value of a timeline's last key. */
  lastValue(timeline: number): number {
    const { headers } = this;
    const keys = headers[timeline + Header.EndKey] - headers[timeline + Header.FirstKey];
    return this.values[headers[timeline + Header.FirstValue] + (keys - 1) * headers[timeline + Header.Width]];
  }
}
