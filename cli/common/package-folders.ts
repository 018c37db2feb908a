/** The command is built into `dist/node`. These folders lie beside that one. */

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const inDist = (name: string): string => join(fileURLToPath(import.meta.url), '..', '..', name);

/** The engine's browser bundle. */
export const engineFolder = (): string => inDist('browser');

/** The file that `import 'moonstage'` gives in Node. */
export const nodeEntry = (): string => inDist('node/index.js');

/** The editor definitions that the engine's build wrote. */
export const definitionsFolder = (): string => inDist('lua');
