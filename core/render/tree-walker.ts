import type { Material } from '../drawing/program.ts';
import type { Census } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Members } from '../scene/members.ts';
import type { Node } from '../scene/node.ts';
import { CommandQueue } from './command-queue.ts';
import { CROWD } from './plain.ts';
import type { Renderer } from './renderer.ts';
import { SpriteRecords } from './sprite-records.ts';
import { TreeRecords, type Walk } from './tree-records.ts';

/** Has each node draw itself, in order and with its world transform. Any subtree can be drawn anywhere. */
export class TreeWalker implements Walk {
  /** The world transform at each depth of the walk. */
  private readonly transforms: Affine[] = [];
  private depth = 0;

  constructor(
    readonly renderer: Renderer,
    private readonly census: Census,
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
    const { belowZero, aboveZero } = this.census;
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
    if (node.stale) node.refreshIfStale();
    const world = node.placeIn(parentWorld, this.descend());
    if (node.isGroup) this.issue(node, world, true, queue);
    else this.visitContents(node, world, queue);
    this.ascend();
  }

  private visitContents(node: Node, world: Affine, queue: CommandQueue | undefined): void {
    const { members } = node;
    if (members === undefined) return this.issue(node, world, false, queue);
    node.sortMembers();
    if (members.records || members.seats.length >= CROWD) this.tendRecords(members);
    const { firstInFront } = members;
    if (firstInFront > 0) {
      this.visitSeats(members, 0, firstInFront, world, queue);
      if (node.dead) return;
    }
    this.issue(node, world, false, queue);
    this.visitSeats(members, firstInFront, members.seats.length, world, queue);
  }

  private tendRecords(members: Members): void {
    if (members.seats.length < CROWD) return members.dropRecords();
    const records = (members.records ??= { sprites: new SpriteRecords(this.renderer), trees: new TreeRecords(this) });
    if (!records.trees.isWasteful) return;
    records.trees.releaseAll();
    records.trees = new TreeRecords(this);
  }

  /** A script may change the members meanwhile. The seats may then end sooner, and the records may have been dropped. */
  private visitSeats(members: Members, from: number, end: number, world: Affine, queue?: CommandQueue): void {
    const { seats } = members;
    for (let seat = from; seat < end; seat++) {
      const member = seats[seat];
      if (member === undefined) continue;
      const { records } = members;
      if (records?.sprites.has(member, seat)) {
        if (queue?.side !== 'below') seat = records.sprites.draw(seats, seat, end, world) - 1;
      } else if (!records?.trees.draw(member, world, queue)) this.visit(member, world, queue);
    }
  }

  private issue(node: Node, world: Affine, asGroup: boolean, queue?: CommandQueue): void {
    if (queue?.withholds(node, world, asGroup)) return;
    if (asGroup) node.drawGroup(this.renderer, world);
    else this.drawAlone(node, world);
  }

  drawAlone(node: Node, world: Affine): void {
    const { material } = node;
    if (material) this.drawShaded(node, world, material);
    else node.draw(this.renderer, world);
  }

  /** Apart from `drawAlone`, where a closure would cost every node an allocation. */
  private drawShaded(node: Node, world: Affine, material: Material): void {
    this.renderer.shade(material.shadingAt(world), () => node.draw(this.renderer, world));
  }
}
