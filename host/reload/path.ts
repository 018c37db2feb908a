import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';

/** How a value of a module was reached. */
export interface Path {
  /** For the report, such as `Shop.prices[2]`. It is empty for the module's own value. */
  readonly label: ByteString;
  /** The name that it starts with. */
  readonly root: ByteString | undefined;
  /** Its last step and the one before, as `aliasesIn` writes them. A path into a row has none. */
  readonly steps: readonly string[] | undefined;
}

export const NO_PATH: Path = { label: '', root: undefined, steps: [] };

/** A local's, or a function's, whose name may be dotted as in `function Shop.open()`. */
export const pathOf = (name: ByteString): Path => ({ label: name, root: name.split('.')[0], steps: [name] });

export function extend({ label, root, steps }: Path, key: LuaValue): Path {
  if (typeof key !== 'string') return { label: `${label}[${isReference(key) ? '...' : key}]`, root, steps: undefined };
  return {
    label: label ? `${label}.${key}` : key,
    root: label ? root : key,
    steps: steps && [`.${key}`, `${steps[0]}[]`],
  };
}
