/** The usual case of the smallest library functions, written where they are called, with no call on the stack. */

import { type Invocation, VARARGS } from './calls.ts';
import { found, type Writer } from './writer.ts';

/** Given the arguments: a test for the usual case, and the results in that case. */
type Intrinsic = (...args: string[]) => [test: string, results: string];

const is = (type: string, value: string): string => `typeof ${value}==="${type}"`;
const isTable = (value: string): string => `${value}!==undefined&&${found(value, '.Δitems')}`;
const ofNumber =
  (name: string): Intrinsic =>
  (x) => [is('number', x), `Math.${name}(${x})`];

/** By name. Each is for as many arguments as it has parameters. */
const INTRINSICS = new Map<string | undefined, Intrinsic>(
  Object.entries<Intrinsic>({
    ...Object.fromEntries(['abs', 'ceil', 'cos', 'floor', 'sin', 'sqrt'].map((name) => [name, ofNumber(name)])),
    min: (a, b) => [`${is('number', a)}&&${is('number', b)}`, `${a}<${b}?${a}:${b}`],
    max: (a, b) => [`${is('number', a)}&&${is('number', b)}`, `${a}>${b}?${a}:${b}`],
    type: (x) => [
      `!isArray(${x})`,
      `${is('object', x)}?${x}.Δitems!==undefined?"table":typeOf(${x}):${x}===undefined?"nil":typeof ${x}`,
    ],
    pairs: (table) => [isTable(table), `[next,${table},undefined]`],
    ipairs: (table) => [isTable(table), `[nextItem,${table},0]`],
    len: (text) => [is('string', text), `${text}.length`],
    byte: (text, at) => [
      `${is('string', text)}&&${is('number', at)}&&${at}>=1&&${at}<=${text}.length`,
      `${text}.charCodeAt(${at}-1)`,
    ],
  }),
);

/**
 * For a call that looks like one of them by its name, a test that it is, with usual arguments, and its results then.
 * @param firstOnly Whether the first result is enough.
 */
export function intrinsicFor(out: Writer, invocation: Invocation, firstOnly = false): [string, string] | undefined {
  const { callee, name, fixed, open } = invocation;
  // Several results of a last call are an array, which passes no test.
  const args = [...fixed.map(({ code }) => `(${code})`), ...(open ? [open] : [])];
  const intrinsic = open === VARARGS ? selection(name?.name, firstOnly) : INTRINSICS.get(name?.name);
  if (out.isCold || intrinsic?.length !== args.length) return undefined;
  const [test, results] = intrinsic(...args);
  return [`${callee.code}===${out.script.share(`library.${name?.name}`)}&&${test}`, `(${results})`];
}

/** For `select(n, ...)`. */
function selection(name: string | undefined, firstOnly: boolean): Intrinsic | undefined {
  if (name !== 'select') return undefined;
  return (n, values) =>
    n === '("#")'
      ? ['true', `${values}.length`]
      : [`${is('number', n)}&&${n}>0&&${n}===(${n}|0)`, firstOnly ? `${values}[${n}-1]` : `${values}.slice(${n}-1)`];
}
