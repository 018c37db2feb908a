import { LocalProject, type Project } from '../../../core/assets/project.ts';

/** A project with some files added or replaced, so that nothing is written before `port` has finished. */
export class OverlayProject extends LocalProject {
  constructor(
    private readonly under: Project,
    private readonly files: Readonly<Record<string, string | Uint8Array>>,
  ) {
    super();
  }

  paths(): Iterable<string> {
    return new Set([...this.under.paths(), ...Object.keys(this.files)]);
  }

  has(path: string): boolean {
    return Object.hasOwn(this.files, path) || this.under.has(path);
  }

  read(path: string): Uint8Array | undefined {
    if (!Object.hasOwn(this.files, path)) return this.under.read(path);
    const content = this.files[path];
    return typeof content === 'string' ? new TextEncoder().encode(content) : content;
  }
}
