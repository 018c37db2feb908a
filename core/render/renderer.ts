import { SpriteFrame } from '../assets/sprite-frame.ts';
import type { SceneStats } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Color } from '../math/color.ts';
import type { Edges, Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import type { View } from './view.ts';
import type { RenderBackend } from './backend.ts';
import type { Blend } from './blend.ts';
import { Clipper, type MaskOptions } from './clipper.ts';
import { type Pass, unclippedPass } from './pass.ts';
import { Batcher } from './batcher.ts';
import { Quad } from './quad.ts';
import type { Shading } from './shading.ts';
import { Texture } from './texture.ts';
import { TreeWalker } from '../scene/tree-walker.ts';

/** What nodes draw with. It culls, clips and batches their quads, and hands the batches to a back end. */
export class Renderer {
  clearColor: Color = { r: 0, g: 0, b: 0 };
  /** Of the last frame, with what was drawn into targets since the one before. */
  readonly stats = { drawCalls: 0, quads: 0 };
  /** One white pixel, which lets plain colours batch with sprites. */
  readonly white = new SpriteFrame(new Texture(1, 1).setPixels(Uint8Array.of(255, 255, 255, 255))).retain();
  readonly batch = new Batcher((batch, reason) => {
    if (reason) this.onBreak?.(reason);
    this.counts.drawCalls++;
    this.counts.quads += batch.quads;
    if (this.pass.written) this.clipper.measure(batch);
    this.backend.draw(this.pass, batch);
  });
  /** Change it with `usePass`. */
  pass: Pass;
  /** Told why, for each draw call that ends before the frame does. */
  onBreak: ((reason: string) => void) | undefined = undefined;
  /** `cullRect`, by its edges. */
  readonly cull: Edges = { left: 0, bottom: 0, right: 0, top: 0 };
  /** For passing to `picture` without an allocation. Any draw may overwrite it. */
  readonly edges: Edges = { left: 0, bottom: 0, right: 0, top: 0 };

  private readonly counts = { drawCalls: 0, quads: 0 };
  private readonly clipper = new Clipper(this);
  private readonly warned = new Set<string>();
  private readonly quad = new Quad();
  private readonly identity = new Affine();
  private readonly walker: TreeWalker;

  constructor(
    readonly backend: RenderBackend,
    private readonly view: View,
    sceneStats: SceneStats,
    private readonly warn: (message: string) => void,
  ) {
    this.walker = new TreeWalker(this, sceneStats);
    this.pass = this.screenPass();
  }

  /** What lies wholly outside it, in world space, is not submitted. */
  get cullRect(): Rect {
    const { left: x, bottom: y } = this.cull;
    return { x, y, width: this.cull.right - x, height: this.cull.top - y };
  }
  set cullRect({ x, y, width, height }: Rect) {
    this.cull.left = x;
    this.cull.right = x + width;
    this.cull.bottom = y;
    this.cull.top = y + height;
  }

  drawFrame(roots: readonly (Node | undefined)[]): void {
    this.walker.reset();
    this.usePass(this.screenPass(), this.view.visibleRect);
    this.batch.rewind();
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
    if (!node.dead) this.walker.draw(node, parentWorld, false);
  }

  /** Draws a node's own picture, with its material. `world` is the node's transform. */
  drawAlone(node: Node, world: Affine): void {
    this.walker.drawAlone(node, world);
  }

  /** Draws a group's own picture and its descendants. `world` is the group's transform. */
  drawContents(node: Node, world: Affine): void {
    this.walker.draw(node, world, true);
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
    const { edges, batch } = this;
    edges.left = left;
    edges.bottom = bottom;
    edges.right = right;
    edges.top = top;
    const quad = this.addQuad(texture, blend, world, edges);
    if (quad >= 0) batch.store.setAttributes(quad, uv, color, batch.slot);
  }

  /** As `rect`, for a `uv` whose numbers never change. Drawn in the same turn and colour as last frame, it is only moved. */
  spriteRect(texture: Texture, blend: Blend, world: Affine, edges: Edges, uv: Float32Array, color: number): void {
    const quad = this.addQuad(texture, blend, world, edges);
    if (quad >= 0) this.batch.store.updateAttributes(quad, uv, color, this.batch.slot);
  }

  /** Whether any of a rectangle of a node's space can be seen; for nodes that write to `batch` themselves. */
  isInView(world: Affine, { x, y, width, height }: Rect): boolean {
    const { edges } = this;
    edges.left = x;
    edges.bottom = y;
    edges.right = x + width;
    edges.top = y + height;
    return this.quad.place(world, edges).overlaps(this.cull);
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
    this.batch.flush(whyPassEnded(this.pass, pass));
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

  /** Adds a quad whose look the caller must write, and returns its index; or -1, if it is culled. */
  private addQuad(texture: Texture, blend: Blend, world: Affine, edges: Edges): number {
    const { quad, batch } = this;
    if (!quad.place(world, edges).overlaps(this.cull) || quad.isFlat) return -1;
    const index = batch.add(texture, blend, 1);
    batch.store.versions[index] = 0;
    quad.writeTo(batch.store.positions, index);
    return index;
  }
}

function whyPassEnded(pass: Pass, next: Pass): string {
  if (pass.target !== next.target) return 'a render texture began or ended';
  return pass.masks === next.masks ? 'a clipping rectangle began or ended' : 'a stencil began or ended';
}
