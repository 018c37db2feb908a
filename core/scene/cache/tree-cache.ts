import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Affine } from '../../math/affine.ts';
import { TRANSFORM_LENGTH, computeWorld } from '../transform-data.ts';
import type { Node } from '../node.ts';
import type { RenderCache, Transform } from '../transform.ts';
import { Sprite } from '../sprite.ts';
import type { CommandQueue } from '../command-queue.ts';
import { MIN_CACHED_CHILDREN, isCacheable } from './cacheable.ts';
import type { Renderer } from '../../render/renderer.ts';

// A record is a node's box, and then these. Records are known by the index of their first number.
const STATE = TRANSFORM_LENGTH;
/** The record of its tree's root, of its first member in front of it, and of what follows its last descendant. */
const ROOT = STATE + 1;
const FRONT = STATE + 2;
const END = STATE + 3;
const TINT = STATE + 4;
const BLEND = STATE + 5;
/** Left, bottom, right and top of its picture. */
const EDGES = STATE + 6;
const RECORD_WORDS = EDGES + 4;

/** The record is to be read again from the node. */
const CHANGED = 0;
const HIDDEN = 1;
const SHOWN = 2;
/** The record only points to a node that is walked as any other. */
const WALKED = 3;

/** Past this many, the rest of a tree is walked. A change of members has the whole tree recorded again. */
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
 * The small trees in a crowd, such as characters made of several sprites, laid out in one array in the order of the walk.
 * It holds their boxes, so they move and turn in place, and are drawn without a look at the nodes.
 */
export class TreeCache implements RenderCache {
  /** Made so, it is an array of fractions from the start, as every box's own is. */
  private readonly numbers = [NaN].slice(1);
  private readonly nodes: Node[] = [];
  private readonly frames: (SpriteFrame | undefined)[] = [];
  /** Records that were given up. They stay, because a draw may be in the middle of them. */
  private released = 0;

  constructor(private readonly walk: Walk) {}

  /** Whether it is mostly records that were given up, and is better replaced. */
  get isWasteful(): boolean {
    return this.released > MIN_CACHED_CHILDREN + this.nodes.length / 2;
  }

  changed(_node: Transform, at: number): void {
    this.numbers[at + STATE] = CHANGED;
  }

  release(_node: Transform, at: number): void {
    const { numbers } = this;
    const root = numbers[at + ROOT];
    for (let record = root; record < numbers[root + END]; record += RECORD_WORDS) {
      this.released++;
      if (numbers[record + STATE] === WALKED) continue;
      numbers[record + STATE] = CHANGED;
      this.nodes[record / RECORD_WORDS].detachFromCache();
    }
  }

  releaseAll(): void {
    for (const node of this.nodes) if (node.renderCache === this) node.leaveKeeper();
  }

  /** Draws a member of the crowd, recording it first if need be. It returns false for one that must be walked. */
  draw(member: Node, world: Affine, queue: CommandQueue | undefined): boolean {
    if (member.renderCache !== this) {
      if (!canRecord(member)) return false;
      this.record(member, this.numbers.length);
    }
    this.drawRecord(member.positionIndex, world, queue);
    return true;
  }

  private drawRecord(at: number, parentWorld: Affine, queue: CommandQueue | undefined): void {
    const { numbers, walk } = this;
    if (numbers[at + STATE] === CHANGED) this.read(at);
    if (numbers[at + STATE] === HIDDEN) return;
    if (numbers[at + STATE] === WALKED) {
      const node = this.nodes[at / RECORD_WORDS];
      if (!node.dead) walk.visit(node, parentWorld, queue);
      return;
    }
    const world = computeWorld(numbers, at, numbers, at, parentWorld, walk.descend());
    let next = at + RECORD_WORDS;
    for (; next < numbers[at + FRONT]; next = numbers[next + END] | 0) this.drawRecord(next, world, queue);
    // A script that ran behind it may have changed or destroyed it.
    if (numbers[at + STATE] === CHANGED) this.read(at);
    if (numbers[at + STATE] === SHOWN && queue?.side !== 'below') this.drawPicture(at, world);
    for (; next < numbers[at + END]; next = numbers[next + END] | 0) this.drawRecord(next, world, queue);
    walk.ascend();
  }

  private drawPicture(at: number, world: Affine): void {
    const frame = this.frames[at / RECORD_WORDS];
    if (frame === undefined) return;
    const { numbers } = this;
    const { renderer } = this.walk;
    const { edges } = renderer;
    edges.left = numbers[at + EDGES];
    edges.bottom = numbers[at + EDGES + 1];
    edges.right = numbers[at + EDGES + 2];
    edges.top = numbers[at + EDGES + 3];
    renderer.spriteRect(frame.texture, numbers[at + BLEND] | 0, world, edges, frame.uv, numbers[at + TINT] | 0);
  }

  private record(node: Node, root: number): void {
    const { numbers } = this;
    const at = numbers.length;
    const kept = at - root < MAX_TREE_NODES * RECORD_WORDS && canRecord(node);
    if (kept) node.attachToCache(this, numbers);
    while (numbers.length < at + RECORD_WORDS) numbers.push(0);
    this.nodes.push(node);
    this.frames.push(undefined);
    numbers[at + STATE] = kept ? CHANGED : WALKED;
    numbers[at + ROOT] = root;
    if (kept && node.childList) {
      // It may have been a crowd until now.
      node.childList.dropCaches();
      for (const member of node.drawList) {
        this.record(member, root);
        if (member.localZ < 0) numbers[at + FRONT] = numbers.length;
      }
    }
    numbers[at + END] = numbers.length;
  }

  private read(at: number): void {
    const { numbers } = this;
    const { renderer } = this.walk;
    const node = this.nodes[at / RECORD_WORDS];
    numbers[at + STATE] = node.visible && !node.dead ? SHOWN : HIDDEN;
    if (!(node instanceof Sprite)) return;
    const frame = (this.frames[at / RECORD_WORDS] = node.frame ?? renderer.white);
    const { left, bottom, right, top } = node.edgesOf(frame, renderer.edges);
    numbers[at + EDGES] = left;
    numbers[at + EDGES + 1] = bottom;
    numbers[at + EDGES + 2] = right;
    numbers[at + EDGES + 3] = top;
    numbers[at + TINT] = node.tint;
    numbers[at + BLEND] = node.blend;
  }
}

/** A crowd has records of its own. */
function canRecord(node: Node): boolean {
  return isCacheable(node) && (node.childList?.slots.length ?? 0) < MIN_CACHED_CHILDREN;
}
