import { UNBOUND_MEMBERS } from '../../../bindings/unbound.ts';
import { expect, test } from 'vitest';
import { UNSUPPORTED_FEATURES } from '../../../bindings/unsupported.ts';
import { allDeclarations } from '../../../cli/common/whole-engine.ts';
import { supportedPage } from '../../../tools/supported-table.ts';

test('docs/supported.md matches the declarations; `npm run docs:supported` rewrites it', async () => {
  await expect(await supportedPage()).toMatchFileSnapshot('../../../docs/supported.md');
});

test('no class that is bound is listed as absent', async () => {
  const bound = new Set((await allDeclarations()).globals.map(({ name }) => name));
  expect(UNSUPPORTED_FEATURES.flatMap(({ classes }) => classes).filter((name) => bound.has(name))).toEqual([]);
});

test('no member that is bound is listed as left out', async () => {
  const { globals } = await allDeclarations();
  const bound = new Set(globals.flatMap(({ name, members }) => members.map((member) => `${name}.${member.name}`)));
  const leftOut = UNBOUND_MEMBERS.flatMap(({ of, names }) => names.split(/\s+/).map((name) => `${of}.${name}`));
  expect(leftOut.filter((name) => bound.has(name))).toEqual([]);
});
