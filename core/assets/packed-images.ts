import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Texture } from '../render/texture.ts';
import { type AtlasFrame, imageOf, boundsError, parseAtlas, scaleLayout } from './atlas-file.ts';
import { folderOf } from './paths.ts';
import type { Project } from './project.ts';
import { SpriteFrame } from './sprite-frame.ts';
import { TextureCache } from './texture-cache.ts';

/**
 * `moonstage atlas` puts the pages of the folder `ROOT/ui/` at `ROOT/packed-atlases/ui/atlas-1.plist` and so on, and
 * names each frame by its path from `ROOT/`.
 */
export const PACKED_FOLDER = 'packed-atlases';
export const PACKED_PAGE = new RegExp(`^(.*/|)${PACKED_FOLDER}/(.*/|)atlas-\\d+\\.(plist|png|pvr\\.ccz)$`);

const CARRIAGE_RETURN = 13;
const SVG = /\.svg$/i;

/** What a frame records of its source. It ignores an SVG's line ends, which Git changes on Windows. */
export function sourceHash(path: string, bytes: Uint8Array): string {
  return bytesToHex(sha256(SVG.test(path) ? bytes.filter((byte) => byte !== CARRIAGE_RETURN) : bytes));
}

export interface PackedImage {
  /** The full paths of the loose image, and of the atlas's image. */
  readonly path: string;
  readonly page: string;
  readonly entry: AtlasFrame;
}

/** What one version of a project has packed. A folder's plists are read when a script first asks for an image in it. */
class PackedIndex {
  /** By the loose folder in lower case. */
  private readonly unread = new Map<string, { readonly plist: string; readonly root: string }[]>();
  private readonly images = new Map<string, PackedImage>();
  private readonly lowerCasePaths = new Map<string, string>();
  private readonly current = new Map<string, boolean>();
  readonly empty: boolean;

  constructor(
    readonly project: Project,
    private readonly engine: Engine,
  ) {
    for (const plist of [...project.paths()].filter((path) => path.includes(PACKED_FOLDER)).sort()) {
      const [, root, folder, extension] = PACKED_PAGE.exec(plist) ?? [];
      if (extension !== 'plist') continue;
      const key = `/${root}${folder}`.toLowerCase();
      this.unread.set(key, [...(this.unread.get(key) ?? []), { plist: `/${plist}`, root: `/${root}` }]);
    }
    this.empty = this.unread.size === 0;
  }

  get(path: string): PackedImage | undefined {
    if (this.current.get(path)) return this.images.get(path);
    const folder = folderOf(path).toLowerCase();
    for (const { plist, root } of this.unread.get(folder) ?? []) this.read(plist, root);
    this.unread.delete(folder);
    const image = this.images.get(path);
    if (image && !this.current.has(path)) this.current.set(path, this.check(image));
    return this.current.get(path) ? image : undefined;
  }

  /** For a path that `get` has been asked for. */
  ignoringCase(path: string): PackedImage | undefined {
    return this.get(this.lowerCasePaths.get(path.toLowerCase()) ?? path);
  }

  private read(plist: string, root: string): void {
    try {
      const atlas = parseAtlas(this.engine.files.read(plist));
      for (const entry of atlas.frames) {
        const path = root + entry.name;
        this.images.set(path, { path, page: imageOf(atlas, plist), entry });
        this.lowerCasePaths.set(path.toLowerCase(), path);
      }
    } catch (error) {
      this.engine.warn(`cannot load atlas "${plist}": ${messageOf(error)}`);
    }
  }

  /** Whether to use the packed copy. A loose image that has changed is used instead, unless it is an SVG. */
  private check({ path, entry }: PackedImage): boolean {
    const loose = path.slice(1);
    const listed = this.project.entry?.(loose)?.sha256;
    // To read the loose file could mean to download it. Only an SVG's hash may differ from that of its bytes.
    const bytes = listed === entry.sourceHash || (listed && !SVG.test(loose)) ? undefined : this.project.read(loose);
    const hash = bytes ? sourceHash(loose, bytes) : listed;
    if (hash === undefined || hash === entry.sourceHash) return true;
    this.engine.warn(`${loose} has changed since it was packed; run \`moonstage atlas\` again`);
    return SVG.test(loose);
  }
}

/** Finds the atlas frames that replace loose images. */
export class PackedImages {
  private latest: PackedIndex | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  private get index(): PackedIndex {
    const { project } = this.engine.files;
    if (this.latest?.project !== project) this.latest = new PackedIndex(project, this.engine);
    return this.latest;
  }

  /** Searches as `Files.find` does, also for an image whose loose file was not shipped. */
  find(name: string): PackedImage | undefined {
    const { index } = this;
    const { files } = this.engine;
    if (index.empty) return undefined;
    for (const path of files.candidates(name)) {
      const image = index.get(path);
      if (image || files.exists(path)) return image;
    }
    for (const path of files.candidates(name)) {
      const image = index.ignoringCase(path);
      if (!image) continue;
      files.warnOfCase(name, image.path);
      return image;
    }
    return undefined;
  }

  /** A new frame, if the image is packed and its atlas is valid. */
  frameFor(name: string): SpriteFrame | undefined {
    const image = this.find(name);
    const texture = image && this.engine.service(TextureCache).load(image.page);
    if (!image || !texture) return undefined;
    const problem = boundsError(image.entry, image.page.slice(1), {
      width: texture.pixelWidth,
      height: texture.pixelHeight,
    });
    if (problem) {
      this.engine.warn(`${problem}; run \`moonstage atlas\` again`);
      return undefined;
    }
    const frame = new SpriteFrame(texture, scaleLayout(image.entry.layout, 1 / texture.scale));
    frame.origin = { kind: 'packed', path: image.path };
    return frame;
  }

  /**
   * The texture of a frame, for a script to measure, share or set up. That of a packed image is its loose file, to which
   * the frame moves once the pixels are there; the atlas would give the wrong size, and cannot repeat.
   */
  textureOf(frame: SpriteFrame): Texture {
    const image = frame.packedImage;
    const path = image?.origin?.kind === 'packed' ? image.origin.path : '';
    if (!image || SVG.test(path) || !this.engine.files.exists(path)) return frame.texture;
    const textures = this.engine.service(TextureCache);
    const texture = textures.load(path);
    if (!texture) return frame.texture;
    const unpack = (): void => {
      if (textures.hasFailed(texture) || !image.origin) return;
      image.origin = undefined;
      image.update(texture);
    };
    const loaded = textures.whenLoaded(texture);
    if (loaded) this.engine.background.track(loaded.then(unpack));
    else unpack();
    return texture;
  }
}
