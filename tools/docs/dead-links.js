import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** The links of a built site that lead to no page or no heading. VitePress checks neither headings nor the sidebar. */
export function deadLinks(folder, base) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.html'));
  const pages = new Map(
    files.map((file) => [posix.join(base, ...file.split(sep)), readFileSync(join(folder, file), 'utf8')]),
  );
  const idsOf = (html) => new Set([...html.matchAll(/ id="([^"]*)"/g)].map(([, id]) => id));
  const ids = new Map([...pages].map(([path, html]) => [path, idsOf(html)]));
  return [...pages].flatMap(([path, html]) =>
    [...html.matchAll(/<a [^>]*?href="(?!\w+:)([^"]*)"/g)].flatMap(([, link]) => {
      const { pathname, hash } = new URL(link, `file://${path}`);
      const found = ids.get(decodeURI(pathname).replace(/\/$/, '/index.html'));
      return found && (!hash || found.has(decodeURIComponent(hash.slice(1)))) ? [] : [`${path}: ${link}`];
    }),
  );
}
