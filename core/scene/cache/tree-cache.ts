import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Affine } from '../../math/affine.ts';
import { TRANSFORM_LENGTH, computeWorld } from '../transform-data.ts';
import type { Node } from '../node.ts';
import type { RenderCache, Transform } from '../transform.ts';
import { Sprite } from '../sprite.ts';
import type { CommandQueue } from '../command-queue.ts';
import { MIN_CACHED_CHILDREN, isCacheable } from './cacheable.ts';
import type { Renderer } from '../../render/renderer.ts';
import { Dirty } from '../dirty.ts';

// A record is a node's transform data, and then these fields. A record is known by the index of its first number.
const STATE = TRANSFORM_LENGTH;
/** The record of its tree's root, of its first child in front of it, and of what follows its last descendant. */
const ROOT = STATE + 1;
const FRONT = STATE + 2;
const END = STATE + 3;
const TINT = STATE + 4;
const BLEND = STATE + 5;
/** Left, bottom, right and top of its quad. */
const EDGES = STATE + 6;
const RECORD_WORDS = EDGES + 4;

/** The record is to be read again from the node. */
const CHANGED = 0;
const HIDDEN = 1;
const SHOWN = 2;
/** The record only points to a node that is walked as any other. */
const WALKED = 3;

/** Past this many, the rest of a tree is walked. A change of structure has the whole tree attached again. */
const MAX_TREE_NODES = 64;

/** What a tree's draw needs of the walk that it is part of. */
export interface Walk {
  readonly renderer: Renderer;
  visit(node: Node, parentWorld: Affine, queue: CommandQueue | undefined): void;
  /** Gives a transform to fill, which is the caller's until `ascend`. */
  descend(): Affine;
  ascend(): void;
}

/**
 * The small subtrees among a node's children, such as characters made of several sprites, in one array in the order of
 * the walk. It stores their transforms, so they move and rotate in place, and are drawn without reading the nodes.
 */
export class TreeCache implements RenderCache {
  readonly watchedFlags = Dirty.Appearance | Dirty.Structure;
  /** Made this way, it is an array of doubles from the start, as every node's own is. */
  private readonly data = [NaN].slice(1);
  private readonly nodes: Node[] = [];
  private readonly frames: (SpriteFrame | undefined)[] = [];
  /** The count of detached records. They stay, because a draw may be in the middle of them. */
  private detached = 0;

  constructor(private readonly walk: Walk) {}

  /** Whether it is mostly detached records, and is better replaced. */
  get isWasteful(): boolean {
    return this.detached > MIN_CACHED_CHILDREN + this.nodes.length / 2;
  }

  invalidate(node: Transform, flags: number): void {
    if ((flags & Dirty.Structure) !== 0) this.detachTree(node.positionIndex);
    else this.data[node.positionIndex + STATE] = CHANGED;
  }

  private detachTree(at: number): void {
    const { data } = this;
    const root = data[at + ROOT];
    for (let record = root; record < data[root + END]; record += RECORD_WORDS) {
      this.detached++;
      if (data[record + STATE] === WALKED) continue;
      data[record + STATE] = CHANGED;
      this.nodes[record / RECORD_WORDS].detachFromCache();
    }
  }

  detachAll(): void {
    for (const node of this.nodes) if (node.renderCache === this) this.detachTree(node.positionIndex);
  }

  /** Draws a child and its subtree, attaching them first if need be. It returns false for one that must be walked. */
  draw(child: Node, world: Affine, queue: CommandQueue | undefined): boolean {
    if (child.renderCache !== this) {
      if (!canAttach(child)) return false;
      this.attach(child, this.data.length);
    }
    this.drawRecord(child.positionIndex, world, queue);
    return true;
  }

  private drawRecord(at: number, parentWorld: Affine, queue: CommandQueue | undefined): void {
    const { data, walk } = this;
    if (data[at + STATE] === CHANGED) this.read(at);
    if (data[at + STATE] === HIDDEN) return;
    if (data[at + STATE] === WALKED) {
      const node = this.nodes[at / RECORD_WORDS];
      if (!node.dead) walk.visit(node, parentWorld, queue);
      return;
    }
    const world = computeWorld(data, at, data, at, parentWorld, walk.descend());
    let next = at + RECORD_WORDS;
    for (; next < data[at + FRONT]; next = data[next + END] | 0) this.drawRecord(next, world, queue);
    // A script that ran behind it may have changed or destroyed it.
    if (data[at + STATE] === CHANGED) this.read(at);
    if (data[at + STATE] === SHOWN && queue?.side !== 'below') this.drawSprite(at, world);
    for (; next < data[at + END]; next = data[next + END] | 0) this.drawRecord(next, world, queue);
    walk.ascend();
  }

  private drawSprite(at: number, world: Affine): void {
    const frame = this.frames[at / RECORD_WORDS];
    if (frame === undefined) return;
    const { data } = this;
    const { renderer } = this.walk;
    const { edges } = renderer;
    edges.left = data[at + EDGES];
    edges.bottom = data[at + EDGES + 1];
    edges.right = data[at + EDGES + 2];
    edges.top = data[at + EDGES + 3];
    renderer.spriteRect(frame.texture, data[at + BLEND] | 0, world, edges, frame.uv, data[at + TINT] | 0);
  }

  private attach(node: Node, root: number): void {
    const { data } = this;
    const at = data.length;
    const attached = at - root < MAX_TREE_NODES * RECORD_WORDS && canAttach(node);
    if (attached) node.attachToCache(this, data);
    while (data.length < at + RECORD_WORDS) data.push(0);
    this.nodes.push(node);
    this.frames.push(undefined);
    data[at + STATE] = attached ? CHANGED : WALKED;
    data[at + ROOT] = root;
    if (attached && node.childList) {
      // It may have had many children until now.
      node.childList.dropCaches();
      for (const child of node.drawList) {
        this.attach(child, root);
        if (child.localZ < 0) data[at + FRONT] = data.length;
      }
    }
    data[at + END] = data.length;
  }

  private read(at: number): void {
    const { data } = this;
    const { renderer } = this.walk;
    const node = this.nodes[at / RECORD_WORDS];
    data[at + STATE] = node.visible && !node.dead ? SHOWN : HIDDEN;
    if (!(node instanceof Sprite)) return;
    const frame = (this.frames[at / RECORD_WORDS] = node.frame ?? node.engine.whiteFrame);
    const { left, bottom, right, top } = node.edgesOf(frame, renderer.edges);
    data[at + EDGES] = left;
    data[at + EDGES + 1] = bottom;
    data[at + EDGES + 2] = right;
    data[at + EDGES + 3] = top;
    data[at + TINT] = node.tint;
    data[at + BLEND] = node.blend;
  }
}

/** A node with many children has caches of its own. */
function canAttach(node: Node): boolean {
  return isCacheable(node) && (node.childList?.slots.length ?? 0) < MIN_CACHED_CHILDREN;
}
