/** Offsets for a run of an attachment's points. The rest do not move. */
export interface DeformKey {
  /** Among the x and y of the points. */
  readonly start: number;
  readonly offsets: Float32Array;
}

const NO_OFFSETS: DeformKey = { start: 0, offsets: new Float32Array(0) };

/** How a slot's attachment is deformed: part of the way from one key to another. Nothing is computed until it is drawn. */
export class Deform {
  from = NO_OFFSETS;
  to = NO_OFFSETS;
  fraction = NaN;
  /** What mixing has computed. There are two, so that one can be made from the other. */
  private mixed = NO_OFFSETS;
  private spare = NO_OFFSETS;

  constructor() {
    this.clear();
  }

  get isEmpty(): boolean {
    return this.from.offsets.length === 0 && this.to.offsets.length === 0;
  }

  clear(): void {
    this.from = this.to = NO_OFFSETS;
    this.fraction = 0;
  }

  copy(other: Deform): void {
    this.from = other.from;
    this.to = other.to;
    this.fraction = other.fraction;
  }

  /** Adds the offsets to the points. */
  addTo(points: Float32Array, weight = 1): void {
    addKey(points, this.from, weight * (1 - this.fraction));
    addKey(points, this.to, weight * this.fraction);
  }

  /** Goes part of the way to another deform of the same attachment. */
  mix(other: Deform, fraction: number): void {
    if (this.from === other.from && this.to === other.to && this.fraction === other.fraction) return;
    if (fraction === 1) return this.copy(other);
    const length = Math.max(endOf(this.from), endOf(this.to), endOf(other.from), endOf(other.to));
    const mixed = this.spare.offsets.length === length ? this.spare : { start: 0, offsets: new Float32Array(length) };
    mixed.offsets.fill(0);
    this.addTo(mixed.offsets, 1 - fraction);
    other.addTo(mixed.offsets, fraction);
    this.spare = this.mixed;
    this.from = this.to = this.mixed = mixed;
    this.fraction = 0;
  }
}

function endOf({ start, offsets }: DeformKey): number {
  return start + offsets.length;
}

function addKey(points: Float32Array, { start, offsets }: DeformKey, weight: number): void {
  if (weight !== 0) for (let i = 0; i < offsets.length; i++) points[start + i] += offsets[i] * weight;
}
