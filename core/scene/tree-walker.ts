import type { ProgramState } from '../shaders/program.ts';
import type { SceneStats } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Axes } from '../math/vector.ts';
import type { ChildList } from './child-list.ts';
import type { Node } from './node.ts';
import { CommandQueue, type DrawCommand } from './command-queue.ts';
import type { SceneRenderer } from './scene-renderer.ts';

/** Calls `draw` within a clip, unless nothing could show. */
export type Clip = (draw: () => void) => void;

const unclipped: Clip = (draw) => draw();

/** Has each node draw itself, in order and with its world transform. Any subtree can be drawn anywhere. */
export class TreeWalker {
  /** The world transform at each depth of the walk. */
  private readonly transforms: Affine[] = [];
  private depth = 0;

  constructor(
    protected readonly renderer: SceneRenderer,
    protected readonly sceneStats: SceneStats,
  ) {}

  get isWalking(): boolean {
    return this.depth > 0;
  }

  /** Forgets a walk that an error cut short. */
  beginFrame(): void {
    this.depth = 0;
  }

  /**
   * While no node has a global Z, the order of the walk is final. Otherwise only those that have one are sorted.
   * @param inside Whether `world` is the node's own transform and only its contents are drawn, or else is its parent's.
   * @param clip As in Cocos, it reaches only the nodes whose global Z is that of `node`.
   */
  draw(node: Node, world: Affine, inside: boolean, clip = unclipped): void {
    const { negativeGlobalZ, positiveGlobalZ } = this.sceneStats;
    const isOrdered = negativeGlobalZ + positiveGlobalZ === 0;
    if (isOrdered && clip === unclipped) return this.visitRoot(node, world, inside, undefined);
    if (negativeGlobalZ > 0) this.walk(node, world, inside, clip, new CommandQueue('below'));
    this.walk(node, world, inside, clip, isOrdered ? undefined : new CommandQueue('above'));
  }

  private walk(root: Node, world: Affine, inside: boolean, clip: Clip, queue: CommandQueue | undefined): void {
    const { globalZ } = root;
    const visit = (): void => this.visitRoot(root, world, inside, queue);
    (globalZ === 0 && queue?.side !== 'below' ? clip : unclipped)(visit);
    for (const [z, commands] of queue?.levels() ?? []) {
      (z === globalZ ? clip : unclipped)(() => commands.forEach((command) => this.issueDeferred(command)));
    }
  }

  private issueDeferred({ node, world, plane, asGroup }: DrawCommand): void {
    const { perspective } = this.renderer;
    if (node.dead) return;
    if (plane === perspective.plane) this.issue(node, world, asGroup);
    else perspective.drawIn(plane, () => this.issue(node, world, asGroup));
  }

  protected visitRoot(node: Node, world: Affine, inside: boolean, queue: CommandQueue | undefined): void {
    if (inside) this.visitContents(node, world, queue);
    else this.visit(node, world, queue);
  }

  /** Whether the walk that gathers what lies below global Z zero must visit a child. */
  protected mayHaveGlobalZ(_childList: ChildList, _index: number): boolean {
    return true;
  }

  /** Gives a transform to fill, which is the caller's until `ascend`. */
  protected descend(): Affine {
    return (this.transforms[this.depth++] ??= new Affine());
  }

  protected ascend(): void {
    this.depth--;
  }

  private visit(node: Node, parentWorld: Affine, queue: CommandQueue | undefined): void {
    if (!node.visible) return;
    if (node.needsLayout) node.layoutIfNeeded();
    const world = node.computeWorld(parentWorld, this.descend());
    const { turnedAxes } = node;
    if (turnedAxes) this.visitTurned(node, turnedAxes, parentWorld, world, queue);
    else this.visitPlaced(node, world, queue);
    this.ascend();
  }

  /** Apart from `visit`, where a closure would cost every node an allocation. */
  private visitTurned(node: Node, axes: Axes, parentWorld: Affine, world: Affine, queue?: CommandQueue): void {
    this.renderer.perspective.drawTurned(node, axes, parentWorld, world, () => this.visitPlaced(node, world, queue));
  }

  private visitPlaced(node: Node, world: Affine, queue: CommandQueue | undefined): void {
    if (node.isGroup) this.issue(node, world, true, queue);
    else this.visitContents(node, world, queue);
  }

  private visitContents(node: Node, world: Affine, queue: CommandQueue | undefined): void {
    const { childList } = node;
    if (childList === undefined) return this.issue(node, world, false, queue);
    node.sortChildren();
    const { firstInFront } = childList;
    if (firstInFront > 0) {
      this.visitChildren(childList, 0, firstInFront, world, queue);
      if (node.dead) return;
    }
    this.issue(node, world, false, queue);
    this.visitChildren(childList, firstInFront, childList.slots.length, world, queue);
  }

  /** A script may change the children meanwhile, and the slots may then end sooner. */
  private visitChildren(childList: ChildList, from: number, end: number, world: Affine, queue?: CommandQueue): void {
    const { slots } = childList;
    for (let index = from; index < end; index++) {
      const child = slots[index];
      if (child && (queue?.side !== 'below' || this.mayHaveGlobalZ(childList, index))) this.visit(child, world, queue);
    }
  }

  protected issue(node: Node, world: Affine, asGroup: boolean, queue?: CommandQueue): void {
    if (queue?.defers(node, world, this.renderer.perspective.plane, asGroup)) return;
    if (asGroup) node.drawGroup(this.renderer, world);
    else this.drawAlone(node, world);
  }

  drawAlone(node: Node, world: Affine): void {
    const { programState } = node;
    if (programState) this.drawShaded(node, world, programState);
    else node.draw(this.renderer, world);
  }

  /** Apart from `drawAlone`, where a closure would cost every node an allocation. */
  private drawShaded(node: Node, world: Affine, programState: ProgramState): void {
    this.renderer.shade(programState.shadingAt(world), () => node.draw(this.renderer, world));
  }
}
