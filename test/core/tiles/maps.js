import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

/** Four tiles of 10 by 10 in a row. */
export const TILESET =
  '<tileset firstgid="1" name="set" tilewidth="10" tileheight="10"><image source="set.png"/></tileset>';
export const SHEET = png(40, 10);

export const csv = (cells) => `<data encoding="csv">\n${cells.join(',')}\n</data>`;
export const layer = (data, attributes = 'name="ground"') => `<layer ${attributes}>${data}</layer>`;

/** A map of 3 by 2 cells of 10 pixels, unless `attributes` say otherwise. */
export function tmx(body, attributes = {}, tilesets = TILESET) {
  const all = { orientation: 'orthogonal', width: 3, height: 2, tilewidth: 10, tileheight: 10, ...attributes };
  const list = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${list.join(' ')}>\n${tilesets}\n${body}\n</map>\n`;
}

/** Shows `map`, whose layer "ground" is `ground`. */
export const SHOW = `
  map = cc.TMXTiledMap:create("maps/level.tmx")
  if map then scene:addChild(map) ground = map:getLayer("ground") end
  function cells(layer)
    local size, all = layer:getLayerSize(), {}
    for i = 0, size.width * size.height - 1 do
      local gid, flags = layer:getTileGIDAt(cc.p(i % size.width, math.floor(i / size.width)))
      all[i + 1] = gid + flags
    end
    return all
  end `;

export function show(map, files = {}, before = '') {
  return play(before + SHOW, { 'res/maps/level.tmx': map, 'res/maps/set.png': SHEET, ...files });
}
