import type { Node } from '../../scene/node.ts';

/** Between items, unless a caller says otherwise. */
export const MENU_PADDING = 5;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The middles of things of these lengths, laid end to end around 0. */
function centres(lengths: readonly number[], padding: number): number[] {
  let edge = -(sum(lengths) + padding * (lengths.length - 1)) / 2;
  return lengths.map((length) => (edge += length + padding) - padding - length / 2);
}

export function alignInColumn(items: readonly Node[], padding: number): void {
  const heights = items.map((item) => item.height * item.scaleY);
  centres(heights, padding).forEach((y, i) => items[i].setPosition(0, 0 - y));
}

export function alignInRow(items: readonly Node[], padding: number): void {
  const widths = items.map((item) => item.width * item.scaleX);
  centres(widths, padding).forEach((x, i) => items[i].setPosition(x, 0));
}

function groups(items: readonly Node[], counts: readonly number[]): Node[][] {
  if (counts.some((count) => count < 1) || sum(counts) < items.length) {
    throw new RangeError(`groups of ${counts.join(', ') || 'nothing'} cannot hold the menu's ${items.length} items`);
  }
  const rest = [...items];
  return counts.map((count) => rest.splice(0, count)).filter((group) => group.length > 0);
}

/** Rows of `counts` items each, every row spread evenly over the menu's width. */
export function alignInRowsOf(menu: Node, counts: readonly number[]): void {
  const rows = groups(menu.children, counts);
  // Cocos counts in whole points here.
  const heights = rows.map((row) => Math.trunc(Math.max(...row.map((item) => item.height))));
  let top = Math.trunc((sum(heights) + MENU_PADDING * (rows.length - 1)) / 2);
  rows.forEach((row, r) => {
    const step = menu.width / (counts[r] + 1);
    row.forEach((item, i) => item.setPosition(step * (i + 1) - menu.width / 2, top - item.height / 2));
    top -= heights[r] + MENU_PADDING;
  });
}

/** Columns of `counts` items each. The spacing is Cocos's, whose columns hang from the bottom of the screen. */
export function alignInColumnsOf(menu: Node, counts: readonly number[]): void {
  const columns = groups(menu.children, counts);
  const widths = columns.map((column) => Math.trunc(Math.max(...column.map((item) => item.width))));
  let left = -Math.trunc((sum(widths) + 2 * MENU_PADDING * (widths.length - 1)) / 2);
  columns.forEach((column, c) => {
    let y = sum(column.map((item) => Math.trunc(item.height) + MENU_PADDING)) - MENU_PADDING - menu.height / 2;
    for (const item of column) {
      item.setPosition(left + Math.trunc(widths[c] / 2), y);
      y -= item.height + 2 * MENU_PADDING;
    }
    left += widths[c] + MENU_PADDING;
  });
}
