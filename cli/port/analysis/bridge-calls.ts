/** Finds the calls of `luaj` and `luaoc` whose class and method the scripts spell out. */

import { parseSignature } from '../../../bindings/bridge/java.ts';
import type { Expression } from '../../../vm/syntax/tree.ts';
import type { Script } from '../../check/script.ts';
import { calleeName, stringOf } from '../../../vm/syntax/walk.ts';
import type { StandIn } from '../stand-in.ts';
import type { Hint } from './hints.ts';
import { resultFor } from './results.ts';

export const BRIDGE_NAME = /^[\w./$]+:[A-Za-z_]\w*$/;

const JAVA_TYPES: Readonly<Record<string, Hint>> = {
  Z: 'boolean',
  I: 'number',
  F: 'number',
  'Ljava/lang/String;': 'string',
};

/** @param signature A Java method's. Without it, the result is guessed from the name. */
export function bridgeStandIn(name: string, places: readonly string[], signature?: string): StandIn {
  const method = name.slice(name.indexOf(':') + 1);
  const type = parseSignature(signature ?? '')?.result;
  const hint = type ? JAVA_TYPES[type] : /^(get|is|has|can|check)/.test(method) ? 'any' : undefined;
  return { kind: 'bridge', name, argument: resultFor(method, new Set(hint && [hint]), undefined), places };
}

/** The strings that are assigned to globals and their fields. */
function globalStrings(scripts: readonly Script[]): Map<string, string> {
  const strings = new Map<string, string>();
  for (const script of scripts) {
    for (const { node, parent, statement } of script.occurrences()) {
      const [text, target] = [
        stringOf(node),
        !parent && statement.kind === 'assign' && statement.targets[statement.values.indexOf(node)],
      ];
      const name = text && target ? script.nameOf(target) : undefined;
      if (name) strings.set(name.join('.'), text as string);
    }
  }
  return strings;
}

export function findBridgeCalls(scripts: readonly Script[]): StandIn[] {
  const callers = scripts.filter((script) => script.mentions('callStaticMethod'));
  const globals = globalStrings(callers.length > 0 ? scripts : []);
  const found = new Map<string, StandIn>();
  for (const script of callers) {
    const textOf = (node: Expression | undefined): string | undefined =>
      node && (stringOf(script.valueOf(node) ?? node) ?? globals.get(script.nameOf(node)?.join('.') ?? ''));
    for (const { node } of script.occurrences()) {
      if (node.kind !== 'call') continue;
      if (
        ![calleeName(node), calleeName({ ...node, callee: script.valueOf(node.callee) ?? node.callee })].includes(
          'callStaticMethod',
        )
      )
        continue;
      const [className, method, , signature] = node.args.map(textOf);
      const name = `${className}:${method}`;
      if (!className || !method || !BRIDGE_NAME.test(name)) continue;
      const earlier = found.get(name);
      const places = [...(earlier?.places ?? []), `${script.path}:${node.line}`];
      found.set(name, earlier ? { ...earlier, places } : bridgeStandIn(name, places, signature));
    }
  }
  return [...found.values()];
}
