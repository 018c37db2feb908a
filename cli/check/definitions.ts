import { keyOf } from '../../bindings/stand-ins/names.ts';
import type { Call } from '../../vm/syntax/tree.ts';
import type { Script } from './script.ts';
import type { WrittenStandIn } from './stand-ins.ts';
import { calleeName, isAssigned, type Occurrence, stringOf } from '../../vm/syntax/walk.ts';

/** Finds in a C library's module name the global that it sets. */
const LIBRARY_GLOBAL = /^(?:lfs|socket|struct|md5|zlib)\b|(?<=^|client\.|skynet\.)crypt$|(?<=^l?)sqlite3$/;

/** What a project's scripts define for themselves. */
export class Definitions {
  /** Dotted, from the globals. */
  readonly names = new Set<string>();
  /** Those of them that the game's own scripts define, and not its cocos/ folder. */
  readonly ownNames = new Set<string>();
  /** Every word that may name a field: keys that are set, and strings, from which a script may make one. */
  readonly words = new Set<string>();
  private readonly standInOwners = new Set<string>();

  add(script: Script, occurrence: Occurrence): void {
    const { node, parent } = occurrence;
    const word = stringOf(node);
    if (word !== undefined && (parent?.node.kind !== 'index' || isAssigned(parent))) this.words.add(word);
    if (node.kind === 'call' && calleeName(node) === 'require' && /^l?pack$/.test(stringOf(node.args[0]) ?? '')) {
      for (const key of ['pack', 'unpack']) this.names.add(`string.${key}`);
    }
    const name = isAssigned(occurrence)
      ? script.nameOf(node)
      : node.kind === 'call'
        ? nameSetBy(script, node)
        : undefined;
    if (!name || node.kind === 'variable') return;
    // Under `module` or `setfenv`, a global is a field of the module.
    this.words.add(name[name.length - 1]);
    this.names.add(name.join('.'));
    if (!script.isFramework && !keepsValue(script, occurrence)) this.ownNames.add(name.join('.'));
  }

  addStandIn({ name }: WrittenStandIn): void {
    const steps = keyOf(name).split('.');
    this.words.add(steps[steps.length - 1]);
    for (let length = 1; length <= steps.length; length++) this.names.add(steps.slice(0, length).join('.'));
    this.ownNames.add(steps.join('.'));
    this.standInOwners.add(steps.slice(0, -1).join('.'));
  }

  /** Whether the game has its own of a class that the engine lacks. */
  hasOwn(name: string): boolean {
    return this.ownNames.has(name) || this.standInOwners.has(name);
  }
}

/** `cc.X = cc.X or {}` */
function keepsValue(script: Script, { node, statement }: Occurrence): boolean {
  const value = statement.kind === 'assign' ? statement.values[0] : undefined;
  return value?.kind === 'binary' && String(script.nameOf(value.left)) === String(script.nameOf(node));
}

/** The name that a call of `rawset`, `module` or `require` defines. A C library makes its name a global. */
function nameSetBy(script: Script, call: Call): string[] | undefined {
  const [first, second] = call.args;
  const callee = calleeName(call);
  if (callee === 'module') return stringOf(first)?.split('.', 1);
  if (callee === 'require') return LIBRARY_GLOBAL.exec(stringOf(first) ?? '')?.slice(0, 1);
  if (callee !== 'rawset' || !second) return undefined;
  return script.nameOf({ kind: 'index', object: first, key: second, line: call.line });
}
