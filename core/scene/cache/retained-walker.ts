import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Affine } from '../../math/affine.ts';
import type { ChildList } from '../child-list.ts';
import type { CommandQueue } from '../command-queue.ts';
import { Dirty } from '../dirty.ts';
import type { Node } from '../node.ts';
import { type Clip, TreeWalker } from '../tree-walker.ts';
import { RenderCache } from './render-cache.ts';
import { RowUpdater } from './row-updater.ts';
import * as r from './rows.ts';
import { SiblingRuns } from './sibling-runs.ts';
import { SubtreeBounds } from './subtree-bounds.ts';

const FRAMES_BETWEEN_TRIMS = 300;

/**
 * Draws what a `TreeWalker` would, but walks the rows of a `RenderCache`. It passes over a subtree that is out of view, and
 * over one whose vertices the batcher still has from the last frame.
 *
 * A subtree is intact when its parent was in the last picture, at the same place and within the same clip. Only then do
 * its `START` and `END` mean anything.
 */
export class RetainedWalker extends TreeWalker {
  private cache = new RenderCache();
  private readonly updater = new RowUpdater();
  private readonly bounds = new SubtreeBounds(this.renderer, this.updater);
  private readonly runs = new SiblingRuns(this.renderer);
  private queue: CommandQueue | undefined = undefined;
  /** The root or the group whose walk is the next step of the picture, and whether its contents are intact. */
  private expected: Node | undefined = undefined;
  private isExpectedIntact = false;
  /** False within any other walk, such as one into a render texture. It leaves no ranges that a later frame could keep. */
  private isRecording = false;
  private hasFailed = false;
  private frames = 0;

  override beginFrame(): void {
    super.beginFrame();
    const { cache, updater } = this;
    const isFirstNegativeZ = this.sceneStats.negativeGlobalZ > 0 && !updater.hasNegativeZ;
    const isWasteful = ++this.frames % FRAMES_BETWEEN_TRIMS === 0 && cache.isWasteful;
    const isUnwanted = !this.renderer.cacheEnabled && cache.walk > 0;
    if (!(this.hasFailed || isFirstNegativeZ || isWasteful || isUnwanted)) return;
    cache.detachAll();
    this.cache = new RenderCache();
    this.hasFailed = false;
    updater.hasNegativeZ ||= isFirstNegativeZ;
  }

  /** @param isIntact Whether it was in the last frame's picture, and the view is the same. */
  drawRoot(root: Node, world: Affine, isIntact: boolean): void {
    // One that has a parent may be in the picture twice.
    this.expected = root.parent ? undefined : root;
    this.isExpectedIntact = isIntact;
    this.isRecording = true;
    try {
      this.draw(root, world, false);
    } finally {
      this.expected = undefined;
      this.isRecording = false;
    }
  }

  override draw(node: Node, world: Affine, inside: boolean, clip?: Clip): void {
    try {
      super.draw(node, world, inside, clip);
    } catch (error) {
      // The rows now claim a picture that was not drawn.
      this.hasFailed = true;
      throw error;
    }
  }

  protected override visitRoot(node: Node, world: Affine, inside: boolean, queue: CommandQueue | undefined): void {
    if (!this.renderer.cacheEnabled || queue?.side === 'below') return super.visitRoot(node, world, inside, queue);
    if (node.dead) return;
    const { cache, renderer, expected, isExpectedIntact, isRecording, queue: outer } = this;
    const isExpected = node === expected && inside === this.isWalking;
    // The changes of a node that is not a child reach no ancestor.
    if (!isExpected && !(expected && node.parent === expected)) renderer.batch.volatileDraws++;
    if (!this.isWalking) cache.walk++;
    const row = cache.link(node, node.parent?.cacheRow ?? r.GAP);
    this.queue = queue;
    this.expected = undefined;
    this.isRecording &&= isExpected;
    try {
      if (!inside || !isExpected) this.update(row, !inside);
      const hasSameClip = !(inside && isExpected) || cache.writeEdges(row, r.EDGES, renderer.cull);
      const isIntact = isExpected && isExpectedIntact && hasSameClip;
      if (inside) this.drawContents(row, world, isIntact);
      else this.drawRow(row, world, isIntact);
    } finally {
      if (!isExpected) {
        cache.states[row * r.STATE_WORDS] &= ~r.DRAWN;
        cache.states[row * r.STATE_WORDS + r.START] = r.VOLATILE;
      }
      this.expected = isExpected ? undefined : expected;
      this.isExpectedIntact = isExpectedIntact;
      this.isRecording = isRecording;
      this.queue = outer;
    }
  }

  /** A node with a global Z has no bounds, and so nor have its ancestors. */
  protected override mayHaveGlobalZ({ rows }: ChildList, index: number): boolean {
    if (!rows || !this.renderer.cacheEnabled) return true;
    const flags = this.cache.states[rows[index] * r.STATE_WORDS];
    return (flags & (r.OUTDATED | r.SUBTREE_CHANGED)) !== 0 || !this.bounds.measure(this.cache, rows[index]);
  }

  private update(row: number, laysOut: boolean): void {
    const { cache } = this;
    const node = cache.nodes[row] as Node;
    // A position that follows something else is resolved only within a walk.
    this.descend();
    if (laysOut && node.needsLayout && node.visible) {
      cache.mark(row, Dirty.Layout);
      node.layoutIfNeeded();
    }
    this.updater.update(cache, row);
    this.ascend();
  }

  private drawRow(row: number, parentWorld: Affine, isIntact: boolean): void {
    const { cache } = this;
    const { batch } = this.renderer;
    const at = row * r.STATE_WORDS;
    const flags = cache.states[at];
    const { cursor, volatileDraws } = batch;
    const world = cache.computeWorld(row, parentWorld, this.descend());
    const isSkipped =
      (flags & r.HIDDEN) !== 0 ||
      ((flags & (r.EMPTY | r.SUBTREE_CHANGED)) === r.EMPTY && this.bounds.isOutside(cache, row, world));
    cache.states[at] &= ~(r.CHANGED | r.DRAWN | r.EMPTY);
    if (!isSkipped) {
      const staysIntact = isIntact && (flags & (r.DRAWN | r.MOVED)) === r.DRAWN;
      if ((flags & (r.GROUP | r.LIVE)) === 0) this.drawContents(row, world, staysIntact);
      else if ((flags & r.LIVE) === 0) this.drawGroup(row, world, staysIntact);
      else this.drawLive(row, parentWorld, world, staysIntact);
    }
    this.ascend();
    const { states } = cache;
    const end = (states[at + r.END] = batch.cursor);
    if (end === cursor) states[at] |= r.EMPTY;
    const isVolatile = batch.volatileDraws !== volatileDraws;
    states[at + r.START] = isVolatile ? r.VOLATILE : end === cursor ? r.NOTHING : end < 0 ? r.VOLATILE : cursor;
  }

  private drawLive(row: number, parentWorld: Affine, world: Affine, isIntact: boolean): void {
    const node = this.cache.nodes[row] as Node;
    const { turnedAxes } = node;
    this.renderer.batch.volatileDraws++;
    if (turnedAxes) this.drawTurned(row, parentWorld, world);
    else if (node.isGroup) this.drawGroup(row, world, false);
    else this.drawContents(row, world, isIntact);
  }

  /** Apart from `drawLive`, where a closure would cost every node an allocation. */
  private drawTurned(row: number, parentWorld: Affine, world: Affine): void {
    const node = this.cache.nodes[row] as Node;
    this.renderer.perspective.drawTurned(node, node.turnedAxes!, parentWorld, world, () =>
      node.isGroup ? this.drawGroup(row, world, false) : this.drawContents(row, world, false),
    );
  }

  /** The group comes back through `visitRoot` for its contents, unless it is clipped away or waits for its global Z. */
  private drawGroup(row: number, world: Affine, isIntact: boolean): void {
    this.expected = this.cache.nodes[row] as Node;
    this.isExpectedIntact = isIntact;
    this.issue(this.expected, world, true, this.queue);
    this.expected = undefined;
  }

  private drawContents(row: number, world: Affine, isIntact: boolean): void {
    const { cache } = this;
    const at = row * r.STATE_WORDS;
    const flags = cache.states[at];
    cache.states[at] = (flags & ~r.UNSORTED) | (this.isRecording ? r.DRAWN : 0);
    if ((flags & r.HAS_CHILDREN) === 0) return this.drawOwn(row, world);
    if (flags & (r.UNSORTED | r.CUSTOM)) {
      const node = cache.nodes[row] as Node;
      node.sortChildren();
      cache.geometry[row * r.GEOMETRY_WORDS + r.FRONT] = (node.childList as ChildList).firstInFront;
    }
    const rows = cache.children[row] as number[];
    const front = cache.geometry[row * r.GEOMETRY_WORDS + r.FRONT] | 0;
    if (front > 0) this.drawChildren(row, rows, 0, front, world, isIntact);
    this.drawOwn(row, world);
    this.drawChildren(row, rows, front, rows.length, world, isIntact);
  }

  private drawOwn(row: number, world: Affine): void {
    const { cache, renderer } = this;
    const flags = cache.states[row * r.STATE_WORDS];
    // A script that ran behind it may have changed it.
    if (flags & (r.PAINTS | Dirty.Appearance)) this.issue(cache.nodes[row] as Node, world, false, this.queue);
    else if (flags & r.QUAD) {
      const { texture, uv } = cache.frames[row] as SpriteFrame;
      const { colors } = cache;
      const at = row * r.QUAD_WORDS;
      const edges = cache.readEdges(row, r.EDGES, renderer.edges);
      renderer.spriteRect(texture, colors[at + r.BLEND], world, edges, uv, colors[at + r.TINT]);
    }
  }

  /** A script may change the children meanwhile, so that the rows end sooner, or may draw them somewhere else. */
  private drawChildren(
    parent: number,
    rows: number[],
    from: number,
    to: number,
    world: Affine,
    isIntact: boolean,
  ): void {
    const { cache } = this;
    for (let index = from; index < to && index < rows.length;) {
      const row = cache.childOf(parent, rows, index);
      if (cache.states[row * r.STATE_WORDS] & (r.OUTDATED | r.CUSTOM)) this.update(row, true);
      const flags = cache.states[row * r.STATE_WORDS];
      isIntact &&= (cache.states[parent * r.STATE_WORDS] & r.DRAWN) !== 0;
      const startsRun =
        (flags & (r.DESCRIPTION | r.OUTDATED)) === r.QUAD || (isIntact && (flags & (r.CHANGED | r.OUTDATED)) === 0);
      const next = startsRun ? this.runs.draw(cache, rows, index, Math.min(to, rows.length), world, isIntact) : index;
      if (next <= index && row !== r.GAP) this.drawRow(row, world, isIntact);
      index = Math.max(next, index + 1);
    }
  }
}
