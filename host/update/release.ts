/** The published format, which docs/formats.md describes. */

import { CONFIG_FILE, DEFAULT_ENTRY, SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { hashBytes } from '../project/hash.ts';
import { checkManifest, type Manifest } from '../project/manifest.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { UpdateRefusal } from './refusal.ts';
import { isSignedBy } from './signature.ts';

export const RELEASE_FORMAT = 1;
/** The newest release of a site. */
export const SITE_HEAD = 'release.json';
export const RELEASE_FOLDER = 'releases/';
export const CHANNEL_FOLDER = 'channels/';
const CHANNEL = /^[a-z\d][a-z\d_-]{0,63}$/;

export interface Release extends Manifest {
  /** Increases with each release of a site, from 1. */
  readonly sequence: number;
  /** The studio's name for it, such as "1.4.2". */
  readonly label?: string;
  /** The versions of the engine that may run it, as an npm range. */
  readonly engine: string;
  /** When clients stop installing it, in ISO 8601. */
  readonly expires?: string;
  /** The percentage of installs that take it. */
  readonly rollout: number;
  /** The newest earlier release that went to every install, for those that the roll-out leaves out. */
  readonly fallback?: number;
  /** The `fingerprint` of this release and of those before it, so that a client can tell that its bundled build is not newer. */
  readonly lineage: readonly string[];
  /** The latest earlier releases that went to every install, newest first, for those on which this one fails. */
  readonly previous?: readonly number[];
  /** Only the installs that have chosen this channel take it. */
  readonly channel?: string;
  /** The latest restart-only release, from this one back. A live update is only between releases that agree in this. */
  readonly lastRestart?: number;
  /** The signatures of the errors that both it and the release before it raise as they start, and survive. */
  readonly knownErrors?: readonly string[];
}

export const releasePath = (sequence: number): string => `${RELEASE_FOLDER}${sequence}.json`;

export const headPath = (channel: string | undefined): string =>
  channel === undefined ? SITE_HEAD : `${CHANNEL_FOLDER}${channel}.json`;

export function checkChannel(name: string): void {
  if (CHANNEL.test(name)) return;
  const rule = 'a channel is named with up to 64 lower-case letters, digits, - and _';
  throw new UpdateRefusal('usage', `${rule}, not ${JSON.stringify(String(name).slice(0, 80))}`);
}

/** A short hash of all the paths and their contents. */
export function fingerprint({ files }: Manifest): string {
  const contents = Object.keys(files)
    .sort()
    .map((path) => [path, files[path].sha256]);
  return hashBytes(new TextEncoder().encode(JSON.stringify(contents))).slice(0, 16);
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** What the signature covers. It is made from the parsed value, so reformatting the JSON does not break the signature. */
export function signedBytes(release: unknown): Uint8Array {
  return new TextEncoder().encode(`moonstage release ${RELEASE_FORMAT}\n${JSON.stringify(release, withSortedKeys)}`);
}

const isSequence = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 1;
const isText = (value: unknown): value is string => typeof value === 'string';

export function checkRelease(data: unknown): Release {
  const { files } = checkManifest(data);
  const { sequence, label, engine, expires, rollout, fallback, lineage } = data as Record<string, unknown>;
  const { previous = [], channel, lastRestart, knownErrors = [] } = data as Record<string, unknown>;
  const isEarlier = (value: unknown): boolean => isSequence(value) && (value as number) < (sequence as number);
  const validity = {
    sequence: isSequence(sequence),
    label: label === undefined || isText(label),
    engine: isText(engine),
    expires: expires === undefined || (isText(expires) && !Number.isNaN(Date.parse(expires))),
    rollout: typeof rollout === 'number' && rollout >= 0 && rollout <= 100,
    fallback: fallback === undefined || isEarlier(fallback),
    lineage: Array.isArray(lineage) && lineage.every(isText),
    previous: Array.isArray(previous) && previous.every(isEarlier),
    channel: channel === undefined || (isText(channel) && CHANNEL.test(channel)),
    lastRestart: lastRestart === undefined || isSequence(lastRestart),
    knownErrors: Array.isArray(knownErrors) && knownErrors.every(isText),
  };
  for (const [field, isValid] of Object.entries(validity)) if (!isValid) throw new Error(`its "${field}" is damaged`);
  // Either file of settings may name another entry.
  if (![DEFAULT_ENTRY, SETTINGS_FILE, CONFIG_FILE].some((path) => Object.hasOwn(files, path))) {
    throw new Error(`it has no ${DEFAULT_ENTRY}`);
  }
  for (const [path, { size }] of Object.entries(files)) {
    if (path.startsWith('.')) throw new Error(`"${path}" is not a plain path inside the project`);
    if (size > MAX_FILE_BYTES)
      throw new Error(`${path} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB for a file`);
  }
  return data as Release;
}

function parseEnvelope(bytes: Uint8Array): { format?: unknown; signature?: unknown; release?: unknown } {
  const text = decodeTextFile(bytes);
  try {
    return (JSON.parse(text) as object | null) ?? {};
  } catch (cause) {
    const what = /^\s*</.test(text) ? 'an HTML page' : 'not JSON';
    throw new UpdateRefusal('manifest', `what should be a release's manifest is ${what}`, cause);
  }
}

/** Reads a published manifest. It verifies the signature before it uses any field of the release. */
export function readRelease(bytes: Uint8Array, publicKey: Uint8Array): Release {
  const { format, signature, release } = parseEnvelope(bytes);
  if (format !== RELEASE_FORMAT) {
    const found = typeof format === 'number' ? `format ${format}` : 'no format';
    throw new UpdateRefusal('manifest', `the manifest has ${found}, and this engine reads format ${RELEASE_FORMAT}`);
  }
  if (!signature || !isText(signature)) throw new UpdateRefusal('signature', 'the manifest has no signature');
  if (!isSignedBy(publicKey, signature, () => signedBytes(release))) {
    throw new UpdateRefusal('signature', "the manifest's signature does not match the public key");
  }
  try {
    return checkRelease(release);
  } catch (cause) {
    throw new UpdateRefusal('manifest', `the manifest cannot be used: ${messageOf(cause)}`, cause);
  }
}
