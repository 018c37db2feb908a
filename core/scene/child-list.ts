import { GAP, UNLINKED } from './cache/rows.ts';
import { Dirty } from './dirty.ts';
import { compareLevels, compareSiblings } from './draw-order.ts';
import type { Node } from './node.ts';

/** A node's children, protected ones included. Adding or removing one takes the same time however many there are. */
export class ChildList {
  /** Back to front, after `sort`. A removed child leaves a gap, so that the rest keep their indices. The last is no gap. */
  readonly slots: (Node | undefined)[] = [];
  /** After `sort`, the children before this index are behind the parent. */
  firstInFront = 0;
  /** Not counting protected children. */
  childCount = 0;
  /** No fewer than the levels of nodes under the owner. It does not shrink when children are removed. */
  levels = 1;
  /** For each slot, the child's row in the render cache, while the owner has one. */
  rows: number[] | undefined = undefined;

  private unsorted = false;
  private count = 0;
  /** There are only gaps before it. */
  private first = 0;
  private compacted: Node[] | undefined = undefined;

  constructor(private readonly owner: Node) {}

  /** The slots without their gaps. Do not keep it across changes. */
  get list(): readonly Node[] {
    return (this.compacted ??= this.slots.filter((child) => child !== undefined));
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  findChild(matches: (child: Node) => boolean): Node | undefined {
    for (let index = this.first; index < this.slots.length; index++) {
      const child = this.slots[index];
      if (child && !child.isProtected && matches(child)) return child;
    }
    return undefined;
  }

  /** The child must have the highest order of arrival. */
  add(child: Node): void {
    const { slots } = this;
    this.owner.invalidate(Dirty.Structure);
    if (this.count > 0 && compareLevels(slots[slots.length - 1] as Node, child) > 0) this.unsorted = true;
    child.childIndex = slots.push(child) - 1;
    child.renderCache?.mark(child.cacheRow, Dirty.Appearance);
    this.rows?.push(UNLINKED);
    if (child.localZ < 0) this.firstInFront = slots.length;
    this.compacted?.push(child);
    this.count++;
    if (!child.isProtected) this.childCount++;
  }

  remove(child: Node): void {
    const { slots, rows } = this;
    this.owner.invalidate(Dirty.Structure);
    if (rows) rows[child.childIndex] = GAP;
    slots[child.childIndex] = this.compacted = undefined;
    this.count--;
    if (!child.isProtected) this.childCount--;
    while (slots.length > 0 && slots[slots.length - 1] === undefined) {
      slots.pop();
      rows?.pop();
    }
    if (this.count === 0 || slots.length > 4 * this.count) return this.reindex(this.list);
    while (slots[this.first] === undefined) this.first++;
    this.firstInFront = Math.min(this.firstInFront, slots.length);
  }

  /** Call it when a child's local Z or order of arrival has changed. */
  markUnsorted(): void {
    this.unsorted = true;
    this.owner.invalidate(Dirty.Structure);
  }

  sort(): void {
    if (!this.unsorted) return;
    this.unsorted = false;
    this.compacted = this.list.toSorted(compareSiblings);
    this.reindex(this.compacted);
  }

  /** Empties the list of an owner that has died. A walk that is in the middle of the slots finds no more children. */
  takeAll(): readonly Node[] {
    const { list } = this;
    this.truncate(0);
    return list;
  }

  private truncate(length: number): void {
    this.slots.length = length;
    if (this.rows) this.rows.length = length;
  }

  private reindex(children: readonly Node[]): void {
    this.truncate(children.length);
    this.first = this.firstInFront = 0;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (child.localZ < 0) this.firstInFront = index + 1;
      if (child.childIndex === index) continue;
      if (this.rows) this.rows[index] = UNLINKED;
      child.childIndex = index;
      this.slots[index] = child;
    }
  }
}
