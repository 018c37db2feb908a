import { expect, test } from 'vitest';
import { findFolderCycles } from '../../tools/folder-cycles.ts';

const cyclesOf = (files) => findFolderCycles(new Map(Object.entries(files)));

test.for([
  "import { a } from '../a/one.ts';",
  "import type { A } from '../a/one.ts';",
  "export * from '../a/one.ts';",
  "export { a } from '../a/one.ts';",
  "const load = () => import('../a/one.ts');",
  "type A = import('../a/one.ts').A;",
])('%s closes a cycle, though no file is in one', (source) => {
  const files = {
    'core/a/deep/two.ts': "import '../../b/one.ts';",
    'core/b/two.ts': "import '../c/one.ts';",
    'core/c/two.ts': source,
  };
  expect(cyclesOf(files)).toEqual([
    [
      'core/a/deep/two.ts imports core/b/one.ts',
      'core/b/two.ts imports core/c/one.ts',
      'core/c/two.ts imports core/a/one.ts',
    ],
  ]);
});

test('imports that go one way, or through a file beside the folders, make no cycle', () => {
  const files = {
    'core/engine.ts': "import './a/one.ts';",
    'core/a/one.ts': "import '../b/one.ts'; import './two.ts';",
    'core/b/one.ts': "import type { Engine } from '../engine.ts'; // import '../a/one.ts'",
  };
  expect(cyclesOf(files)).toEqual([]);
});
