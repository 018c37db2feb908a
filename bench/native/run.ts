/** Plays a project on each engine. */

import { execSync } from 'node:child_process';
import type { Browser } from 'playwright-core';
import { FolderProject } from '../../host/node/folder-project.ts';
import { ISOLATED } from '../scenes/page.ts';
import { hostFolder } from '../support/sites.ts';

export interface Run {
  /** Milliseconds for each frame. */
  readonly times: number[];
  /** How many the scene has at the end. */
  readonly nodes: number;
}

function resultIn(output: string): Run {
  const result = /\bresult (\{.*)$/m.exec(output);
  if (!result) throw new Error(`The scene did not finish:\n${output}`);
  return JSON.parse(result[1]) as Run;
}

/** @param player A shell command that runs the project whose folder is its last argument. */
export function runNative(player: string, folder: string): Run {
  const env = { ...process.env, PROJECT: folder };
  return resultIn(execSync(`${player} "$PROJECT"`, { encoding: 'utf8', env, stdio: 'pipe' }));
}

/**
 * Plays a project on the package's browser build, which must be in its folder `engine`. The page keeps the times itself, so
 * that they include the work around the director's events.
 */
export async function runInPage(browser: Browser, script: string, folder: string, frames: number): Promise<Run> {
  const [host, page] = await Promise.all([hostFolder(folder, { headers: ISOLATED }), browser.newPage()]);
  const output: string[] = [];
  page.on('console', (message) => output.push(message.text()));
  try {
    await page.goto(host.url);
    await page.addScriptTag({ content: script });
    const paths = [...new FolderProject(folder).paths()];
    const call = `import('./engine/index.js').then((engine) => play(engine, ${JSON.stringify(paths)}, ${frames}))`;
    const times = await page.evaluate<number[]>(call);
    return { ...resultIn(output.join('\n')), times };
  } catch (cause) {
    throw new Error(output.join('\n'), { cause });
  } finally {
    await page.close();
    host.close();
  }
}
