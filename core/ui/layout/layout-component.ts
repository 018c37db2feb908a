import type { Engine } from '../../engine.ts';
import type { Point, Size } from '../../math/geometry.ts';
import { Component, Components } from '../../scene/components.ts';
import type { Node } from '../../scene/node.ts';

/** The parent's edge that a node keeps its distance from. `both` goes with stretching, or else keeps a proportion. */
export type Edge = 'none' | 'low' | 'high' | 'both';

const NAME = '__ui_layout';

interface Span {
  readonly position: number;
  readonly length: number;
}

/** How a node follows its parent's size along one axis. Percentages are fractions. */
export class AxisLayout {
  lowMargin = 0;
  highMargin = 0;
  positionPercent = 0;
  sizePercent = 0;
  private pinned: Edge | 'percent' = 'none';
  private sizing: 'fixed' | 'percent' | 'stretch' = 'fixed';

  constructor(
    private readonly component: LayoutComponent,
    private readonly axis: keyof Point,
    private readonly extent: keyof Size,
  ) {}

  get edge(): Edge {
    return this.pinned === 'percent' ? 'none' : this.pinned;
  }
  set edge(edge: Edge) {
    if (edge !== this.edge) this.pinned = edge;
  }

  get usesPositionPercent(): boolean {
    return this.pinned === 'percent';
  }
  set usesPositionPercent(uses: boolean) {
    if (uses !== this.usesPositionPercent) this.pinned = uses ? 'percent' : 'none';
  }

  get usesSizePercent(): boolean {
    return this.sizing === 'percent';
  }
  set usesSizePercent(uses: boolean) {
    if (uses !== this.usesSizePercent) this.sizing = uses ? 'percent' : 'fixed';
  }

  get stretches(): boolean {
    return this.sizing === 'stretch';
  }
  set stretches(stretches: boolean) {
    if (stretches !== this.stretches) this.sizing = stretches ? 'stretch' : 'fixed';
  }

  private get owner(): Node {
    return this.component.node;
  }

  /** The parent's length, if there is a parent. */
  private get parentLength(): number | undefined {
    return this.component.owner?.parent?.[this.extent];
  }

  /** Moves the node, and updates the percentage and the margins to match. */
  moveTo(position: number): void {
    const { parentLength } = this;
    this.owner[this.axis] = position;
    if (parentLength !== undefined) this.positionPercent = parentLength === 0 ? 0 : position / parentLength;
    this.measureMargins();
  }

  /** Resizes the node, and updates the percentage and the margins to match. */
  resizeTo(length: number): void {
    const { parentLength, owner } = this;
    owner.size = { ...owner.size, [this.extent]: length };
    if (parentLength !== undefined) this.sizePercent = parentLength === 0 ? 0 : length / parentLength;
    this.measureMargins();
  }

  setPositionPercent(fraction: number): void {
    const { parentLength, pinned } = this;
    if (parentLength !== undefined && (pinned === 'percent' || pinned === 'both')) this.moveTo(parentLength * fraction);
    this.positionPercent = fraction;
  }

  setSizePercent(fraction: number): void {
    const { parentLength } = this;
    if (parentLength !== undefined && this.usesSizePercent) this.resizeTo(parentLength * fraction);
    this.sizePercent = fraction;
  }

  private measureMargins(): void {
    const { owner, axis, parentLength } = this;
    if (parentLength === undefined) return;
    this.lowMargin = owner[axis] - owner.anchorInPoints[axis];
    this.highMargin = parentLength - this.lowMargin - owner[this.extent];
  }

  /** @param percentOnly Leaves a node that has an edge alone, and does not stretch. */
  solve(parentLength: number, percentOnly: boolean): Span {
    const { owner, axis, pinned, lowMargin, highMargin } = this;
    const current = { position: owner[axis], length: owner[this.extent] };
    if (percentOnly && this.edge !== 'none') return current;
    const stretches = this.stretches && !percentOnly;
    let length = stretches || this.usesSizePercent ? parentLength * this.sizePercent : current.length;
    if (stretches && pinned === 'both') length = Math.max(0, parentLength - lowMargin - highMargin);
    const anchor = owner.anchor[axis] * length;
    if (pinned === 'high') return { position: parentLength - highMargin - length + anchor, length };
    if (pinned === 'low' || stretches) return { position: lowMargin + anchor, length };
    return { position: pinned === 'none' ? current.position : parentLength * this.positionPercent, length };
  }
}

/** Cocos Studio's rules for how any node follows its parent's size. `LayoutSystem.layOutChildren` applies them. */
export class LayoutComponent extends Component {
  override name = NAME;
  active = true;
  percentOnly = false;
  readonly x: AxisLayout = new AxisLayout(this, 'x', 'width');
  readonly y: AxisLayout = new AxisLayout(this, 'y', 'height');

  /** The owner, for what cannot be done without one. */
  get node(): Node {
    if (!this.owner) throw new Error('this layout component has no node; give it to one with addComponent');
    return this.owner;
  }

  /** Changes the node's anchor without moving its box. */
  moveAnchor(anchor: Point): void {
    const owner = this.node;
    const before = owner.boundingBox;
    owner.anchor = anchor;
    const after = owner.boundingBox;
    this.x.moveTo(owner.x + before.x - after.x);
    this.y.moveTo(owner.y + before.y - after.y);
  }

  /** Places the node, and then its children. A page view places its pages itself, so their children come next. */
  apply(): void {
    const { owner } = this;
    if (!this.active || !owner?.parent) return;
    const across = this.x.solve(owner.parent.width, this.percentOnly);
    const up = this.y.solve(owner.parent.height, this.percentOnly);
    owner.setPosition(across.position, up.position);
    if (across.length !== owner.width || up.length !== owner.height) owner.setSize(across.length, up.length);
    const system = owner.engine.service(LayoutSystem);
    const { pages } = owner as { pages?: () => readonly Node[] };
    for (const parent of pages?.call(owner) ?? [owner]) system.layOutChildren(parent);
  }
}

/** The layout components of one engine's nodes. */
export class LayoutSystem {
  active = true;
  private readonly components: Components;

  constructor(engine: Engine) {
    this.components = engine.service(Components);
  }

  /** The node's component, which is made if it has none. */
  componentOf(node: Node): LayoutComponent {
    const component = this.find(node) ?? new LayoutComponent();
    this.components.add(node, component);
    return component;
  }

  layOutChildren(node: Node): void {
    if (!this.active) return;
    for (const child of node.children) this.find(child)?.apply();
  }

  private find(node: Node): LayoutComponent | undefined {
    return this.components.of(node).find((each) => each instanceof LayoutComponent);
  }
}
