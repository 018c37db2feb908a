import { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Material } from '../drawing/program.ts';
import type { Census } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Color } from '../math/color.ts';
import type { Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import type { View } from '../scene/view.ts';
import type { RenderBackend } from './backend.ts';
import type { Blend } from './blend.ts';
import { Clipper, type MaskOptions } from './clipper.ts';
import { CommandQueue } from './command-queue.ts';
import { type Pass, unclippedPass } from './pass.ts';
import { QuadBatch } from './quad-batch.ts';
import type { Shading } from './shading.ts';
import { Texture } from './texture.ts';

/** Walks the tree, culls, orders and batches. It keeps nothing on nodes, so any subtree can be drawn anywhere. */
export class Renderer {
  clearColor: Color = { r: 0, g: 0, b: 0 };
  /** Of the last frame, with what was drawn into targets since the one before. */
  readonly stats = { drawCalls: 0, quads: 0 };
  /** One white pixel, which lets plain colours batch with sprites. */
  readonly white = new SpriteFrame(new Texture(1, 1).setPixels(Uint8Array.of(255, 255, 255, 255))).retain();
  readonly batch = new QuadBatch((batch) => {
    this.counts.drawCalls++;
    this.counts.quads += batch.quads;
    if (this.pass.written) this.clipper.measure(batch);
    this.backend.draw(this.pass, batch);
  });
  /** Change it with `usePass`. */
  pass: Pass;

  private readonly counts = { drawCalls: 0, quads: 0 };
  private readonly clipper = new Clipper(this);
  private readonly warned = new Set<string>();
  private readonly identity = new Affine();
  /** The world transform at each depth of the walk. */
  private readonly transforms: Affine[] = [];
  private depth = 0;
  private cullLeft = 0;
  private cullRight = 0;
  private cullBottom = 0;
  private cullTop = 0;

  constructor(
    readonly backend: RenderBackend,
    private readonly view: View,
    private readonly census: Census,
    private readonly warn: (message: string) => void,
  ) {
    this.pass = this.screenPass();
  }

  /** What lies wholly outside it, in world space, is not submitted. */
  get cullRect(): Rect {
    const { cullLeft: x, cullBottom: y } = this;
    return { x, y, width: this.cullRight - x, height: this.cullTop - y };
  }
  set cullRect({ x, y, width, height }: Rect) {
    this.cullLeft = x;
    this.cullRight = x + width;
    this.cullBottom = y;
    this.cullTop = y + height;
  }

  drawFrame(roots: readonly (Node | undefined)[]): void {
    this.depth = 0;
    this.usePass(this.screenPass(), this.view.visibleRect);
    this.backend.beginFrame(this.pass, this.clearColor);
    try {
      for (const root of roots) if (root) this.drawNode(root, this.identity);
    } finally {
      this.batch.flush();
      Object.assign(this.stats, this.counts);
      this.counts.drawCalls = this.counts.quads = 0;
    }
  }

  /** Draws a node and its descendants, as if its parent were at `parentWorld`. */
  drawNode(node: Node, parentWorld: Affine): void {
    const queue = this.queueIfNeeded();
    this.visit(node, parentWorld, queue);
    this.drain(queue);
  }

  /** Draws a group's own picture and its descendants. `world` is the group's transform. */
  drawContents(node: Node, world: Affine): void {
    const queue = this.queueIfNeeded();
    this.visitContents(node, world, queue);
    this.drain(queue);
  }

  /**
   * Draws an upright rectangle of a node's space, unless it is culled.
   * @param uv Four pairs, in the order of a quad's corners.
   */
  rect(
    texture: Texture,
    blend: Blend,
    world: Affine,
    left: number,
    bottom: number,
    right: number,
    top: number,
    uv: Float32Array,
    color: number,
  ): void {
    const { a, b, c, d } = world;
    const x = a * left + c * bottom + world.tx;
    const y = b * left + d * bottom + world.ty;
    const acrossX = a * (right - left);
    const acrossY = b * (right - left);
    const upX = c * (top - bottom);
    const upY = d * (top - bottom);

    const centreX = x + (acrossX + upX) / 2;
    const centreY = y + (acrossY + upY) / 2;
    const reachX = (Math.abs(acrossX) + Math.abs(upX)) / 2;
    const reachY = (Math.abs(acrossY) + Math.abs(upY)) / 2;
    // Written so that NaN is culled too.
    const seen =
      centreX + reachX > this.cullLeft &&
      centreX - reachX < this.cullRight &&
      centreY + reachY > this.cullBottom &&
      centreY - reachY < this.cullTop;
    if (!seen || reachX === 0 || reachY === 0) return;

    const { batch } = this;
    let at = batch.reserve(texture, blend, 1);
    at = batch.vertex(at, x, y, uv[0], uv[1], color);
    at = batch.vertex(at, x + acrossX, y + acrossY, uv[2], uv[3], color);
    at = batch.vertex(at, x + acrossX + upX, y + acrossY + upY, uv[4], uv[5], color);
    batch.vertex(at, x + upX, y + upY, uv[6], uv[7], color);
  }

  /** Whether any of a rectangle of a node's space can be seen; for nodes that write to `batch` themselves. */
  sees(world: Affine, rect: Rect): boolean {
    const { x, y, width, height } = world.bounds(rect);
    return x + width > this.cullLeft && x < this.cullRight && y + height > this.cullBottom && y < this.cullTop;
  }

  /** Clips what `draw` draws to a rectangle of a node's space. Clips nest, and `draw` is skipped if nothing can show. */
  clipToRect(world: Affine, rect: Rect, draw: () => void): void {
    this.clipper.toRect(world, rect, draw);
  }

  /** As `clipToRect`, but to the shape of what `drawMask` draws, which is itself not shown. */
  clipToMask(drawMask: () => void, draw: () => void, options: MaskOptions = {}): void {
    this.clipper.toMask(drawMask, draw, options);
  }

  /** Shades what `draw` draws, but for the nodes that have a material of their own. */
  shade(shading: Shading, draw: () => void): void {
    const { batch } = this;
    const outer = batch.shading;
    batch.shading = shading;
    try {
      draw();
    } finally {
      batch.shading = outer;
    }
  }

  /** Finishes the draws of the present pass, and starts another. */
  usePass(pass: Pass, cullRect: Rect): void {
    this.batch.flush();
    this.pass = pass;
    this.cullRect = cullRect;
  }

  /** For a fault that would otherwise be told in every frame. */
  warnOnce(message: string): void {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    this.warn(message);
  }

  private screenPass(): Pass {
    const { viewport, pixelRatio, designSize } = this.view;
    const [x, y, width, height] = [viewport.x, viewport.y, viewport.width, viewport.height].map((length) =>
      Math.round(length * pixelRatio),
    );
    return unclippedPass(undefined, { x, y, width, height }, { x: 0, y: 0, ...designSize });
  }

  /** While no node has a global Z, the order of the walk is final, and nodes draw as they are met. */
  private queueIfNeeded(): CommandQueue | undefined {
    return this.census.withGlobalZ > 0 ? new CommandQueue() : undefined;
  }

  private visit(node: Node, parentWorld: Affine, queue: CommandQueue | undefined): void {
    if (!node.visible) return;
    if (node.stale) node.refreshIfStale();
    const world = node.placeIn(parentWorld, (this.transforms[this.depth++] ??= new Affine()));
    if (node.isGroup) this.issue(node, world, true, queue);
    else this.visitContents(node, world, queue);
    this.depth--;
  }

  private visitContents(node: Node, world: Affine, queue: CommandQueue | undefined): void {
    const members = node.drawList;
    let next = 0;
    while (next < members.length && members[next].localZ < 0) this.visit(members[next++], world, queue);
    this.issue(node, world, false, queue);
    while (next < members.length) this.visit(members[next++], world, queue);
  }

  private issue(node: Node, world: Affine, asGroup: boolean, queue?: CommandQueue): void {
    if (queue) queue.push(node, world, asGroup);
    else if (asGroup) node.drawGroup(this, world);
    else if (node.material) this.drawShaded(node, world, node.material);
    else node.draw(this, world);
  }

  /** Apart from `issue`, where a closure would cost every node an allocation. */
  private drawShaded(node: Node, world: Affine, material: Material): void {
    this.shade(material.shadingAt(world), () => node.draw(this, world));
  }

  private drain(queue: CommandQueue | undefined): void {
    if (queue) for (const { node, world, asGroup } of queue.sorted()) if (!node.dead) this.issue(node, world, asGroup);
  }
}
