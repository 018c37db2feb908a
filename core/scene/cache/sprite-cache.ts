import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import { Affine } from '../../math/affine.ts';
import type { Edges } from '../../math/geometry.ts';
import { POSITION_LENGTH, VERSION } from '../transform-data.ts';
import type { Node } from '../node.ts';
import type { RenderCache, Transform } from '../transform.ts';
import { Sprite } from '../sprite.ts';
import { isCacheable } from './cacheable.ts';
import { Quad } from '../../render/quad.ts';
import type { Renderer } from '../../render/renderer.ts';

type Seats = readonly (Node | undefined)[];

/** From the position to the lower left corner, and from there across and up, each as an x and a y in the parent's space. */
const SHAPE_WORDS = 6;

/**
 * The plain sprites without members in a crowd, by seat, in arrays from which they are culled and drawn without a look at
 * the sprites themselves. A sprite that changes leaves, and is recorded again when it is next drawn.
 *
 * Each draw of a sprite leaves a stamp with it and with its quad, negated if it was culled. While the stamp stands and the
 * view is the same, there is nothing to work out or write again.
 */
export class SpriteCache implements RenderCache {
  private readonly positions = [NaN, NaN, 0];
  /** `undefined` where there is no record. */
  private readonly frames: (SpriteFrame | undefined)[] = [undefined];
  private shapes = new Float32Array(SHAPE_WORDS);
  /** A tint and a blend for each seat. */
  private paints = new Int32Array(2);
  private readonly quad = new Quad();
  private readonly local = new Affine();
  /** The world transform and the cull edges of the last draw, and the last stamp from before they were so. */
  private readonly view = new Float64Array(10).fill(NaN);
  private viewSince = 0;

  constructor(private readonly renderer: Renderer) {}

  changed(sprite: Transform, at: number): void {
    this.release(sprite, at);
  }

  release(sprite: Transform, at: number): void {
    sprite.detachFromCache();
    this.frames[at / POSITION_LENGTH] = undefined;
    this.positions[at + VERSION] = 0;
  }

  /** Whether the member at a seat is drawn from here. It is recorded now, if it can be. */
  has(member: Node, seat: number): boolean {
    if (seat >= this.frames.length) this.grow(2 * seat);
    if (this.frames[seat] !== undefined) return true;
    if (!isLoneSprite(member)) return false;
    this.record(member, seat);
    return true;
  }

  /** Draws from seat `from` up to `end`, but stops at a member that is no plain sprite. It returns where it stopped. */
  draw(seats: Seats, from: number, end: number, world: Affine): number {
    if (end > this.frames.length) this.grow(2 * end);
    const since = this.lookFrom(world, this.renderer.cull);
    for (let seat = this.repeat(from, end, since); seat < end; seat = this.repeat(seat, end, since)) {
      const member = seats[seat];
      if (member === undefined) seat++;
      else if (this.has(member, seat)) seat = this.write(seats, seat, end, since, world);
      else return seat;
    }
    return end;
  }

  /** Passes over the sprites that the batch holds just as they are, and returns the first seat of another kind. */
  private repeat(from: number, end: number, since: number): number {
    const { positions } = this;
    const { batch } = this.renderer;
    const { versions: stamps, drawn } = batch.store;
    const slots = batch.unchangedSlots();
    let { quads } = batch;
    let seat = from;
    for (; seat < end; seat++) {
      const stamp = positions[seat * POSITION_LENGTH + VERSION];
      if (stamp > since) {
        const slot = quads < drawn ? stamps[quads] - stamp : -1;
        if (slot < 0 || slot >= slots) break;
        quads++;
      } else if (-stamp <= since) break;
    }
    batch.quads = quads;
    return seat;
  }

  /** Culls and writes sprites until it meets one that `repeat` may pass over, or another member. It returns that seat. */
  private write(seats: Seats, from: number, end: number, since: number, world: Affine): number {
    const { frames, positions, shapes, paints, quad } = this;
    const { batch, cull } = this.renderer;
    const { a, b, c, d, tx, ty } = world;
    for (let seat = from; seat < end; seat++) {
      const at = seat * POSITION_LENGTH;
      if (frames[seat] === undefined) {
        const member = seats[seat];
        if (member === undefined) continue;
        if (!this.has(member, seat)) return seat;
      } else if (seat > from && positions[at + VERSION] > since && batch.isNext(positions[at + VERSION])) return seat;
      else if (-positions[at + VERSION] > since) continue;
      const shape = seat * SHAPE_WORDS;
      const cornerX = positions[at] + shapes[shape];
      const cornerY = positions[at + 1] + shapes[shape + 1];
      quad.x = a * cornerX + c * cornerY + tx;
      quad.y = b * cornerX + d * cornerY + ty;
      quad.acrossX = a * shapes[shape + 2] + c * shapes[shape + 3];
      quad.acrossY = b * shapes[shape + 2] + d * shapes[shape + 3];
      quad.upX = a * shapes[shape + 4] + c * shapes[shape + 5];
      quad.upY = b * shapes[shape + 4] + d * shapes[shape + 5];
      if (!quad.overlaps(cull) || quad.isFlat) {
        positions[at + VERSION] = -(since + 1);
        continue;
      }

      const frame = frames[seat] as SpriteFrame;
      const index = batch.add(frame.texture, paints[2 * seat + 1], 1);
      const { store } = batch;
      store.updateAttributes(index, frame.uv, paints[2 * seat], batch.slot);
      quad.writeTo(store.positions, index);
      positions[at + VERSION] = batch.setVersion(index);
    }
    return end;
  }

  /** Returns the last of the stamps that do not hold for this view. */
  private lookFrom({ a, b, c, d, tx, ty }: Affine, { left, bottom, right, top }: Edges): number {
    const { view } = this;
    const samePlace =
      view[0] === a && view[1] === b && view[2] === c && view[3] === d && view[4] === tx && view[5] === ty;
    if (!samePlace || view[6] !== left || view[7] !== bottom || view[8] !== right || view[9] !== top) {
      view.set([a, b, c, d, tx, ty, left, bottom, right, top]);
      this.viewSince = this.renderer.batch.newVersion();
    }
    return this.viewSince;
  }

  private record(sprite: Sprite, seat: number): void {
    const { shapes, renderer } = this;
    const frame = sprite.frame ?? renderer.white;
    const { a, b, c, d, tx, ty } = sprite.attachPositionToCache(
      this,
      this.positions,
      seat * POSITION_LENGTH,
      this.local,
    );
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
      positions.push(NaN, NaN, 0);
    }
  }
}

function isLoneSprite(node: Node): node is Sprite {
  return (
    node.renderCache === undefined && isCacheable(node) && node instanceof Sprite && (node.childList?.isEmpty ?? true)
  );
}
