// Splits the package's Lua reference, which is one long page, into pages by subject.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from 'github-slugger';
import { writePage } from './pages.js';

const EXTENDS = /Extends `([\w.]+)`/;

/** A class, namespace or module goes on the first page that matches its name or, for `base`, one of its ancestors. */
const PAGES = [
  { path: 'globals.md', title: 'Globals and constants', name: /^(_G|cc|gl|tolua|(prelude|types)\..*)$/ },
  { path: 'framework.md', title: 'moonstage modules', name: /^moonstage\./ },
  { path: 'widgets.md', title: 'ccui widgets', name: /^ccui\b/ },
  { path: 'studio.md', title: 'ccs and sp', name: /^(ccs|sp)\b/ },
  { path: 'actions.md', title: 'cc actions', base: 'cc.Action' },
  { path: 'transitions.md', title: 'cc transitions', base: 'cc.TransitionScene' },
  { path: 'nodes.md', title: 'cc nodes', base: 'cc.Node' },
  { path: 'events.md', title: 'cc events', name: /^cc\.(Event|Touch)/ },
  { path: 'physics.md', title: 'cc physics', name: /^cc\.Physics/ },
  { path: 'classes.md', title: 'Other cc classes', name: /^cc(exp)?\./ },
  { path: 'libraries.md', title: 'Libraries', name: /./ },
];

/** Gives each function a heading, above its overloads, so that a search leads straight to it. */
function withHeadings(section) {
  let last;
  return section.replace(/^- .*/gm, (entry) => {
    const name = /^- `[.:]?([\w.:]+)\(/.exec(entry)?.[1] ?? (/^- `[^`]* = /.test(entry) ? 'Constants' : 'Fields');
    const heading = name === last ? '' : `\n### ${name}\n\n`;
    last = name;
    return heading + entry;
  });
}

/** @returns Each page's `title` and `path`. */
export function writeLuaReference(folder) {
  const texts = readFileSync('dist/lua/reference.md', 'utf8')
    .split(/^(?=## )/m)
    .slice(1);
  const sections = new Map(texts.map((text) => [/^## (.*)/.exec(text)[1], text]));
  const descends = (name, base) => name === base || (name && descends(EXTENDS.exec(sections.get(name))?.[1], base));
  const pageOf = (name) => PAGES.find((page) => (page.base ? descends(name, page.base) : page.name.test(name)));
  const linkBase = (_, base) => `Extends [\`${base}\`](${pageOf(base).path}#${slug(base)})`;
  for (const page of PAGES) {
    const own = [...sections].filter(([name]) => pageOf(name) === page);
    const body = own.map(([, text]) => withHeadings(text).replace(EXTENDS, linkBase));
    writePage(join(folder, page.path), [`# Lua API: ${page.title}\n`, ...body].join('\n'));
  }
  return PAGES;
}
