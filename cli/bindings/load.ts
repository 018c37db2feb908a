import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Declaration } from '../../bindings/tolua/declare.ts';
import { messageOf } from '../../core/errors.ts';
import { checkBindings } from '../../host/extensions/custom.ts';
import { readFolderSettings } from '../../host/node/folder-project.ts';
import { nodeEntry } from '../common/package-folders.ts';
import { bundleForNode } from './bundle.ts';

export type Bindings = readonly Declaration[] | undefined;

const HEADLESS =
  '\nThe module also runs in Node, which has no page. Use the page only inside functions, and test for it there.';

async function evaluate(code: string, path: string): Promise<Bindings> {
  const scratch = mkdtempSync(join(tmpdir(), 'moonstage-bindings-'));
  const file = join(scratch, 'bindings.mjs');
  let module: { default?: unknown };
  try {
    writeFileSync(file, code);
    module = (await import(/* @vite-ignore */ pathToFileURL(file).href)) as typeof module;
  } catch (cause) {
    const hint = /^(window|document|self|location) is not defined/.test(messageOf(cause)) ? HEADLESS : '';
    throw new Error(`cannot load ${path}: ${messageOf(cause)}${hint}`, { cause });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return checkBindings(module.default, `the default export of ${path}`);
}

/** Bundles a project's `bindings` once. Each call of the result runs the module anew, so games share none of its state. */
export async function bindingsLoader(folder: string): Promise<() => Promise<Bindings>> {
  const { bindings: path } = readFolderSettings(folder);
  if (path === undefined) return async () => undefined;
  const code = await bundleForNode(folder, path, nodeEntry());
  return () => evaluate(code, path);
}

/** The declarations of a project's `bindings` module, if it has one. */
export async function loadBindings(folder: string): Promise<Bindings> {
  return (await bindingsLoader(folder))();
}
