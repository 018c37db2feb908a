/** The grid actions that move a picture's tiles apart. */

import type { Engine } from '../engine.ts';
import type { Point } from '../math/geometry.ts';
import { Random } from '../math/random.ts';
import type { Node } from '../scene/node.ts';
import { shake, type Shake, type Wave, WAVE_NUMBER, waveOf } from './bending-actions.ts';
import { TiledGrid3DAction } from './grid-action.ts';
import type { Grid } from './grid.ts';
import { fadeTiles, shuffledTiles, splitTiles, TILE_FADES, type TileFade, tileIndex, turnOffTiles } from './shapes.ts';

export class ShakyTiles3D extends TiledGrid3DAction<Shake> {
  protected shape(grid: Grid, _: number, { random }: Engine): void {
    grid.deform(shake(this.settings, random));
  }
}

/** Shakes them once. */
export class ShatteredTiles3D extends TiledGrid3DAction<Shake> {
  private shapedStart = 0;

  protected shape(grid: Grid, _: number, { random }: Engine): void {
    if (this.shapedStart !== this.startCount) grid.deform(shake(this.settings, random));
    this.shapedStart = this.startCount;
  }
}

/** A seed of -1 gives another order at each start. */
abstract class RandomOrderAction extends TiledGrid3DAction<{ seed: number }> {
  protected order: Uint32Array = new Uint32Array(0);

  protected override begin(target: Node): void {
    const { seed } = this.settings;
    super.begin(target);
    this.order = shuffledTiles(this.tiles, (seed | 0) === -1 ? target.engine.random : new Random(seed));
  }
}

export class ShuffleTiles extends RandomOrderAction {
  /** How many columns and rows a tile moves in all. */
  moveOf(column: number, row: number): Point {
    const { tiles } = this;
    const goal = this.order[tileIndex(tiles, column, row)];
    return { x: Math.floor(goal / tiles.rows) - column, y: (goal % tiles.rows) - row };
  }

  protected shape(grid: Grid, time: number): void {
    grid.deform((vertex, column, row) => {
      const { x, y } = this.moveOf(column, row);
      vertex.x += Math.trunc(x * time * grid.step.x);
      vertex.y += Math.trunc(y * time * grid.step.y);
    });
  }
}

export class TurnOffTiles extends RandomOrderAction {
  protected shape(grid: Grid, time: number): void {
    turnOffTiles(grid, this.order, time);
  }
}

export class FadeOutTRTiles extends TiledGrid3DAction {
  readonly fade: TileFade = TILE_FADES.TR;

  protected shape(grid: Grid, time: number): void {
    fadeTiles(grid, this.fade, time);
  }
}

export class FadeOutBLTiles extends FadeOutTRTiles {
  override readonly fade: TileFade = TILE_FADES.BL;
}

export class FadeOutUpTiles extends FadeOutTRTiles {
  override readonly fade: TileFade = TILE_FADES.Up;
}

export class FadeOutDownTiles extends FadeOutUpTiles {
  override readonly fade: TileFade = TILE_FADES.Down;
}

export class WavesTiles3D extends TiledGrid3DAction<Wave> {
  protected shape(grid: Grid, time: number): void {
    const wave = waveOf(this, time);
    let height = 0;
    grid.deform((vertex, _column, _row, corner) => {
      if (corner === 0) height = wave((vertex.x + vertex.y) * WAVE_NUMBER);
      vertex.z = height;
    });
  }
}

/** Tiles jump in turns, as the black and the white squares of a board. */
export class JumpTiles3D extends TiledGrid3DAction<Wave> {
  protected shape(grid: Grid, time: number): void {
    const height = waveOf(this, time)(0);
    grid.deform((vertex, column, row) => (vertex.z += (column + row) % 2 ? -height : height));
  }
}

export class SplitRows extends TiledGrid3DAction {
  protected shape(grid: Grid, time: number, { view }: Engine): void {
    splitTiles(grid, 'x', view.designSize, time);
  }
}

export class SplitCols extends TiledGrid3DAction {
  protected shape(grid: Grid, time: number, { view }: Engine): void {
    splitTiles(grid, 'y', view.designSize, time);
  }
}
