import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');

/** Only this package's WebAssembly is bundled, whose terms are not those of the package's own scripts. */
const SQLITE_NOTICE = `Only sqlite3.wasm is included. SQLite's authors disclaim copyright, so it is in the public domain.
It was built with Emscripten, Copyright (c) the Emscripten authors, whose terms (MIT and University of Illinois/NCSA) are
at https://emscripten.org/docs/introducing_emscripten/emscripten_license.html.`;

/** This package states its two licences at the top of its files. One asks for the Apache text, which TypeScript has. */
function bufNotice(folder: string): string {
  const headerOf = (file: string): string => /^(?:\/\/.*\n)+/.exec(read(folder, 'dist/esm', file))?.[0] ?? '';
  const headers = ['index.js', 'wire/varint.js'].map((file) => headerOf(file).replace(/^\/\/ ?/gm, ''));
  return [...headers, read('node_modules/typescript/LICENSE')].join('\n').trim();
}

/** The notice of a package that ships no licence file: its README's, or else the MIT terms under its author's name. */
function noticeOf(name: string): string {
  if (name === '@sqlite.org/sqlite-wasm') return SQLITE_NOTICE;
  const folder = join('node_modules', name);
  if (name === '@bufbuild/protobuf') return bufNotice(folder);
  const quoted = /^Copyright[^]*?SOFTWARE\.$/m.exec(read(folder, 'README.md'))?.[0];
  if (quoted) return quoted;
  const { license, author } = JSON.parse(read(folder, 'package.json')) as { license?: unknown; author?: unknown };
  if (license !== 'MIT' || typeof author !== 'string') throw new Error(`${name} is bundled, and has no licence notice`);
  return read('LICENSE')
    .replace(/^Copyright.*/m, () => `Copyright (c) ${author}`)
    .trim();
}

/** Fills the gaps in the licences that Vite collects of the bundled libraries. */
export function noticesPlugin(): Plugin {
  return {
    name: 'moonstage:notices',
    writeBundle({ dir = '' }, bundle) {
      if (!('licenses.md' in bundle)) return;
      const complete = read(dir, 'licenses.md').replace(
        /^## (\S+) - .*(?=\s*(?:\n## |(?![^])))/gm,
        (heading, name: string) => `${heading}\n\n${noticeOf(name)}`,
      );
      writeFileSync(join(dir, 'licenses.md'), complete);
    },
  };
}

/** Has the engine that was just built write its own definitions, in `dist/lua`. */
export function definitionsPlugin(): Plugin {
  return {
    name: 'moonstage:definitions',
    writeBundle({ dir = '' }, bundle) {
      if (!('write-definitions.js' in bundle)) return;
      const writer = join(dir, 'write-definitions.js');
      execFileSync(process.execPath, [writer, join(dir, '../lua')], { stdio: 'inherit' });
      rmSync(writer);
    },
  };
}
