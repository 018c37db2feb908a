import type { Point, Rect, Size } from '../math/geometry.ts';
import { CollectedRef } from '../ref.ts';
import type { Properties } from './tmx-elements.ts';

export interface TileImage {
  /** A path; or, with `bytes`, the key of an embedded image. */
  readonly name: string;
  readonly bytes?: Uint8Array;
}

/** What a file says of one tile. */
export interface TileData {
  readonly properties: Properties;
  /** Its class, which its objects inherit. */
  readonly type: string | undefined;
  /** In a collection. */
  readonly image: TileImage | undefined;
  /** The part of that image that it shows. A side of 0 is the image's own. */
  readonly part: Rect;
}

/** Lengths are in pixels. */
export class Tileset extends CollectedRef {
  name = '';
  firstGid = 1;
  tileSize: Size = { width: 0, height: 0 };
  spacing = 0;
  margin = 0;
  offset: Point = { x: 0, y: 0 };
  /** The sheet that its tiles are cut from, unless it is a collection. */
  image: TileImage | undefined = undefined;
  /** Of the sheet, once that is loaded. As in Cocos, this and not the file decides how many tiles are in a row. */
  imageWidth = 0;
  /** By their places in the set. */
  readonly tiles = new Map<number, TileData>();

  rectOf(gid: number): Rect {
    const { firstGid, tileSize, spacing, margin } = this;
    const perRow = Math.max(1, Math.floor((this.imageWidth - margin + spacing) / (tileSize.width + spacing)) || 1);
    const [column, row] = [(gid - firstGid) % perRow, Math.floor((gid - firstGid) / perRow)];
    return {
      x: column * (tileSize.width + spacing) + margin,
      y: row * (tileSize.height + spacing) + margin,
      ...tileSize,
    };
  }
}

/** @param tilesets By their first numbers, rising. */
export function tilesetOf(tilesets: readonly Tileset[], gid: number): Tileset | undefined {
  return tilesets.findLast(({ firstGid }) => firstGid <= gid);
}

export function tileDataOf(tilesets: readonly Tileset[], gid: number): TileData | undefined {
  const tileset = tilesetOf(tilesets, gid);
  return tileset?.tiles.get(gid - tileset.firstGid);
}
