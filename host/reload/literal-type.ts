import type { Expression } from '../../vm/syntax/tree.ts';

/** The type of a value that is written out. `false` counts as nil, since both stand for "none yet". */
export function literalType(value: Expression | undefined): string | undefined {
  if (value?.kind === 'constant')
    return value.value === undefined || value.value === false ? 'nil' : typeof value.value;
  return value?.kind === 'table' || value?.kind === 'function' ? value.kind : undefined;
}

/** Whether code that starts with the new type may fail on a value of the old one. */
export const isRetyped = (old: string | undefined, next: string | undefined): boolean =>
  old !== next && [old, next].every((type) => type !== undefined && type !== 'nil');
