import { join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { normalizePath } from '../../core/assets/paths.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { readBytes } from '../../host/node/disk.ts';
import { isFile } from '../../host/node/folder-project.ts';
import { hashBytes } from '../../host/project/hash.ts';

/** A style sheet's `url(...)` or `@import "..."`. The address is the second group. */
const CSS_REFERENCE = /(url\(\s*["']?|@import\s+["'])([^"'()\s]+)/g;

/** The project's files that a page names. They keep their paths, under a folder that is named by their content. */
export class PageAssets {
  readonly files = new Map<string, Uint8Array>();
  /** The addresses on other servers. */
  readonly remote: URL[] = [];
  private hash = '';

  constructor(private readonly projectFolder: string) {}

  /** It changes as files are added. */
  get folder(): string {
    return `page-${this.hash.slice(0, 12)}`;
  }

  /**
   * Takes in what an address names, and gives the address from the page.
   * @param from The file in which the address stands.
   */
  add(address: string, from: string): string {
    if (/^(https?:)?\/\//i.test(address)) this.remote.push(new URL(address, 'https://localhost'));
    if (/^([a-z][\w+.-]*:|[/#?]|$)/i.test(address)) return address;
    const [, name, rest] = /^([^?#]*)(.*)$/s.exec(address) as RegExpExecArray;
    const path = normalizePath(posix.join(posix.dirname(from), unescape(name)));
    if (!path || /(^|\/)\./.test(path))
      throw new Error(`${from} names ${address}, which is hidden or outside the project`);
    if (!this.files.has(path)) {
      const file = join(this.projectFolder, path);
      if (!isFile(file)) throw new Error(`${from} names ${address}, but the project has no ${path}`);
      const bytes = readBytes(file);
      this.files.set(path, bytes);
      this.hash = hashBytes(Buffer.from(this.hash + hashBytes(bytes) + path));
      if (/\.css$/i.test(path)) this.addFromCss(decodeTextFile(bytes), path);
    }
    return `${this.folder}/${path.split('/').map(encodeURIComponent).join('/')}${rest}`;
  }

  /** Takes in what a style sheet names, and gives its text with addresses from the page. */
  addFromCss(css: string, from: string): string {
    return css.replace(CSS_REFERENCE, (_, before: string, address: string) => before + this.add(address, from));
  }
}
