import type { ProgramState } from '../shaders/program.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine, Managers } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Edges, Point, Rect } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import { depthOf } from './draw-order.ts';
import { ChildList } from './child-list.ts';
import type { Component } from './components.ts';
import { Dirty } from './dirty.ts';
import type { SceneRenderer } from './scene-renderer.ts';
import { Tinted } from './tinted.ts';

export type NodeEvent = 'enter' | 'enterTransitionFinish' | 'exitTransitionStart' | 'exit' | 'cleanup';

/** What can be paused on a node; the values combine as bits. */
export const Pause = { Actions: 1, Tasks: 2, Listeners: 4, All: 7 } as const;

/** Something that lives beside a node and must end with it: a task, a listener, its actions. */
export interface Attachment {
  /** The `Pause` bit by which its node sets `paused`. As in Cocos, a pause does not reach what is attached later. */
  readonly pausedBy?: number;
  paused?: boolean;
  nodeEntered?(): void;
  nodeExited?(): void;
  nodeCleanedUp?(): void;
  /** The node is being removed without cleanup, so this attachment stays with it. */
  nodeRemoved?(): void;
  /** The node has lost its last owner, and dies unless this retains it. */
  nodeAbandoned?(): void;
  nodeDied(): void;
}

const NO_NODES: readonly Node[] = [];
/** The tree is walked by recursion, which must not run out of stack. */
const MAX_DEPTH = 512;
const NO_BOUNDS: Rect = { x: 0, y: 0, width: 0, height: 0 };
const REMOVED = 'it was removed from its parent';

/** A place in the scene tree. A parent owns its children. */
export class Node extends Tinted {
  parent: Node | undefined = undefined;
  /** Whether the renderer leaves the whole subtree to `drawGroup`. A change is one of `Dirty.Appearance`. */
  isGroup = false;

  /** Whether this is a protected child: a piece of its parent, such as a button's title, and so not among its `children`. */
  isProtected = false;
  name = '';
  tag = -1;
  /** Whether the node is on stage: from its `enter` to its `exit`. */
  running = false;
  /** Breaks ties of local Z: the higher is in front. */
  orderOfArrival = 0;
  /** @internal Its index in its parent's `ChildList`. */
  childIndex = 0;
  onEvent: ((event: NodeEvent) => void) | undefined = undefined;

  /** What runs its updates and actions, and routes its events: those of the engine when it was made. */
  managers: Managers;
  /** @internal */
  childList: ChildList | undefined = undefined;
  /** @internal Those that `Components` has given it, or the function that will add them. */
  componentList: readonly Component[] | (() => void) | undefined = undefined;
  private hidden = false;
  private _programState: ProgramState | undefined = undefined;
  private _localZ = 0;
  private _globalZ = 0;
  private transitionFinished = false;
  private leaving = false;
  private entering = false;
  private attachments: Set<Attachment> | undefined = undefined;

  constructor(readonly engine: Engine) {
    super();
    this.managers = engine.managers;
    engine.sceneStats.nodes++;
  }

  get visible(): boolean {
    return !this.hidden;
  }
  set visible(visible: boolean) {
    if (this.hidden === !visible) return;
    this.hidden = !visible;
    this.invalidate(Dirty.Appearance);
  }

  /** The shader of what the node itself draws. The node owns it: set it with `swapRef`. */
  get programState(): ProgramState | undefined {
    return this._programState;
  }
  set programState(programState: ProgramState | undefined) {
    this._programState = programState;
    this.invalidate(Dirty.Appearance);
    // A widget's images take its shader.
    for (const child of this.allChildren) if (child.isProtected) child.invalidate(Dirty.Appearance);
  }

  /** Order among siblings. Below zero is behind the parent. */
  get localZ(): number {
    return this._localZ;
  }
  set localZ(z: number) {
    if (z !== this._localZ) this.reorder(z);
  }

  /** Sets the local Z, and goes in front of the siblings that share it. */
  reorder(z: number): void {
    this._localZ = z;
    this.orderOfArrival = ++this.engine.sceneStats.lastOrderOfArrival;
    this.parent?.childList?.markUnsorted();
  }

  /** Order in the whole scene, which outranks the tree. Children do not inherit it. */
  get globalZ(): number {
    return this._globalZ;
  }
  set globalZ(z: number) {
    const { sceneStats } = this.engine;
    sceneStats.negativeGlobalZ += Number(z < 0) - Number(this._globalZ < 0);
    sceneStats.positiveGlobalZ += Number(z > 0) - Number(this._globalZ > 0);
    this._globalZ = z || 0;
    this.invalidate(Dirty.Appearance);
  }

  /** All children, protected ones included, back to front. The array is the node's own: do not keep it across changes. */
  get drawList(): readonly Node[] {
    this.sortChildren();
    return this.allChildren;
  }

  /** Puts all children in the order in which they are drawn. */
  sortChildren(): void {
    this.childList?.sort();
  }

  /** A copy, in the order of the last draw, followed by those added since. */
  get children(): Node[] {
    return this.allChildren.filter((child) => !child.isProtected);
  }

  get childCount(): number {
    return this.childList?.childCount ?? 0;
  }

  /** All children, protected ones included, in no set order. The array is the node's own. */
  get allChildren(): readonly Node[] {
    return this.childList?.list ?? NO_NODES;
  }

  findChild(matches: (child: Node) => boolean): Node | undefined {
    return this.childList?.findChild(matches);
  }

  addChild(child: Node, localZ = child.localZ): void {
    this.insertChild(child, localZ, false);
  }

  /** Adds a child that scripts do not see. It always takes on the node's colour and opacity. */
  addProtectedChild(child: Node, localZ = child.localZ): void {
    this.insertChild(child, localZ, true);
  }

  /** Removes a child, protected or not. Without `cleanup`, its actions and tasks resume when it next enters. */
  removeChild(child: Node, cleanup = true): void {
    if (child.parent !== this || !child.isChild) return;
    child.takeOffStage(cleanup);
    // One of its handlers may have removed it already.
    if (child.parent !== this || !this.childList) return;
    this.childList.remove(child);
    child.orphan(REMOVED);
  }

  removeAllChildren(cleanup = true): void {
    const { children } = this;
    for (const child of children) if (child.parent === this) child.takeOffStage(cleanup);
    for (const child of children) {
      if (child.parent !== this) continue;
      this.childList?.remove(child);
      child.orphan(REMOVED);
    }
  }

  removeFromParent(cleanup = true): void {
    this.parent?.removeChild(this, cleanup);
  }

  /** Whether its parent owns it, as it does unless `parent` was set with `linkTo`. */
  get isChild(): boolean {
    return this.parent?.childList?.slots[this.childIndex] === this;
  }

  /** Places a node that is nobody's child in another's space. That one neither owns nor draws it. */
  linkTo(parent: Node | undefined): void {
    if (this.isChild) throw new Error('cannot set the parent of a child; remove it from its parent first');
    if (parent === this || parent?.isInside(this)) throw new Error('a node cannot be its own ancestor');
    this.parent = parent;
  }

  private insertChild(child: Node, localZ: number, isProtected: boolean): void {
    if (child.deathCause !== undefined) throw new Error(`cannot add a dead node (${child.deathCause})`);
    if (child.isChild) throw new Error('cannot add a node that already has a parent; remove it from that one first');
    if (child === this || this.isInside(child)) {
      throw new Error('cannot add a node to itself or to one of its descendants');
    }
    const depth = depthOf(this);
    const levels = 1 + (child.childList?.levels ?? 0);
    if (depth + levels >= MAX_DEPTH && depth + child.treeHeight() >= MAX_DEPTH) {
      throw new Error(`cannot make a tree deeper than ${MAX_DEPTH} nodes`);
    }
    child.reorder(localZ);
    child.isProtected = isProtected;
    child.parent = this;
    (this.childList ??= new ChildList(this)).add(child.retain());
    this.raiseLevels(levels);
    if (isProtected || this.cascades) child.updateTint();
    if (this.running && !child.running) child.enter();
    if (this.transitionFinished && child.running) child.finishEntering();
  }

  private raiseLevels(levels: number): void {
    const { childList, parent } = this;
    if (childList) childList.levels = Math.max(childList.levels, Math.min(levels, MAX_DEPTH));
    if (parent && (parent.childList?.levels ?? 0) <= levels) parent.raiseLevels(levels + 1);
  }

  private treeHeight(): number {
    return 1 + this.allChildren.reduce((height, child) => Math.max(height, child.treeHeight()), 0);
  }

  private orphan(cause: string): void {
    this.parent = undefined;
    this.release(cause);
    if (this.deathCause === undefined) this.updateTint();
  }

  isInside(ancestor: Node): boolean {
    for (let above = this.parent; above; above = above.parent) if (above === ancestor) return true;
    return false;
  }

  /** Whether the node and all its ancestors are visible. */
  get shown(): boolean {
    return this.visible && (this.parent?.shown ?? true);
  }

  toParentTransform(): Affine {
    this.layoutIfNeeded();
    const transform = new Affine();
    return this.computeWorld(transform, transform);
  }

  toWorldTransform(): Affine {
    return this.toAncestorTransform(undefined);
  }

  /** Into the space of an ancestor, or of the world for any other node. */
  toAncestorTransform(ancestor: Node | undefined): Affine {
    const { parent } = this;
    const transform = parent && parent !== ancestor ? parent.toAncestorTransform(ancestor) : new Affine();
    this.layoutIfNeeded();
    return this.computeWorld(transform, transform);
  }

  toWorld(point: Point): Point {
    return this.toWorldTransform().apply(point);
  }

  fromWorld(point: Point): Point {
    return this.toWorldTransform().inverse().apply(point);
  }

  /** The upright box around the node, in its parent's space. */
  get boundingBox(): Rect {
    return this.toParentTransform().bounds(this.ownRect);
  }

  /** Whether it is on stage, and its children have all entered. */
  get hasEntered(): boolean {
    return this.running && !this.entering;
  }

  /** Pauses what this node has now, until `resume` or its next `enter`. */
  pause(what: number = Pause.All): void {
    this.setPaused(what, true);
  }

  resume(what: number = Pause.All): void {
    this.setPaused(what, false);
  }

  private setPaused(what: number, paused: boolean): void {
    if (!this.attachments) return;
    for (const attachment of this.attachments) if ((attachment.pausedBy ?? 0) & what) attachment.paused = paused;
  }

  /** A copy. */
  get attached(): Attachment[] {
    return [...(this.attachments ?? [])];
  }

  attach(attachment: Attachment): void {
    (this.attachments ??= new Set()).add(attachment);
  }

  detach(attachment: Attachment): void {
    this.attachments?.delete(attachment);
  }

  /** Children enter before the node's own handler hears of it. The same holds for the three events that follow. */
  enter(): void {
    this.running = this.entering = true;
    this.transitionFinished = false;
    if (this.attachments) for (const attachment of this.attachments) attachment.nodeEntered?.();
    if (this.childList) this.eachChild((child) => this.running && !child.running && child.enter());
    this.entering = false;
    if (!this.running) return;
    this.resume();
    this.onEvent?.('enter');
  }

  finishEntering(): void {
    if (this.transitionFinished || !this.running) return;
    this.transitionFinished = true;
    if (this.childList) this.eachChild((child) => child.finishEntering());
    this.onEvent?.('enterTransitionFinish');
  }

  startExiting(): void {
    if (this.childList) this.eachChild((child) => child.running && child.startExiting());
    this.onEvent?.('exitTransitionStart');
  }

  exit(): void {
    this.running = this.transitionFinished = false;
    this.pause();
    if (this.childList) this.eachChild((child) => child.running && child.exit());
    this.onEvent?.('exit');
    if (this.attachments) for (const attachment of this.attachments) attachment.nodeExited?.();
  }

  /** Stops the actions and tasks of the node and its descendants. */
  cleanup(): void {
    this.onEvent?.('cleanup');
    if (this.attachments) for (const attachment of this.attachments) attachment.nodeCleanedUp?.();
    if (this.childList) this.eachChild((child) => child.cleanup());
  }

  /** Sends an owned node the events of a removal, once, even if one of their handlers removes the node again. */
  takeOffStage(cleanup: boolean): void {
    if (this.leaving || this.dead) return;
    this.leaving = true;
    this.retain();
    try {
      if (this.running) this.startExiting();
      if (this.running) this.exit();
      if (cleanup) this.cleanup();
      else if (this.attachments) for (const attachment of this.attachments) attachment.nodeRemoved?.();
    } finally {
      this.leaving = false;
      this.release(REMOVED);
    }
  }

  /** Visits those present now that are still present when their turn comes. */
  private eachChild(visit: (child: Node) => unknown): void {
    const children = (this.childList as ChildList).slots.slice();
    for (let i = 0; i < children.length; i++) if (children[i]?.parent === this) visit(children[i] as Node);
  }

  layoutIfNeeded(): void {
    if (!this.needsLayout) return;
    this.needsLayout = false;
    this.updateLayout();
  }

  /** Does the work that `Dirty.Layout` has deferred. */
  protected updateLayout(): void {}

  /** Draws the node itself. `world` is valid only during the call. */
  draw(_renderer: Renderer, _world: Affine): void {}

  /** Draws the subtree of a node that `isGroup`. Global Z orders nodes within the group only. */
  drawGroup(renderer: SceneRenderer, world: Affine): void {
    const clip = this.groupClip;
    renderer.drawContents(this, world, clip && ((draw) => renderer.clipToRect(world, clip, draw)));
  }

  /** The rectangle of its own space to which a group clips its subtree, if any. */
  get groupClip(): Rect | undefined {
    return undefined;
  }

  /**
   * A box of its own space around all that it draws, leaving out its children; `undefined` if that may be anywhere.
   *
   * A class that overrides `draw` or `drawGroup` is drawn in every frame, unless it overrides this too. By doing so it
   * promises to call `invalidate` for each change, and is then drawn only when it is in view and something has changed.
   */
  get drawBounds(): Rect | undefined {
    return NO_BOUNDS;
  }

  /** @internal If `draw` shows one whole frame, with the node's tint and blend, it gives that and sets `out` to its edges. */
  asQuad(_out: Edges): SpriteFrame | undefined {
    return undefined;
  }

  protected override abandon(cause: string): void {
    if (this.attachments) for (const attachment of this.attachments) attachment.nodeAbandoned?.();
    if (this.referenceCount === 0) super.abandon(cause);
  }

  protected override dispose(): void {
    if (this.attachments) for (const attachment of this.attachments) attachment.nodeDied();
    const { childList } = this;
    this.childList = this.attachments = this.onEvent = undefined;
    this.renderCache?.detach(this);
    if (childList) for (const child of childList.takeAll()) child.orphan('its parent was destroyed');
    this._programState?.release();
    if (this._globalZ !== 0) this.globalZ = 0;
    this.engine.sceneStats.nodes--;
  }
}
