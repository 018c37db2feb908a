import type { Name } from '../runtime/stack.ts';
import type { Operand, Writer } from './writer.ts';

/** A list of values that have been worked out. */
export interface Values {
  readonly fixed: readonly Operand[];
  /** The variable that holds the results of a last call or `...`. */
  readonly open: string | undefined;
}

export interface Invocation extends Values {
  readonly callee: Operand;
  readonly name: Name | undefined;
  readonly line: number;
}

export const VARARGS = 'varargs';
/** One tail call in this many and one goes through the runtime, which keeps JavaScript's stack from growing. */
const TAIL_CALL_MASK = 63;

export function asArray({ fixed, open }: Values): string {
  return `[${[...fixed.map(({ code }) => code), ...(open ? [`...all(${open})`] : [])].join(',')}]`;
}

/** One of the results that `open` holds. */
export function resultAt(open: string, index: number): string {
  if (open === VARARGS) return `${open}[${index}]`;
  return `isArray(${open})?${open}[${index}]:${index === 0 ? open : 'undefined'}`;
}

/** Has `call` write a call for each shape that the arguments can have, since spreading costs more than a test. */
function withArguments({ fixed, open }: Values, call: (args: string[]) => string): string {
  const args = fixed.map(({ code }) => code);
  if (open === undefined) return call(args);
  const spread = `(S[1]=${open}.length,${call([...args, `...${open}`])})`;
  return open === VARARGS ? spread : `(isArray(${open})?${spread}:(S[1]=1,${call([...args, open])}))`;
}

const delegate = (form: string, callee: string, args: string[]): string =>
  `(yield*${form}(${[callee, ...args].join(',')}))`;

/** An expression whose value is all the results of a call. */
export function callCode(out: Writer, invocation: Invocation): string {
  const { fixed, open, name, line } = invocation;
  const f = invocation.callee.code;
  const site = out.site({ line, names: [name], args: fixed.length, open: open !== undefined });
  const enter = `S[d]=${site},F[S[0]=d+1]=${f}`;
  if (!out.script.resumable) {
    const callee = out.isCold ? `ops.callable(${f})` : `(typeof ${f}==="function"?${f}:ops.callable(${f}))`;
    return `(${enter},${withArguments(invocation, (args) => `${callee}(${args.join(',')})`)})`;
  }
  const call = (args: string[]): string =>
    `(p===undefined?${f}(${args.join(',')}):p===yieldValues?yield[${args.join(',')}]:${delegate('p', f, args)})`;
  return `(${enter},p=threads.resumable(${f}),${withArguments(invocation, call)})`;
}

/** A Lua function takes over the caller's frame. A native one does not, so that its errors have a position. */
export function tailCall(out: Writer, invocation: Invocation): void {
  const f = invocation.callee.code;
  const { resumable } = out.script;
  const direct = withArguments(invocation, (args) =>
    resumable ? delegate(`threads.resumable(${f})`, f, args) : `${f}(${args.join(',')})`,
  );
  const bounce = `${resumable ? 'yield*threads.bounceSteps' : 'threads.bounce'}(d,${f},${asArray(invocation)})`;
  const replacing = `F[S[0]=d]=${f}.Δlua;return ++C[d]&${TAIL_CALL_MASK}?${direct}:${bounce}`;
  out.emit(`if((${f})?.Δlua!==undefined){${replacing}}return ${callCode(out, invocation)};`);
}
