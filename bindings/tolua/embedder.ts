/**
 * The declaring functions that the package exports. Nothing is assumed about an embedder's code, so its members have no
 * default effect, and live reload holds back each one that does not state an effect.
 */

import * as declare from './declare.ts';

function withoutDefaultEffects<D extends declare.Declaration>(declaration: D): D {
  declaration.hasDefaultEffects = false;
  return declaration;
}

export const defineNamespace: typeof declare.defineNamespace = (...args) =>
  withoutDefaultEffects(declare.defineNamespace(...args));

export const defineClass: typeof declare.defineClass = (...args) => withoutDefaultEffects(declare.defineClass(...args));

export const extendClass: typeof declare.extendClass = (...args) => withoutDefaultEffects(declare.extendClass(...args));

/** What `require(name)` gives, as a C library's table does. A project's own file of that name wins. */
export const defineModule: typeof declare.defineNamespace = (name, doc) =>
  Object.assign(defineNamespace(name, doc), { place: 'module' });

/** The handlers of a Java or Objective-C class. `luaj` and `luaoc` call each `func` of it. */
export const defineBridge: typeof declare.defineNamespace = (className, doc) =>
  Object.assign(defineNamespace(className, doc), { place: 'bridge' });
