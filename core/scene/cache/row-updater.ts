import { Affine } from '../../math/affine.ts';
import type { Edges } from '../../math/geometry.ts';
import { Dirty } from '../dirty.ts';
import { Node } from '../node.ts';
import type { Sprite } from '../sprite.ts';
import type { RenderCache } from './render-cache.ts';
import * as r from './rows.ts';

/** Reads nodes into their rows. */
export class RowUpdater {
  /** Whether the game has used a global Z below zero. Such a node is drawn even where its group is clipped away. */
  hasNegativeZ = false;
  /** For each `draw` and `drawGroup`, whether its class has promised to report its changes. */
  private readonly retained = new WeakMap<object, boolean>();
  private readonly edges: Edges = { left: 0, bottom: 0, right: 0, top: 0 };
  private readonly local = new Affine();
  private readonly last = new Affine();
  private readonly identity = new Affine();

  /** Brings a row that is `OUTDATED` or `CUSTOM` up to date, but for a layout that is due. */
  update(cache: RenderCache, row: number): void {
    const at = row * r.STATE_WORDS;
    const node = cache.nodes[row];
    if (!node) return;
    const isPlain = node.hasPlainTransform;
    node.storeTransform(isPlain);
    // To ask would resolve a normalised position, which waits until the node is shown.
    if (!isPlain && node.visible) this.place(cache, row, node);
    const changes = cache.states[at];
    if ((changes & r.OUTDATED) === 0) return;
    let flags = this.describe(cache, row, node) | r.SUBTREE_CHANGED | r.UNMEASURED | r.UNSHAPED;
    if (!isPlain || node.sortChildren !== Node.prototype.sortChildren) flags |= r.CUSTOM;
    // A clip or a shader reaches the children, so they are drawn again as if it had moved.
    if (changes & Dirty.Appearance) flags |= Dirty.Transform;
    if (changes & Dirty.Structure) flags |= r.UNSORTED;
    cache.states[at] = (changes & ~(r.OUTDATED | r.DESCRIPTION)) | flags;
  }

  private describe(cache: RenderCache, row: number, node: Node): number {
    const { isGroup, childList } = node;
    const isLive =
      node.globalZ !== 0 ||
      node.hasLiveTransform ||
      !this.isRetained(node, 'draw') ||
      (isGroup && (this.hasNegativeZ || !this.isRetained(node, 'drawGroup')));
    const frame = isLive || isGroup || node.programState ? undefined : node.asQuad(this.edges);
    cache.frames[row] = frame;
    if (frame) {
      cache.writeEdges(row, r.EDGES, this.edges);
      cache.colors[row * r.QUAD_WORDS + r.TINT] = node.tint;
      cache.colors[row * r.QUAD_WORDS + r.BLEND] = (node as Sprite).blend;
    }
    if (childList)
      cache.children[row] = childList.rows ??= childList.slots.map((child) => (child ? r.UNLINKED : r.GAP));
    return (
      (frame ? r.QUAD : node.draw === Node.prototype.draw ? 0 : r.PAINTS) |
      (node.visible ? (node.needsLayout ? Dirty.Layout : 0) : r.HIDDEN) |
      (childList && !childList.isEmpty ? r.HAS_CHILDREN : 0) |
      (isGroup ? r.GROUP : 0) |
      (isLive ? r.LIVE : 0)
    );
  }

  /** Asks a node for its transform. It counts as moved only if that differs. */
  private place(cache: RenderCache, row: number, node: Node): void {
    const { local, identity } = this;
    const { a, b, c, d, tx, ty } = node.computeWorld(identity, local);
    if (local.equals(cache.computeWorld(row, identity, this.last))) return;
    cache.matrices.set([a, b, c, d, tx, ty], row * r.MATRIX_WORDS);
    cache.positions[2 * row] = cache.positions[2 * row + 1] = 0;
    cache.states[row * r.STATE_WORDS] |= Dirty.Transform;
  }

  /** The class that defines the method must define `drawBounds` too: a base's promise does not bind a subclass. */
  private isRetained(node: Node, method: 'draw' | 'drawGroup'): boolean {
    let isRetained = this.retained.get(node[method]);
    if (isRetained === undefined) {
      let owner: object = node;
      while (!Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner) as object;
      this.retained.set(node[method], (isRetained = Object.hasOwn(owner, 'drawBounds')));
    }
    return isRetained;
  }
}
