import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { Affine } from '../math/affine.ts';
import type { Node } from '../scene/node.ts';
import type { Keeper } from '../scene/spatial.ts';
import { Sprite } from '../scene/sprite.ts';
import { overlaps, setCorners } from './quad.ts';
import type { Renderer } from './renderer.ts';

/** From the position to the lower left corner, and from there across and up, each as an x and a y in the parent's space. */
const SHAPE_WORDS = 6;

/**
 * The plain sprites among one node's members, by seat, in arrays from which they are culled and drawn without a look at
 * the sprites themselves. A sprite that changes leaves, and is recorded again when it is next drawn.
 */
export class SpriteRecords implements Keeper {
  readonly positions = [NaN, NaN];
  /** `undefined` where there is no record. */
  private readonly frames: (SpriteFrame | undefined)[] = [undefined];
  private shapes = new Float32Array(SHAPE_WORDS);
  /** A tint and a blend for each seat. */
  private paints = new Int32Array(2);
  private readonly local = new Affine();

  constructor(private readonly renderer: Renderer) {}

  vacate(seat: number): void {
    this.frames[seat] = undefined;
  }

  /** Whether the member at a seat is drawn from here. It is recorded now, if it can be. */
  has(member: Node, seat: number): boolean {
    if (seat >= this.frames.length) this.grow(2 * seat);
    if (this.frames[seat] !== undefined) return true;
    if (!isPlain(member)) return false;
    this.record(member, seat);
    return true;
  }

  /** Draws from seat `from` up to `end`, but stops at a member that is no plain sprite. It returns where it stopped. */
  draw(seats: readonly (Node | undefined)[], from: number, end: number, world: Affine): number {
    if (end > this.frames.length) this.grow(2 * end);
    const { frames, positions, shapes, paints } = this;
    const { batch, cull } = this.renderer;
    const { a, b, c, d, tx, ty } = world;
    const { left, right, bottom, top } = cull;
    for (let seat = from; seat < end; seat++) {
      if (frames[seat] === undefined) {
        const member = seats[seat];
        if (member === undefined) continue;
        if (!isPlain(member)) return seat;
        this.record(member, seat);
      }
      const shape = seat * SHAPE_WORDS;
      const cornerX = positions[2 * seat] + shapes[shape];
      const cornerY = positions[2 * seat + 1] + shapes[shape + 1];
      const x = a * cornerX + c * cornerY + tx;
      const y = b * cornerX + d * cornerY + ty;
      const acrossX = a * shapes[shape + 2] + c * shapes[shape + 3];
      const acrossY = b * shapes[shape + 2] + d * shapes[shape + 3];
      const upX = a * shapes[shape + 4] + c * shapes[shape + 5];
      const upY = b * shapes[shape + 4] + d * shapes[shape + 5];
      if (!overlaps(x, acrossX, upX, left, right) || !overlaps(y, acrossY, upY, bottom, top)) continue;

      const frame = frames[seat] as SpriteFrame;
      const quad = batch.add(frame.texture, paints[2 * seat + 1], 1);
      const { store } = batch;
      store.keepLook(quad, frame.uv, paints[2 * seat], batch.slot);
      setCorners(store.positions, quad, x, y, acrossX, acrossY, upX, upY);
    }
    return end;
  }

  private record(sprite: Sprite, seat: number): void {
    const { shapes, renderer } = this;
    const frame = sprite.frame ?? renderer.white;
    const { a, b, c, d, tx, ty } = sprite.entrust(this, seat, this.local);
    const { left, bottom, right, top } = sprite.edgesOf(frame, renderer.edges);
    const at = seat * SHAPE_WORDS;
    // What lies nowhere is culled.
    shapes[at] = sprite.visible ? a * left + c * bottom + tx : NaN;
    shapes[at + 1] = b * left + d * bottom + ty;
    shapes[at + 2] = a * (right - left);
    shapes[at + 3] = b * (right - left);
    shapes[at + 4] = c * (top - bottom);
    shapes[at + 5] = d * (top - bottom);
    this.paints[2 * seat] = sprite.tint;
    this.paints[2 * seat + 1] = sprite.blend;
    this.frames[seat] = frame;
  }

  private grow(seats: number): void {
    const { shapes, paints, frames, positions } = this;
    this.shapes = new Float32Array(seats * SHAPE_WORDS);
    this.shapes.set(shapes);
    this.paints = new Int32Array(2 * seats);
    this.paints.set(paints);
    while (frames.length < seats) {
      frames.push(undefined);
      positions.push(NaN, NaN);
    }
  }
}

/** Whether all that decides how it is drawn is in its record. A subclass may draw in any way. */
function isPlain(node: Node): node is Sprite {
  return (
    (node.constructor as unknown) === Sprite &&
    (node.members === undefined || node.members.isEmpty) &&
    node.globalZ === 0 &&
    node.material === undefined &&
    node.placer === undefined
  );
}
