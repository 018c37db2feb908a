import type { Point } from '../math/geometry.ts';
import { CellGrid } from './cell-grid.ts';
import { MinHeap } from './min-heap.ts';

const DX: readonly number[] = [1, -1, 0, 0, 1, 1, -1, -1];
const DY: readonly number[] = [0, 0, 1, -1, 1, -1, 1, -1];
const FIRST_DIAGONAL = 4;
/**
 * Among cells with the same estimate, this favours the one nearest the goal, so that open ground is not all searched.
 */
const TIE_BREAKER = 1 + 1e-9;
/** In cells: how far a short cut keeps from walls. */
const CLEARANCE = 0.3;

/** A search's data for each cell. An entry counts only while its `visit` is that of the search. */
interface SearchState {
  readonly cost: Float64Array;
  /** The direction of the step that led to the cell. */
  readonly step: Uint8Array;
  /** The search's number once the cell is reached, and one more once it is settled. */
  readonly visit: Uint32Array;
}

/** A grid that finds shortest paths by A*, in eight directions, and never past the corner of a blocked cell. */
export class NavGrid extends CellGrid {
  private readonly frontier = new MinHeap();
  private searchState: SearchState | undefined = undefined;
  private searches = 0;

  /** The centre of each cell on a shortest path, both ends included, or `undefined` if there is none. */
  findCells(from: Point, to: Point): Point[] | undefined {
    if (!this.isOpenAt(from) || !this.isOpenAt(to)) return undefined;
    const start = this.indexOf(...this.cellAt(from));
    let [column, row] = this.cellAt(to);
    const steps = this.search(start, this.indexOf(column, row));
    if (!steps) return undefined;
    const cells = [this.centerOf(column, row)];
    for (let index = this.indexOf(column, row); index !== start; index = this.indexOf(column, row)) {
      column -= DX[steps[index]];
      row -= DY[steps[index]];
      cells.push(this.centerOf(column, row));
    }
    return cells.reverse();
  }

  /** The corners of a path to walk, from `from` to `to`, straightened where there is room. */
  findPath(from: Point, to: Point): Point[] | undefined {
    const cells = this.findCells(from, to);
    if (!cells) return undefined;
    const waypoints = [...cells.filter((_, i) => i > 0 && i < cells.length - 1 && isWaypoint(cells, i)), to];
    const path = [from];
    waypoints.forEach((waypoint, i) => {
      if (waypoint === to || !this.hasClearance(path[path.length - 1], waypoints[i + 1])) path.push(waypoint);
    });
    return path;
  }

  private hasClearance(from: Point, to: Point): boolean {
    const scale = (CLEARANCE * this.cellSize) / Math.hypot(to.x - from.x, to.y - from.y);
    const [x, y] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
    return [1, -1, 0].every((side) =>
      this.isClear({ x: from.x + side * x, y: from.y + side * y }, { x: to.x + side * x, y: to.y + side * y }),
    );
  }

  private search(start: number, goal: number): Uint8Array | undefined {
    const { open, stride, frontier } = this;
    const { cost, step, visit } = (this.searchState ??= {
      cost: new Float64Array(open.length),
      step: new Uint8Array(open.length),
      visit: new Uint32Array(open.length),
    });
    const reached = 2 * ++this.searches;
    const settled = reached + 1;
    const [goalColumn, goalRow] = [goal % stride, Math.floor(goal / stride)];
    frontier.size = 0;
    frontier.push(start, 0);
    cost[start] = 0;
    while (frontier.size > 0) {
      const cell = frontier.pop();
      if (cell === goal) return step;
      if (visit[cell] === settled) continue;
      visit[cell] = settled;
      const column = cell % stride;
      const row = (cell - column) / stride;
      for (let direction = 0; direction < DX.length; direction++) {
        const dx = DX[direction];
        const dy = DY[direction];
        const next = cell + dx + dy * stride;
        if (!open[next] || visit[next] === settled) continue;
        const diagonal = direction >= FIRST_DIAGONAL;
        if (diagonal && !(open[cell + dx] && open[cell + dy * stride])) continue;
        const total = cost[cell] + (diagonal ? Math.SQRT2 : 1);
        if (visit[next] === reached && total >= cost[next]) continue;
        visit[next] = reached;
        cost[next] = total;
        step[next] = direction;
        frontier.push(next, total + TIE_BREAKER * octile(column + dx - goalColumn, row + dy - goalRow));
      }
    }
    return undefined;
  }
}

/** The length of the shortest path over open ground. */
function octile(columns: number, rows: number): number {
  const dx = Math.abs(columns);
  const dy = Math.abs(rows);
  return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
}

/** A turn, or a cell beside an end. A line from each of these to the next is clear, wherever in its cell an end is. */
function isWaypoint(cells: readonly Point[], i: number): boolean {
  const turns = (axis: 'x' | 'y'): boolean =>
    Math.sign(cells[i][axis] - cells[i - 1][axis]) !== Math.sign(cells[i + 1][axis] - cells[i][axis]);
  return i === 1 || i === cells.length - 2 || turns('x') || turns('y');
}
