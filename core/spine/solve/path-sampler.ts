import type { PathShape } from '../attachments.ts';

/** A curve is measured by this many chords for the length of the path, and by more to find a place on it. */
const ROUGH_CHORDS = 4;
const FINE_CHORDS = 10;

/** Finds the places at given distances along a posed path. */
export class PathSampler {
  /** Of the whole path. */
  length = NaN;
  /** Of the path in the setup pose. */
  setupLength = NaN;
  /** Set it, and `sample` sets the place and the direction there, in radians. */
  distance = NaN;
  x = NaN;
  y = NaN;
  direction = NaN;

  private vertices: Float32Array = new Float32Array(0);
  private vertexCount = 0;
  private closed = false;
  private constantSpeed = false;
  private curveCount = 0;
  /** The distance to the end of each curve. */
  private ends = new Float64Array(0);
  /** The four control points of one curve, and the distance to the end of each of its chords. */
  private readonly controls = new Float64Array(8);
  private readonly chords = new Float64Array(FINE_CHORDS);
  private loadedCurve = -1;
  /** The parameter at which `evaluate` reads the curve. */
  private t = NaN;

  /** @param vertices The path's, in the skeleton's space. They must not change until the last `sample`. */
  use({ closed, constantSpeed, lengths, vertices: { count } }: PathShape, vertices: Float32Array): void {
    this.vertices = vertices;
    this.vertexCount = count;
    this.closed = closed;
    this.constantSpeed = constantSpeed;
    this.curveCount = count / 3 - (closed ? 0 : 1);
    if (this.ends.length < this.curveCount) this.ends = new Float64Array(this.curveCount);
    for (let curve = 0, length = 0; curve < this.curveCount; curve++) {
      if (constantSpeed) this.load(curve, ROUGH_CHORDS);
      this.ends[curve] = length = constantSpeed ? length + this.chords[ROUGH_CHORDS - 1] : lengths[curve];
    }
    this.length = this.ends[this.curveCount - 1];
    this.setupLength = lengths[this.curveCount - 1];
    this.loadedCurve = -1;
  }

  /** An open path goes straight on beyond its ends. */
  sample(): void {
    const { ends, length, chords } = this;
    let { distance } = this;
    if (this.closed) distance -= length * Math.floor(distance / length);
    else if (distance < 0 || distance > length) return this.extend();
    let curve = 0;
    for (let last = this.curveCount - 1; curve < last;) {
      const middle = (curve + last) >> 1;
      if (distance > ends[middle]) curve = middle + 1;
      else last = middle;
    }
    const start = curve === 0 ? 0 : ends[curve - 1];
    let t = (distance - start) / (ends[curve] - start);
    if (curve !== this.loadedCurve) this.load(curve, this.constantSpeed ? FINE_CHORDS : 0);
    if (this.constantSpeed) {
      const along = t * chords[FINE_CHORDS - 1];
      let chord = 0;
      while (chord < FINE_CHORDS - 1 && along > chords[chord]) chord++;
      const before = chord === 0 ? 0 : chords[chord - 1];
      t = (chord + (along - before) / (chords[chord] - before)) / FINE_CHORDS;
    }
    this.t = t > 0 ? t : 0;
    this.evaluate();
    this.findDirection();
  }

  private extend(): void {
    const { vertices } = this;
    const isBefore = this.distance < 0;
    const knot = 2 * (isBefore ? 1 : this.vertexCount - 2);
    const from = isBefore ? knot : knot - 2;
    const beyond = isBefore ? this.distance : this.distance - this.length;
    this.direction = Math.atan2(vertices[from + 3] - vertices[from + 1], vertices[from + 2] - vertices[from]);
    this.x = vertices[knot] + beyond * Math.cos(this.direction);
    this.y = vertices[knot + 1] + beyond * Math.sin(this.direction);
  }

  private load(curve: number, chordCount: number): void {
    const { controls, vertices, chords } = this;
    for (let i = 0; i < 8; i++) controls[i] = vertices[(6 * curve + 2 + i) % (2 * this.vertexCount)];
    this.loadedCurve = curve;
    let x = controls[0];
    let y = controls[1];
    for (let chord = 0, length = 0; chord < chordCount; chord++) {
      this.t = (chord + 1) / chordCount;
      this.evaluate();
      chords[chord] = length += Math.sqrt((this.x - x) * (this.x - x) + (this.y - y) * (this.y - y));
      x = this.x;
      y = this.y;
    }
  }

  private evaluate(): void {
    const { controls: p, t } = this;
    const u = 1 - t;
    this.x = u * u * (u * p[0] + 3 * t * p[2]) + t * t * (3 * u * p[4] + t * p[6]);
    this.y = u * u * (u * p[1] + 3 * t * p[3]) + t * t * (3 * u * p[5] + t * p[7]);
  }

  private findDirection(): void {
    const { controls: p } = this;
    // A handle may lie on its knot, where the curve has no speed.
    const t = Math.min(Math.max(this.t, 1e-6), 1 - 1e-6);
    const u = 1 - t;
    const x = u * u * (p[2] - p[0]) + 2 * u * t * (p[4] - p[2]) + t * t * (p[6] - p[4]);
    const y = u * u * (p[3] - p[1]) + 2 * u * t * (p[5] - p[3]) + t * t * (p[7] - p[5]);
    this.direction = Math.atan2(y, x);
  }
}
