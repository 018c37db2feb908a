import CRC32 from 'crc-32';
import { decodeBase64 } from '../assets/bytes.ts';
import type { Files } from '../assets/files.ts';
import { findNamedFile } from '../assets/named-file.ts';
import { folderOf, isAbsolute } from '../assets/paths.ts';
import type { XmlElement } from '../assets/xml.ts';
import { flagsOf, gidOf } from './cell.ts';
import { type TileImage, Tileset } from './tileset.ts';
import { childrenNamed, integerOf, numberOf, propertiesOf, rootOf, textOf, withContext } from './tmx-elements.ts';

/** Past the last tile of any tileset that does not say how many it has. */
const UNCOUNTED_TILES = 2 ** 20;

/** An object template. */
export interface Template {
  readonly object: XmlElement;
  /** Its tile, if it has one, as the map numbers it. */
  readonly gid: string | undefined;
}

/** The tilesets of one map, and the templates that refer to them. Each file is read once. */
export class TilesetReader {
  /** By their first numbers, rising. */
  readonly tilesets: Tileset[] = [];
  /** The element that describes each, which may be the root of another file. */
  readonly elements = new Map<Tileset, XmlElement>();
  private readonly byPath = new Map<string, Tileset>();
  private readonly roots = new Map<string, XmlElement>();

  /** @param folder The map's, with its closing slash. */
  constructor(
    private readonly files: Files,
    private readonly folder: string,
  ) {}

  /** Reads a `<tileset>` of the map. */
  add(element: XmlElement): void {
    const source = textOf(element, 'source');
    withContext(`tileset "${source ?? textOf(element, 'name') ?? ''}"`, () => {
      const firstGid = integerOf(element, 'firstgid', 0);
      if (source) this.addFile(this.locate(this.folder, source), firstGid);
      else this.read(element, firstGid, this.folder);
    });
  }

  /** A template counts its tile from its own tileset, which is added to the map if that lacks it. */
  template(name: string): Template {
    return withContext(`template "${name}"`, () => {
      const path = this.locate(this.folder, name);
      const root = this.open(path, 'template');
      const [[object], [own]] = [childrenNamed(root, 'object'), childrenNamed(root, 'tileset')];
      if (!object) throw new Error('it has no <object>');
      if (!own || textOf(object, 'gid') === undefined) return { object, gid: textOf(object, 'gid') };
      const source = textOf(own, 'source') ?? '';
      const { firstGid } = withContext(`tileset "${source}"`, () => {
        const file = this.locate(folderOf(path), source);
        return this.byPath.get(file) ?? this.addFile(file, this.nextGid());
      });
      const cell = integerOf(object, 'gid', 0);
      return { object, gid: String(flagsOf(cell) + gidOf(cell) - integerOf(own, 'firstgid', 0, 1) + firstGid) };
    });
  }

  private nextGid(): number {
    const last = this.tilesets.at(-1);
    if (!last) return 1;
    const count = integerOf(this.elements.get(last)!, 'tilecount', 0, UNCOUNTED_TILES);
    return last.firstGid + [...last.tiles.keys()].reduce((most, id) => Math.max(most, id + 1), count);
  }

  private find(folder: string, name: string): string {
    return (isAbsolute(name) && this.files.find(name)) || findNamedFile(this.files, folder, name);
  }

  private locate(folder: string, name: string): string {
    return this.files.locate(this.find(folder, name));
  }

  private open(path: string, kind: string): XmlElement {
    const root = this.roots.get(kind + path) ?? rootOf(this.files.read(path), kind);
    this.roots.set(kind + path, root);
    return root;
  }

  private addFile(path: string, firstGid: number): Tileset {
    const tileset = this.read(this.open(path, 'tileset'), firstGid, folderOf(path));
    this.byPath.set(path, tileset);
    return tileset;
  }

  private imageOf(owner: XmlElement, folder: string): TileImage | undefined {
    const [image] = childrenNamed(owner, 'image');
    if (!image) return undefined;
    const [source, [data]] = [textOf(image, 'source'), childrenNamed(image, 'data')];
    if (source) return { name: this.find(folder, source) };
    if (!data) throw new Error('<image> has neither a source nor <data>');
    const bytes = decodeBase64(data.text);
    return { name: `${folder} (embedded image ${bytes.length}, ${CRC32.buf(bytes) >>> 0})`, bytes };
  }

  private read(element: XmlElement, firstGid: number, folder: string): Tileset {
    const [image, [offset]] = [this.imageOf(element, folder), childrenNamed(element, 'tileoffset')];
    const side = (name: string): number => (image ? integerOf(element, name, 1) : integerOf(element, name, 0, 0));
    const tileset = Object.assign(new Tileset(), {
      name: textOf(element, 'name') ?? '',
      firstGid,
      tileSize: { width: side('tilewidth'), height: side('tileheight') },
      spacing: integerOf(element, 'spacing', 0, 0),
      margin: integerOf(element, 'margin', 0, 0),
      offset: { x: offset ? numberOf(offset, 'x', 0) : 0, y: offset ? numberOf(offset, 'y', 0) : 0 },
      image,
    });
    for (const tile of childrenNamed(element, 'tile')) {
      const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) => integerOf(tile, name, 0, 0));
      tileset.tiles.set(integerOf(tile, 'id', 0), {
        properties: propertiesOf(tile),
        type: textOf(tile, 'type') ?? textOf(tile, 'class'),
        image: this.imageOf(tile, folder),
        part: { x, y, width, height },
      });
    }
    this.elements.set(tileset, element);
    this.tilesets.splice(this.tilesets.findLastIndex((each) => each.firstGid <= firstGid) + 1, 0, tileset);
    return tileset;
  }
}
