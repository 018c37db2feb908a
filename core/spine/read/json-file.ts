import type { Constraint, EventData, Skin } from '../skeleton-data.ts';
import { checkDistinct } from './names.ts';
import { SkeletonBuilder } from './skeleton-builder.ts';

/** Things of one kind, which a JSON file refers to by name. The first of a name counts. */
class Names<T> {
  private readonly items = new Map<string, T>();

  constructor(private readonly kind: string) {}

  add(name: string, item: T): void {
    if (this.items.has(name)) checkDistinct(name);
    else this.items.set(name, item);
  }

  get(name: string): T {
    const item = this.items.get(name);
    if (item === undefined) throw new Error(`there is no ${this.kind} "${name}"`);
    return item;
  }
}

/** What has been read of a JSON file so far, and by what names. */
export class JsonFile {
  readonly skeleton: SkeletonBuilder;
  readonly bones = new Names<number>('bone');
  readonly slots = new Names<number>('slot');
  readonly ik = new Names<Constraint>('IK constraint');
  readonly transform = new Names<Constraint>('transform constraint');
  readonly path = new Names<Constraint>('path constraint');
  readonly skins = new Names<Skin>('skin');
  readonly events = new Names<EventData>('event');

  constructor(version: number) {
    this.skeleton = new SkeletonBuilder(version);
  }
}
