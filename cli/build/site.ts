import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseAtlas } from '../../core/assets/atlas-file.ts';
import { PACKED_PAGE, sourceHash } from '../../core/assets/packed-images.ts';
import { messageOf } from '../../core/errors.ts';
import type { ProjectFiles } from '../../host/extensions/detect.ts';
import { listExtensions } from '../../host/extensions/selection.ts';
import { describeFile } from '../../host/project/describe.ts';
import { type FileEntry, type Manifest, MANIFEST_FORMAT } from '../../host/project/manifest.ts';
import { SITE_MANIFEST } from '../../host/project/site.ts';
import { readPublicKey } from '../../host/update/signature.ts';
import { packInMemory } from '../atlas/pack.ts';
import { writeAtomically } from '../../host/node/disk.ts';
import type { FolderProject } from '../../host/node/folder-project.ts';
import { bundleForBrowser } from '../bindings/bundle.ts';
import { loadBindings } from '../bindings/load.ts';
import { filesOnSite, trialBoot } from '../common/trial-boot.ts';
import { TEST_FILE } from '../test/files.ts';
import { openForSite, storeBlob } from './blobs.ts';
import { isDownloadedWhole, planDownloads } from './download-plan.ts';
import { siteEngine, type SiteNeeds } from './engine.ts';
import { PAGE_MARK, type PageSettings, sitePage } from './page.ts';
import { canReachSaves } from './saves.ts';
import { reasonToKeepFiles } from './staged.ts';

const PAGE = 'index.html';
const ATLAS_SIZE = 2048;
/** How the PEM text of every Ed25519 private key begins. */
const PRIVATE_KEY = 'MC4CAQAwBQYDK2VwBCIEI';

export interface SiteSettings extends PageSettings {
  readonly folder: string;
  readonly site: string;
  /** The folder of the engine's browser bundle. */
  readonly engineFolder: string;
  /** Whether to pack the images of a project that has no atlases of its own. */
  readonly atlas: boolean;
  readonly onStatus: (status: string) => void;
}

export interface BuildResult {
  readonly files: number;
  readonly bytes: number;
  readonly warnings: readonly string[];
}

/** A way to read each file, by its path. */
type Contents = Map<string, () => Uint8Array>;

/** Files of the same names that something else wrote are never replaced. */
function checkSite(site: string): void {
  if (existsSync(site) && !statSync(site).isDirectory()) throw new Error(`${site} is not a folder`);
  const text = (name: string): string | undefined =>
    existsSync(join(site, name)) ? readFileSync(join(site, name), 'utf8') : undefined;
  const foreign = [
    text(PAGE)?.includes(PAGE_MARK) === false && PAGE,
    text(SITE_MANIFEST)?.startsWith('{"format":') === false && SITE_MANIFEST,
  ].find(Boolean);
  if (foreign)
    throw new Error(`${join(site, foreign)} is not from an earlier build; remove it, or choose another --out`);
}

/** Photographs stay loose, because they grow as PNG. */
async function pack(
  project: FolderProject,
  { folder, onStatus }: SiteSettings,
): Promise<ReadonlyMap<string, Uint8Array>> {
  const exclude = [...project.paths()].flatMap((path) => /^res\/(.*\.jpe?g)$/i.exec(path)?.[1] ?? []);
  const onImage = (path: string): void => onStatus(`Packing ${path}`);
  try {
    return (await packInMemory(join(folder, 'res'), { format: 'png', maxSize: ATLAS_SIZE, exclude, onImage })).output;
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\nFix them, or build with --no-atlas.`, { cause });
  }
}

/** The hash that each packed image had when it was packed, by the path of the loose one. */
function packedSources(contents: Contents): Map<string, string | undefined> {
  const sources = new Map<string, string | undefined>();
  for (const [path, read] of contents) {
    const [, root, , extension] = PACKED_PAGE.exec(path) ?? [];
    if (extension !== 'plist') continue;
    try {
      for (const frame of parseAtlas(read()).frames) sources.set(root + frame.name, frame.sourceHash);
    } catch (cause) {
      throw new Error(`${path}: ${messageOf(cause)}; run \`moonstage atlas\` again`, { cause });
    }
  }
  return sources;
}

async function gather(project: FolderProject, settings: SiteSettings, warnings: string[]): Promise<Contents> {
  const contents: Contents = new Map(
    [...project.paths()].map((path) => [path, () => project.read(path) as Uint8Array]),
  );
  if (settings.atlas && ![...contents.keys()].some((path) => PACKED_PAGE.test(path))) {
    const pages = await pack(project, settings);
    for (const [path, bytes] of pages) contents.set(`res/${path}`, () => bytes);
    if (settings.update && pages.size > 0) {
      warnings.push(`releases will lack the atlases of this build; run \`moonstage atlas\` so that both have them`);
    }
  }
  const packed = packedSources(contents);
  for (const [path, read] of contents) {
    if (packed.has(path) && packed.get(path) !== sourceHash(path, read())) {
      throw new Error(`${path} has changed since it was packed; run \`moonstage atlas\` again`);
    }
    // A game with updates tells which release its build is by their having the very same files.
    const unused = TEST_FILE.test(path) || (packed.has(path) && /\.svg$/i.test(path));
    if (unused && !settings.update) contents.delete(path);
  }
  return contents;
}

function refusePrivateKey(path: string, content: Uint8Array | string): void {
  const text = typeof content === 'string' ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
  if (text.includes(PRIVATE_KEY)) throw new Error(`${path} holds a private key, which must not be published`);
}

/** The page and all that it loads but the game's files: the engine, the bindings, and what the template names. */
async function pageFiles(
  { folder, settings: { bindings, page: template } }: FolderProject,
  needs: SiteNeeds,
  settings: SiteSettings,
): Promise<{ html: string; files: [path: string, content: Uint8Array | string][] }> {
  const bundle = bindings ? await bundleForBrowser(folder, bindings, settings.engineFolder, 'site') : undefined;
  const engine = siteEngine(settings.engineFolder, needs, settings, bundle);
  const plain = sitePage(settings, engine);
  const own = template && (await import('../page/template.ts')).projectPage(folder, template, plain);
  const files = Object.entries(engine.files).map(([name, text]): [string, string] => [
    `${engine.folder}/${name}`,
    text,
  ]);
  return { html: own?.html ?? plain, files: [...files, ...(own?.files ?? [])] };
}

/** Writes a site. Its page and manifest come last, so that a build that is cut short leaves the earlier one playing. */
export async function buildSite(settings: SiteSettings): Promise<BuildResult> {
  const { site, folder, platform, update, onStatus } = settings;
  if (update) readPublicKey(update.publicKey);
  checkSite(site);
  const warnings: string[] = [];
  const project = openForSite(settings.folder, site);
  const bindings = await loadBindings(settings.folder);
  const contents = await gather(project, settings, warnings);
  const game: ProjectFiles = { paths: () => contents.keys(), read: (path) => contents.get(path)?.() };
  const extensions = listExtensions(game, bindings);
  const saves = Boolean(update ?? bindings) || canReachSaves(game, extensions);

  const files: [string, FileEntry][] = [];
  for (const [path, read] of [...contents].sort(([a], [b]) => (a < b ? -1 : 1))) {
    onStatus(`Copying ${files.length + 1} of ${contents.size}: ${path}`);
    const bytes = read();
    refusePrivateKey(path, bytes);
    const entry = describeFile(bytes);
    storeBlob(site, entry, bytes);
    files.push([path, entry]);
  }

  let manifest: Manifest = { format: MANIFEST_FORMAT, files: Object.fromEntries(files), extensions, saves };
  const isWhole = isDownloadedWhole(manifest, project.settings);
  const page = await pageFiles(project, { extensions, saves, isWhole }, settings);
  for (const [path, content] of page.files) refusePrivateKey(path, content);
  if (!isWhole) {
    onStatus('Learning what the start needs');
    const boot = await trialBoot({
      files: filesOnSite(site, manifest),
      extensions,
      folder,
      platform,
      hasUpdates: Boolean(update),
    });
    manifest = planDownloads(site, manifest, project.settings, boot);
  }

  for (const [path, content] of page.files) writeAtomically(join(site, path), content);
  const reason = update && reasonToKeepFiles(site, manifest);
  if (reason)
    warnings.push(`only the engine and the page are new, and the game's files are those of the last build: ${reason}`);
  else writeAtomically(join(site, SITE_MANIFEST), `${JSON.stringify(manifest)}\n`);
  writeAtomically(join(site, PAGE), page.html);
  return { files: files.length, bytes: files.reduce((sum, [, { size }]) => sum + size, 0), warnings };
}
