import { asFolder, folderOf } from '../assets/paths.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Affine } from '../math/affine.ts';
import type { Point, Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { Depths } from '../scene/depths.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { gidOf } from './cell.ts';
import { drawByDepth } from './depth-order.ts';
import { TileCache } from './tile-cache.ts';
import type { TileGrid } from './tile-grid.ts';
import { FastTileLayer, TileLayer } from './tile-layer.ts';
import type { MapElement } from './tmx-document.ts';
import type { Properties } from './tmx-elements.ts';
import type { ObjectGroup } from './tmx-objects.ts';
import { type LayerData, type MapData, readTmx } from './tmx.ts';

/** A Tiled map. As in Cocos, its children are the layers that are visible and have tiles. */
export class TileMap extends Node {
  /** In cells. */
  mapSize: Size = { width: 0, height: 0 };
  /** In pixels. */
  tileSize: Size = { width: 0, height: 0 };
  orientation: TileGrid['orientation'] = 'orthogonal';
  properties: Properties = {};
  objectGroups: readonly ObjectGroup[] = [];
  /** See `MapData` for these two. */
  origin: Point = { x: 0, y: 0 };
  document: MapElement | undefined = undefined;
  /** As it was named. */
  file = '';
  /** Of those that are visible, with tiles or without. */
  layerCount = 0;
  protected readonly Layer = TileLayer;
  private tileCache: TileCache | undefined = undefined;

  /** A file that cannot be read gives a warning and `undefined`. */
  static load(engine: Engine, name: string): TileMap | undefined {
    return this.create(engine, (map) => map.initWithFile(name));
  }

  /** A map that `init` has filled, unless that fails. */
  static create(engine: Engine, init: (map: TileMap) => boolean): TileMap | undefined {
    const map = new this(engine);
    if (init(map)) return map;
    map.retain().release();
    return undefined;
  }

  /** Adds the layers of a file. One that cannot be read gives a warning and `false`. */
  initWithFile(name: string): boolean {
    const { files } = this.engine;
    this.file = name;
    return this.read(`tile map "${name}"`, () => {
      const path = files.locate(name);
      return [files.read(path), folderOf(path)];
    });
  }

  /** As `initWithFile`, for a map whose tilesets and images are in `folder`. */
  initWithXml(bytes: Uint8Array, folder: string): boolean {
    return this.read('the XML of a tile map', () => [bytes, asFolder(folder)]);
  }

  layer(name: string): TileLayer | undefined {
    return this.findChild((child) => child instanceof TileLayer && child.layerName === name) as TileLayer | undefined;
  }

  propertiesOfTile(gid: number): Properties | undefined {
    return this.tileCache?.dataOf(gid)?.properties;
  }

  /** It is a group only if a layer has `cc_vertexz`. */
  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    if (this.sortsByDepth) drawByDepth(this, renderer, world);
    else super.drawGroup(renderer, world);
  }

  protected get sortsByDepth(): boolean {
    return this.engine.service(Depths).isTested;
  }

  /** @param title What warnings call it. */
  private read(title: string, open: () => [Uint8Array, string]): boolean {
    const { engine } = this;
    let data: MapData;
    try {
      data = readTmx(...open(), engine.files, engine.view.contentScale);
    } catch (error) {
      engine.warn(`cannot load ${title}: ${messageOf(error)}`);
      return false;
    }
    const { grid, properties, objectGroups, origin, document, ignored } = data;
    const { tileSize, orientation } = grid;
    Object.assign(this, { tileSize, orientation, properties, objectGroups, origin, document });
    this.mapSize = { width: grid.columns, height: grid.rows };
    const tileCache = (this.tileCache = swapRef(this.tileCache, new TileCache(engine, data.tilesets)));
    const visible = data.layers.filter((layer) => layer.visible);
    this.layerCount = visible.length;
    this.setSize(0, 0);
    visible.forEach((layer, place) => this.addLayer(layer, place, tileCache, title));
    if (ignored.length > 0) {
      engine.renderer.warnOnce(`${title} is drawn as in Cocos, without its ${ignored.join(', ')}; see getDocument`);
    }
    return true;
  }

  private addLayer(data: LayerData, place: number, tileCache: TileCache, title: string): void {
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
    const layer = new this.Layer(this.engine, data, tileCache, highest);
    layer.tag = place;
    this.isGroup ||= layer.vertexZ !== undefined;
    this.invalidate(Dirty.Appearance);
    this.addChild(layer, place);
    this.setSize(Math.max(this.width, layer.width), Math.max(this.height, layer.height));
  }

  protected override dispose(): void {
    this.tileCache?.release();
    super.dispose();
  }
}

/** Cocos's second kind of map. It is no faster here, since every map is culled. */
export class FastTileMap extends TileMap {
  protected override readonly Layer = FastTileLayer;

  /** Cocos gives its tiles their depth as a global Z. */
  protected override get sortsByDepth(): boolean {
    return true;
  }
}
