import type { Size } from '../math/geometry.ts';
import { normalizePath } from './paths.ts';

/** A game's files, which never change. Paths are normalised and start at the project's root, as `src/main.lua` does. */
export interface Project {
  paths(): Iterable<string>;
  has(path: string): boolean;
  /** The bytes of a file that exists. It blocks for one that has not been downloaded yet, and throws if that fails. */
  read(path: string): Uint8Array | undefined;
  load(path: string): Promise<Uint8Array>;
  /** In pixels, for an image whose bytes may not be available. */
  imageSize(path: string): Size | undefined;
  /** The length and the hash in hex, for a file whose bytes may not be available. */
  entry?(path: string): { readonly size: number; readonly sha256: string } | undefined;
}

/** A project whose every file is available. */
export abstract class LocalProject implements Project {
  abstract paths(): Iterable<string>;
  abstract has(path: string): boolean;
  abstract read(path: string): Uint8Array | undefined;

  async load(path: string): Promise<Uint8Array> {
    const bytes = this.read(path);
    if (!bytes) throw new Error(`the project has no file ${path}`);
    return bytes;
  }

  imageSize(): undefined {
    return undefined;
  }
}

export type FileMap = Readonly<Record<string, string | Uint8Array>>;

export class MemoryProject extends LocalProject {
  private readonly files = new Map<string, Uint8Array>();

  constructor(files: FileMap) {
    super();
    for (const [name, content] of Object.entries(files)) {
      const path = normalizePath(name);
      if (!path) throw new Error(`"${name}" is not a path inside the project`);
      if (typeof content === 'string') this.files.set(path, new TextEncoder().encode(content));
      else if (ArrayBuffer.isView(content)) this.files.set(path, content);
      else throw new Error(`the content of "${name}" must be a string or a Uint8Array`);
    }
  }

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  read(path: string): Uint8Array | undefined {
    return this.files.get(path);
  }
}
