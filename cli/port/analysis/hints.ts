/** Tells a value's type from what a script does with it. */

import type { Call, Expression } from '../../../vm/syntax/tree.ts';
import type { Script } from '../../check/script.ts';
import { calleeName, type Occurrence } from '../../../vm/syntax/walk.ts';

/** From the most telling to the least. `numeral` is a string that holds a number, and `any` says only that it is used. */
export const HINTS = ['node', 'action', 'json', 'table', 'numeral', 'number', 'string', 'boolean', 'any'] as const;
export type Hint = (typeof HINTS)[number];

const ARITHMETIC = new Set('+ - * / % ^ < <= > >='.split(' '));
const STRING_METHODS = new Set('byte find format gmatch gsub len lower match rep split sub upper'.split(' '));
const NODE_METHODS =
  /^(addChild|addTo|runAction|removeFromParent|set(Position[XY]?|AnchorPoint|Scale|Visible|ContentSize))$/;

function argumentHint(script: Script, call: Call, node: Expression): Hint {
  const [name, owner] = [calleeName(call) ?? '', script.nameOf(call.callee)?.join('.') ?? ''];
  const isFirst = call.args[0] === node;
  if (/^(addChild|addTo)$/.test(name) && isFirst) return 'node';
  if (name === 'runAction' || /^cc\.(Sequence|Spawn|Repeat|Ease)/.test(owner))
    return isFirst || name !== 'runAction' ? 'action' : 'any';
  if (name === 'assert' && isFirst) return 'boolean';
  if (name === 'tonumber' || (owner === 'string.format' && !isFirst)) return 'numeral';
  if (name === 'decode' && /json/i.test(owner)) return 'json';
  if (/^(i?pairs|next|unpack)$/.test(name) || (owner.startsWith('table.') && isFirst)) return 'table';
  if (owner.startsWith('math.')) return 'number';
  return owner.startsWith('string.') || /^set(String|Text|TitleText)$/.test(name) ? 'string' : 'any';
}

/** `undefined` when nothing is done with the value where it stands. */
export function hintAt(script: Script, { node, parent, statement }: Occurrence): Hint | undefined {
  const outer = parent?.node;
  if (!outer)
    return statement.kind === 'call'
      ? undefined
      : ['if', 'while', 'repeat'].includes(statement.kind)
        ? 'boolean'
        : 'any';
  if (outer.kind === 'unary') return outer.operator === 'not' ? 'boolean' : outer.operator === '#' ? 'table' : 'number';
  if (outer.kind === 'index') return outer.object === node ? 'table' : 'any';
  if (outer.kind === 'call') {
    if (outer.callee !== node) return argumentHint(script, outer, node);
    const method = outer.method ?? '';
    return STRING_METHODS.has(method) ? 'string' : NODE_METHODS.test(method) ? 'node' : 'table';
  }
  if (outer.kind !== 'binary') return 'any';
  if (outer.operator === '..') return 'string';
  if (ARITHMETIC.has(outer.operator)) return 'number';
  const other = outer.left === node ? outer.right : outer.left;
  const type = other.kind === 'constant' ? typeof other.value : undefined;
  if (outer.operator !== 'and' && (type === 'string' || type === 'number' || type === 'boolean')) return type;
  return outer.operator === 'and' || type === 'undefined' ? 'boolean' : 'any';
}
