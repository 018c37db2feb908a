/** A studio's own declarations, as an extension. */

import { bridge } from '../../bindings/bridge/extension.ts';
import type { Extension, ExtensionContent } from '../../bindings/extension.ts';
import { ClassDeclaration, type Declaration, NamespaceDeclaration } from '../../bindings/tolua/declare.ts';
import { textToLua } from '../../bindings/tolua/text.ts';
import { EXTENSIONS, isReachable } from './list.ts';
import { extensionsNamedIn } from './names.ts';

/** @param subject What the error calls the value. */
export function checkBindings(value: unknown, subject: string): readonly Declaration[] {
  const expected = `${subject} must be a list of what defineClass, defineNamespace and the like give`;
  if (!Array.isArray(value)) throw new Error(expected);
  const wrong = value.findIndex((each) => !(each instanceof NamespaceDeclaration));
  if (wrong >= 0) throw new Error(`${expected}, but item ${wrong + 1} is something else`);
  return value as Declaration[];
}

export const placedAs = (declarations: readonly Declaration[], place: Declaration['place']): Declaration[] =>
  declarations.filter((each) => each.place === place);

function contentOf(declarations: readonly Declaration[]): ExtensionContent {
  return {
    globals: placedAs(declarations, 'global'),
    modules: Object.fromEntries(placedAs(declarations, 'module').map((each) => [each.name, each])),
    install(lua) {
      const { vm } = lua;
      for (const each of placedAs(declarations, 'bridge')) {
        const [module] = vm.call(vm.rawGet(vm.globals, 'require'), 'moonstage.bridge');
        vm.call(vm.get(module, 'register'), textToLua(each.name), lua.tableOf(each));
      }
    },
  };
}

/** It needs the extensions that have its base classes, or the tables that it adds to. */
export function customExtension(declarations: readonly Declaration[]): Extension {
  const globals = placedAs(declarations, 'global');
  const bases = globals.map((each) => (each instanceof ClassDeclaration && each.base) || '');
  const needs = [
    ...extensionsNamedIn(bases.join(' '), EXTENSIONS),
    ...extensionsNamedIn(globals.map(({ name }) => name).join(' '), EXTENSIONS.filter(isReachable)),
    ...(placedAs(declarations, 'bridge').length > 0 ? [bridge] : []),
  ];
  return { name: 'bindings', title: "the studio's own bindings", needs, load: async () => contentOf(declarations) };
}
