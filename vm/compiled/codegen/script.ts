import { REGION } from '../runtime/stack.ts';
import type { FunctionNode } from '../../syntax/tree.ts';
import { VARARGS } from './calls.ts';
import { identifier } from './literals.ts';
import { Statements } from './statements.ts';
import { type Line, type Script, Writer } from './writer.ts';

/** How many words of JavaScript's stack a recursion may take, and how many a frame has besides its variables. */
const [STACK_SLOTS, FRAME_SLOTS] = [60_000, 24];
/** Deeper calls run in the form that keeps its frames in the heap. */
const DEEPEST_PLAIN = 2000;

/**
 * A chunk as JavaScript: a function of the runtime's support, the chunk and its protos. It gives each proto its `make`,
 * or for a resumable script its `resumable`. No function nests in another, so the two forms can share their closures.
 */
export function writeScript(script: Script, functions: readonly FunctionNode[], support: readonly string[]): Line[] {
  const bodies = functions.flatMap((node) => writeFunction(script, node));
  const [open, close] = script.scope([...support, 'chunk', 'P']);
  return [
    { code: `(function({${support.join(',')}},chunk,P){${open}`, line: 0 },
    ...bodies,
    { code: `${close}})`, line: 0 },
  ];
}

function writeFunction(script: Script, node: FunctionNode): Line[] {
  const out = new Writer(script, node);
  const parameters = node.parameters.map((variable) => out.home(variable));
  node.parameters.forEach((variable, i) => out.declare(variable, { code: parameters[i] }));
  out.tell('tick()');
  out.emit();
  new Statements(out).block(node.body);

  const name = identifier(node.name ?? (node.index === 0 ? 'chunk' : 'anonymous'), '');
  const signature = node.isVararg ? [...parameters, `...${VARARGS}`] : parameters;
  const locals = `let ${['p', ...[...out.names].filter((each) => !parameters.includes(each))].join(',')};`;
  const [open, close] = script.resumable
    ? resumableForm(node, name, signature)
    : plainForm(node, name, signature, out.names.size);
  return [{ code: open + locals, line: node.line }, ...out.lines, { code: `return NONE${close}`, line: node.lastLine }];
}

function plainForm(
  { index, upvalues }: FunctionNode,
  name: string,
  signature: readonly string[],
  variables: number,
): [string, string] {
  const held = upvalues.map((_, i) => `,u${i}`).join('');
  const closure = `{proto:P[${index}],env,fn:undefined,next:undefined${held}}`;
  const make = `P[${index}].make=m${index};function m${index}(env${held}){return n${index}(${closure})}`;
  const deepest = Math.min(DEEPEST_PLAIN, Math.floor(STACK_SLOTS / (variables + FRAME_SLOTS)));
  const list = signature.join(',');
  const prologue = `const d=S[0];if(c.next!==undefined||(d&${REGION - 1})>${deepest})return divert(c)(${list});`;
  return [`${make}function n${index}(c){(c.fn=function ${name}(${list}){${prologue}`, '}).Δlua=c;return c.fn}'];
}

function resumableForm({ index }: FunctionNode, name: string, signature: readonly string[]): [string, string] {
  const prologue = 'const d=S[0],c=f.Δlua.next===undefined?f.Δlua:forward(f.Δlua).Δlua;';
  return [`P[${index}].resumable=function*${name}(${['f', ...signature].join(',')}){${prologue}`, '};'];
}
