/** Works out a game's settings and stand-ins. It writes nothing. */

import { join } from 'node:path';
import { normalizePath } from '../../core/assets/paths.ts';
import { parseSettings, type PlatformName, SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import type { WrittenSettings } from '../../core/assets/project-settings.ts';
import { MemoryProject } from '../../core/assets/project.ts';
import { readIfPresent } from '../../host/node/disk.ts';
import { readFolderSettings } from '../../host/node/folder-project.ts';
import { configuredFrame } from '../../host/project/config.ts';
import { loadBindings } from '../bindings/load.ts';
import { readScripts } from '../check/check.ts';
import type { Finding } from '../check/script.ts';
import { Surface } from '../check/surface.ts';
import { openWholeEngine } from '../common/whole-engine.ts';
import { Knowledge } from './analysis/knowledge.ts';
import { libraryGlobals } from './analysis/libraries.ts';
import { boot, failsAlike, isBetter, stands } from './boot/boot.ts';
import { openDraft } from './boot/draft.ts';
import { Findings } from './findings.ts';
import { designedFrame } from './layout/frame.ts';
import { findLayout } from './layout/layout.ts';
import { likelyPlatforms } from './layout/platforms.ts';
import { NATIVES_FILE, NativesFile } from './natives-file.ts';
import { type Boot, type Outcome, Search } from './search.ts';
import { readNativeSources } from './sources/read.ts';

export interface PortOptions {
  readonly platform?: PlatformName;
  /** More folders of C++. */
  readonly sources: readonly string[];
  readonly onStatus: (status: string) => void;
}

export interface Port extends Outcome {
  /** What `moonstage.json` held, and what it is to hold. */
  readonly given: WrittenSettings | undefined;
  readonly settings: WrittenSettings;
  readonly natives: Uint8Array;
  /** The scripts that cannot be loaded. */
  readonly unreadable: readonly Finding[];
}

function givenSettings(folder: string): WrittenSettings | undefined {
  const bytes = readIfPresent(join(folder, SETTINGS_FILE));
  return bytes && (parseSettings(new MemoryProject({ [SETTINGS_FILE]: bytes })) as WrittenSettings);
}

/** A key that a person has written keeps its value. */
function settingsFor(folder: string, given: WrittenSettings, appDelegate: string): WrittenSettings {
  const { entry, include, searchPaths } = findLayout(folder, readFolderSettings(folder), 'entry' in given, appDelegate);
  const { preload = [] } = given;
  return {
    entry,
    ...(include.length > 0 && !('entry' in given && 'include' in given) && { include }),
    ...(searchPaths.length > 0 && !('include' in given) && { searchPaths }),
    ...given,
    preload: preload.map(normalizePath).includes(NATIVES_FILE) ? preload : [NATIVES_FILE, ...preload],
  };
}

export async function portProject(folder: string, { platform, sources, onStatus }: PortOptions): Promise<Port> {
  readFolderSettings(folder);
  const given = givenSettings(folder);
  onStatus('Reading the C++');
  const { api, appDelegate } = readNativeSources(folder, sources);
  onStatus('Finding the layout');
  const layout = settingsFor(folder, given ?? {}, appDelegate);

  const engine = await openWholeEngine(await loadBindings(folder));
  try {
    const surface = new Surface(engine.lua);
    const natives = new NativesFile(readIfPresent(join(folder, NATIVES_FILE)), (table) =>
      surface.isTable(table.split('.')),
    );
    const project = openDraft(folder, layout, { [NATIVES_FILE]: '' });
    const { scripts, findings: unreadable } = readScripts(project, onStatus);
    const frame = configuredFrame(project, () => undefined) ? undefined : designedFrame(scripts);
    const settings = { ...layout, ...(frame && { frame }) };
    onStatus('Looking for native code in the scripts');
    const knowledge = new Knowledge(surface, api, project, scripts, await libraryGlobals());
    const findings = new Findings(knowledge);
    const first = findings.fromSources();

    const chosen = platform ?? settings.platform;
    let best: (Outcome & { readonly platform: PlatformName }) | undefined;
    for (const each of chosen
      ? [chosen]
      : likelyPlatforms(scripts.filter((script) => !knowledge.isFramework(script)))) {
      let count = 0;
      const bootOnce: Boot = (standIns, orphans) => {
        onStatus(`Boot ${++count} as ${each}, with ${standIns.length + natives.standIns.length} stand-ins`);
        const drafts = { [NATIVES_FILE]: natives.with(standIns) };
        return boot({ folder, settings: { ...settings, platform: each }, scripts: drafts, orphans });
      };
      const outcome = await new Search(findings, bootOnce, (name) => natives.has(name)).run(first);
      const isSame = best !== undefined && failsAlike(outcome.result, best.result);
      if (!best || isBetter(outcome.result, best.result)) best = { ...outcome, platform: each };
      // An error that two platforms share is not one that a third would avoid.
      if (stands(best.result) || isSame) break;
    }
    const { standIns, result, platform: found } = best as NonNullable<typeof best>;
    const written = natives.with(standIns, result.replacedAtStart);
    return { given, settings: { ...settings, platform: found }, natives: written, standIns, result, unreadable };
  } finally {
    engine.dispose();
  }
}
