import type { FunctionNode } from '../../syntax/tree.ts';
import type { Form } from './forms.ts';
import { type Line, type Script, Writer } from './writer.ts';

/**
 * Some functions of a chunk as JavaScript: a function of the runtime's support and the chunk, which gives a list of
 * them in a form. No function nests in another, so each can be compiled alone.
 */
export function writeScript(
  script: Script,
  form: Form<unknown>,
  functions: readonly FunctionNode[],
  support: readonly string[],
): Line[] {
  const bodies = functions.flatMap((node): Line[] => {
    const out = new (form.Writer ?? Writer)(script, node);
    const [open, close] = form.write(out);
    return [{ code: open, line: node.line }, ...out.lines, { code: `${close},`, line: node.lastLine }];
  });
  const text = bodies.map(({ code }) => code).join('') + script.sharedCode();
  const used = support.filter((name) => text.includes(name));
  const [open, close] = script.scope([...used, 'chunk']);
  return [
    { code: `(function({${used.join(',')}},chunk){${open}return[`, line: 0 },
    ...bodies,
    { code: `]${close}})`, line: 0 },
  ];
}
