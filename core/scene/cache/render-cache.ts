import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Affine } from '../../math/affine.ts';
import { type Color, packColor } from '../../math/color.ts';
import type { Edges } from '../../math/geometry.ts';
import type { Node } from '../node.ts';
import * as fields from '../transform-data.ts';
import * as r from './rows.ts';

const MIN_CAPACITY = 256;

/**
 * A row of numbers for each node that has been drawn, from which the tree is culled and drawn without reading the nodes.
 * A node writes its moves, turns and tints straight into its row, and flags any other change there. Attaching a node may
 * replace the typed arrays.
 */
export class RenderCache {
  states = new Int32Array(MIN_CAPACITY * r.STATE_WORDS);
  /** An x and a y for each row. */
  positions = new Float64Array(MIN_CAPACITY * 2);
  // Two views of one buffer.
  colors = new Int32Array(MIN_CAPACITY * r.QUAD_WORDS);
  shapes = new Float32Array(this.colors.buffer);
  matrices = new Float64Array(MIN_CAPACITY * r.MATRIX_WORDS);
  geometry = new Float64Array(MIN_CAPACITY * r.GEOMETRY_WORDS);
  readonly nodes: (Node | undefined)[] = [undefined, undefined];
  readonly frames: (SpriteFrame | undefined)[] = [undefined, undefined];
  /** The `rows` of each node's `ChildList`. */
  readonly children: (number[] | undefined)[] = [undefined, undefined];
  /** Counts the walks. A row that one frees is not given out until the next, since the walk may be in the middle of it. */
  walk = 0;
  private count = 0;
  /** Rows are given out in turn, so that those of siblings lie in order. */
  private next = r.UNLINKED + 1;

  constructor() {
    this.states.set([r.HIDDEN, r.GAP, r.NOTHING, 0, r.OUTDATED]);
  }

  /** Whether it is mostly free rows, and is better replaced. */
  get isWasteful(): boolean {
    return this.nodes.length > 8 * this.count + MIN_CAPACITY;
  }

  /** Flags a change, and tells the ancestors that have not heard of one yet. */
  mark(row: number, flags: number): void {
    const { states } = this;
    let at = row * r.STATE_WORDS;
    states[at] |= flags;
    while ((states[(at = states[at + r.PARENT] * r.STATE_WORDS)] & (r.SUBTREE_CHANGED | r.HIDDEN)) === 0) {
      states[at] |= r.SUBTREE_CHANGED | r.UNMEASURED;
    }
  }

  /** Takes in a change of a node's transform data, other than its position. */
  transform(row: number, data: number[]): void {
    this.setMatrix(row, data);
    this.mark(row, r.TURNED | r.UNSHAPED);
  }

  /** Takes in all of a node's transform data. */
  place(row: number, data: number[]): void {
    this.positions[2 * row] = data[fields.X];
    this.positions[2 * row + 1] = data[fields.Y];
    this.setMatrix(row, data);
    this.states[row * r.STATE_WORDS] |= r.TURNED | r.UNSHAPED;
  }

  tint(row: number, { r: red, g, b }: Color, opacity: number): void {
    this.colors[row * r.QUAD_WORDS + r.TINT] = packColor(red, g, b, opacity);
    this.mark(row, r.TINTED);
  }

  computeWorld(row: number, parent: Affine, out: Affine): Affine {
    const { matrices, positions } = this;
    const at = row * r.MATRIX_WORDS;
    const x = matrices[at + 4] + positions[2 * row];
    const y = matrices[at + 5] + positions[2 * row + 1];
    const { a, b, c, d } = parent;
    out.tx = a * x + c * y + parent.tx;
    out.ty = b * x + d * y + parent.ty;
    out.a = a * matrices[at] + c * matrices[at + 1];
    out.b = b * matrices[at] + d * matrices[at + 1];
    out.c = a * matrices[at + 2] + c * matrices[at + 3];
    out.d = b * matrices[at + 2] + d * matrices[at + 3];
    return out;
  }

  /** @param field `EDGES` or `BOUNDS`. */
  readEdges(row: number, field: number, out: Edges): Edges {
    const { geometry } = this;
    const at = row * r.GEOMETRY_WORDS + field;
    out.left = geometry[at];
    out.bottom = geometry[at + 1];
    out.right = geometry[at + 2];
    out.top = geometry[at + 3];
    return out;
  }

  /** Returns whether they were there already. */
  writeEdges(row: number, field: number, { left, bottom, right, top }: Edges): boolean {
    const { geometry: g } = this;
    const at = row * r.GEOMETRY_WORDS + field;
    const isSame = g[at] === left && g[at + 1] === bottom && g[at + 2] === right && g[at + 3] === top;
    g[at] = left;
    g[at + 1] = bottom;
    g[at + 2] = right;
    g[at + 3] = top;
    return isSame;
  }

  /** Works out a quad's shape from its matrix and its edges. */
  reshape(row: number): void {
    const { matrices, geometry, shapes } = this;
    const edges = row * r.GEOMETRY_WORDS + r.EDGES;
    const left = geometry[edges];
    const bottom = geometry[edges + 1];
    const width = geometry[edges + 2] - left;
    const height = geometry[edges + 3] - bottom;
    const from = row * r.MATRIX_WORDS;
    const at = row * r.QUAD_WORDS;
    shapes[at] = matrices[from] * left + matrices[from + 2] * bottom + matrices[from + 4];
    shapes[at + 1] = matrices[from + 1] * left + matrices[from + 3] * bottom + matrices[from + 5];
    shapes[at + 2] = matrices[from] * width;
    shapes[at + 3] = matrices[from + 1] * width;
    shapes[at + 4] = matrices[from + 2] * height;
    shapes[at + 5] = matrices[from + 3] * height;
  }

  /** Gives a node a row if it has none, and has its changes reported to the row `parent`. */
  link(node: Node, parent: number): number {
    const row = node.cacheRow || this.attach(node);
    this.states[row * r.STATE_WORDS + r.PARENT] = parent;
    return row;
  }

  /** The row of a node's child, which is linked now if need be. */
  childOf(parent: number, rows: number[], index: number): number {
    if (rows[index] !== r.UNLINKED) return rows[index];
    return (rows[index] = this.link(this.nodes[parent]?.childList?.slots[index] as Node, parent));
  }

  detach(node: Node): void {
    const row = node.cacheRow;
    node.useCache(undefined, 0);
    if (node.childList) node.childList.rows = undefined;
    this.nodes[row] = this.frames[row] = this.children[row] = undefined;
    this.states[row * r.STATE_WORDS] = r.HIDDEN;
    this.states[row * r.STATE_WORDS + r.PARENT] = this.walk;
    this.count--;
  }

  detachAll(): void {
    for (const node of this.nodes) if (node) this.detach(node);
  }

  private setMatrix(row: number, data: number[]): void {
    fields.updateMatrix(data);
    const { matrices } = this;
    const at = row * r.MATRIX_WORDS;
    const x = data[fields.ANCHOR_X] * data[fields.WIDTH];
    const y = data[fields.ANCHOR_Y] * data[fields.HEIGHT];
    const a = (matrices[at] = data[fields.A]);
    const b = (matrices[at + 1] = data[fields.B]);
    const c = (matrices[at + 2] = data[fields.C]);
    const d = (matrices[at + 3] = data[fields.D]);
    matrices[at + 4] = data[fields.IGNORES_ANCHOR] * x - a * x - c * y;
    matrices[at + 5] = data[fields.IGNORES_ANCHOR] * y - b * x - d * y;
  }

  private attach(node: Node): number {
    const row = this.allocate();
    this.nodes[row] = node;
    this.states[row * r.STATE_WORDS] = r.OUTDATED;
    this.count++;
    node.useCache(this, row);
    return row;
  }

  private allocate(): number {
    const { nodes, states } = this;
    if (this.next === nodes.length && 4 * this.count < 3 * nodes.length) this.next = r.UNLINKED + 1;
    while (this.next < nodes.length) {
      const row = this.next++;
      if (!nodes[row] && states[row * r.STATE_WORDS + r.PARENT] !== this.walk) return row;
    }
    if (nodes.length * r.STATE_WORDS === states.length) {
      this.states = doubled(states);
      this.positions = doubled(this.positions);
      this.colors = doubled(this.colors);
      this.shapes = new Float32Array(this.colors.buffer);
      this.matrices = doubled(this.matrices);
      this.geometry = doubled(this.geometry);
    }
    nodes.push(undefined);
    this.frames.push(undefined);
    this.children.push(undefined);
    return this.next++;
  }
}

function doubled<T extends Int32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}
