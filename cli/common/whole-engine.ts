import type { Declaration } from '../../bindings/tolua/declare.ts';
import { DEFAULT_ENTRY } from '../../core/assets/project-settings.ts';
import { placedAs } from '../../host/extensions/custom.ts';
import { EXTENSIONS } from '../../host/extensions/list.ts';
import { createRuntime } from '../../host/node/index.ts';
import type { Runtime } from '../../host/runtime.ts';

/** A game with no scripts and with every extension, a studio's own included. */
export function openWholeEngine(bindings?: readonly Declaration[]): Promise<Runtime> {
  const extensions = Object.fromEntries(EXTENSIONS.map(({ name }) => [name, true]));
  return createRuntime({ project: { [DEFAULT_ENTRY]: '' }, extensions, bindings });
}

export interface Declarations {
  readonly globals: readonly Declaration[];
  /** What `require` gives. */
  readonly modules: readonly Declaration[];
}

/** All that a game can use, and the engine's internal modules. */
export async function allDeclarations(bindings?: readonly Declaration[]): Promise<Declarations> {
  const runtime = await openWholeEngine(bindings);
  try {
    // A module is declared when it is opened.
    const names = EXTENSIONS.flatMap(({ modules = [] }) => modules).filter((name) => !name.endsWith('*'));
    names.push(...placedAs(bindings ?? [], 'module').map(({ name }) => name));
    for (const name of names) runtime.evaluate('require((...))', name);
    const { globals, modules } = runtime.lua.declared;
    return { globals, modules: [...modules.values()] };
  } finally {
    runtime.dispose();
  }
}

export const isInternal = ({ doc }: Pick<Declaration, 'doc'>): boolean => doc === 'Internal.';
