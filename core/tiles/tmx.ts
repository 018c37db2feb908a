/** Reads Tiled's map files. */

import type { Files } from '../assets/files.ts';
import { folderOf, isAbsolute } from '../assets/paths.ts';
import { childElements, parseXml, type XmlElement } from '../assets/xml.ts';
import { clamp, type Point, type Size } from '../math/geometry.ts';
import { type TileGrid, ORIENTATIONS } from './tile-grid.ts';
import { readCells } from './tmx-cells.ts';
import {
  childrenNamed,
  choiceOf,
  MAX_CELLS,
  numberOf,
  type Properties,
  propertiesOf,
  textOf,
  integerOf,
  withContext,
} from './tmx-elements.ts';
import { type ObjectGroup, readObjectGroup } from './tmx-objects.ts';

/** Lengths are in pixels. */
export class Tileset {
  name = '';
  firstGid = 1;
  tileSize: Size = { width: 0, height: 0 };
  spacing = 0;
  margin = 0;
  offset: Point = { x: 0, y: 0 };
  /** The sheet that its tiles are cut from. */
  image: string | undefined = undefined;
  /** Or, in a collection, the image of each tile by its place in the set. */
  readonly images = new Map<number, string>();
  /** Likewise, for each tile that the file says anything of. */
  readonly properties = new Map<number, Properties>();
}

export interface LayerData {
  readonly name: string;
  readonly grid: TileGrid;
  readonly visible: boolean;
  /** From 0 to 255. */
  readonly opacity: number;
  /** In cells. */
  readonly offset: Point;
  readonly properties: Properties;
  readonly cells: Uint32Array;
}

export interface MapData {
  readonly grid: TileGrid;
  readonly properties: Properties;
  /** By their first numbers, rising. */
  readonly tilesets: readonly Tileset[];
  readonly layers: readonly LayerData[];
  readonly objectGroups: readonly ObjectGroup[];
}

function rootOf(bytes: Uint8Array, name: string): XmlElement {
  const root = parseXml(bytes);
  if (root.name !== name) throw new Error(`it starts with <${root.name}>, not <${name}>`);
  return root;
}

function resolvePath(folder: string, name: string): string {
  return isAbsolute(name) ? name : folder + name;
}

function tileSizeOf(element: XmlElement): Size {
  return { width: integerOf(element, 'tilewidth', 1), height: integerOf(element, 'tileheight', 1) };
}

function readGrid(map: XmlElement, scale: number): TileGrid {
  if (numberOf(map, 'infinite', 0)) throw new Error('it is an infinite map; give it a fixed size in Tiled');
  return {
    orientation: choiceOf(map, 'orientation', ORIENTATIONS, 'orthogonal'),
    columns: integerOf(map, 'width', 1),
    rows: integerOf(map, 'height', 1),
    tileSize: tileSizeOf(map),
    staggerAxis: choiceOf(map, 'staggeraxis', ['x', 'y'], 'y'),
    staggerIndex: choiceOf(map, 'staggerindex', ['odd', 'even'], 'even'),
    hexSide: numberOf(map, 'hexsidelength', 0),
    scale,
  };
}

function readTileset(element: XmlElement, firstGid: number, folder: string): Tileset {
  const imageOf = (owner: XmlElement): string | undefined => {
    const image = childrenNamed(owner, 'image').at(0);
    const source = image && textOf(image, 'source');
    if (image && !source) throw new Error('<image> has no source; embedded images are not supported');
    return source && resolvePath(folder, source);
  };
  const offset = childrenNamed(element, 'tileoffset').at(0);
  const tileset = Object.assign(new Tileset(), {
    name: textOf(element, 'name') ?? '',
    firstGid,
    tileSize: tileSizeOf(element),
    spacing: integerOf(element, 'spacing', 0, 0),
    margin: integerOf(element, 'margin', 0, 0),
    offset: { x: offset ? numberOf(offset, 'x', 0) : 0, y: offset ? numberOf(offset, 'y', 0) : 0 },
    image: imageOf(element),
  });
  for (const tile of childrenNamed(element, 'tile')) {
    const [id, image] = [integerOf(tile, 'id', 0), imageOf(tile)];
    tileset.properties.set(id, propertiesOf(tile));
    if (image) tileset.images.set(id, image);
  }
  return tileset;
}

/** The layers and object groups of a map, with those in its groups. */
function flatten(parent: XmlElement): XmlElement[] {
  return childElements(parent).flatMap((child) => (child.name === 'group' ? flatten(child) : [child]));
}

function readLayers(elements: readonly XmlElement[], mapGrid: TileGrid): LayerData[] {
  let total = 0;
  return elements.map((layer) => {
    const name = textOf(layer, 'name') ?? '';
    return withContext(`layer "${name}"`, () => {
      const [columns, rows] = [
        integerOf(layer, 'width', 1, mapGrid.columns),
        integerOf(layer, 'height', 1, mapGrid.rows),
      ];
      if ((total += columns * rows) > MAX_CELLS)
        throw new Error(`it takes the map past the limit of ${MAX_CELLS} cells`);
      const data = childrenNamed(layer, 'data').at(0);
      if (!data) throw new Error('it has no <data>');
      return {
        name,
        grid: { ...mapGrid, columns, rows },
        visible: !['0', 'false'].includes(textOf(layer, 'visible') ?? ''),
        opacity: Math.trunc(255 * clamp(numberOf(layer, 'opacity', 1), 0, 1)),
        offset: { x: numberOf(layer, 'x', 0), y: numberOf(layer, 'y', 0) },
        properties: propertiesOf(layer),
        cells: readCells(data, columns * rows),
      };
    });
  });
}

/**
 * Throws the cause when the map, or a file that it names, is damaged.
 * @param folder Where those files are, with its closing slash.
 * @param scale Pixels to a point.
 */
export function readTmx(bytes: Uint8Array, folder: string, files: Files, scale: number): MapData {
  const map = rootOf(bytes, 'map');
  const grid = readGrid(map, scale);
  const opened = new Map<string, XmlElement>();
  const open = (name: string, kind: string): XmlElement => {
    const path = files.locate(resolvePath(folder, name));
    const root = opened.get(kind + path) ?? rootOf(files.read(path), kind);
    opened.set(kind + path, root);
    return root;
  };

  const tilesets = childrenNamed(map, 'tileset').map((element) => {
    const source = textOf(element, 'source');
    return withContext(`tileset "${source ?? textOf(element, 'name') ?? ''}"`, () => {
      const firstGid = integerOf(element, 'firstgid', 0);
      if (!source) return readTileset(element, firstGid, folder);
      return readTileset(open(source, 'tileset'), firstGid, folderOf(resolvePath(folder, source)));
    });
  });
  const openTemplate = (name: string): XmlElement => withContext(`template "${name}"`, () => open(name, 'template'));
  const members = flatten(map);
  return {
    grid,
    properties: propertiesOf(map),
    tilesets: tilesets.sort((a, b) => a.firstGid - b.firstGid),
    layers: readLayers(
      members.filter(({ name }) => name === 'layer'),
      grid,
    ),
    objectGroups: members
      .filter(({ name }) => name === 'objectgroup')
      .map((group) =>
        withContext(`object group "${textOf(group, 'name') ?? ''}"`, () => readObjectGroup(group, grid, openTemplate)),
      ),
  };
}
