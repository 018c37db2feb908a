import type { ExtensionContent } from '../../bindings/extension.ts';
import { byModulePath } from '../lua/modules.ts';

const SOURCES = import.meta.glob<string>('../../scripts/framework/dialog/*.lua', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const content: ExtensionContent = { framework: byModulePath(SOURCES) };
