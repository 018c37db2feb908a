import { Texture } from '../../core/render/texture.ts';
import { TileMapAtlas } from '../../core/tiles/tile-map-atlas.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const tileMapAtlasClass = defineClass(
  'cc.TileMapAtlas',
  TileMapAtlas,
  'cc.Node',
  'A tile map kept as a TGA image.',
)
  .constructs(
    'create',
    "From the sheet, the map, and a tile's width and height; nil when a file cannot be read.",
    [t.string, t.string, t.integer, t.integer],
    ({ engine }, sheet, map, width, height) => TileMapAtlas.load(engine, sheet, map, { width, height }),
  )
  .constructs('new', 'An empty one, for initWithTileFile.', [], ({ engine }) => new TileMapAtlas(engine))
  .query(
    'initWithTileFile',
    'Takes the arguments of create, and tells whether it could.',
    [t.string, t.string, t.integer, t.integer],
    t.boolean,
    (self, sheet, map, width, height) => self.init(sheet, map, { width, height }),
  )
  .mutates()
  .getter('Texture', 'The sheet.', t.optional(t.object(Texture)), 'texture')
  .property('BlendFunc', 'How the tiles mix with what is behind them.', t.blend, 'blend')
  .query('getTileAt', 'A cell, from the lower left. Its red is the tile.', [t.point], t.color3, ({ grid }, { x, y }) =>
    grid.get(x, y),
  )
  .method('setTile', 'Changes a cell.', [t.color3, t.point], (self, cell, at) => self.setCell(at, cell))
  .inert('releaseMap', 'The cells are what it draws from.');
