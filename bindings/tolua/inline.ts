/** Generates specialised glue for a hot function, on a runtime that compiles Lua. */

import type { Source } from '../../vm/inliner.ts';
import type { NativeFunction } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import type { BoundClass } from './classes.ts';
import { MISMATCH } from './codec.ts';
import type { Member } from './declare.ts';
import { arityOf, inOrder, requiredOf } from './overloads.ts';

/**
 * The source has a short function for each number of arguments. Other cases go to `general`: an error, a trailing nil,
 * a `rest` argument, or an active interceptor.
 */
export function writeGlue(
  members: readonly Member[],
  bound: BoundClass | undefined,
  general: NativeFunction,
  lua: Binder,
  source: Source,
): string {
  const { kind } = members[0];
  const [binder, otherwise, mismatch] = [lua, general, MISMATCH].map((value) => source.constant(value));
  const self = kind === 'function' ? [] : ['self'];
  const overloads = inOrder(members);

  function result(member: Member): string {
    const write = member.result?.write;
    if (write) return write.inline?.('r', source) ?? `${source.constant(member.result)}.write(r,${binder})`;
    if (kind === 'method') return 'self';
    return `r===undefined?r:${source.constant(lua.handles)}.wrap(r,${source.constant(bound)})`;
  }

  /** The body, once the receiver is known to be right. */
  function run(member: Member, values: readonly string[]): string {
    const property = member.key === undefined ? undefined : `o[${JSON.stringify(member.key)}]`;
    const call = property
      ? [property, ...values].join('=')
      : `${source.constant(member.body)}(${[kind === 'method' ? 'o' : binder, ...values, binder].join(',')})`;
    const finish = `{const r=${call};return ${result(member)}}`;
    if (kind === 'function') return finish;
    if (kind !== 'method') return `if(${source.constant(lua.vm)}.isTable(self))${finish}`;
    // To read a property, the JavaScript engine checks the object's shape, which it then knows all through the body.
    const isRight = `o!==undefined&&o.Δ===undefined&&o instanceof ${source.constant(bound?.type)}`;
    return `if(self===undefined)break l;const o=${source.subjectOf('self')};if(${isRight})${finish}`;
  }

  /** Unless it is the last, an overload that misses its fast path must still try the full `read`. */
  function attempt(member: Member, args: readonly string[], isLast: boolean): string {
    const steps = member.args.map(({ read }, i) => {
      const arg = args[i] ?? 'undefined';
      const fast = read.inline?.(arg, source);
      if (fast && isLast) return `if(!(${fast.test}))break l;const v${i}=${fast.value};`;
      const call = `${source.constant(read)}(${arg},${binder})`;
      return `const v${i}=${fast ? `${fast.test}?${fast.value}:` : ''}${call};if(v${i}===${mismatch})break l;`;
    });
    const values = member.args.map((_, i) => `v${i}`);
    return `l:{${steps.join('')}${run(member, values)}}`;
  }

  const maxArgs = Math.max(...overloads.map(({ args }) => args.length));
  const names = Array.from({ length: maxArgs }, (_, i) => `a${i}`);
  const forms = [];
  for (let count = 0; count <= maxArgs && (bound || kind !== 'method'); count++) {
    const fitting = overloads.filter((member) => arityOf(member) >= count && requiredOf(member) <= count);
    const tried = fitting.filter((member) => arityOf(member) < Infinity);
    if (tried.length === 0) continue;
    const args = names.slice(0, count);
    const list = [...self, ...args].join(',');
    const isFast = `${binder}.interceptor===undefined${count > 0 ? `&&${args[count - 1]}!==undefined` : ''}`;
    const attempts = tried.map((member) => attempt(member, args, member === tried.at(-1))).join('');
    forms.push({
      code: `const with${count}=(${list})=>{if(${isFast}){${attempts}}return ${otherwise}(${list})};`,
      choice: `if(n===${self.length + count})return with${count}(${list});`,
    });
  }
  const choose = `const n=arguments.length;${forms.map(({ choice }) => choice).join('')}`;
  const entry = `function(${[...self, ...names].join(',')}){${choose}return ${otherwise}.apply(undefined,arguments)}`;
  return `(()=>{${forms.map(({ code }) => code).join('')}return ${entry}})()`;
}
