import type { ExtensionContent } from '../../bindings/extension.ts';
import { byModulePath } from '../lua/modules.ts';
import { treeModule } from '../tree/binding.ts';

const SOURCES = import.meta.glob<string>(
  ['../../scripts/framework/**/*.lua', '!../../scripts/framework/dialog/*', '!../../scripts/framework/update.lua'],
  { query: '?raw', import: 'default', eager: true },
);

export const content: ExtensionContent = {
  modules: { [treeModule.name]: treeModule },
  framework: byModulePath(SOURCES),
};
