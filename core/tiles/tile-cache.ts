import { PackedImages } from '../assets/packed-images.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { FrameWatcher, SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { Tileset } from './tmx.ts';

/** The bits of a cell above its tile's number. The diagonal flip comes first. */
export const Flip = { Horizontal: 0x80000000, Vertical: 0x40000000, Diagonal: 0x20000000 } as const;

/** Tiled has a fourth bit, for turning hexagons, which is not part of the number either. */
export const gidOf = (cell: number): number => cell & 0x0fffffff;
export const flipsOf = (cell: number): number => (cell & 0xe0000000) >>> 0;

/** The share of a tile that is left out at each edge, so that rounding never samples its neighbour in the sheet. */
const INSET = 1 / 2048;

/** A tile as a cell shows it, flips and all. */
export class Tile implements FrameWatcher {
  /** From the frame's space to the cell's. */
  readonly placement = new Affine();
  readonly uv = new Float32Array(8);
  watchIndex = 0;

  constructor(
    readonly frame: SpriteFrame,
    private readonly flips: number,
  ) {
    frame.retain().watch(this);
    this.frameChanged();
  }

  frameChanged(): void {
    const { frame, flips, placement } = this;
    const turned = (flips & Flip.Diagonal) !== 0;
    const [width, height] = turned ? [frame.height, frame.width] : [frame.width, frame.height];
    const [x, y] = [flips & Flip.Horizontal ? -1 : 1, flips & Flip.Vertical ? -1 : 1];
    if (turned) placement.set(0, -y, -x, 0, x > 0 ? width : 0, y > 0 ? height : 0);
    else placement.set(x, 0, 0, y, x > 0 ? 0 : width, y > 0 ? 0 : height);
    this.uv.set(frame.uv.map((edge, i) => edge + (frame.uv[(i + 4) % 8] - edge) * INSET));
  }
}

/** The frames of a map's tiles, which its layers share. An image is loaded when a tile first needs it. */
export class TileCache extends Ref {
  /** The longest side of any tile so far, in points. */
  maxTileSize = 0;
  private readonly images = new Map<string, SpriteFrame | undefined>();
  private readonly tiles = new Map<number, Tile>();

  constructor(
    private readonly engine: Engine,
    private readonly tilesets: readonly Tileset[],
  ) {
    super();
  }

  tilesetOf(gid: number): Tileset | undefined {
    return this.tilesets.findLast(({ firstGid }) => firstGid <= gid);
  }

  /** The image that a tile is cut from, if it can be loaded. */
  imageOf(gid: number): SpriteFrame | undefined {
    const tileset = this.tilesetOf(gid);
    const name = tileset?.images.get(gid - tileset.firstGid) ?? tileset?.image;
    if (name === undefined) return undefined;
    if (!this.images.has(name)) this.images.set(name, this.load(name));
    return this.images.get(name);
  }

  /** Whether a tileset has this tile. One whose image is missing is taken to have them all. */
  has(gid: number): boolean {
    const tileset = this.tilesetOf(gid);
    if (tileset?.image === undefined) return tileset?.images.has(gid - tileset.firstGid) ?? false;
    const image = this.imageOf(gid);
    return !image || this.rectOf(gid, tileset, image).y < image.height;
  }

  /** @param cell A tile's number with its flips. */
  tile(cell: number): Tile | undefined {
    // As a signed number, the key needs no allocation.
    const key = cell | 0;
    const known = this.tiles.get(key);
    if (known) return known;
    const tile = this.createTile(cell);
    if (!tile) return undefined;
    this.tiles.set(key, tile);
    this.maxTileSize = Math.max(this.maxTileSize, tile.frame.width, tile.frame.height);
    return tile;
  }

  private createTile(cell: number): Tile | undefined {
    const gid = gidOf(cell);
    const [tileset, image] = [this.tilesetOf(gid), this.imageOf(gid)];
    if (!tileset || !image || !this.has(gid)) return undefined;
    const whole = tileset.images.has(gid - tileset.firstGid);
    return new Tile(whole ? image : image.cropped(this.rectOf(gid, tileset, image)), flipsOf(cell));
  }

  /** In points. As in Cocos, the image's real width decides how many tiles are in a row. */
  private rectOf(gid: number, { firstGid, tileSize, spacing, margin }: Tileset, image: SpriteFrame): Rect {
    const { scale } = image.texture;
    const perRow = Math.max(
      1,
      Math.floor((Math.round(image.width * scale) - margin + spacing) / (tileSize.width + spacing)),
    );
    const [column, row] = [(gid - firstGid) % perRow, Math.floor((gid - firstGid) / perRow)];
    return {
      x: (column * (tileSize.width + spacing) + margin) / scale,
      y: (row * (tileSize.height + spacing) + margin) / scale,
      width: tileSize.width / scale,
      height: tileSize.height / scale,
    };
  }

  private load(name: string): SpriteFrame | undefined {
    const image = this.engine.service(SpriteFrameCache).forFile(name)?.retain();
    const texture = image && this.engine.service(PackedImages).textureOf(image);
    // Smoothing would blend each tile's edge with its neighbour in the sheet.
    if (texture) texture.sampling = { ...texture.sampling, smooth: false };
    return image;
  }

  protected override dispose(): void {
    for (const tile of this.tiles.values()) {
      tile.frame.unwatch(tile);
      tile.frame.release();
    }
    for (const image of this.images.values()) image?.release();
  }
}
