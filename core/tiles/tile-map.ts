import { asFolder, folderOf } from '../assets/paths.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import { Node } from '../scene/node.ts';
import type { TileGrid } from './tile-grid.ts';
import { gidOf, TileCache } from './tile-cache.ts';
import { TileLayer } from './tile-layer.ts';
import type { Properties } from './tmx-elements.ts';
import type { ObjectGroup } from './tmx-objects.ts';
import { type LayerData, type MapData, readTmx } from './tmx.ts';

/** A Tiled map. As in Cocos, its children are the layers that are visible and have tiles. */
export class TileMap extends Node {
  /** In cells. */
  mapSize: Size;
  /** In pixels. */
  tileSize: Size;
  orientation: TileGrid['orientation'];
  properties: Properties;
  objectGroups: readonly ObjectGroup[];
  private readonly tileCache: TileCache;

  /** A file that cannot be read gives a warning and `undefined`. */
  static load(engine: Engine, name: string): TileMap | undefined {
    return TileMap.attempt(engine, `tile map "${name}"`, () => {
      const path = engine.files.locate(name);
      return [engine.files.read(path), folderOf(path)];
    });
  }

  /** As `load`, for a map whose tilesets and images are in `folder`. */
  static parse(engine: Engine, bytes: Uint8Array, folder: string): TileMap | undefined {
    return TileMap.attempt(engine, 'the XML of a tile map', () => [bytes, asFolder(folder)]);
  }

  private static attempt(engine: Engine, title: string, open: () => [Uint8Array, string]): TileMap | undefined {
    let data: MapData;
    try {
      data = readTmx(...open(), engine.files, engine.view.contentScale);
    } catch (error) {
      engine.warn(`cannot load ${title}: ${messageOf(error)}`);
      return undefined;
    }
    return new TileMap(engine, data, title);
  }

  /** @param title What warnings call it. */
  constructor(engine: Engine, { grid, properties, objectGroups, tilesets, layers }: MapData, title: string) {
    super(engine);
    this.mapSize = { width: grid.columns, height: grid.rows };
    this.tileSize = grid.tileSize;
    this.orientation = grid.orientation;
    this.properties = properties;
    this.objectGroups = objectGroups;
    this.tileCache = new TileCache(engine, tilesets).retain();
    layers.filter(({ visible }) => visible).forEach((layer, place) => this.addLayer(layer, place, title));
  }

  layer(name: string): TileLayer | undefined {
    return this.findChild((child) => child instanceof TileLayer && child.layerName === name) as TileLayer | undefined;
  }

  propertiesOfTile(gid: number): Properties | undefined {
    const tileset = this.tileCache.tilesetOf(gid);
    return tileset?.properties.get(gid - tileset.firstGid);
  }

  private addLayer(data: LayerData, place: number, title: string): void {
    const { tileCache } = this;
    let [highest, unknownGid, last] = [0, 0, 0];
    for (const cell of data.cells) {
      const gid = gidOf(cell);
      if (cell === last || gid === 0) continue;
      last = cell;
      highest = Math.max(highest, gid);
      if (!tileCache.tile(cell) && !tileCache.has(gid)) unknownGid ||= gid;
    }
    if (unknownGid) this.engine.warn(`${title}: layer "${data.name}" uses tile ${unknownGid}, which no tileset has`);
    if (highest === 0) return;
    const layer = new TileLayer(this.engine, data, tileCache, highest);
    layer.tag = place;
    this.addChild(layer, place);
    this.setSize(Math.max(this.width, layer.width), Math.max(this.height, layer.height));
  }

  protected override dispose(): void {
    this.tileCache.release();
    super.dispose();
  }
}
