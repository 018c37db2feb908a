import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Affine } from '../../math/affine.ts';
import { Quad } from '../../render/quad.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { RenderCache } from './render-cache.ts';
import * as r from './rows.ts';

/** Draws the runs of siblings that need nothing but their rows. */
export class SiblingRuns {
  private readonly quad = new Quad();

  constructor(private readonly renderer: Renderer) {}

  /** Keeps the subtrees that it can, and writes the nodes that are one quad each. It returns the index of the first other. */
  draw(
    cache: RenderCache,
    rows: readonly number[],
    from: number,
    end: number,
    world: Affine,
    isIntact: boolean,
  ): number {
    const { states, positions, shapes, colors, frames } = cache;
    const { quad } = this;
    const { batch, cull } = this.renderer;
    const { a, b, c, d, tx, ty } = world;
    for (let index = from; index < end; index++) {
      if (isIntact && (states[rows[index] * r.STATE_WORDS] & (r.CHANGED | r.OUTDATED)) === 0) {
        index = this.keep(states, rows, index, end);
        if (index === end) break;
      }
      const row = rows[index];
      const at = row * r.STATE_WORDS;
      const flags = states[at];
      if ((flags & (r.DESCRIPTION | r.OUTDATED)) !== r.QUAD) {
        if (row === r.GAP) continue;
        return index;
      }
      if (flags & r.UNSHAPED) cache.reshape(row);
      if (flags & (r.CHANGED | r.UNSHAPED)) states[at] = flags & ~(r.CHANGED | r.UNSHAPED);
      const shape = row * r.QUAD_WORDS;
      const cornerX = positions[2 * row] + shapes[shape];
      const cornerY = positions[2 * row + 1] + shapes[shape + 1];
      quad.x = a * cornerX + c * cornerY + tx;
      quad.y = b * cornerX + d * cornerY + ty;
      quad.acrossX = a * shapes[shape + 2] + c * shapes[shape + 3];
      quad.acrossY = b * shapes[shape + 2] + d * shapes[shape + 3];
      quad.upX = a * shapes[shape + 4] + c * shapes[shape + 5];
      quad.upY = b * shapes[shape + 4] + d * shapes[shape + 5];
      if (!quad.overlaps(cull) || quad.isFlat) {
        states[at + r.START] = r.NOTHING;
        continue;
      }
      const frame = frames[row] as SpriteFrame;
      const { cursor } = batch;
      const quadIndex = batch.add(frame.texture, colors[shape + r.BLEND], 1);
      const { store } = batch;
      store.updateAttributes(quadIndex, frame.uv, colors[shape + r.TINT], batch.slot);
      quad.writeTo(store.positions, quadIndex);
      states[at + r.START] = (states[at + r.END] = batch.cursor) < 0 ? r.VOLATILE : cursor;
    }
    return end;
  }

  /** Passes over the subtrees that have not changed, and whose vertices still lie where they are needed. */
  private keep(states: Int32Array, rows: readonly number[], from: number, end: number): number {
    const { renderer } = this;
    const first = renderer.batch.keepableCursor;
    let cursor = first;
    let index = from;
    for (; index < end; index++) {
      const at = rows[index] * r.STATE_WORDS;
      if (states[at] & (r.CHANGED | r.OUTDATED)) break;
      const start = states[at + r.START];
      if (start === cursor) cursor = states[at + r.END];
      else if (start !== r.NOTHING) break;
    }
    if (cursor !== first) renderer.keepUpTo(cursor);
    return index;
  }
}
