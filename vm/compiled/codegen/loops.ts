/** The heads of the two `for` loops. Each leaves one brace open, for the body. */

import type { StatementOf } from '../../syntax/tree.ts';
import { BOUND_NAMES, ITERATOR_NAME } from '../operands.ts';
import { callCode, resultAt } from './calls.ts';
import type { Expressions } from './expressions.ts';
import { literal } from './literals.ts';
import type { Writer } from './writer.ts';

type Loop = StatementOf<'count' | 'iterate'>;

export function openCount(
  out: Writer,
  expressions: Expressions,
  { variables: [variable], values, line }: Loop,
  label: string,
): void {
  const bounds = values.map((value) => out.hold(expressions.value(value)));
  bounds.forEach(({ code, type }, i) => {
    if (type === 'number') return;
    const complaint = literal(`'for' ${BOUND_NAMES[i]} must be a number`);
    out.step(
      `typeof ${code}==="number"||(${code}=toNumber(${code})??${out.general('ops.fail', [complaint], line, [])})`,
    );
  });
  const [counter, limit, step = '1'] = bounds.map(({ code }) => code);
  const known = values[2] === undefined ? 1 : values[2].kind === 'constant' ? values[2].value : undefined;
  const [upwards, downwards] = [`${counter}<=${limit}`, `${counter}>=${limit}`];
  const goesOn = typeof known === 'number' ? (known >= 0 ? upwards : downwards) : `${step}>=0?${upwards}:${downwards}`;
  const test = out.nested(() => out.decide(goesOn));
  out.emit(`${label}:for(;${test};${counter}+=${typeof known === 'number' ? literal(known) : step}){`);
  out.declare(variable, { code: counter, type: 'number' });
}

/** When the iterator turns out to be that of `ipairs` or of `pairs`, the loop reads the table without calling it. */
export function openIteration(
  out: Writer,
  expressions: Expressions,
  { variables, values, line }: Loop,
  label: string,
): void {
  const [iterator, state, control] = expressions.adjusted(values, 3).map(({ code }) => out.hold({ code }));
  const [f, s, k] = [iterator.code, state.code, control.code];
  const likelyIpairs = values[0].kind === 'call' && out.nameOf(values[0].callee)?.name === 'ipairs';
  const isTable = `${s}!==undefined&&${s}.Δitems!==undefined`;
  const direct = out.hold({
    code: likelyIpairs
      ? `${f}===nextItem&&${isTable}&&${k}===0`
      : `${f}===next&&${isTable}&&${k}===undefined&&new TableIterator(${s})`,
  }).code;
  const others = variables.slice(1).map(() => out.temporary());
  const [value = out.temporary(), ...extra] = others;
  const isOver = likelyIpairs
    ? `(${value}=${s}.Δitems[++${k}])===undefined&&(${value}=${s}.Δhash?.get(${k}))===undefined`
    : `!${direct}.step()`;
  out.emit(`${label}:for(;;){`);
  out.emit(`if(${out.decide(`${direct}!==false`)}){`);
  out.emit(`if(${out.decide(isOver)})break;`);
  if (!likelyIpairs) out.step(`${k}=${direct}.key,${value}=${direct}.value`);
  for (const name of extra) out.step('undefined', name);
  out.emit('}else{');

  const results = out.hold({
    code: callCode(out, { callee: iterator, fixed: [state, control], open: undefined, name: ITERATOR_NAME, line }),
  }).code;
  [k, ...others].forEach((each, i) => out.step(`${each}=${resultAt(results, i)}`));
  out.emit(`if(${out.decide(`${k}===undefined`)})break}`);
  variables.forEach((variable, i) => out.declare(variable, { code: [k, ...others][i] }));
}
