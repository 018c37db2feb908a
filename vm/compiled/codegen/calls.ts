import type { Name } from '../runtime/stack.ts';
import { found, type Operand, type Writer } from './writer.ts';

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
/** A call that spreads more values goes the general way, which sees that they do not fill JavaScript's stack. */
const MAX_SPREAD = 12;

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

function asResults(values: readonly string[]): string {
  if (values.length === 1 && !values[0].startsWith('...')) return values[0];
  return `[${values.join(',')}]`;
}

function siteOf(out: Writer, { fixed, open, name, line }: Invocation): number {
  return out.site({ line, names: [name], args: fixed.length, open: open !== undefined });
}

/** Ends a condition with whether the arguments are few enough to spread. */
function fits({ open }: Values): string {
  const fewValues = `${open}.length<=${MAX_SPREAD}`;
  return open === undefined ? '' : open === VARARGS ? `&&${fewValues}` : `&&(!isArray(${open})||${fewValues})`;
}

/** The direct call never meets a function that has no code yet, since a site that has called two is never inlined. */
function invokePlainly(out: Writer, { code: f, type }: Operand, values: Values): string {
  const { open } = values;
  const fixed = values.fixed.map(({ code }) => `,${code}`).join('');
  const general = open === undefined ? `call(${f}${fixed})` : `callSpreading(${f},${open}${fixed})`;
  if (out.isCold || (type !== undefined && type !== 'function')) return general;
  const direct = withArguments(values, (args) => `p(${args.join(',')})`);
  return `(${type ? '' : `${f}!==undefined&&`}${found(f, '.Δcode')}${fits(values)}?${direct}:${general})`;
}

function invokeResumably({ code: f }: Operand, values: Values, name: Name | undefined): string {
  const general = withArguments(values, (args) => `threads.call(${f},[${args.join(',')}])`);
  const lua = withArguments(values, (args) => `p(${[f, ...args].join(',')})`);
  const native = withArguments(values, (args) => `${f}(${args.join(',')})`);
  const known = `(p=(${f}).Δlua)!==undefined?(p=p.proto.resumable)!==undefined:(${f}).Δresumable===undefined`;
  const yields = withArguments(values, (args) => (args.length > 0 ? `threads.yield(${asResults(args)})` : 'PENDING'));
  const ifYield = name?.name === 'yield' ? `${f}===yieldFunction?${yields}:` : '';
  return `${ifYield}typeof ${f}==="function"${fits(values)}&&(${known})?p!==undefined?${lua}:${native}:${general}`;
}

/** Makes a call that is already on the stack. */
function invoke(out: Writer, callee: Operand, invocation: Invocation, isTail = false): string {
  if (!out.script.resumable) return invokePlainly(out, callee, invocation);
  return out.awaited(`(${invokeResumably(callee, invocation, invocation.name)})`, isTail);
}

/** An expression whose value is all the results of a call. */
export function callCode(out: Writer, invocation: Invocation): string {
  const f = invocation.callee.code;
  const enter = `S[d]=${siteOf(out, invocation)},F[S[0]=d+1]=${f}`;
  return `(${enter},${invoke(out, invocation.callee, invocation)})`;
}

/** A Lua function takes over the caller's frame. A native one does not, so that its errors have a position. */
export function tailCall(out: Writer, invocation: Invocation): void {
  const f = invocation.callee.code;
  const site = siteOf(out, invocation);
  const isLua = `typeof ${f}==="function"&&${found(`(${f})`, '.Δlua')}`;
  const callee = out.hold({ code: `${isLua}?replace(${f},p,d):enterLast(${f},d,${site})`, type: 'function' });
  out.emit(`return ${invoke(out, callee, invocation, true)};`);
}
