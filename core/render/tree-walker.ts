import type { Material } from '../drawing/program.ts';
import type { Census } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Members } from '../scene/members.ts';
import type { Node } from '../scene/node.ts';
import { CommandQueue } from './command-queue.ts';
import type { Renderer } from './renderer.ts';
import { SpriteRecords } from './sprite-records.ts';

/** With fewer members, records save less than they cost. */
export const FEWEST_FOR_RECORDS = 32;

/** Has each node draw itself, in order and with its world transform. Any subtree can be drawn anywhere. */
export class TreeWalker {
  /** The world transform at each depth of the walk. */
  private readonly transforms: Affine[] = [];
  private depth = 0;

  constructor(
    private readonly renderer: Renderer,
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

  private visit(node: Node, parentWorld: Affine, queue: CommandQueue | undefined): void {
    if (!node.visible) return;
    if (node.stale) node.refreshIfStale();
    const world = node.placeIn(parentWorld, (this.transforms[this.depth++] ??= new Affine()));
    if (node.isGroup) this.issue(node, world, true, queue);
    else this.visitContents(node, world, queue);
    this.depth--;
  }

  private visitContents(node: Node, world: Affine, queue: CommandQueue | undefined): void {
    const { members } = node;
    if (members === undefined) return this.issue(node, world, false, queue);
    node.sortMembers();
    if (members.seats.length >= FEWEST_FOR_RECORDS) members.records ??= new SpriteRecords(this.renderer);
    else if (members.records) members.dropRecords();
    const { firstInFront } = members;
    if (firstInFront > 0) this.visitSeats(members, 0, firstInFront, world, queue);
    this.issue(node, world, false, queue);
    this.visitSeats(members, firstInFront, members.seats.length, world, queue);
  }

  /** A script may change the members meanwhile, and the seats then end sooner. */
  private visitSeats(
    { seats, records }: Members,
    from: number,
    end: number,
    world: Affine,
    queue?: CommandQueue,
  ): void {
    for (let seat = from; seat < end; seat++) {
      const member = seats[seat];
      if (member === undefined) continue;
      if (!records?.has(member, seat)) this.visit(member, world, queue);
      else if (queue?.side !== 'below') seat = records.draw(seats, seat, end, world) - 1;
    }
  }

  private issue(node: Node, world: Affine, asGroup: boolean, queue?: CommandQueue): void {
    if (queue?.withholds(node, world, asGroup)) return;
    if (asGroup) return node.drawGroup(this.renderer, world);
    const { material } = node;
    if (material) this.drawShaded(node, world, material);
    else node.draw(this.renderer, world);
  }

  /** Apart from `issue`, where a closure would cost every node an allocation. */
  private drawShaded(node: Node, world: Affine, material: Material): void {
    this.renderer.shade(material.shadingAt(world), () => node.draw(this.renderer, world));
  }
}
