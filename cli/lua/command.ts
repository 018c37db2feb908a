import { appendFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { encodeText, toBytes } from '../../vm/strings.ts';
import type { LuaFiles, LuaHost } from '../../vm/vm.ts';
import { realClocks } from '../../host/lua/clocks.ts';
import { readBytes, writeAtomically } from '../../host/node/disk.ts';
import { NodeHeap } from '../../host/node/heap.ts';
import type { VmName } from '../../host/options.ts';
import { readArgument, vmOption } from '../common/arguments.ts';

/** A script can reach only the files in these folders. */
function filesWithin(folders: readonly string[]): LuaFiles {
  const isWithin = (path: string): boolean =>
    folders.some((folder) => {
      const steps = relative(folder, path);
      return steps.split(sep)[0] !== '..' && resolve(steps) !== steps;
    });
  const checked = (path: string): string => {
    if (!isWithin(path)) throw new Error("only the working folder and the script's folder can be reached");
    return path;
  };
  return {
    read: (path) => (isWithin(path) && existsSync(path) ? readBytes(path) : undefined),
    write: (path, bytes) => writeAtomically(checked(path), bytes),
    append(path, bytes) {
      mkdirSync(dirname(checked(path)), { recursive: true });
      appendFileSync(path, bytes);
    },
    size: (path) => statSync(checked(path), { throwIfNoEntry: false })?.size,
    remove: (path) => rmSync(checked(path)),
  };
}

async function runLua(file: string, args: readonly string[], flags: { vm: VmName }): Promise<void> {
  let exited = false;
  const host: LuaHost = {
    ...realClocks(),
    stdout: (bytes) => process.stdout.write(toBytes(bytes)),
    stderr: (bytes) => process.stderr.write(toBytes(bytes)),
    exit(code) {
      process.exitCode = code;
      exited = true;
    },
    files: filesWithin(['.', dirname(file)]),
    heap: new NodeHeap(),
  };
  const { openVm } = await import('../../host/lua/runtimes.ts');
  const { vm } = await openVm(host, flags, console.warn);
  const [name, ...values] = [file, ...args].map(encodeText);
  const argTable = vm.newTable();
  [name, ...values].forEach((value, i) => vm.rawSet(argTable, i, value));
  vm.rawSet(vm.globals, 'arg', argTable);
  const library = vm.rawGet(vm.globals, 'package');
  vm.set(library, 'path', `${encodeText(dirname(file))}/?.lua;${vm.get(library, 'path') as string}`);
  try {
    vm.call(vm.load(readArgument(file), `@${name}`), ...values);
  } catch (error) {
    if (!exited) throw error;
  }
}

export function addLuaCommand(program: Command): void {
  program
    .command('lua')
    .description('run a Lua file with the standard library, the real clock and no engine')
    .argument('<file>', 'the script')
    .argument('[args...]', 'values for the script, in `arg` and `...`')
    .addOption(vmOption())
    .action(runLua);
}
