/** What only a game that may take in new code downloads. */

import type { Framework } from '../lua/modules.ts';
import { treeModule } from '../tree/binding.ts';
import { assetsManagerBindings } from '../update/assets-manager/bindings.ts';

const SOURCES = import.meta.glob<string>('../../scripts/framework/**/*.lua', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const FRAMEWORK: Framework = new Map(
  Object.entries(SOURCES).map(([path, text]) => [path.replace('../../scripts/framework', 'moonstage'), text]),
);

export const frameworkGlobals = assetsManagerBindings;
export const frameworkModules = [treeModule];
