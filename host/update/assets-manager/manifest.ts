import { baseNameOf } from '../../../core/assets/named-file.ts';
import { asFolder, normalizePath } from '../../../core/assets/paths.ts';
import { decodeTextFile } from '../../../core/assets/text-file.ts';

export interface Asset {
  readonly key: string;
  /** From the storage folder. */
  readonly path: string;
  /** From the package's address, and percent-encoded. */
  readonly address: string;
  readonly md5: string;
  /** Only for progress: publishers give it in various units, or not at all. */
  readonly size: number;
  /** A zip, to be unpacked where it lies. */
  readonly compressed: boolean;
}

type Fields = Readonly<Record<string, unknown>>;

const textOf = (value: unknown): string => (typeof value === 'string' || typeof value === 'number' ? `${value}` : '');
const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

/** A path below the storage folder. Throws for one that leaves it, or that names the manager's own files. */
export function pathInside(path: string): string {
  const inside = normalizePath(path);
  if (!inside || inside.startsWith('.assets-manager')) throw new Error(`"${path}" is not a path inside the storage`);
  return inside;
}

/** Cocos puts a name into an address as it is, so generators percent-encode it. A `%` that starts no escape is itself. */
const ESCAPES = /((?:%[\da-f]{2})+)/i;

/** Escapes that are not UTF-8, such as those of a GBK name, stay as they are. */
function decodeName(name: string): string {
  const decode = (escapes: string): string => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  };
  return name
    .split(ESCAPES)
    .map((part, i) => (i % 2 ? decode(part) : part))
    .join('');
}

function encodeName(name: string): string {
  return name
    .split(ESCAPES)
    .map((part, i) => (i % 2 ? part : part.split('/').map(encodeURIComponent).join('/')))
    .join('');
}

/** As Cocos does it: up to four numbers with dots between, or else as text. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => /^\s*\d+(\.\d+){0,3}/.exec(version)?.[0].split('.').map(Number));
  if (a && b && !(left && right)) return a < b ? -1 : Number(a > b);
  return [0, 1, 2, 3].map((i) => (left?.[i] ?? 0) - (right?.[i] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** A project.manifest or a version.manifest of Cocos2d-x. */
export class CocosManifest {
  readonly version: string;
  readonly packageUrl: string;
  readonly manifestUrl: string;
  readonly versionUrl: string;
  readonly assets = new Map<string, Asset>();
  private readonly folders: string[];

  /** Throws what is wrong with the file. */
  static parse(bytes: Uint8Array, root: string, level: 'version' | 'whole'): CocosManifest {
    const fields: unknown = JSON.parse(decodeTextFile(bytes));
    if (!isFields(fields) || !textOf(fields.version)) throw new Error('it has no version');
    return new CocosManifest(fields, root, level);
  }

  /** @param root The folder of its assets, with a closing slash. */
  constructor(
    readonly fields: Fields = {},
    readonly root = '',
    readonly level?: 'version' | 'whole',
  ) {
    this.version = textOf(fields.version);
    this.packageUrl = asFolder(textOf(fields.packageUrl));
    this.manifestUrl = textOf(fields.remoteManifestUrl);
    this.versionUrl = textOf(fields.remoteVersionUrl);
    this.folders = Array.isArray(fields.searchPaths) ? fields.searchPaths.map(textOf).filter(Boolean) : [];
    for (const [key, value] of Object.entries(isFields(fields.assets) ? fields.assets : {})) {
      const { path, md5, size, compressed } = isFields(value) ? value : ({} as Fields);
      const bytes = Math.max(0, Number(size) || 0);
      const name = textOf(path) || key;
      const asset = {
        path: pathInside(decodeName(name)),
        address: encodeName(pathInside(name)),
        md5: textOf(md5),
        compressed: compressed === true,
      };
      this.assets.set(key, { ...asset, key, size: bytes });
    }
  }

  /** Whether an asset is a manifest. A generator that lists one takes its sum before writing it, so the sum is stale. */
  isManifest({ path }: Asset): boolean {
    const own = [this.manifestUrl, this.versionUrl].map((url) => decodeName(baseNameOf(url.split('?')[0])));
    return path.endsWith('.manifest') || own.includes(baseNameOf(path));
  }

  /** The folders that it puts in front of the search paths, best first. */
  get searchPaths(): string[] {
    return [...this.folders.map((folder) => asFolder(this.root + folder)), this.root];
  }
}
