import { rmSync, writeFileSync } from 'node:fs';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import type { BootMarker } from '../update/boot-marker.ts';
import { readIfPresent } from './disk.ts';

export class FileBootMarker implements BootMarker {
  constructor(private readonly file: string) {}

  read(): string | undefined {
    const bytes = readIfPresent(this.file);
    return bytes && decodeTextFile(bytes);
  }

  write(text: string): void {
    if (text) writeFileSync(this.file, text);
    else rmSync(this.file, { force: true });
  }

  /** A process that is killed has no chance to write later. */
  writeBeforeClosing(text: string): void {
    this.write(text);
  }
}
