import type { Call, Expression } from '../../vm/syntax/tree.ts';
import { Definitions } from './definitions.ts';
import type { Finding, Script } from './script.ts';
import { didYouMean } from './spelling.ts';
import { standInsOf } from './stand-ins.ts';
import type { Surface } from './surface.ts';
import { isAssigned, isProbed, type Occurrence } from '../../vm/syntax/walk.ts';

type Problem = Pick<Finding, 'level' | 'message'> | undefined;

/** No longer chain of setters is followed back to its constructor. */
const MAX_CHAIN_LENGTH = 64;
/** LuaJIT has these and the engine does not, so they are no misspelling. */
const ABSENT_FUNCTIONS = ['io.popen', 'os.execute', 'string.dump', 'debug.debug'];

/** Finds the uses of what neither the engine nor the project defines. */
export class ApiUse {
  private readonly defined = new Definitions();

  constructor(
    private readonly surface: Surface,
    scripts: readonly Script[],
  ) {
    for (const script of scripts) for (const occurrence of script.occurrences()) this.defined.add(script, occurrence);
    for (const standIn of scripts.flatMap(standInsOf)) this.defined.addStandIn(standIn);
  }

  check(script: Script, occurrence: Occurrence): Problem {
    const { node } = occurrence;
    if (node.kind === 'call')
      return node.method === undefined ? undefined : this.checkMethod(script, node, node.method);
    if ((node.kind !== 'global' && node.kind !== 'index') || isAssigned(occurrence) || isProbed(occurrence))
      return undefined;
    const name = script.nameOf(node);
    return name && this.checkName(name, occurrence);
  }

  private checkName(name: string[], { node, parent }: Occurrence): Problem {
    const { surface, defined } = this;
    const dotted = name.join('.');
    const refusal = surface.unsupportedMessage(name);
    if (refusal) return defined.hasOwn(dotted) ? undefined : { level: 'error', message: refusal };
    if (surface.valueAt(name) !== undefined || defined.names.has(dotted)) return undefined;

    const outer = parent?.node;
    const raises =
      (outer?.kind === 'call' && outer.callee === node) || (outer?.kind === 'index' && outer.object === node);
    if (name.length === 1) {
      if (!raises) return undefined;
      const message = `neither the engine nor any script defines the global ${dotted}`;
      return { level: 'warning', message: message + didYouMean(dotted, surface.keysOf([])) };
    }
    const [owner, key] = [name.slice(0, -1), name[name.length - 1]];
    if (!this.isEngineTable(owner)) return undefined;
    const hint = ABSENT_FUNCTIONS.includes(dotted) ? '' : didYouMean(key, surface.keysOf(owner), `${owner.join('.')}.`);
    if (!raises) return { level: 'warning', message: `${dotted} is not defined, and reads as nil${hint}` };
    return {
      level: defined.words.has(key) ? 'warning' : 'error',
      message: `${dotted} is not supported${hint}`,
    };
  }

  private checkMethod(script: Script, { callee }: Call, method: string): Problem {
    const { surface } = this;
    if (this.defined.words.has(method)) return undefined;
    const named = script.nameOf(callee);
    if (named && surface.unsupportedMessage(named)) return undefined;
    const owner = named && this.isEngineTable(named) ? named : this.classOf(script, callee);
    if (owner) {
      if (surface.valueAt([...owner, method]) !== undefined) return undefined;
      const hint = didYouMean(method, surface.keysOf(owner));
      return { level: 'error', message: `${owner.join('.')}:${method} is not supported${hint}` };
    }
    if (surface.functions.has(method)) return undefined;
    const hint = didYouMean(method, surface.functions);
    return { level: 'warning', message: `neither the engine nor any script defines a method ${method}${hint}` };
  }

  /** Whether the engine has a table of this name, which the game does not replace with its own. */
  private isEngineTable(name: readonly string[]): boolean {
    return this.surface.isTable(name) && !this.defined.ownNames.has(name.join('.')) && name[0] !== 'package';
  }

  /** The class whose constructor made a value, where the script shows that. An absent class makes its own stand-in. */
  private classOf(script: Script, value: Expression): string[] | undefined {
    let node: Expression | undefined = value;
    for (let steps = 0; node && steps < MAX_CHAIN_LENGTH; steps++) {
      if (node.kind === 'call' && node.method !== undefined) {
        const owner = script.nameOf(node.callee);
        if (owner && this.surface.unsupportedMessage(owner)) return owner;
        if (owner && this.surface.constructs(owner, node.method)) return this.isEngineTable(owner) ? owner : undefined;
        node = this.surface.chains(node.method) ? node.callee : undefined;
      } else {
        node = script.valueOf(node);
      }
    }
    return undefined;
  }
}
