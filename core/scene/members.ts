import type { SpriteRecords } from '../render/sprite-records.ts';
import type { TreeRecords } from '../render/tree-records.ts';
import { compareLevels, compareSiblings } from './draw-order.ts';
import type { Node } from './node.ts';

/** A node's children and parts. Adding or removing one takes the same time however many there are. */
export class Members {
  /** Back to front, after `sort`. One that leaves makes a gap, so that the rest keep their seats. The last is no gap. */
  readonly seats: (Node | undefined)[] = [];
  /** After `sort`, the seats before this one are behind the parent. */
  firstInFront = 0;
  /** Not counting parts. */
  children = 0;
  /** What the renderer keeps of them, once they are many. */
  records: { readonly sprites: SpriteRecords; trees: TreeRecords } | undefined = undefined;

  private unsorted = false;
  private count = 0;
  /** There are only gaps before it. */
  private first = 0;
  private gapless: Node[] | undefined = undefined;

  constructor(private readonly owner: Node) {}

  /** In the order of the seats. Do not keep it across changes. */
  get list(): readonly Node[] {
    return (this.gapless ??= this.seats.filter((member) => member !== undefined));
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  findChild(matches: (child: Node) => boolean): Node | undefined {
    for (let seat = this.first; seat < this.seats.length; seat++) {
      const member = this.seats[seat];
      if (member && !member.isPart && matches(member)) return member;
    }
    return undefined;
  }

  /** The member is the latest arrival. */
  add(member: Node): void {
    const { seats } = this;
    this.owner.leaveKeeper();
    if (this.count > 0 && compareLevels(seats[seats.length - 1] as Node, member) > 0) this.unsorted = true;
    member.seat = seats.push(member) - 1;
    if (member.localZ < 0) this.firstInFront = seats.length;
    this.gapless?.push(member);
    this.count++;
    if (!member.isPart) this.children++;
  }

  remove(member: Node): void {
    const { seats } = this;
    this.owner.leaveKeeper();
    member.leaveKeeper();
    seats[member.seat] = this.gapless = undefined;
    this.count--;
    if (!member.isPart) this.children--;
    while (seats.length > 0 && seats[seats.length - 1] === undefined) seats.pop();
    if (this.count === 0 || seats.length > 4 * this.count) return this.reseat(this.list);
    while (seats[this.first] === undefined) this.first++;
    this.firstInFront = Math.min(this.firstInFront, seats.length);
  }

  /** Notes that a member's place in the order has changed. */
  disorder(): void {
    this.unsorted = true;
    this.owner.leaveKeeper();
  }

  sort(): void {
    if (!this.unsorted) return;
    this.unsorted = false;
    this.gapless = this.list.toSorted(compareSiblings);
    this.reseat(this.gapless);
  }

  dropRecords(): void {
    if (this.records) for (const member of this.list) member.leaveKeeper();
    this.records = undefined;
  }

  /** Gives them all up, for an owner that has died. A walk that is in the middle of the seats finds no more. */
  vacate(): readonly Node[] {
    const { list } = this;
    this.dropRecords();
    this.seats.length = 0;
    return list;
  }

  private reseat(members: readonly Node[]): void {
    this.seats.length = members.length;
    this.first = this.firstInFront = 0;
    for (let seat = 0; seat < members.length; seat++) {
      const member = members[seat];
      if (member.localZ < 0) this.firstInFront = seat + 1;
      if (member.seat === seat) continue;
      member.changed();
      member.seat = seat;
      this.seats[seat] = member;
    }
  }
}
