import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../../core/errors.ts';
import { decodeDialog } from '../../server/dialog-files.ts';
import { readArgument } from '../common/arguments.ts';

interface DialogFlags {
  readonly args?: object;
  readonly choose?: number[];
}

function parseArgs(json: string): object {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new InvalidArgumentError(`It must be JSON: ${messageOf(error)}`);
  }
  if (typeof value === 'object' && value !== null) return value;
  throw new InvalidArgumentError('It must be a JSON object, such as {"name":"Ada"}.');
}

function parseButtons(list: string): number[] {
  if (/^\s*([1-9]\d*\s*(,\s*[1-9]\d*\s*)*)?$/.test(list)) return (list.match(/\d+/g) ?? []).map(Number);
  throw new InvalidArgumentError('It must be button numbers, from 1, separated by commas.');
}

/** A chunk's text must not send control codes to the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\t\n]/gu, '\ufffd');

async function dialog(file: string, { args = {}, choose = [] }: DialogFlags): Promise<void> {
  const source = decodeDialog(readArgument(file), file);
  const { createRuntime } = await import('../../host/node/index.ts');
  const runtime = await createRuntime({
    project: { 'src/main.lua': '' },
    allowHosts: [],
    onPrint: (line) => console.log('%s', printable(line.replace(/\r$/, ''))),
  });
  try {
    const problem = runtime.evaluate(
      'return require("moonstage.dialog.transcript").play(...)',
      source,
      file,
      args,
      choose,
    );
    if (typeof problem === 'string') throw new Error(printable(problem));
  } finally {
    runtime.dispose();
  }
}

export function addDialogCommand(program: Command): void {
  program
    .command('dialog')
    .description('run a dialog chunk in the sandbox, press its buttons, and print each screen')
    .argument('<file>', 'the chunk, which defines dlgMain(ui)')
    .option('--args <json>', "the server's values, which the chunk reads from `args`", parseArgs)
    .option('--choose <buttons>', 'the buttons to press in turn, such as 1,2', parseButtons)
    .action(dialog);
}
