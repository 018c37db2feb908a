import type { Project } from '../../core/assets/project.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { ManifestProject } from '../project/manifest-project.ts';
import { describeProject } from '../project/describe.ts';
import type { Manifest } from '../project/manifest.ts';
import type { InstallRecord } from './install-state.ts';
import { fingerprint, type Release } from './release.ts';

/** The `release` of config.json. The runtime warns of a file that cannot be parsed. */
function declaredSequence(project: Project): number | undefined {
  const bytes = project.read('config.json');
  if (!bytes) return undefined;
  try {
    const { release } = JSON.parse(decodeTextFile(bytes)) as { release?: unknown };
    return /^\d{1,15}$/.test(String(release)) ? Number(release) : undefined;
  } catch {
    return undefined;
  }
}

/** The files that were shipped with the game. They run when no newer release is stored. */
export class BundledBuild {
  readonly fingerprint: string;
  /** The release number that its config.json declares, if any. */
  readonly sequence: number | undefined;
  /** A path for each hash. */
  readonly paths: ReadonlyMap<string, string>;

  /** @param described Its manifest, where that is known without reading every file. */
  static async open(project: Project, described?: Manifest): Promise<BundledBuild> {
    const manifest = project instanceof ManifestProject ? project.manifest : described;
    return new BundledBuild(project, manifest ?? (await describeProject(project)));
  }

  private constructor(
    readonly project: Project,
    readonly manifest: Manifest,
  ) {
    this.fingerprint = fingerprint(manifest);
    this.sequence = declaredSequence(project);
    this.paths = new Map(Object.entries(manifest.files).map(([path, { sha256 }]) => [sha256, path]));
  }

  /**
   * Whether this build is newer than a release. Without a declared number, it is newer than the releases that were
   * installed over a different build, unless it is in the lineage of the release or a roll-out holds this install back.
   */
  isNewerThan(release: Release, { releases: installed, held }: InstallRecord): boolean {
    if (this.sequence !== undefined) return this.sequence >= release.sequence;
    if (held || release.lineage.includes(this.fingerprint)) return false;
    return installed.some(({ sequence, over }) => sequence >= release.sequence && over !== this.fingerprint);
  }
}
