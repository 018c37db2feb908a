/**
 * A stand-in is named by the Lua expression that reaches it: `md5`, `sdk.Pay:buy`, `require('rpc.core').pack`, or
 * `sdk.getUser():getName` for a method of what a function returns.
 */

export interface SplitName {
  /** Empty for a global. */
  readonly owner: string;
  readonly key: string;
  readonly isMethod: boolean;
}

export function splitName(name: string): SplitName {
  const [, owner = '', separator, key] = /^(?:(.+)([.:]))?([A-Za-z_]\w*)$/.exec(name) ?? [];
  if (!key) throw new Error(`"${name}" is not a name such as sdk.Pay:buy`);
  return { owner, key, isMethod: separator === ':' };
}

/** The module, if the name is only `require('module')`. */
export const moduleOf = (name: string): string | undefined => /^require\('([^']+)'\)$/.exec(name)?.[1];

export const isResult = (name: string): boolean => name.endsWith('()');

/** The spelling by which names are compared, since `a.b` and `a:b` are one function. */
export const keyOf = (name: string): string => name.replaceAll(':', '.');
