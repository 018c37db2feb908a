import type { Extension } from '../../bindings/extension.ts';
import * as registry from '../extensions.ts';

/** The extensions and all that they need, each after those that it needs. */
export function withNeeds(extensions: Iterable<Extension>): Extension[] {
  const ordered = new Set<Extension>();
  const add = (extension: Extension): void => {
    if (ordered.has(extension)) return;
    extension.needs?.forEach(add);
    ordered.add(extension);
  };
  for (const extension of extensions) add(extension);
  return [...ordered];
}

/** Every extension of the engine, in the order in which they are installed. */
export const EXTENSIONS: readonly Extension[] = withNeeds(Object.values(registry));

/** Whether it is loaded for every game that is not lean. */
export const isDefault = ({ loads = 'when-named' }: Extension): boolean => loads !== 'when-named';

/** Whether it is loaded for every game that may compute a name. */
export const isReachable = ({ loads }: Extension): boolean => loads === 'when-reachable';
