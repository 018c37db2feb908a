import type { BootMarker } from '../update/boot-marker.ts';

/** An item of `localStorage`. A page that hangs gets no events, so only one that is alive writes as it is hidden or closed. */
export class StorageBootMarker implements BootMarker {
  private deferred: string | undefined = undefined;
  private readonly listening = new AbortController();

  constructor(private readonly key: string) {
    const { signal } = this.listening;
    addEventListener('pagehide', () => this.flush(), { signal });
    document.addEventListener('visibilitychange', () => this.flush(), { signal });
  }

  read(): string | undefined {
    return localStorage.getItem(this.key) ?? undefined;
  }

  write(text: string): void {
    this.deferred = undefined;
    if (text) localStorage.setItem(this.key, text);
    else localStorage.removeItem(this.key);
  }

  writeBeforeClosing(text: string): void {
    this.deferred = text;
    if (document.hidden) this.flush();
  }

  close(): void {
    this.listening.abort();
    this.flush();
  }

  private flush(): void {
    try {
      if (this.deferred !== undefined) this.write(this.deferred);
    } catch {
      // Where storage is denied, there was no mark to replace either.
    }
  }
}
