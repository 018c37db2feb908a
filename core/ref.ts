export interface DeathWatcher {
  ownerDied(): void;
}

/**
 * An object with counted owners, which dies when the last one releases it. A new one has no owner and lives on until it
 * has had one, so TypeScript needs no autorelease; an object that reaches Lua unowned is autoreleased there.
 */
export class Ref {
  /** Completes "it died because ..."; `undefined` while it lives. */
  deathCause: string | undefined = undefined;
  /** The object's proxy in a script, if it has one. */
  watcher: DeathWatcher | undefined = undefined;
  private owners = 0;

  get referenceCount(): number {
    return this.owners;
  }

  get dead(): boolean {
    return this.deathCause !== undefined;
  }

  retain(): this {
    this.owners++;
    return this;
  }

  /** @param cause Why it died, should this owner be the last. */
  release(cause = 'its last owner released it'): void {
    if (this.owners > 0 && --this.owners === 0) this.abandon(cause);
  }

  protected abandon(cause: string): void {
    if (this.dead) return;
    this.deathCause = cause;
    this.dispose();
    this.watcher?.ownerDied();
  }

  /** Releases all that this object owns. */
  protected dispose(): void {}
}

/** A shared asset. Losing its last owner frees what it holds, but it never dies: a new owner brings it back. */
export class Resource extends Ref {
  override retain(): this {
    if (this.referenceCount === 0) this.acquire();
    return super.retain();
  }

  protected override abandon(): void {
    this.dispose();
  }

  /** Retains all that `dispose` releases. */
  protected acquire(): void {}
}

/** Counts its owners, but holds nothing that must be released, and so never dies: it is left to the garbage collector. */
export class CollectedRef extends Ref {
  protected override abandon(): void {}
}

/** Moves one owner's hold from `previous` to `next`, which may be the same object: `this.a = swapRef(this.a, a)`. */
export function swapRef<T extends Ref | undefined>(previous: Ref | undefined, next: T): T {
  next?.retain();
  previous?.release('its owner replaced it');
  return next;
}

/** Owns objects until the end of the frame. */
export class AutoreleasePool {
  private held: Ref[] = [];

  /** Those of this frame, in the order that they came. */
  get objects(): readonly Ref[] {
    return this.held;
  }

  hold<T extends Ref>(ref: T): T {
    this.held.push(ref.retain());
    return ref;
  }

  drain(): void {
    if (this.held.length === 0) return;
    const held = this.held;
    this.held = [];
    for (const ref of held)
      ref.release('nothing owned it at the end of the frame; add it to a parent or call retain()');
  }
}
