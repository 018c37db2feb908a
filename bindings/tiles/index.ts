import type { Point } from '../../core/math/geometry.ts';
import { ORIENTATIONS } from '../../core/tiles/tile-grid.ts';
import { Flip, flipsOf, gidOf } from '../../core/tiles/cell.ts';
import { CollectedRef } from '../../core/ref.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { FastTileLayer, TileLayer } from '../../core/tiles/tile-layer.ts';
import { FastTileMap, TileMap } from '../../core/tiles/tile-map.ts';
import { Tileset } from '../../core/tiles/tileset.ts';
import type { Properties } from '../../core/tiles/tmx-elements.ts';
import { ObjectGroup } from '../../core/tiles/tmx-objects.ts';
import { aliasesFor, TILE_ALIASES } from '../compat/aliases.ts';
import { type ClassDeclaration, type Declaration, defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { tileMapAtlasClass } from './tile-map-atlas.ts';

const properties = t.map(t.value);
const orientation = t.enumeration('orientation', ORIENTATIONS);
const mapObject = t.map(t.value);
const objectGroup = t.object(ObjectGroup);

function withProperties<T extends { properties: Properties }>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  return declaration
    .query('getProperties', 'Its properties from Tiled, as strings.', [], properties, (self) => self.properties)
    .method('setProperties', 'Replaces its properties.', [properties], (self, all) => (self.properties = all))
    .query('getProperty', 'One property, or nil.', [t.string], t.value, (self, name) =>
      Object.hasOwn(self.properties, name) ? self.properties[name] : undefined,
    );
}

const xmlArguments = [t.bytes, t.optional(t.string, '')] as const;

function withCreators(declaration: ClassDeclaration<TileMap>, Type: typeof TileMap): ClassDeclaration<TileMap> {
  return declaration
    .constructs('new', 'An empty map, for initWithTMXFile or initWithXML.', [], ({ engine }) => new Type(engine))
    .constructs('create', 'From a TMX file; nil when it cannot be read.', [t.string], ({ engine }, file) =>
      Type.load(engine, file),
    )
    .constructs(
      'createWithXML',
      'From the text of a TMX file, and the folder of the files that it names.',
      xmlArguments,
      ({ engine }, xml, folder) => Type.create(engine, (map) => map.initWithXml(xml, folder)),
    );
}

class LayerInfo extends CollectedRef {
  properties: Properties = {};
}

function tileAt(layer: TileLayer, at: Point): [gid: number, flips: number] {
  const cell = layer.cellAt(at);
  return [gidOf(cell), flipsOf(cell)];
}

const current: readonly Declaration[] = [
  withCreators(withProperties(defineClass('cc.TMXTiledMap', TileMap, 'cc.Node', 'A map made in Tiled.')), TileMap)
    .query('initWithTMXFile', 'Reads a file, and tells whether it could.', [t.string], t.boolean, (map, file) =>
      map.initWithFile(file),
    )
    .mutates()
    .query(
      'initWithXML',
      'The same, with the arguments of createWithXML.',
      xmlArguments,
      t.boolean,
      (map, xml, folder) => map.initWithXml(xml, folder),
    )
    .mutates()
    .getter('ResourceFile', 'The file that it came from.', t.string, 'file')
    .getter('LayerNum', 'How many of its tile layers are visible in Tiled.', t.integer, 'layerCount')
    .getter('MapOrigin', "Tiled's number for its upper left cell: 0, 0 but in an infinite map.", t.point, 'origin')
    .query(
      'getDocument',
      'All that its file says but the cells, as tables of tag, attributes, text and children.',
      [],
      t.value,
      (map) => map.document,
    )
    .property('MapSize', 'Its size in cells.', t.size, 'mapSize')
    .property('TileSize', "A cell's size in pixels.", t.size, 'tileSize')
    .property('MapOrientation', 'One of cc.TMX_ORIENTATION_*.', orientation, 'orientation')
    .property('ObjectGroups', 'Its object layers.', t.list(objectGroup), 'objectGroups')
    .query('getObjectGroup', 'The object layer of a name.', [t.string], t.optional(objectGroup), (map, name) =>
      map.objectGroups.find((group) => group.name === name),
    )
    .query(
      'getLayer',
      'The tile layer of a name, if it is visible and has tiles.',
      [t.string],
      t.optional(t.object(TileLayer)),
      (map, name) => map.layer(name),
    )
    .query('getPropertiesForGID', "A tile's properties, or nil.", [t.integer], t.optional(properties), (map, gid) =>
      map.propertiesOfTile(gid),
    ),

  withCreators(
    defineClass<TileMap>(
      'ccexp.TMXTiledMap',
      FastTileMap,
      'cc.TMXTiledMap',
      'A map of ccexp.TMXLayers. It is no faster: every map is culled.',
    ),
    FastTileMap,
  ),

  withProperties(
    defineClass('cc.TMXLayer', TileLayer, 'cc.SpriteBatchNode', 'A grid of tiles, counted from the upper left.'),
  )
    .property('LayerName', 'Its name in Tiled.', t.string, 'layerName')
    .query('getLayerSize', 'Its size in cells.', [], t.size, ({ grid }) => ({ width: grid.columns, height: grid.rows }))
    .query('getMapTileSize', "A cell's size in pixels.", [], t.size, ({ grid }) => grid.tileSize)
    .query('getLayerOrientation', 'One of cc.TMX_ORIENTATION_*.', [], orientation, ({ grid }) => grid.orientation)
    .method('setLayerSize', 'Reads its cells in rows of another length.', [t.size], (layer, { width, height }) =>
      layer.changeGrid({ columns: Math.trunc(width), rows: Math.trunc(height) }),
    )
    .method('setMapTileSize', 'Spaces its cells by another size.', [t.size], (layer, tileSize) =>
      layer.changeGrid({ tileSize }),
    )
    .method('setLayerOrientation', 'Places its cells in another way.', [orientation], (layer, value) =>
      layer.changeGrid({ orientation: value }),
    )
    .property(
      'TileSet',
      'The tileset of its highest tile. Tiles are drawn from their own, whatever this is.',
      t.optional(t.object(Tileset)),
      'tileset',
    )
    .query('getPositionAt', "A cell's lower left corner.", [t.point], t.point, (layer, at) => layer.positionAt(at))
    .query(
      'getTileGIDAt',
      "A cell's tile, 0 for none, and its flags.",
      [t.point],
      t.tuple(t.integer, t.integer),
      tileAt,
    )
    .method(
      'setTileGID',
      'Puts a tile in a cell, with any cc.TMX_TILE_* flags.',
      [t.integer, t.point, t.optional(t.integer, 0)],
      (layer, gid, at, flags) => layer.setCell(at, (gid | flags) >>> 0),
    )
    .method('removeTileAt', 'Empties a cell.', [t.point], (layer, at) => layer.setCell(at, 0))
    .query('getTileAt', "A cell's tile as a sprite, or nil.", [t.point], t.optional(t.object(Sprite)), (layer, at) =>
      layer.spriteAt(at),
    )
    .inert('releaseMap', 'The cells are what it draws from, and take four bytes each.')
    .inert('setupTiles', 'It is ready when it is made.'),

  defineClass(
    'ccexp.TMXLayer',
    FastTileLayer,
    'cc.TMXLayer',
    'A layer whose cells are opaque, and lie under its sprites.',
  ),

  defineClass('cc.TMXTilesetInfo', Tileset, 'cc.Ref', 'A tileset.')
    .constructs('new', 'An empty one.', [], () => new Tileset())
    .query('getRectForGID', "A tile's place in the sheet, in pixels.", [t.integer], t.rect, (set, gid) =>
      set.rectOf(gidOf(gid)),
    ),

  withProperties(defineClass('cc.TMXLayerInfo', LayerInfo, 'cc.Ref', 'A holder of properties.')).constructs(
    'new',
    'An empty one.',
    [],
    () => new LayerInfo(),
  ),

  withProperties(defineClass('cc.TMXObjectGroup', ObjectGroup, 'cc.Ref', 'An object layer.'))
    .constructs('new', 'An empty one.', [], () => new ObjectGroup())
    .property('GroupName', 'Its name in Tiled.', t.string, 'name')
    .property('PositionOffset', 'Its offset in pixels.', t.point, 'offset')
    .property('Objects', 'Its objects, each a table of its place, size and properties.', t.list(mapObject), 'objects')
    .query(
      'getObject',
      'The first object of a name, or an empty table.',
      [t.string],
      mapObject,
      (group, name) => group.objects.find((object) => (object.name ?? '') === name) ?? {},
    ),

  tileMapAtlasClass,

  defineNamespace('cc', 'The engine.').constants(numbered('ORTHO HEX ISO STAGGERED', 'TMX_ORIENTATION_')).constants({
    TMX_TILE_HORIZONTAL_FLAG: Flip.Horizontal,
    TMX_TILE_VERTICAL_FLAG: Flip.Vertical,
    TMX_TILE_DIAGONAL_FLAG: Flip.Diagonal,
  }),
];

export const tileBindings: readonly Declaration[] = [...current, ...aliasesFor(current, TILE_ALIASES)];
