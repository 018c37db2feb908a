import type { Body, Definition, LuaVariable, Reflection, Successor } from '../../vm/reflection.ts';
import type { ByteString, LuaFunction } from '../../vm/vm.ts';
import { isRetyped, literalType } from './literal-type.ts';
import { groupBy } from './matching.ts';
import type { FunctionOutline } from './outline.ts';
import type { UndoLog } from './undo-log.ts';

/** A function of an earlier source, whose closures may be alive. */
export interface OldBody {
  readonly body: WeakRef<Body>;
  /**
   * The names of the variables that its closures have, each with the type that it started with, where the source says.
   * No reload can give them another local of their maker.
   */
  readonly captured: ReadonlyMap<ByteString, string | undefined>;
  /** What it has become in the running source, if it is still there. */
  readonly site: number | undefined;
  /** Its role and those of the functions around it, by which it is found again if it is deleted and put back. */
  readonly address: string;
  readonly successor?: Successor;
  /** Set while its closures run other text than the source has. */
  readonly stale?: { readonly meaning: string; readonly label: string; readonly reason: string };
}

/** The functions of one source, and those of them that its top level has made. */
interface Functions {
  readonly outlines: readonly FunctionOutline[];
  readonly definitions: readonly Definition[];
}

const addressOf = ({ parent, role }: FunctionOutline): string => `${parent ? addressOf(parent) : ''}/${role}`;

/** Call it before the running functions are replaced: it gives the body of each site of the running source. */
export function bodiesOf(reflection: Reflection, definitions: readonly Definition[]): Map<number, Body> {
  const bodies = new Map<number, Body>();
  for (const { site, closure } of definitions) {
    if (!bodies.has(site)) reflection.bodiesIn(closure).forEach((body, i) => bodies.set(site + i, body));
  }
  return bodies;
}

/**
 * Gives the closures that a module's functions have made their new bodies. Nothing lists those closures, so each old
 * body is given a successor, which a closure takes when it is next called.
 */
export class ClosureUpdate {
  private readonly bodies: ReadonlyMap<number, Body>;
  private readonly made: ReadonlyMap<number, Definition[]>;
  private readonly added: ReadonlyMap<string, FunctionOutline[]>;

  /** @param next Its definitions share the running variables already. */
  constructor(
    private readonly reflection: Reflection,
    private readonly log: UndoLog,
    private readonly olds: readonly FunctionOutline[],
    next: Functions,
    private readonly successors: ReadonlyMap<FunctionOutline, FunctionOutline>,
  ) {
    this.bodies = bodiesOf(reflection, next.definitions);
    this.made = groupBy(next.definitions, ({ site }) => site);
    const matched = new Set(successors.values());
    this.added = groupBy(next.outlines, (each) => (matched.has(each) ? undefined : addressOf(each)));
  }

  /**
   * @param retired The bodies of the source that was running, by site.
   * @param earlier What the last reload of the module gave.
   */
  run(retired: ReadonlyMap<number, Body>, earlier: readonly OldBody[]): OldBody[] {
    const latest = [...retired].map(([site, body]): OldBody => {
      const old = this.olds[site];
      const captured = new Map(old.node.upvalues.map((each) => [each.name, literalType(old.initialValueOf(each))]));
      return { body: new WeakRef(body), captured, site, address: addressOf(old) };
    });
    return [...earlier, ...latest].flatMap((old) => {
      const body = old.body.deref();
      return body ? [this.update(old, body)] : [];
    });
  }

  private update(old: OldBody, body: Body): OldBody {
    const was = old.site === undefined ? undefined : this.olds[old.site];
    const restored = this.added.get(old.address);
    const now = was ? this.successors.get(was) : restored?.length === 1 ? restored[0] : undefined;
    const place = { site: now?.site, address: now ? addressOf(now) : old.address };
    const successor = now && this.successorOf(old, now);
    if (typeof successor === 'object') {
      this.log.do(
        () => this.reflection.supersede(body, successor),
        () => this.reflection.supersede(body, old.successor),
      );
      return { ...old, ...place, successor, stale: undefined };
    }
    const { meaning, label } = old.stale ?? (was as FunctionOutline);
    const reason = successor ?? 'it is no longer in the source, or has changed past recognition';
    return { ...old, ...place, stale: { meaning, label: now?.label ?? label, reason } };
  }

  /** Or why there can be none. */
  private successorOf({ captured }: OldBody, now: FunctionOutline): Successor | string {
    const body = this.bodies.get(now.site);
    if (!body) return 'the new top level does not make it';
    let maker = now;
    while (maker.parent) maker = maker.parent;
    const makers = (this.made.get(maker.site) ?? []).map(({ closure }) => closure);
    const shared = new Map<ByteString, LuaVariable>();
    for (const upvalue of now.node.upvalues) {
      const { name, owner } = upvalue;
      const type = literalType(now.initialValueOf(upvalue));
      if (isRetyped(captured.get(name), type)) return `its variable '${name}' now starts as a ${type}`;
      // A closure's own variable comes first where the top level has a loop, which makes a variable in each turn.
      if (captured.has(name) && (owner !== 0 || makers.length > 1 || maker === now)) continue;
      const variable = owner === 0 ? this.commonVariable(makers, name) : undefined;
      if (!variable) return `it now uses '${name}', which the running closure did not capture`;
      shared.set(name, variable);
    }
    return { body, shared };
  }

  private commonVariable(closures: readonly LuaFunction[], name: ByteString): LuaVariable | undefined {
    const [first, ...others] = closures.map(
      (closure) => this.reflection.capturesOf(closure).find((capture) => capture.name === name)?.variable,
    );
    return others.every((variable) => variable === first) ? first : undefined;
  }
}
