import type { Affine } from '../math/affine.ts';
import type { Color } from '../math/color.ts';
import type { Edges, Rect } from '../math/geometry.ts';
import type { View } from './view.ts';
import type { RenderBackend } from './backend.ts';
import type { Blend } from './blend.ts';
import { Clipper, type MaskOptions } from './clipper.ts';
import { type Pass, unclippedPass } from './pass.ts';
import { Batcher } from './batcher.ts';
import { QUAD_INDICES } from './index-list.ts';
import type { Mesh } from './mesh.ts';
import { Quad } from './quad.ts';
import type { Shading } from './shading.ts';
import { Texture } from './texture.ts';

/** What nodes draw with. It culls, clips and batches their quads and meshes, and hands the batches to a back end. */
export class Renderer {
  clearColor: Color = { r: 0, g: 0, b: 0 };
  /**
   * Whether what has not changed is reused from the last frame. Without it, every node is visited and every vertex is
   * written in each frame. The picture is the same either way, which tests check.
   */
  cacheEnabled = true;
  /** Of the last frame, with what was drawn into targets since the one before. Two triangles count as a quad. */
  readonly stats = { drawCalls: 0, quads: 0 };
  /** One white pixel, which lets plain colours batch with sprites. */
  readonly white = {
    texture: new Texture(1, 1).setPixels(Uint8Array.of(255, 255, 255, 255)).retain(),
    uv: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
  };
  readonly batch = new Batcher((batch, reason) => {
    if (reason) this.onBreak?.(reason);
    this.counts.drawCalls++;
    this.counts.quads += batch.indexCount > 0 ? Math.ceil(batch.indexCount / QUAD_INDICES.length) : batch.quads;
    if (this.pass.written) this.clipper.measure(batch);
    batch.store.pass = this.pass;
    batch.store.reason = reason;
    this.backend.draw(this.pass, batch);
  });
  /** Change it with `usePass`. */
  pass: Pass;
  /** Told why, for each draw call that ends before the frame does. */
  onBreak: ((reason: string) => void) | undefined = undefined;
  /** `cullRect`, by its edges. */
  readonly cull: Edges = { left: 0, bottom: 0, right: 0, top: 0 };
  /** How far, in the world, a node may draw past its `drawBounds`. One whose lines keep their width at any scale raises it. */
  boundsMargin = 0;
  /** For passing to `spriteRect` without an allocation. Any draw may overwrite it. */
  readonly edges: Edges = { left: 0, bottom: 0, right: 0, top: 0 };

  private readonly counts = { drawCalls: 0, quads: 0 };
  private readonly clipper = new Clipper(this);
  private readonly warned = new Set<string>();
  private readonly quad = new Quad();
  /** The pass and the cull rectangle that a frame starts with, for a version of the view. */
  private screen: { readonly version: number; readonly pass: Pass; readonly cullRect: Rect } | undefined = undefined;

  constructor(
    readonly backend: RenderBackend,
    private readonly view: View,
    private readonly warn: (message: string) => void,
  ) {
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

  /** Has the next frame keep nothing of this one. It is for a change that affects nodes which cannot be told of it. */
  invalidate(): void {
    this.screen = undefined;
  }

  /** Returns whether what has not changed may be kept from the last frame. */
  beginFrame(): boolean {
    const { view, batch } = this;
    const isSameView = this.screen?.version === view.version;
    if (!this.screen || !isSameView) {
      this.screen = { version: view.version, pass: this.screenPass(), cullRect: view.visibleRect };
    }
    this.usePass(this.screen.pass, this.screen.cullRect);
    const isIntact = batch.rewind();
    if (!this.cacheEnabled) batch.forgetVertices();
    this.backend.beginFrame(this.pass, this.clearColor);
    return isIntact && isSameView;
  }

  /** Keeps what the last frame drew from the batcher's `keepableCursor` to this one, and repeats the draw calls in it. */
  keepUpTo(cursor: number): void {
    const { batch, pass } = this;
    while (!batch.keep(cursor)) {
      this.pass = batch.store.pass as Pass;
      batch.flush(batch.store.reason);
    }
    this.pass = pass;
  }

  endFrame(): void {
    this.batch.flush();
    this.stats.drawCalls = this.counts.drawCalls;
    this.stats.quads = this.counts.quads;
    this.counts.drawCalls = this.counts.quads = 0;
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
    const { edges } = this;
    edges.left = left;
    edges.bottom = bottom;
    edges.right = right;
    edges.top = top;
    this.placedQuad(texture, blend, this.quad.place(world, edges), uv, color);
  }

  /** As `rect`, for a caller that has worked out where it lies in the world. */
  placedQuad(texture: Texture, blend: Blend, quad: Quad, uv: Float32Array, color: number): void {
    const index = this.addQuad(texture, blend, quad);
    if (index >= 0) this.batch.store.setAttributes(index, uv, color, this.batch.slot);
  }

  /** As `rect`, for a `uv` whose numbers never change. If it was drawn alike in the last frame, only its position is written. */
  spriteRect(texture: Texture, blend: Blend, world: Affine, edges: Edges, uv: Float32Array, color: number): void {
    const quad = this.addQuad(texture, blend, this.quad.place(world, edges));
    if (quad >= 0) this.batch.store.updateAttributes(quad, uv, color, this.batch.slot);
  }

  /**
   * Draws a mesh of a node's space, unless it is culled. It joins the draw call of the quads and meshes around it.
   * @param color A vertex colour, which multiplies the mesh's own `colors`.
   * @param darkColor For a two-colour tint, the vertex colour that black texels take. Its alpha is not used.
   */
  mesh(texture: Texture, blend: Blend, world: Affine, mesh: Mesh, color: number, darkColor = 0): void {
    const quad = this.quad.place(world, mesh.measure(this.edges));
    if (quad.overlaps(this.cull) && !quad.isFlat) this.batch.addMesh(texture, blend, world, mesh, color, darkColor);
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

  /** Shades what `draw` draws, but for the nodes that have a shader of their own. */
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

  /** For a fault that would otherwise be reported in every frame. */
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

  /** Adds a quad whose attributes the caller must write, and returns its index; or -1, if it is culled. */
  private addQuad(texture: Texture, blend: Blend, quad: Quad): number {
    const { batch } = this;
    if (!quad.overlaps(this.cull) || quad.isFlat) return -1;
    const index = batch.add(texture, blend, 1);
    quad.writeTo(batch.store.positions, index);
    return index;
  }
}

function whyPassEnded(pass: Pass, next: Pass): string {
  if (pass.target !== next.target) return 'a render texture began or ended';
  if (pass.distance !== next.distance) return 'a node in perspective began or ended';
  return pass.masks === next.masks ? 'a clipping rectangle began or ended' : 'a stencil began or ended';
}
