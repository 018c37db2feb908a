import type { Engine } from '../../engine.ts';
import type { Touch } from '../../events/events.ts';
import { clamp, type Size } from '../../math/geometry.ts';
import { Dirty } from '../../scene/dirty.ts';
import { keepAlive } from '../keep-alive.ts';
import { CellPool, type TableViewCell } from './cell-pool.ts';
import { MAX_ROWS, RowIndex } from './row-index.ts';
import { LayerScrollView } from './layer-scroll-view.ts';

type CellCallback = (table: TableView, cell: TableViewCell) => void;

/**
 * A table's data source and callbacks. Rows count from 0. A source that returns `undefined` has failed, and reported
 * it.
 */
export interface TableDelegate {
  count?: (table: TableView) => number | undefined;
  sizeOf?: (table: TableView, row: number) => readonly [width: number, height: number] | undefined;
  cellFor?: (table: TableView, row: number) => TableViewCell | undefined;
  touched?: CellCallback;
  highlighted?: CellCallback;
  unhighlighted?: CellCallback;
  recycling?: CellCallback;
}

/** A list of any length that holds only the cells in view. Scrolling costs a binary search, and the cells that enter. */
export class TableView extends LayerScrollView {
  readonly delegate: TableDelegate = {};
  readonly cellPool = new CellPool();
  private readonly rows = new RowIndex();
  /** The rows in view. One whose source failed has no cell, and is not asked for again while it stays in view. */
  private cells = new Map<number, TableViewCell | undefined>();
  private pressed: TableViewCell | undefined = undefined;
  private _topDown = false;
  /** The count that the source last gave; `undefined` until the first load. */
  private loadedCount: number | undefined = undefined;
  /** Set while the table is calling its source. Changes that the source makes meanwhile wait for the next draw. */
  private busy = false;
  private pendingChanges: (() => void)[] = [];

  constructor(engine: Engine, size: Size) {
    super(engine, size);
    this._direction = 'vertical';
    this.content.setSize(0, 0);
  }

  /** Whether a vertical table starts at the top. */
  get topDown(): boolean {
    return this._topDown;
  }
  set topDown(topDown: boolean) {
    if (topDown === this._topDown) return;
    this._topDown = topDown;
    this.directionChanged();
  }

  protected override directionChanged(): void {
    if (this.loadedCount !== undefined) this.reload();
  }

  cellAt(row: number): TableViewCell | undefined {
    const cell = this.cells.get(row);
    return cell?.dead ? undefined : cell;
  }

  /** Asks for everything again. It goes back to the top or the left, as in Cocos, unless it `keepsPlace`. */
  reload(keepsPlace = false): void {
    this.applyChange(() => {
      this.measure();
      if (!keepsPlace) this.content.setPosition(0, this.vertical ? this.minOffset.y : 0);
    });
    // Cocos reports a reload as two moves.
    if (!this.busy) for (let left = 2; left > 0; left--) this.reportMove();
  }

  /** Asks again for the cell of a row. One that is out of view lasts until the next move. */
  update(row: number): void {
    const refetch = (): void => {
      if (this.queryCount() !== this.loadedCount) return this.updateCells();
      if (row < 0 || row >= this.rows.count) return;
      this.recycle(row);
      this.cells.set(row, this.fetch(row));
    };
    if (this.loadedCount !== undefined) this.applyChange(refetch, false);
  }

  /** Call it once the source has the new row. The rows in view stay where they are, if it comes before them. */
  insert(row: number): void {
    this.applyChange(() => {
      const { rows, scrolled } = this;
      if (row < 0 || row > rows.count || this.queryCount() !== rows.count + 1) return;
      const length = this.queryLength(row) ?? 0;
      const before = rows.startOf(row) < scrolled;
      rows.insert(row, length);
      this.renumber(row, 1, before ? scrolled + length : scrolled);
    });
  }

  /** Call it just before or after the source loses the row. */
  remove(row: number): void {
    const removal = (): void => {
      const { rows, scrolled } = this;
      if (row < 0 || row >= rows.count) return;
      const hidden = Math.min(rows.lengthOf(row), Math.max(0, scrolled - rows.startOf(row)));
      this.recycle(row);
      rows.remove(row);
      this.renumber(row, -1, scrolled - hidden);
    };
    // A source that still has the row would be asked for the wrong cell, so the gap is filled at the next draw.
    const gone = this.queryCount() === this.rows.count - 1;
    this.applyChange(removal, gone);
    if (!gone) this.invalidate(Dirty.Layout);
  }

  override resizeView(size: Size): void {
    this.applyChange(() => {
      const { scrolled } = this;
      this.size = size;
      this.updateContent(scrolled);
    });
  }

  override contentMoved(): void {
    this.applyChange();
    if (!this.busy) this.reportMove();
  }

  private reportMove(): void {
    if (this.rows.count > 0) super.contentMoved();
  }

  override enter(): void {
    this.invalidate(Dirty.Layout);
    super.enter();
  }

  protected override updateLayout(): void {
    if (this.loadedCount === undefined && this.delegate.count) return this.reload();
    for (const change of this.pendingChanges.splice(0)) this.applyChange(change, false);
    this.applyChange();
  }

  /** Makes a change, and then has the right cells in view. */
  private applyChange(change?: () => void, fills = true): void {
    if (this.busy) {
      if (change) this.pendingChanges.push(change);
      this.invalidate(Dirty.Layout);
      return;
    }
    keepAlive(this).busy = true;
    try {
      change?.();
      if (fills) this.updateCells();
    } finally {
      this.busy = false;
    }
  }

  private get vertical(): boolean {
    return this.direction !== 'horizontal';
  }

  /** The length of the rows before the view. */
  private get scrolled(): number {
    const { x, y } = this.content;
    return (this.vertical ? (this._topDown ? y - this.minOffset.y : -y) : -x) / this.zoom;
  }

  private queryCount(): number {
    return Math.max(0, this.delegate.count?.(this) ?? 0);
  }

  private queryLength(row: number): number | undefined {
    const length = this.delegate.sizeOf?.(this, row)?.[this.vertical ? 1 : 0];
    if (length === undefined || (length >= 0 && length < Infinity)) return length;
    this.engine.report(new RangeError(`a table's cell ${row} cannot have a size of ${length}`));
    return undefined;
  }

  /** Drops the cells and measures every row, keeping the place. */
  private measure(): void {
    const { scrolled } = this;
    for (const row of this.rowsInView) this.recycle(row);
    const count = (this.loadedCount = this.queryCount());
    if (count > MAX_ROWS) this.engine.report(new RangeError(`a table holds at most ${MAX_ROWS} cells, not ${count}`));
    this.rows.rebuild(count > MAX_ROWS ? 0 : count, (row) => this.queryLength(row));
    this.updateContent(scrolled);
  }

  private renumber(from: number, by: number, scrolled: number): void {
    this.loadedCount = this.rows.count;
    this.cells = new Map([...this.cells].map(([row, cell]) => [row < from ? row : row + by, cell]));
    this.updateContent(scrolled);
  }

  /** Fits the content to the rows, and scrolls past this length of them, or as near as the limits allow. */
  private updateContent(scrolled: number): void {
    const { content, rows, vertical } = this;
    const shown = Number(rows.count > 0);
    content.setSize(vertical ? this.width * shown : rows.total, vertical ? rows.total : this.height * shown);
    for (const [row, cell] of this.cells) if (cell) this.placeCell(cell, row);
    const { minOffset: min, zoom } = this;
    const distance = clamp(scrolled * zoom, 0, Math.max(0, -min[vertical ? 'y' : 'x']));
    if (vertical) content.setPosition(0, this._topDown || min.y > 0 ? min.y + distance : 0 - distance);
    else content.setPosition(0 - distance, 0);
  }

  private get rowsInView(): number[] {
    return [...this.cells.keys()].sort((a, b) => a - b);
  }

  private placeCell(cell: TableViewCell, row: number): void {
    const { rows } = this;
    const start = rows.startOf(row);
    cell.index = row;
    cell.setAnchor(0, 0);
    if (this.vertical) cell.setPosition(0, this._topDown ? rows.total - start - rows.lengthOf(row) : start);
    else
      cell.setPosition(start, this._topDown ? this.content.height - (this.delegate.sizeOf?.(this, row)?.[1] ?? 0) : 0);
  }

  private updateCells(): void {
    if (this.loadedCount === undefined) return;
    // The source may have grown or shrunk unannounced, and must never be asked for a row that it lacks.
    if (this.queryCount() !== this.loadedCount) this.measure();
    const { scrolled } = this;
    const wanted = this.rows.rowsBetween(scrolled, scrolled + (this.vertical ? this.height : this.width) / this.zoom);
    const [first = Infinity] = wanted;
    const unwanted = this.rowsInView.filter((row) => !wanted.has(row));
    // Each end is emptied from the outside in.
    for (const row of unwanted) if (row < first) this.recycle(row);
    for (const row of unwanted.reverse()) if (row > first) this.recycle(row);
    for (const row of wanted) if (!this.cells.has(row)) this.cells.set(row, this.fetch(row));
    this.cellPool.trim(wanted.size);
  }

  private fetch(row: number): TableViewCell | undefined {
    const cell = this.delegate.cellFor?.(this, row);
    if (!cell) return undefined;
    if (this.cells.get(cell.index) === cell || (cell.parent && cell.parent !== this.content)) {
      this.engine.report(new Error(`the cell given for row ${row} is in use; give one from dequeueCell, or a new one`));
      return undefined;
    }
    this.cellPool.remove(keepAlive(cell));
    this.placeCell(cell, row);
    if (!cell.parent) this.content.addChild(cell);
    return cell;
  }

  private recycle(row: number): void {
    const cell = this.cellAt(row);
    if (cell && cell === this.pressed) this.endPress(false);
    if (cell) this.delegate.recycling?.(this, keepAlive(cell));
    this.cells.delete(row);
    if (!cell) return;
    this.cellPool.put(cell);
    cell.removeFromParent(false);
  }

  protected override touchBegan(touch: Touch): boolean {
    const began = super.touchBegan(touch);
    if (began) this.endPress(false);
    if (began && this.held) this.press(touch);
    return began;
  }

  protected override touchMove(touch: Touch): void {
    super.touchMove(touch);
    if (this.touchMoved) this.endPress(false);
  }

  protected override touchEnded(touch: Touch, lifted: boolean): void {
    this.endPress(lifted && this.isReachableAt(touch.location));
    super.touchEnded(touch, lifted);
  }

  protected override dropFingers(): void {
    super.dropFingers();
    this.endPress(false);
  }

  private press({ location }: Touch): void {
    const { x, y } = this.content.fromWorld(location);
    const distance = this.vertical ? (this._topDown ? this.rows.total - y : y) : x;
    this.pressed = this.cellAt(this.rows.rowAt(distance));
    if (this.pressed) this.delegate.highlighted?.(keepAlive(this), this.pressed);
  }

  private endPress(tapped: boolean): void {
    const cell = this.pressed;
    this.pressed = undefined;
    if (!cell || cell.dead) return;
    this.delegate.unhighlighted?.(keepAlive(this), keepAlive(cell));
    if (tapped && cell.index >= 0) this.delegate.touched?.(this, cell);
  }

  protected override dispose(): void {
    this.cellPool.dropAllBut(0);
    super.dispose();
  }
}
