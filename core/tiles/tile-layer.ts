import { PackedImages } from '../assets/packed-images.ts';
import { SpriteBatchNode } from '../drawing/sprite-batch-node.ts';
import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { multiplyChannels, packColor, WHITE } from '../math/color.ts';
import type { Point } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import { Depths } from '../scene/depths.ts';
import { Dirty } from '../scene/dirty.ts';
import type { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { Sprite } from '../scene/sprite.ts';
import { CellLayout, type CellRange, type TileGrid, layerPosition, layerSize } from './tile-grid.ts';
import { Flip, flipsOf, gidOf } from './cell.ts';
import type { TileCache } from './tile-cache.ts';
import type { Tileset } from './tileset.ts';
import type { Properties } from './tmx-elements.ts';
import type { LayerData } from './tmx.ts';

const NO_OFFSET: Point = { x: 0, y: 0 };

/**
 * A grid of tiles, of which only those in view cost anything to draw. A tile becomes a child sprite when `spriteAt`
 * asks for it, and is then drawn in its cell's turn.
 */
export class TileLayer extends SpriteBatchNode {
  layerName: string;
  properties: Properties;
  /** That of its highest tile, which is the only one that Cocos gives a layer. */
  tileset: Tileset | undefined;
  /** Its `cc_vertexz`, if it has one: the depth of every tile, or that nearer rows are in front. */
  readonly vertexZ: number | 'automatic' | undefined;
  /** Each is a tile's number with its flips, or 0. */
  private readonly cells: Uint32Array;
  private cellLayout: CellLayout;
  /** The layer's opacity in Tiled. */
  protected tileOpacity: number;
  private readonly sprites = new Map<number, Sprite>();
  private readonly cellToWorld = new Affine();

  /** @param mainGid The tile whose image is the layer's texture. */
  constructor(
    engine: Engine,
    data: LayerData,
    private readonly tileCache: TileCache,
    mainGid: number,
  ) {
    const image = tileCache.imageOf(mainGid);
    super(engine, image ? engine.service(PackedImages).textureOf(image) : engine.renderer.white.texture);
    tileCache.retain();
    this.layerName = data.name;
    this.properties = data.properties;
    this.tileset = tileCache.tilesetOf(mainGid);
    const { cc_vertexz: z } = data.properties;
    this.vertexZ = typeof z !== 'string' ? undefined : z === 'automatic' ? z : Number.parseInt(z, 10) || 0;
    this.cells = data.cells;
    this.tileOpacity = data.opacity;
    this.cellLayout = new CellLayout(data.grid, this.tileset?.offset ?? NO_OFFSET);
    this.size = layerSize(data.grid);
    const { x, y } = layerPosition(data.grid, data.offset);
    this.setPosition(x, y);
  }

  get grid(): TileGrid {
    return this.cellLayout.grid;
  }

  /** Reads the same cells in another way. */
  changeGrid(change: Partial<TileGrid>): void {
    const grid = { ...this.grid, ...change };
    const { columns, rows } = grid;
    if (!(columns >= 0 && rows >= 0 && columns * rows <= this.cells.length)) {
      throw new RangeError(
        `the layer "${this.layerName}" has ${this.cells.length} cells, and not ${columns} by ${rows}`,
      );
    }
    this.cellLayout = new CellLayout(grid, this.tileset?.offset ?? NO_OFFSET);
    this.invalidate(Dirty.Appearance);
  }

  /** The lower left corner of a cell, which may lie outside the layer, or between cells. */
  positionAt({ x, y }: Point): Point {
    return { x: this.cellLayout.x(x, y), y: this.cellLayout.y(x, y) };
  }

  /** A tile's number with its flips; 0 for none. */
  cellAt(at: Point): number {
    return this.cells[this.indexOf(at)];
  }

  setCell(at: Point, cell: number): void {
    const index = this.indexOf(at);
    const gid = gidOf(cell);
    if (gid !== 0 && !this.tileCache.has(gid)) throw new RangeError(`the map's tilesets have no tile ${gid}`);
    const [sprite, before] = [this.sprites.get(index), this.cells[index]];
    const tile = gid === 0 ? undefined : this.tileCache.tile(cell);
    if (sprite && gid === 0) this.removeChild(sprite);
    this.cells[index] = gid === 0 ? 0 : cell;
    this.invalidate(Dirty.Appearance);
    if (!sprite || gid === 0) return;
    sprite.frame = tile?.frame;
    if (flipsOf(cell) !== flipsOf(before)) this.placeSprite(sprite, index);
  }

  /** The sprite of a cell's tile, made when it is first asked for. Removing it empties the cell. */
  spriteAt(at: Point): Sprite | undefined {
    const index = this.indexOf(at);
    if (this.sprites.has(index) || gidOf(this.cells[index]) === 0) return this.sprites.get(index);
    const sprite = new Sprite(this.engine, this.tileCache.tile(this.cells[index])?.frame);
    sprite.tag = index;
    sprite.opacity = this.spriteOpacity;
    this.placeSprite(sprite, index);
    this.sprites.set(index, sprite);
    const [column, row] = [Math.trunc(at.x), Math.trunc(at.y)];
    if (this.vertexZ) this.engine.service(Depths).set(sprite, this.depthAt(column, row));
    this.addChild(sprite, this.cellLayout.order(column, row));
    return sprite;
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    super.removeChild(child, cleanup);
    if (this.sprites.get(child.tag) === child) this.forgetIfGone(child.tag);
    else for (const index of this.sprites.keys()) this.forgetIfGone(index);
  }

  override removeAllChildren(cleanup?: boolean): void {
    super.removeAllChildren(cleanup);
    for (const index of this.sprites.keys()) this.forgetIfGone(index);
  }

  /** It culls its own cells. */
  override get drawBounds(): undefined {
    return undefined;
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    this.shaded(renderer, world, () =>
      this.drawCells(renderer, world, this.cellsInView(renderer, world), this.drawList),
    );
  }

  /** Gives `add` a way to draw the cells in view of each depth. It leaves the children out. */
  eachDepth(renderer: SceneRenderer, world: Affine, add: (depth: number, draw: () => void) => void): void {
    const range = this.cellsInView(renderer, world);
    const { left, right, top, bottom } = range;
    const addCells = (depth: number, cells: CellRange, diagonal?: number): void =>
      add(
        depth,
        () => this.dead || this.shaded(renderer, world, () => this.drawCells(renderer, world, cells, [], diagonal)),
      );
    if (this.vertexZ !== 'automatic') addCells(this.vertexZ ?? 0, range);
    else if (this.grid.orientation === 'isometric') {
      for (let sum = left + top; sum <= right + bottom; sum++) addCells(this.depthAt(sum, 0), range, sum);
    } else
      for (let row = top; row <= bottom; row++) addCells(this.depthAt(0, row), { ...range, top: row, bottom: row });
  }

  protected get spriteOpacity(): number {
    return this.tileOpacity;
  }

  /** The local z below which a child is drawn before a cell. */
  protected turnOf(column: number, row: number): number {
    return this.cellLayout.order(column, row);
  }

  private depthAt(column: number, row: number): number {
    const { vertexZ = 0, grid } = this;
    if (vertexZ !== 'automatic') return vertexZ;
    return row - grid.rows + (grid.orientation === 'isometric' ? column - grid.columns : 0);
  }

  private shaded(renderer: Renderer, world: Affine, draw: () => void): void {
    renderer.shade(this.programState?.shadingAt(world) ?? 'plain', draw);
  }

  private cellsInView(renderer: Renderer, world: Affine): CellRange {
    const { maxTileSize } = this.tileCache;
    const { x, y, width, height } = world.inverse().bounds(renderer.cullRect);
    return this.cellLayout.cellsIn({
      x: x - maxTileSize,
      y: y - maxTileSize,
      width: width + maxTileSize,
      height: height + maxTileSize,
    });
  }

  /** @param diagonal Keeps to the cells whose column and row add up to this. */
  private drawCells(
    renderer: SceneRenderer,
    world: Affine,
    range: CellRange,
    children: readonly Node[],
    diagonal?: number,
  ): void {
    const { cells, cellLayout, sprites } = this;
    const { columns } = this.grid;
    // The tiles are tinted as children would be.
    const { r, g, b } = this.cascadesColor ? this.displayedColor : WHITE;
    const opacity = multiplyChannels(this.cascadesOpacity ? this.displayedOpacity : 255, this.tileOpacity);
    const color = packColor(r, g, b, opacity);
    const higher = cellLayout.higherColumn;
    const stride = higher === undefined ? 1 : 2;
    const starts = higher === undefined ? [range.left] : [higher, 1 - higher].map((odd) => (range.left & ~1) + odd);

    let next = 0;
    for (let row = range.top; row <= range.bottom; row++) {
      for (const start of starts) {
        const first = diagonal === undefined ? start : Math.max(start, diagonal - row);
        const last = diagonal === undefined ? range.right : Math.min(range.right, diagonal - row);
        for (let column = first; column <= last; column += stride) {
          const index = row * columns + column;
          if (cells[index] === 0 || (sprites.size > 0 && sprites.has(index))) continue;
          while (next < children.length && children[next].localZ < this.turnOf(column, row)) {
            renderer.drawNode(children[next++], world);
          }
          this.drawCell(renderer, world, cells[index], cellLayout.x(column, row), cellLayout.y(column, row), color);
        }
      }
    }
    while (next < children.length) renderer.drawNode(children[next++], world);
  }

  private drawCell(renderer: Renderer, world: Affine, cell: number, x: number, y: number, color: number): void {
    const tile = gidOf(cell) === 0 ? undefined : this.tileCache.tile(cell);
    if (!tile) return;
    const { frame, placement: own } = tile;
    const { a, b, c, d } = world;
    const [left, bottom] = [x + own.tx, y + own.ty];
    const placed = this.cellToWorld.set(
      a * own.a + c * own.b,
      b * own.a + d * own.b,
      a * own.c + c * own.d,
      b * own.c + d * own.d,
      a * left + c * bottom + world.tx,
      b * left + d * bottom + world.ty,
    );
    renderer.rect(frame.texture, this.blend, placed, frame.left, frame.bottom, frame.right, frame.top, tile.uv, color);
  }

  /** Puts a sprite over its cell. One that is flipped diagonally has to be turned, and so is anchored at its centre. */
  private placeSprite(sprite: Sprite, index: number): void {
    const { columns } = this.grid;
    const { x, y } = this.positionAt({ x: index % columns, y: Math.floor(index / columns) });
    const [across, down, turned] = Object.values(Flip).map((bit) => (this.cells[index] & bit) !== 0);
    sprite.setAnchor(turned ? 0.5 : 0, turned ? 0.5 : 0);
    sprite.setPosition(turned ? x + sprite.height / 2 : x, turned ? y + sprite.width / 2 : y);
    sprite.rotation = turned ? (across ? 90 : 270) : 0;
    sprite.flippedX = turned ? across === down : across;
    sprite.flippedY = !turned && down;
  }

  private forgetIfGone(index: number): void {
    const sprite = this.sprites.get(index);
    if (!sprite || sprite.parent === this) return;
    this.sprites.delete(index);
    this.cells[index] = 0;
  }

  /** A fraction is dropped. */
  private indexOf({ x, y }: Point): number {
    const { columns, rows } = this.grid;
    if (x >= 0 && x < columns && y >= 0 && y < rows) return Math.trunc(y) * columns + Math.trunc(x);
    throw new RangeError(
      `(${x}, ${y}) is outside the layer "${this.layerName}", which has ${columns} by ${rows} cells`,
    );
  }

  protected override dispose(): void {
    this.tileCache.release();
    super.dispose();
  }
}

/** As in Cocos, its opacity in Tiled reaches only its sprites, which are drawn over all its cells. */
export class FastTileLayer extends TileLayer {
  constructor(...args: ConstructorParameters<typeof TileLayer>) {
    super(...args);
    [this.opacity, this.tileOpacity] = [this.tileOpacity, 255];
  }

  protected override get spriteOpacity(): number {
    return this.opacity;
  }

  protected override turnOf(): number {
    return 0;
  }
}
