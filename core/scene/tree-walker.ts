import type { ProgramState } from '../shaders/program.ts';
import type { SceneStats } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { ChildList } from './child-list.ts';
import type { Node } from './node.ts';
import { CommandQueue } from './command-queue.ts';
import { MIN_CACHED_CHILDREN } from './cache/cacheable.ts';
import type { Renderer } from '../render/renderer.ts';
import { SpriteCache } from './cache/sprite-cache.ts';
import { TreeCache, type Walk } from './cache/tree-cache.ts';

/** Has each node draw itself, in order and with its world transform. Any subtree can be drawn anywhere. */
export class TreeWalker implements Walk {
  /** The world transform at each depth of the walk. */
  private readonly transforms: Affine[] = [];
  private depth = 0;

  constructor(
    readonly renderer: Renderer,
    private readonly sceneStats: SceneStats,
  ) {}

  /** Forgets a walk that an error cut short. */
  reset(): void {
    this.depth = 0;
  }

  /**
   * While no node has a global Z, the order of the walk is final. Otherwise only those that have one are sorted.
   * @param inside Whether `world` is the node's own transform and only its contents are drawn, or else is its parent's.
   */
  draw(node: Node, world: Affine, inside: boolean): void {
    const { negativeGlobalZ: belowZero, positiveGlobalZ: aboveZero } = this.sceneStats;
    if (belowZero > 0) this.walk(node, world, inside, new CommandQueue('below'));
    this.walk(node, world, inside, belowZero + aboveZero > 0 ? new CommandQueue('above') : undefined);
  }

  private walk(root: Node, rootWorld: Affine, inside: boolean, queue: CommandQueue | undefined): void {
    if (inside) this.visitContents(root, rootWorld, queue);
    else this.visit(root, rootWorld, queue);
    if (queue) for (const { node, world, asGroup } of queue.sorted()) if (!node.dead) this.issue(node, world, asGroup);
  }

  descend(): Affine {
    return (this.transforms[this.depth++] ??= new Affine());
  }

  ascend(): void {
    this.depth--;
  }

  visit(node: Node, parentWorld: Affine, queue: CommandQueue | undefined): void {
    if (!node.visible) return;
    if (node.needsLayout) node.layoutIfNeeded();
    const world = node.computeWorld(parentWorld, this.descend());
    if (node.isGroup) this.issue(node, world, true, queue);
    else this.visitContents(node, world, queue);
    this.ascend();
  }

  private visitContents(node: Node, world: Affine, queue: CommandQueue | undefined): void {
    const { childList: members } = node;
    if (members === undefined) return this.issue(node, world, false, queue);
    node.sortChildren();
    if (members.caches || members.slots.length >= MIN_CACHED_CHILDREN) this.updateCaches(members);
    const { firstInFront } = members;
    if (firstInFront > 0) {
      this.visitChildren(members, 0, firstInFront, world, queue);
      if (node.dead) return;
    }
    this.issue(node, world, false, queue);
    this.visitChildren(members, firstInFront, members.slots.length, world, queue);
  }

  private updateCaches(members: ChildList): void {
    if (members.slots.length < MIN_CACHED_CHILDREN) return members.dropCaches();
    const records = (members.caches ??= { sprites: new SpriteCache(this.renderer), trees: new TreeCache(this) });
    if (!records.trees.isWasteful) return;
    records.trees.releaseAll();
    records.trees = new TreeCache(this);
  }

  /** A script may change the members meanwhile. The seats may then end sooner, and the records may have been dropped. */
  private visitChildren(members: ChildList, from: number, end: number, world: Affine, queue?: CommandQueue): void {
    const { slots: seats } = members;
    for (let seat = from; seat < end; seat++) {
      const member = seats[seat];
      if (member === undefined) continue;
      const { caches: records } = members;
      if (records?.sprites.has(member, seat)) {
        if (queue?.side !== 'below') seat = records.sprites.draw(seats, seat, end, world) - 1;
      } else if (!records?.trees.draw(member, world, queue)) this.visit(member, world, queue);
    }
  }

  private issue(node: Node, world: Affine, asGroup: boolean, queue?: CommandQueue): void {
    if (queue?.defers(node, world, asGroup)) return;
    if (asGroup) node.drawGroup(this.renderer, world);
    else this.drawAlone(node, world);
  }

  drawAlone(node: Node, world: Affine): void {
    const { programState } = node;
    if (programState) this.drawShaded(node, world, programState);
    else node.draw(this.renderer, world);
  }

  /** Apart from `drawAlone`, where a closure would cost every node an allocation. */
  private drawShaded(node: Node, world: Affine, programState: ProgramState): void {
    this.renderer.shade(programState.shadingAt(world), () => node.draw(this.renderer, world));
  }
}
