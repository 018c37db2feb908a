// Copies the manual's pages for the site, at the paths that they have in the repository.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, posix } from 'node:path';

/** A fenced block, or else the target of a relative link, without its anchor. */
const FENCE_OR_LINK = /^ *```[^]*?^ *```|(?<=\]\()(?!\w+:)([^)#]+)/gm;

export function writePage(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A README is its folder's index, and a file that is not Markdown gets a page that shows it. */
export const pagePath = (path) => (path.endsWith('.md') ? path.replace(/README\.md$/, 'index.md') : `${path}.md`);

/** Copies the README, and every file that links lead to from there. */
export function copyPages(target) {
  const queue = new Set(['README.md']);
  for (const path of queue) {
    if (path.endsWith('.png')) {
      cpSync(path, join(target, path));
      continue;
    }
    const follow = (match, link) => {
      if (!link) return match;
      const linked = posix.join(posix.dirname(path), link);
      if (!existsSync(linked)) throw new Error(`${path} links to ${link}, which does not exist`);
      queue.add(linked);
      return link.endsWith('.png') ? link : pagePath(link);
    };
    const text = readFileSync(path, 'utf8');
    const page = path.endsWith('.md')
      ? text.replace(FENCE_OR_LINK, follow)
      : `# ${path}\n\n~~~~${extname(path).slice(1)}\n${text}~~~~\n`;
    writePage(join(target, pagePath(path)), page);
  }
}
