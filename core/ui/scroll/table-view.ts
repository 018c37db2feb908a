import type { Engine } from '../../engine.ts';
import type { Touch } from '../../events/events.ts';
import type { Point, Size } from '../../math/geometry.ts';
import { keepAlive } from '../keep-alive.ts';
import { CellPool, type TableCell } from './cell-pool.ts';
import { MOST_ROWS, RowIndex } from './row-index.ts';
import { ScrollLayer } from './scroll-layer.ts';

type CellCallback = (table: TableView, cell: TableCell) => void;

/** What a table asks and tells. Rows count from 0. A source that gives `undefined` has failed, and has said why. */
export interface TableDelegate {
  count?: (table: TableView) => number | undefined;
  sizeOf?: (table: TableView, row: number) => readonly [width: number, height: number] | undefined;
  cellFor?: (table: TableView, row: number) => TableCell | undefined;
  touched?: CellCallback;
  highlighted?: CellCallback;
  unhighlighted?: CellCallback;
  recycling?: CellCallback;
}

/** A list of any length that holds only the cells in view. Scrolling costs a binary search, and the cells that enter. */
export class TableView extends ScrollLayer {
  readonly delegate: TableDelegate = {};
  readonly spares = new CellPool();
  private readonly rows = new RowIndex();
  /** The rows in view. One whose source failed has no cell, and is not asked for again while it stays in view. */
  private cells = new Map<number, TableCell | undefined>();
  private pressed: TableCell | undefined = undefined;
  private fromTop = false;
  /** The count that the source last gave; `undefined` until the first load. */
  private counted: number | undefined = undefined;
  /** Set while the table is calling its source. What the source asks of it meanwhile waits for the next draw. */
  private busy = false;
  private waiting: (() => void)[] = [];

  constructor(engine: Engine, size: Size) {
    super(engine, size);
    this.scroller.direction = 'vertical';
    this.content.setSize(0, 0);
  }

  /** Whether an upright table starts at the top. */
  get topDown(): boolean {
    return this.fromTop;
  }
  set topDown(topDown: boolean) {
    if (topDown === this.fromTop) return;
    this.fromTop = topDown;
    this.directionChanged();
  }

  protected override directionChanged(): void {
    if (this.counted !== undefined) this.reload();
  }

  cellAt(row: number): TableCell | undefined {
    const cell = this.cells.get(row);
    return cell?.dead ? undefined : cell;
  }

  /** Asks for everything again. It goes back to the top or the left, as in Cocos, unless it `keepsPlace`. */
  reload(keepsPlace = false): void {
    this.work(() => {
      this.measure();
      if (!keepsPlace) this.scrollTo({ x: 0, y: this.limits.y.min });
    });
  }

  /** Asks again for the cell of a row, if it is in view. */
  update(row: number): void {
    this.work(() => this.recycle(row));
  }

  /** Call it once the source has the new row. The rows in view stay where they are, if it comes before them. */
  insert(row: number): void {
    this.work(() => {
      const { rows, scrolled } = this;
      if (row < 0 || row > rows.count || this.askCount() !== rows.count + 1) return;
      const length = this.askLength(row) ?? 0;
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
    const gone = this.askCount() === this.rows.count - 1;
    this.work(removal, gone);
    this.stale ||= !gone;
  }

  override resizeView(size: Size): void {
    this.work(() => {
      const { scrolled } = this;
      this.size = size;
      this.place(scrolled);
    });
  }

  /** Unlike other scroll layers, a table is never put past its limits. */
  override scrollTo(offset: Point, seconds?: number): void {
    super.scrollTo(this.scroller.limit(offset), seconds);
  }

  override contentMoved(): void {
    this.work();
    if (!this.busy) super.contentMoved();
  }

  override enter(): void {
    this.stale = true;
    super.enter();
  }

  protected override refresh(): void {
    if (this.counted === undefined && this.delegate.count) return this.reload();
    for (const change of this.waiting.splice(0)) this.work(change, false);
    this.work();
  }

  /** Makes a change, and then has the right cells in view. */
  private work(change?: () => void, fills = true): void {
    if (this.busy) {
      if (change) this.waiting.push(change);
      this.stale = true;
      return;
    }
    const { x, y } = keepAlive(this).content;
    this.busy = true;
    try {
      change?.();
      if (fills) this.fill();
    } finally {
      this.busy = false;
    }
    if (x !== this.content.x || y !== this.content.y) super.contentMoved();
  }

  private get upright(): boolean {
    return this.direction !== 'horizontal';
  }

  /** The length of the rows before the view. */
  private get scrolled(): number {
    const { x, y } = this.content;
    return (this.upright ? (this.fromTop ? y - this.minOffset.y : -y) : -x) / this.zoom;
  }

  private askCount(): number {
    return Math.max(0, this.delegate.count?.(this) ?? 0);
  }

  private askLength(row: number): number | undefined {
    const length = this.delegate.sizeOf?.(this, row)?.[this.upright ? 1 : 0];
    if (length === undefined || (length >= 0 && length < Infinity)) return length;
    this.engine.report(new RangeError(`a table's cell ${row} cannot have a size of ${length}`));
    return undefined;
  }

  /** Drops the cells and measures every row, keeping the place. */
  private measure(): void {
    const { scrolled } = this;
    for (const row of this.cells.keys()) this.recycle(row);
    const count = (this.counted = this.askCount());
    if (count > MOST_ROWS) this.engine.report(new RangeError(`a table holds at most ${MOST_ROWS} cells, not ${count}`));
    this.rows.rebuild(count > MOST_ROWS ? 0 : count, (row) => this.askLength(row));
    this.place(scrolled);
  }

  private renumber(from: number, by: number, scrolled: number): void {
    this.counted = this.rows.count;
    this.cells = new Map([...this.cells].map(([row, cell]) => [row < from ? row : row + by, cell]));
    this.place(scrolled);
  }

  /** Fits the content to the rows, and scrolls past this length of them, or as near as the limits allow. */
  private place(scrolled: number): void {
    const { content, rows, upright, scroller } = this;
    content.setSize(upright ? this.width : rows.total, upright ? rows.total : this.height);
    for (const [row, cell] of this.cells) if (cell) this.position(cell, row);
    const distance = scrolled * this.zoom;
    if (upright) scroller.rebase({ x: 0, y: this.fromTop ? this.minOffset.y + distance : -distance });
    else scroller.rebase({ x: -distance, y: 0 });
  }

  private position(cell: TableCell, row: number): void {
    const { rows } = this;
    const start = rows.startOf(row);
    cell.index = row;
    cell.setAnchor(0, 0);
    if (this.upright) cell.setPosition(0, this.fromTop ? rows.total - start - rows.lengthOf(row) : start);
    else cell.setPosition(start, 0);
  }

  private fill(): void {
    if (this.counted === undefined) return;
    // The source may have grown or shrunk unannounced, and must never be asked for a row that it lacks.
    if (this.askCount() !== this.counted) this.measure();
    const { scrolled } = this;
    const wanted = this.rows.rowsBetween(scrolled, scrolled + (this.upright ? this.height : this.width) / this.zoom);
    for (const row of this.cells.keys()) if (!wanted.has(row)) this.recycle(row);
    for (const row of wanted) if (!this.cells.has(row)) this.cells.set(row, this.fetch(row));
    this.spares.trim(wanted.size);
  }

  private fetch(row: number): TableCell | undefined {
    const cell = this.delegate.cellFor?.(this, row);
    if (!cell) return undefined;
    if (this.cells.get(cell.index) === cell || (cell.parent && cell.parent !== this.content)) {
      this.engine.report(new Error(`the cell given for row ${row} is in use; give one from dequeueCell, or a new one`));
      return undefined;
    }
    this.spares.remove(keepAlive(cell));
    this.position(cell, row);
    if (!cell.parent) this.content.addChild(cell);
    return cell;
  }

  private recycle(row: number): void {
    const cell = this.cellAt(row);
    if (cell && cell === this.pressed) this.unpress(false);
    if (cell) this.delegate.recycling?.(this, keepAlive(cell));
    this.cells.delete(row);
    if (!cell) return;
    this.spares.put(cell);
    cell.removeFromParent(false);
  }

  protected override press({ location }: Touch): void {
    const { x, y } = this.content.fromWorld(location);
    const distance = this.upright ? (this.fromTop ? this.rows.total - y : y) : x;
    this.pressed = distance < 0 ? undefined : this.cellAt(this.rows.rowAt(distance));
    if (this.pressed) this.delegate.highlighted?.(keepAlive(this), this.pressed);
  }

  protected override unpress(tapped: boolean): void {
    const cell = this.pressed;
    this.pressed = undefined;
    if (!cell || cell.dead) return;
    this.delegate.unhighlighted?.(keepAlive(this), keepAlive(cell));
    if (tapped && cell.index >= 0) this.delegate.touched?.(this, cell);
  }

  protected override dispose(): void {
    this.spares.dropAllBut(0);
    super.dispose();
  }
}
