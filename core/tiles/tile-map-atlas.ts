import { SpriteFrame } from '../assets/sprite-frame.ts';
import { TextureCache } from '../assets/texture-cache.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Affine } from '../math/affine.ts';
import type { Color } from '../math/color.ts';
import type { Point, Size } from '../math/geometry.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Texture } from '../render/texture.ts';
import { swapRef } from '../ref.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import { TgaGrid } from './tga.ts';

interface Content {
  readonly texture: Texture;
  readonly grid: TgaGrid;
  /** In points. */
  readonly tile: Size;
}

/** Cocos's oldest tile map. The red of each cell counts tiles from the sheet's upper left; 0 is no tile. */
export class TileMapAtlas extends Node {
  private _blend: Blend = BLEND_NORMAL;
  private frames: SpriteFrame[] = [];
  private content: Content | undefined = undefined;

  /** A file that cannot be read gives a warning and `undefined`. */
  static load(engine: Engine, sheet: string, map: string, tile: Size): TileMapAtlas | undefined {
    const content = readContent(engine, sheet, map, tile);
    return content && new TileMapAtlas(engine).show(content);
  }

  /** As `load`, and tells whether it could. */
  init(sheet: string, map: string, tile: Size): boolean {
    const content = readContent(this.engine, sheet, map, tile);
    return Boolean(content && this.show(content));
  }

  get texture(): Texture | undefined {
    return this.content?.texture;
  }

  get grid(): TgaGrid {
    if (!this.content) throw new Error('it has no map; call initWithTileFile');
    return this.content.grid;
  }

  get blend(): Blend {
    return this._blend;
  }
  set blend(blend: Blend) {
    this._blend = blend;
    this.invalidate(Dirty.Appearance);
  }

  setCell({ x, y }: Point, cell: Color): void {
    this.grid.set(x, y, cell);
    this.invalidate(Dirty.Appearance);
  }

  /** It culls its own cells. */
  override get drawBounds(): undefined {
    return undefined;
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { content, blend, tint } = this;
    if (!content) return;
    const { grid, texture } = content;
    const { width, height } = content.tile;
    const seen = world.inverse().bounds(renderer.cullRect);
    const right = Math.min(grid.width, (seen.x + seen.width) / width);
    const top = Math.min(grid.height, (seen.y + seen.height) / height);
    for (let y = Math.max(0, Math.floor(seen.y / height)); y < top; y++) {
      for (let x = Math.max(0, Math.floor(seen.x / width)); x < right; x++) {
        const index = grid.redAt(x, y);
        if (index === 0) continue;
        const { uv } = (this.frames[index] ??= createTile(content, index));
        renderer.rect(texture, blend, world, x * width, y * height, (x + 1) * width, (y + 1) * height, uv, tint);
      }
    }
  }

  protected override dispose(): void {
    this.texture?.release();
    super.dispose();
  }

  private show(content: Content): this {
    const { texture, grid, tile } = content;
    swapRef(this.texture, texture);
    [this.content, this.frames] = [content, []];
    this.setSize(grid.width * tile.width, grid.height * tile.height);
    this.invalidate(Dirty.Appearance);
    return this;
  }
}

function createTile({ texture, tile }: Content, index: number): SpriteFrame {
  const columns = Math.max(1, Math.floor(texture.size.width / tile.width));
  const corner = { x: (index % columns) * tile.width, y: Math.floor(index / columns) * tile.height };
  return new SpriteFrame(texture, { rect: { ...corner, ...tile } });
}

function readContent(engine: Engine, sheet: string, map: string, tile: Size): Content | undefined {
  if (!(tile.width > 0 && tile.height > 0)) throw new RangeError("a tile's width and height must be positive");
  const [texture, grid] = [engine.service(TextureCache).load(sheet), readGrid(engine, map)];
  return texture && grid && { texture, grid, tile };
}

function readGrid(engine: Engine, name: string): TgaGrid | undefined {
  try {
    return new TgaGrid(engine.files.read(engine.files.locate(name)));
  } catch (error) {
    engine.warn(`cannot read "${name}": ${messageOf(error)}`);
    return undefined;
  }
}
