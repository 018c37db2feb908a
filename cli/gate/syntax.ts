import { join } from 'node:path';
import { MemoryProject, type Project } from '../../core/assets/project.ts';
import { readIfPresent } from '../../host/node/disk.ts';
import { hashBytes } from '../../host/project/hash.ts';
import { BLOB_FOLDER } from '../../host/project/site.ts';
import { readScripts } from '../check/check.ts';
import type { Finding } from '../check/script.ts';
import type { Baseline } from './baseline.ts';

/** One script at a time, so that no syntax tree is kept. */
const syntaxErrorOf = (path: string, bytes: Uint8Array | undefined): Finding | undefined =>
  bytes && readScripts(new MemoryProject({ [path]: bytes })).findings[0];

/** The scripts that cannot be loaded, apart from those that a baseline had with the same fault. */
export function newSyntaxErrors(
  project: Project,
  baselines: readonly Baseline[],
  onFile: (path: string) => void,
): string[] {
  return [...project.paths()].sort().flatMap((path) => {
    const isScript = path.endsWith('.lua') || (path.endsWith('.luac') && !project.has(path.slice(0, -1)));
    const bytes = isScript ? project.read(path) : undefined;
    if (!bytes) return [];
    const hash = hashBytes(bytes);
    if (baselines.some(({ manifest }) => manifest.files[path]?.sha256 === hash)) return [];
    onFile(path);
    const found = syntaxErrorOf(path, bytes);
    const hadIt = ({ site, manifest }: Baseline): boolean => {
      const earlier = manifest.files[path];
      return (
        earlier &&
        syntaxErrorOf(path, readIfPresent(join(site, BLOB_FOLDER, earlier.sha256)))?.message === found?.message
      );
    };
    return !found || baselines.some(hadIt) ? [] : [`${path}:${found.line}: ${found.message}`];
  });
}
