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
import { Dirty } from '../dirty.ts';

type Slots = readonly (Node | undefined)[];

/** From the position to the lower left corner, and from there across and up, each as an x and a y in the parent's space. */
const SHAPE_WORDS = 6;

/**
 * The cacheable sprites without children among a node's children. They are kept in arrays, by child index, and are
 * culled and drawn from there without reading the sprites. The cache stores their positions, so they move in place. A
 * sprite that changes in any other way is detached, and is attached again when it is next drawn.
 *
 * Each draw of a sprite stores a version with it and with its quad, negated if it was culled. While the two versions
 * match and the view is the same, there is nothing to compute or write again.
 */
export class SpriteCache implements RenderCache {
  readonly watchedFlags = Dirty.Transform | Dirty.Appearance | Dirty.Index | Dirty.Structure;
  private readonly positions = [NaN, NaN, 0];
  /** `undefined` where no sprite is attached. */
  private readonly frames: (SpriteFrame | undefined)[] = [undefined];
  private shapes = new Float32Array(SHAPE_WORDS);
  /** A tint and a blend for each index. */
  private colors = new Int32Array(2);
  private readonly quad = new Quad();
  private readonly local = new Affine();
  /** The world transform and the cull edges of the last draw, and the last version from before they changed. */
  private readonly view = new Float64Array(10).fill(NaN);
  private viewSince = 0;

  constructor(private readonly renderer: Renderer) {}

  invalidate(sprite: Transform): void {
    const at = sprite.positionIndex;
    sprite.detachFromCache();
    this.frames[at / POSITION_LENGTH] = undefined;
    this.positions[at + VERSION] = 0;
  }

  /** Whether a child is drawn from this cache. It is attached now, if it can be. */
  has(child: Node, index: number): boolean {
    if (index >= this.frames.length) this.grow(2 * index);
    if (this.frames[index] !== undefined) return true;
    if (!isLeafSprite(child)) return false;
    this.attach(child, index);
    return true;
  }

  /** Draws from index `from` up to `end`, but stops at a child that it cannot hold. It returns where it stopped. */
  draw(slots: Slots, from: number, end: number, world: Affine): number {
    if (end > this.frames.length) this.grow(2 * end);
    const since = this.setView(world, this.renderer.cull);
    for (let index = this.skipUnchanged(from, end, since); index < end; index = this.skipUnchanged(index, end, since)) {
      const child = slots[index];
      if (child === undefined) index++;
      else if (this.has(child, index)) index = this.write(slots, index, end, since, world);
      else return index;
    }
    return end;
  }

  /** Skips the sprites that the batch already holds unchanged, and returns the index of the first other child. */
  private skipUnchanged(from: number, end: number, since: number): number {
    const { positions } = this;
    const { batch } = this.renderer;
    const { versions, drawn } = batch.store;
    const textureSlots = batch.unchangedSlots();
    let { quads } = batch;
    let index = from;
    for (; index < end; index++) {
      const version = positions[index * POSITION_LENGTH + VERSION];
      if (version > since) {
        const slot = quads < drawn ? versions[quads] - version : -1;
        if (slot < 0 || slot >= textureSlots) break;
        quads++;
      } else if (-version <= since) break;
    }
    batch.quads = quads;
    return index;
  }

  /** Culls and writes sprites until it meets one that may be unchanged, or another kind of child. It returns that index. */
  private write(slots: Slots, from: number, end: number, since: number, world: Affine): number {
    const { frames, positions, shapes, colors, quad } = this;
    const { batch, cull } = this.renderer;
    const { a, b, c, d, tx, ty } = world;
    for (let index = from; index < end; index++) {
      const at = index * POSITION_LENGTH;
      if (frames[index] === undefined) {
        const child = slots[index];
        if (child === undefined) continue;
        if (!this.has(child, index)) return index;
      } else if (index > from && positions[at + VERSION] > since && batch.isNext(positions[at + VERSION])) return index;
      else if (-positions[at + VERSION] > since) continue;
      const shape = index * SHAPE_WORDS;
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

      const frame = frames[index] as SpriteFrame;
      const quadIndex = batch.add(frame.texture, colors[2 * index + 1], 1);
      const { store } = batch;
      store.updateAttributes(quadIndex, frame.uv, colors[2 * index], batch.slot);
      quad.writeTo(store.positions, quadIndex);
      positions[at + VERSION] = batch.setVersion(quadIndex);
    }
    return end;
  }

  /** Returns the last version that is not valid for this view. */
  private setView({ a, b, c, d, tx, ty }: Affine, { left, bottom, right, top }: Edges): number {
    const { view } = this;
    const samePlace =
      view[0] === a && view[1] === b && view[2] === c && view[3] === d && view[4] === tx && view[5] === ty;
    if (!samePlace || view[6] !== left || view[7] !== bottom || view[8] !== right || view[9] !== top) {
      view.set([a, b, c, d, tx, ty, left, bottom, right, top]);
      this.viewSince = this.renderer.batch.newVersion();
    }
    return this.viewSince;
  }

  private attach(sprite: Sprite, index: number): void {
    const { shapes, renderer } = this;
    const frame = sprite.frame ?? sprite.engine.whiteFrame;
    const { a, b, c, d, tx, ty } = sprite.attachPositionToCache(
      this,
      this.positions,
      index * POSITION_LENGTH,
      this.local,
    );
    const { left, bottom, right, top } = sprite.edgesOf(frame, renderer.edges);
    const at = index * SHAPE_WORDS;
    // NaN makes a hidden sprite fail the culling test.
    shapes[at] = sprite.visible ? a * left + c * bottom + tx : NaN;
    shapes[at + 1] = b * left + d * bottom + ty;
    shapes[at + 2] = a * (right - left);
    shapes[at + 3] = b * (right - left);
    shapes[at + 4] = c * (top - bottom);
    shapes[at + 5] = d * (top - bottom);
    this.colors[2 * index] = sprite.tint;
    this.colors[2 * index + 1] = sprite.blend;
    this.frames[index] = frame;
  }

  private grow(capacity: number): void {
    const { shapes, colors, frames, positions } = this;
    this.shapes = new Float32Array(capacity * SHAPE_WORDS);
    this.shapes.set(shapes);
    this.colors = new Int32Array(2 * capacity);
    this.colors.set(colors);
    while (frames.length < capacity) {
      frames.push(undefined);
      positions.push(NaN, NaN, 0);
    }
  }
}

function isLeafSprite(node: Node): node is Sprite {
  return (
    node.renderCache === undefined && isCacheable(node) && node instanceof Sprite && (node.childList?.isEmpty ?? true)
  );
}
