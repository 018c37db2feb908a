import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { docsIn } from '../../tools/slim-plugin.ts';
import { allBindings } from '../../cli/check/bindings.ts';

test("the sentences that a browser's bundle drops from the bindings are all docs", () => {
  const docs = allBindings.flatMap((each) => [each, ...each.members, ...(each.fields ?? [])]).map(({ doc }) => doc);
  const dropped = readdirSync('bindings', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => docsIn(path, readFileSync(`bindings/${path}`, 'utf8')).map(({ text }) => text));
  expect(dropped.length).toBeGreaterThan(500);
  const all = [...docs, 'Internal.'].join('\n');
  expect(dropped.filter((text) => !all.includes(text))).toEqual([]);
});
