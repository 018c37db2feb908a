import { NodeOwner } from '../drawing/node-owner.ts';
import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { Dirty } from '../scene/dirty.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { GridPainter } from './grid-painter.ts';
import type { Grid } from './grid.ts';

/** Shows its `ownedNode` and its descendants through a grid, while that is active. */
export class NodeGrid extends NodeOwner {
  /** The part of the screen that its grid actions cover. All zero stands for the whole of it. */
  gridRect: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private _grid: Grid | undefined = undefined;
  private readonly painter = new GridPainter(this.engine);

  get grid(): Grid | undefined {
    return this._grid;
  }
  set grid(grid: Grid | undefined) {
    this._grid = grid;
    this.invalidate(Dirty.Appearance);
  }

  override get drawBounds(): undefined {
    return undefined;
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    const { grid, painter } = this;
    const draw = (): void => {
      this.drawOwnedNode(renderer, world);
      renderer.drawContents(this, world);
    };
    // A grid does not report its changes.
    if (grid) this.invalidate(Dirty.Appearance);
    if (grid?.active) return painter.paint(grid, painter.capture(draw));
    painter.release();
    draw();
  }

  protected override dispose(): void {
    this.painter.release();
    super.dispose();
  }
}
