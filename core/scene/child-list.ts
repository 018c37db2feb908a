import type { SpriteCache } from './cache/sprite-cache.ts';
import type { TreeCache } from './cache/tree-cache.ts';
import { compareLevels, compareSiblings } from './draw-order.ts';
import type { Node } from './node.ts';

/** A node's children and parts. Adding or removing one takes the same time however many there are. */
export class ChildList {
  /** Back to front, after `sort`. One that leaves makes a gap, so that the rest keep their seats. The last is no gap. */
  readonly slots: (Node | undefined)[] = [];
  /** After `sort`, the seats before this one are behind the parent. */
  firstInFront = 0;
  /** Not counting parts. */
  childCount = 0;
  /** What the renderer keeps of them, once they are many. */
  caches: { readonly sprites: SpriteCache; trees: TreeCache } | undefined = undefined;

  private unsorted = false;
  private count = 0;
  /** There are only gaps before it. */
  private first = 0;
  private compacted: Node[] | undefined = undefined;

  constructor(private readonly owner: Node) {}

  /** In the order of the seats. Do not keep it across changes. */
  get list(): readonly Node[] {
    return (this.compacted ??= this.slots.filter((member) => member !== undefined));
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  findChild(matches: (child: Node) => boolean): Node | undefined {
    for (let seat = this.first; seat < this.slots.length; seat++) {
      const member = this.slots[seat];
      if (member && !member.isProtected && matches(member)) return member;
    }
    return undefined;
  }

  /** The member is the latest arrival. */
  add(member: Node): void {
    const { slots: seats } = this;
    this.owner.leaveKeeper();
    if (this.count > 0 && compareLevels(seats[seats.length - 1] as Node, member) > 0) this.unsorted = true;
    member.childIndex = seats.push(member) - 1;
    if (member.localZ < 0) this.firstInFront = seats.length;
    this.compacted?.push(member);
    this.count++;
    if (!member.isProtected) this.childCount++;
  }

  remove(member: Node): void {
    const { slots: seats } = this;
    this.owner.leaveKeeper();
    member.leaveKeeper();
    seats[member.childIndex] = this.compacted = undefined;
    this.count--;
    if (!member.isProtected) this.childCount--;
    while (seats.length > 0 && seats[seats.length - 1] === undefined) seats.pop();
    if (this.count === 0 || seats.length > 4 * this.count) return this.reindex(this.list);
    while (seats[this.first] === undefined) this.first++;
    this.firstInFront = Math.min(this.firstInFront, seats.length);
  }

  /** Notes that a member's place in the order has changed. */
  markUnsorted(): void {
    this.unsorted = true;
    this.owner.leaveKeeper();
  }

  sort(): void {
    if (!this.unsorted) return;
    this.unsorted = false;
    this.compacted = this.list.toSorted(compareSiblings);
    this.reindex(this.compacted);
  }

  dropCaches(): void {
    if (this.caches) for (const member of this.list) member.leaveKeeper();
    this.caches = undefined;
  }

  /** Gives them all up, for an owner that has died. A walk that is in the middle of the seats finds no more. */
  takeAll(): readonly Node[] {
    const { list } = this;
    this.dropCaches();
    this.slots.length = 0;
    return list;
  }

  private reindex(members: readonly Node[]): void {
    this.slots.length = members.length;
    this.first = this.firstInFront = 0;
    for (let seat = 0; seat < members.length; seat++) {
      const member = members[seat];
      if (member.localZ < 0) this.firstInFront = seat + 1;
      if (member.childIndex === seat) continue;
      member.changed();
      member.childIndex = seat;
      this.slots[seat] = member;
    }
  }
}
