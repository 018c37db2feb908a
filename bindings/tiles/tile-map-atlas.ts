import { TextureCache } from '../../core/assets/texture-cache.ts';
import { messageOf } from '../../core/errors.ts';
import { Texture } from '../../core/render/texture.ts';
import { TgaGrid } from '../../core/tiles/tga.ts';
import { TileMapAtlas } from '../../core/tiles/tile-map-atlas.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

function readGrid({ engine }: Binder, name: string): TgaGrid | undefined {
  try {
    return new TgaGrid(engine.files.read(engine.files.locate(name)));
  } catch (error) {
    engine.warn(`cannot read "${name}": ${messageOf(error)}`);
    return undefined;
  }
}

function create(lua: Binder, sheet: string, map: string, width: number, height: number): TileMapAtlas | undefined {
  const [texture, grid] = [lua.engine.service(TextureCache).load(sheet), readGrid(lua, map)];
  return texture && grid && new TileMapAtlas(lua.engine, texture, grid, { width, height });
}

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
    create,
  )
  .getter('Texture', 'The sheet.', t.object(Texture), 'texture')
  .property('BlendFunc', 'How the tiles mix with what is behind them.', t.blend, 'blend')
  .query('getTileAt', 'A cell, from the lower left. Its red is the tile.', [t.point], t.color3, ({ grid }, { x, y }) =>
    grid.get(x, y),
  )
  .method('setTile', 'Changes a cell.', [t.color3, t.point], (self, cell, at) => self.setCell(at, cell))
  .inert('releaseMap', 'The cells are what it draws from.');
