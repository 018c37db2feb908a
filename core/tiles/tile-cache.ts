import { scaleRect } from '../assets/atlas-file.ts';
import { PackedImages } from '../assets/packed-images.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import { type FrameWatcher, SpriteFrame } from '../assets/sprite-frame.ts';
import { TextureCache } from '../assets/texture-cache.ts';
import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { Ref } from '../ref.ts';
import type { Renderer } from '../render/renderer.ts';
import { Flip, flipsOf, gidOf } from './cell.ts';
import { type TileData, tileDataOf, type TileImage, type Tileset, tilesetOf } from './tileset.ts';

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
    private readonly renderer: Renderer,
  ) {
    frame.retain().watch(this);
    this.fit();
  }

  /** It does not know the layers that show it. */
  frameChanged(): void {
    this.fit();
    this.renderer.invalidate();
  }

  private fit(): void {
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
    return tilesetOf(this.tilesets, gid);
  }

  dataOf(gid: number): TileData | undefined {
    return tileDataOf(this.tilesets, gid);
  }

  /** The image that a tile is cut from, if it can be loaded. */
  imageOf(gid: number): SpriteFrame | undefined {
    const tileset = this.tilesetOf(gid);
    const source = this.dataOf(gid)?.image ?? tileset?.image;
    if (!source) return undefined;
    if (!this.images.has(source.name)) this.images.set(source.name, this.load(source));
    const image = this.images.get(source.name);
    if (image && source === tileset?.image) tileset.imageWidth = Math.round(image.width * image.texture.scale);
    return image;
  }

  /** Whether a tileset has this tile. One whose image is missing is taken to have them all. */
  has(gid: number): boolean {
    const tileset = this.tilesetOf(gid);
    if (!tileset?.image) return this.dataOf(gid)?.image !== undefined;
    const image = this.imageOf(gid);
    return !image || tileset.rectOf(gid).y < image.height * image.texture.scale;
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
    const { renderer } = this.engine;
    const data = this.dataOf(gid);
    const rect = scaleRect(data?.image ? data.part : tileset.rectOf(gid), 1 / image.texture.scale);
    if (Object.values(rect).every((value) => value === 0)) return new Tile(image, flipsOf(cell), renderer);
    const [width, height] = [rect.width || image.width - rect.x, rect.height || image.height - rect.y];
    return new Tile(image.cropped({ ...rect, width, height }), flipsOf(cell), renderer);
  }

  private load({ name, bytes }: TileImage): SpriteFrame | undefined {
    const embedded = bytes && this.engine.service(TextureCache).fromBytes(name, bytes);
    const image = bytes ? embedded && new SpriteFrame(embedded) : this.engine.service(SpriteFrameCache).forFile(name);
    image?.retain();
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
