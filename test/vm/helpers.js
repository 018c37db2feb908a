import { createCompiledVm } from '../../vm/compiled/index.ts';
import { createFengariVm } from '../../vm/fengari/index.ts';
import { decodeText, encodeText, fromBytes, toBytes } from '../../vm/strings.ts';
import { VM } from '../support/vm.js';

/** Most of a test's code runs once, and so would never be compiled. One project of vitest.config.ts has it all compiled. */
const interprets = globalThis.process?.env.MOONSTAGE_TEST_TIER !== 'compiled';
const CREATORS = { fengari: createFengariVm, compiled: (host) => createCompiledVm(host, { interprets }) };

/** A state over files in memory, which map paths to byte strings. `run` takes source text and returns its output. */
export function createLua(initialFiles = {}, overrides = {}, name = VM, host = {}) {
  const files = new Map(Object.entries(initialFiles));
  const output = { stdout: '', stderr: '', exit: undefined };
  const key = (path) => path.replace(/^\.\//, '');
  const vm = CREATORS[name]({
    stdout: (bytes) => (output.stdout += bytes),
    stderr: (bytes) => (output.stderr += bytes),
    time: () => 1_700_000_000.5,
    clock: () => 1.25,
    exit: (code) => (output.exit = code),
    files: {
      read: (path) => (files.has(key(path)) ? toBytes(files.get(key(path))) : undefined),
      write: (path, bytes) => files.set(key(path), fromBytes(bytes)),
      append: (path, bytes) => files.set(key(path), (files.get(key(path)) ?? '') + fromBytes(bytes)),
      size: (path) => files.get(key(path))?.length,
      remove: (path) => files.delete(key(path)),
      ...overrides,
    },
    ...host,
  });
  const evaluate = (source, ...args) => vm.call(vm.load(encodeText(source), '=test'), ...args);
  function run(source) {
    output.stdout = '';
    evaluate(source);
    return decodeText(output.stdout).replace(/\n$/, '');
  }
  return { vm, files, output, evaluate, run };
}
