import type { Affine } from '../math/affine.ts';
import type { Edges } from '../math/geometry.ts';
import { POSITION_WORDS } from './vertex-store.ts';

/**
 * A corner in world space, and the two sides that run across and up from it. One is filled in over and over, because a
 * fraction that is passed to a call may be allocated.
 */
export class Quad {
  x = NaN;
  y = NaN;
  acrossX = NaN;
  acrossY = NaN;
  upX = NaN;
  upY = NaN;

  /** Makes it an upright rectangle of the space that `world` places. */
  place({ a, b, c, d, tx, ty }: Affine, { left, bottom, right, top }: Edges): this {
    this.x = a * left + c * bottom + tx;
    this.y = b * left + d * bottom + ty;
    this.acrossX = a * (right - left);
    this.acrossY = b * (right - left);
    this.upX = c * (top - bottom);
    this.upY = d * (top - bottom);
    return this;
  }

  /** Whether the upright box around it overlaps these edges. With NaN, it does not. */
  overlaps(edges: Edges): boolean {
    const { acrossX, acrossY, upX, upY } = this;
    const centreX = this.x + (acrossX + upX) / 2;
    const reachX = (Math.abs(acrossX) + Math.abs(upX)) / 2;
    if (!(centreX + reachX > edges.left && centreX - reachX < edges.right)) return false;
    const centreY = this.y + (acrossY + upY) / 2;
    const reachY = (Math.abs(acrossY) + Math.abs(upY)) / 2;
    return centreY + reachY > edges.bottom && centreY - reachY < edges.top;
  }

  /** Whether that box has no width or no height. */
  get isFlat(): boolean {
    return (this.acrossX === 0 && this.upX === 0) || (this.acrossY === 0 && this.upY === 0);
  }

  writeTo(positions: Float32Array, index: number): void {
    const { x, y, acrossX, acrossY, upX, upY } = this;
    const at = index * POSITION_WORDS;
    positions[at] = x;
    positions[at + 1] = y;
    positions[at + 2] = x + acrossX;
    positions[at + 3] = y + acrossY;
    positions[at + 4] = x + acrossX + upX;
    positions[at + 5] = y + acrossY + upY;
    positions[at + 6] = x + upX;
    positions[at + 7] = y + upY;
  }
}
