import { Affine } from '../../math/affine.ts';
import { Bounds } from '../../math/bounds.ts';
import type { Edges } from '../../math/geometry.ts';
import { Quad } from '../../render/quad.ts';
import type { Renderer } from '../../render/renderer.ts';
import { Dirty } from '../dirty.ts';
import type { Node } from '../node.ts';
import type { RenderCache } from './render-cache.ts';
import type { RowUpdater } from './row-updater.ts';
import * as r from './rows.ts';

/** In a larger box, rounding could lose a part that is in view. */
const MAX_SIZE = 1e12;

/** Finds the box around all that a subtree draws, and keeps it in the row until something in the subtree changes. */
export class SubtreeBounds {
  private readonly edges: Edges = { left: 0, bottom: 0, right: 0, top: 0 };
  private readonly quad = new Quad();
  private readonly local = new Affine();
  private readonly identity = new Affine();

  constructor(
    private readonly renderer: Renderer,
    private readonly updater: RowUpdater,
  ) {}

  /** Whether a subtree that `world` places is sure to draw nothing in view. */
  isOutside(cache: RenderCache, row: number, world: Affine): boolean {
    if (!this.measure(cache, row)) return false;
    const { edges } = this;
    const { cull, boundsMargin } = this.renderer;
    const quad = this.quad.place(world, cache.readEdges(row, r.BOUNDS, edges));
    edges.left = cull.left - boundsMargin;
    edges.bottom = cull.bottom - boundsMargin;
    edges.right = cull.right + boundsMargin;
    edges.top = cull.top + boundsMargin;
    return !quad.overlaps(edges);
  }

  /** Updates a row's `BOUNDS`, and returns whether it has any. Those of a subtree that draws nothing overlap nothing. */
  measure(cache: RenderCache, row: number): boolean {
    const at = row * r.STATE_WORDS;
    if (cache.states[at] & r.UNMEASURED) {
      const bounds = new Bounds();
      const isBounded =
        this.addSubtree(cache, row, bounds) && bounds.right - bounds.left + bounds.top - bounds.bottom < MAX_SIZE;
      const { states } = cache;
      cache.writeEdges(row, r.BOUNDS, bounds);
      // The next change in it must reach the ancestors again.
      if (states[at] & r.SUBTREE_CHANGED) states[at + r.START] = r.VOLATILE;
      states[at] = (states[at] & ~(r.UNMEASURED | r.SUBTREE_CHANGED | r.UNBOUNDED)) | (isBounded ? 0 : r.UNBOUNDED);
    }
    return (cache.states[at] & r.UNBOUNDED) === 0;
  }

  private addSubtree(cache: RenderCache, row: number, bounds: Bounds): boolean {
    const flags = cache.states[row * r.STATE_WORDS];
    if (flags & (r.LIVE | Dirty.Layout)) return false;
    if (flags & r.QUAD) this.add(bounds, this.identity, cache.readEdges(row, r.EDGES, this.edges));
    else if (flags & (r.PAINTS | r.GROUP)) {
      const node = cache.nodes[row] as Node;
      const clip = flags & r.GROUP ? node.groupClip : undefined;
      const own = clip ?? node.drawBounds;
      if (!own) return false;
      if (own.width || own.height) bounds.addRect(own);
      if (clip) return true;
    }
    const rows = cache.children[row];
    for (let index = 0; rows && index < rows.length; index++) {
      const child = cache.childOf(row, rows, index);
      if (cache.states[child * r.STATE_WORDS] & (r.OUTDATED | r.CUSTOM)) this.updater.update(cache, child);
      if (cache.states[child * r.STATE_WORDS] & r.HIDDEN) continue;
      if (!this.measure(cache, child)) return false;
      const edges = cache.readEdges(child, r.BOUNDS, this.edges);
      if (edges.left <= edges.right) this.add(bounds, cache.computeWorld(child, this.identity, this.local), edges);
    }
    return true;
  }

  private add(bounds: Bounds, placed: Affine, edges: Edges): void {
    const { x, y, acrossX, acrossY, upX, upY } = this.quad.place(placed, edges);
    bounds.add(x, y);
    bounds.add(x + acrossX, y + acrossY);
    bounds.add(x + upX, y + upY);
    bounds.add(x + acrossX + upX, y + acrossY + upY);
  }
}
