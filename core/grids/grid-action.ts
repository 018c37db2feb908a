import { ActionInstant, ActionInterval } from '../actions/action.ts';
import type { Engine } from '../engine.ts';
import type { Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { areaOf, checkGridSize, type Grid, Grid3D, TiledGrid } from './grid.ts';
import { NodeGrid } from './node-grid.ts';

function asNodeGrid(target: Node | undefined): NodeGrid {
  if (target instanceof NodeGrid) return target;
  throw new Error('a grid action runs only on a cc.NodeGrid; make the node a child of one');
}

/** Gives a `NodeGrid` a new grid, and shapes it. The grid stays as it is afterwards, until a `StopGrid`. */
export abstract class GridAction<Settings extends object = object> extends ActionInterval {
  gridSize: Size;
  /** Multiplies the amplitude of an effect that has one. */
  amplitudeRate = 1;
  /** The one that it last started on. */
  grid: Grid | undefined = undefined;
  private backwards = false;

  constructor(
    duration: number,
    gridSize: Size,
    public settings: Settings,
  ) {
    super(duration);
    this.gridSize = checkGridSize(gridSize);
  }

  clone(): this {
    const Type = this.constructor as new (duration: number, gridSize: Size, settings: Settings) => this;
    return Object.assign(new Type(this.duration, this.gridSize, { ...this.settings }), { backwards: this.backwards });
  }

  override reverse(): this {
    return Object.assign(this.clone(), { backwards: !this.backwards });
  }

  /** One that suits the action and its target. */
  newGrid(): Grid {
    const { engine, gridRect } = asNodeGrid(this.originalTarget);
    return new this.gridType(this.gridSize, areaOf(engine, gridRect));
  }

  protected abstract get gridType(): typeof Grid;

  protected abstract shape(grid: Grid, time: number, engine: Engine): void;

  protected override begin(target: Node): void {
    const node = asNodeGrid(target);
    const { grid } = node;
    const { width, height } = this.gridSize;
    const fits =
      grid?.columns === width && grid.rows === height && grid instanceof TiledGrid === (this.gridType === TiledGrid);
    if (fits && grid.active && grid.reuseCount > 0) {
      grid.reuse();
    } else {
      if (grid) grid.active = false;
      node.grid = Object.assign(this.newGrid(), { active: true });
    }
    this.grid = node.grid;
  }

  protected apply({ engine }: Node, fraction: number): void {
    if (this.grid) this.shape(this.grid, this.backwards ? 1 - fraction : fraction, engine);
  }
}

export abstract class Grid3DAction<Settings extends object = object> extends GridAction<Settings> {
  protected get gridType(): typeof Grid {
    return Grid3D;
  }
}

export abstract class TiledGrid3DAction<Settings extends object = object> extends GridAction<Settings> {
  protected get gridType(): typeof Grid {
    return TiledGrid;
  }

  /** It throws before the action has started. */
  get tiles(): TiledGrid {
    if (this.grid instanceof TiledGrid) return this.grid;
    throw new Error('this grid action has not started, and so has no tiles');
  }
}

export class StopGrid extends ActionInstant {
  clone(): StopGrid {
    return new StopGrid();
  }

  protected override begin(target: Node): void {
    const { grid } = asNodeGrid(target);
    if (grid) grid.active = false;
  }

  protected apply(): void {}
}

/** Has the next grid actions go on from the shape that the grid has by then. */
export class ReuseGrid extends ActionInstant {
  constructor(public times: number) {
    super();
  }

  clone(): ReuseGrid {
    return new ReuseGrid(this.times);
  }

  protected override begin(target: Node): void {
    const { grid } = asNodeGrid(target);
    if (grid?.active) grid.reuseCount += this.times;
  }

  protected apply(): void {}
}
