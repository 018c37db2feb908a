/** Reads Tiled's map files. */

import type { Files } from '../assets/files.ts';
import { childElements, type XmlElement } from '../assets/xml.ts';
import { clamp, type Point, type Rect } from '../math/geometry.ts';
import { objectUnits, ORIENTATIONS, type TileGrid } from './tile-grid.ts';
import type { Tileset } from './tileset.ts';
import { boundsOfChunk, readCells, readChunks } from './tmx-cells.ts';
import { copyElement, ignoredFeatures, type MapElement } from './tmx-document.ts';
import {
  childrenNamed,
  choiceOf,
  integerOf,
  isVisible,
  MAX_CELLS,
  numberOf,
  type Properties,
  propertiesOf,
  rootOf,
  textOf,
  withContext,
} from './tmx-elements.ts';
import { type ObjectGroup, readObjectGroup } from './tmx-objects.ts';
import { TilesetReader } from './tmx-tilesets.ts';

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
  /** The cell that is its upper left one, as Tiled numbers it. Only an infinite map's may be other than 0, 0. */
  readonly origin: Point;
  /** With each tileset's own file in its place. */
  readonly document: MapElement;
  /** What it uses and is not drawn. */
  readonly ignored: readonly string[];
}

/** The cells of an infinite map: its own rectangle, widened to hold every chunk. */
function boundsOf(map: XmlElement, layers: readonly XmlElement[]): Rect {
  let [left, top, right, bottom] = [0, 0, integerOf(map, 'width', 0), integerOf(map, 'height', 0)];
  for (const chunk of layers
    .flatMap((layer) => childrenNamed(layer, 'data'))
    .flatMap((data) => childrenNamed(data, 'chunk'))) {
    const { x, y, width, height } = boundsOfChunk(chunk);
    // An even origin keeps the same rows or columns staggered.
    [left, top] = [Math.min(left, x - (x & 1)), Math.min(top, y - (y & 1))];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: Math.max(1, right - left), height: Math.max(1, bottom - top) };
}

function readGrid(map: XmlElement, bounds: Rect | undefined, scale: number): TileGrid {
  return {
    orientation: choiceOf(map, 'orientation', ORIENTATIONS, 'orthogonal'),
    columns: bounds?.width ?? integerOf(map, 'width', 1),
    rows: bounds?.height ?? integerOf(map, 'height', 1),
    tileSize: { width: integerOf(map, 'tilewidth', 1), height: integerOf(map, 'tileheight', 1) },
    staggerAxis: choiceOf(map, 'staggeraxis', ['x', 'y'], 'y'),
    staggerIndex: choiceOf(map, 'staggerindex', ['odd', 'even'], 'even'),
    hexSide: numberOf(map, 'hexsidelength', 0),
    scale,
  };
}

/** The layers and object groups of a map, with those in its groups. */
function flatten(parent: XmlElement): XmlElement[] {
  return childElements(parent).flatMap((child) => (child.name === 'group' ? flatten(child) : [child]));
}

/** @param bounds Of an infinite map. */
function readLayers(elements: readonly XmlElement[], mapGrid: TileGrid, bounds: Rect | undefined): LayerData[] {
  let total = 0;
  return elements.map((layer) => {
    const name = textOf(layer, 'name') ?? '';
    return withContext(`layer "${name}"`, () => {
      const [columns, rows] = [
        bounds?.width ?? integerOf(layer, 'width', 1, mapGrid.columns),
        bounds?.height ?? integerOf(layer, 'height', 1, mapGrid.rows),
      ];
      if ((total += columns * rows) > MAX_CELLS)
        throw new Error(`it takes the map past the limit of ${MAX_CELLS} cells`);
      const data = childrenNamed(layer, 'data').at(0);
      if (!data) throw new Error('it has no <data>');
      if (bounds && childrenNamed(data, 'chunk').length === 0 && (data.text.trim() || childElements(data).length > 0)) {
        throw new Error('its cells are not in chunks, as those of an infinite map must be');
      }
      return {
        name,
        grid: { ...mapGrid, columns, rows },
        visible: isVisible(layer),
        opacity: Math.trunc(255 * clamp(numberOf(layer, 'opacity', 1), 0, 1)),
        offset: { x: numberOf(layer, 'x', 0), y: numberOf(layer, 'y', 0) },
        properties: propertiesOf(layer),
        cells: bounds ? readChunks(data, bounds) : readCells(data, columns * rows),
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
  const members = flatten(map);
  const layerElements = members.filter(({ name }) => name === 'layer');
  const bounds = numberOf(map, 'infinite', 0) ? boundsOf(map, layerElements) : undefined;
  const grid = readGrid(map, bounds, scale);
  const origin = { x: bounds?.x ?? 0, y: bounds?.y ?? 0 };
  const tilesets = new TilesetReader(files, folder);
  for (const element of childrenNamed(map, 'tileset')) tilesets.add(element);
  const layers = readLayers(layerElements, grid, bounds);

  // As in Cocos, the collision shapes of tiles are the first object groups.
  const collisions = [...tilesets.elements.values()]
    .flatMap((tileset) => childrenNamed(tileset, 'tile'))
    .flatMap((tile) => childrenNamed(tile, 'objectgroup'))
    .map((group) => readObjectGroup(group, { grid, tilesets, origin: { x: 0, y: 0 } }));
  const units = objectUnits(grid);
  const context = { grid, tilesets, origin: { x: origin.x * units.width, y: origin.y * units.height } };
  const groups = members.filter(({ name }) => name === 'objectgroup').map((group) => readObjectGroup(group, context));

  const document = documentOf(map, tilesets);
  return {
    grid,
    properties: propertiesOf(map),
    tilesets: tilesets.tilesets,
    layers,
    objectGroups: [...collisions, ...groups],
    origin,
    document,
    ignored: ignoredFeatures(
      document,
      grid.orientation,
      layers.map(({ cells }) => cells),
    ),
  };
}

function documentOf(map: XmlElement, { elements }: TilesetReader): MapElement {
  const tilesets = Array.from(elements, ([{ firstGid }, element]) => {
    const copy = copyElement(element);
    return { ...copy, attributes: { ...copy.attributes, firstgid: String(firstGid) } };
  });
  const copy = copyElement(map);
  return { ...copy, children: [...tilesets, ...copy.children.filter(({ tag }) => tag !== 'tileset')] };
}
