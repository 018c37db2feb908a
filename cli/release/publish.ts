import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Declaration } from '../../bindings/tolua/declare.ts';
import { listExtensions } from '../../host/extensions/selection.ts';
import { version } from '../../package.json';
import { messageOf } from '../../core/errors.ts';
import { describeFile } from '../../host/project/describe.ts';
import { hashBytes } from '../../host/project/hash.ts';
import { type FileEntry, type Manifest, MANIFEST_FORMAT } from '../../host/project/manifest.ts';
import { MAX_MANIFEST_BYTES } from '../../host/update/limits.ts';
import { checkChannel, checkRelease, readRelease, type Release } from '../../host/update/release.ts';
import { headPath, RELEASE_FORMAT, releasePath, signedBytes, SITE_HEAD } from '../../host/update/release.ts';
import { readPublicKey } from '../../host/update/signature.ts';
import { readBytes, readIfPresent, writeAtomically } from '../../host/node/disk.ts';
import { blobFile, openForSite, storeBlob } from '../build/blobs.ts';
import { type Boot, isDownloadedWhole, planDownloads } from '../build/download-plan.ts';
import { newerOf, SiteIndex } from '../common/site-index.ts';
import { ancestryOf } from './ancestry.ts';

export interface ReleaseSettings extends Partial<
  Pick<Release, 'sequence' | 'label' | 'engine' | 'expires' | 'rollout' | 'channel' | 'knownErrors'>
> {
  /** A project's folder, or the number of an earlier release whose files are to be published again. */
  readonly source: string | number;
  readonly site: string;
  /** Whether a running game must restart for it. */
  readonly restart?: boolean;
  /** The project's own, which may need extensions. */
  readonly bindings?: readonly Declaration[];
  /** What the project read in an offline boot. Without it, players wait for every file of the release. */
  readonly boot?: Boot;
  /** The text of `private.pem`. */
  readonly privateKey: string;
  /** Called before each of the project's files is read. */
  readonly onFile?: (path: string) => void;
}

export interface Published {
  readonly release: Release;
  /** The blobs that the site did not have. */
  readonly added: readonly FileEntry[];
}

/** Writes `private.pem` and `public.pem`. A key is never replaced, since no shipped game would take a new one. */
export function writeKeys(folder: string): void {
  const [secret, open] = ['private.pem', 'public.pem'].map((name) => join(folder, name));
  const existing = [secret, open].find(existsSync);
  if (existing) throw new Error(`${existing} exists already, and a key is never replaced; choose another folder`);
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  mkdirSync(folder, { recursive: true });
  writeFileSync(secret, privateKey.export({ type: 'pkcs8', format: 'pem' }), { flag: 'wx', mode: 0o600 });
  writeFileSync(open, publicKey.export({ type: 'spki', format: 'pem' }), { flag: 'wx' });
}

function readPrivateKey(pem: string): KeyObject {
  const problem = 'the key must be an unencrypted Ed25519 private key, as `moonstage keygen` writes to private.pem';
  try {
    const key = createPrivateKey({ key: pem.trim().replace(/\s*[\r\n]\s*/g, '\n'), passphrase: '' });
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch (cause) {
    throw new Error(problem, { cause });
  }
  throw new Error(problem);
}

/** A folder of releases that one key has signed. */
class ReleaseFolder {
  readonly added: FileEntry[] = [];
  private readonly publicKey: Uint8Array;

  constructor(
    private readonly folder: string,
    private readonly key: KeyObject,
  ) {
    this.publicKey = readPublicKey(createPublicKey(key).export({ type: 'spki', format: 'pem' }).toString());
  }

  read(path: string): Release | undefined {
    const bytes = readIfPresent(join(this.folder, path));
    try {
      return bytes && readRelease(bytes, this.publicKey);
    } catch (cause) {
      throw new Error(`cannot build on ${join(this.folder, path)} with this key: ${messageOf(cause)}`, { cause });
    }
  }

  addProject(folder: string, { onFile, bindings, boot }: ReleaseSettings): Manifest {
    const project = openForSite(folder, this.folder);
    const secret = this.key.export({ type: 'pkcs8', format: 'der' }).toString('base64');
    const files = [...project.files.keys()].sort().map((path) => {
      onFile?.(path);
      const bytes = readBytes(project.files.get(path) as string);
      const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      if (content.includes(secret)) throw new Error(`${path} holds the private key, which must not be published`);
      const entry = describeFile(bytes);
      if (storeBlob(this.folder, entry, bytes)) this.added.push(entry);
      return [path, entry] as const;
    });
    const extensions = listExtensions(project, bindings);
    const manifest: Manifest = { format: MANIFEST_FORMAT, files: Object.fromEntries(files), extensions };
    const isWhole = !boot || isDownloadedWhole(manifest, project.settings);
    return isWhole ? manifest : planDownloads(this.folder, manifest, project.settings, boot);
  }

  earlier(sequence: number): Release {
    const release = this.read(releasePath(sequence));
    if (!release) throw new Error(`${this.folder} has no release ${sequence}`);
    for (const [path, entry] of Object.entries(release.files)) {
      const stored = readIfPresent(blobFile(this.folder, entry));
      if (!stored || hashBytes(stored) !== entry.sha256) throw new Error(`${path} of release ${sequence} is lost`);
    }
    return release;
  }

  /** The head is written last, so that a client never reads of a file that is not there. */
  switchTo(release: Release): void {
    const signature = sign(null, signedBytes(release), this.key).toString('hex');
    const bytes = Buffer.from(`${JSON.stringify({ format: RELEASE_FORMAT, signature, release })}\n`);
    if (bytes.length > MAX_MANIFEST_BYTES) throw new Error(`the manifest is over ${MAX_MANIFEST_BYTES / 2 ** 20} MiB`);
    for (const path of [releasePath(release.sequence), headPath(release.channel)])
      writeAtomically(join(this.folder, path), bytes);
  }
}

/** Adds a signed release to a folder of static files. */
export function publish(settings: ReleaseSettings): Published {
  const { source, expires, rollout = 100, channel, restart = false } = settings;
  if (channel !== undefined) checkChannel(channel);
  const site = new ReleaseFolder(settings.site, readPrivateKey(settings.privateKey));
  const base = newerOf(site.read(headPath(channel)), site.read(SITE_HEAD));
  const index = new SiteIndex(settings.site);
  index.removePartialFiles();
  const last = Math.max(base?.sequence ?? 0, index.sequences().at(-1) ?? 0);
  const { sequence = last + 1 } = settings;
  if (sequence <= last) throw new Error(`the sequence must rise, and the site is at ${last} already`);

  const earlier = typeof source === 'number' ? site.earlier(source) : undefined;
  const { format, files, extensions, start, next, archives } = earlier ?? site.addProject(source as string, settings);
  const contents = { format, files, extensions, start, next, archives };
  const ancestry = ancestryOf({ sequence, rollout, channel, restart, files: contents, source: earlier }, base);
  const { knownErrors } = earlier ?? settings;
  // A rollback must reach every engine that the files have run on.
  const { label = earlier?.label, engine = earlier?.engine ?? `>=${version}` } = settings;
  const release: Release = {
    sequence,
    label,
    channel,
    engine,
    expires,
    rollout,
    knownErrors,
    ...ancestry,
    ...contents,
  };
  try {
    checkRelease(release);
  } catch (cause) {
    throw new Error(`no game would take this release: ${messageOf(cause)}`, { cause });
  }
  site.switchTo(release);
  return { release, added: site.added };
}
