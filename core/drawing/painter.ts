import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { type ColorAlpha, OPAQUE_WHITE } from '../math/color.ts';
import type { Point, Rect } from '../math/geometry.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import type { Pass } from '../render/pass.ts';
import type { RenderTarget } from '../render/render-target.ts';
import type { Texture } from '../render/texture.ts';
import type { Node } from '../scene/node.ts';
import { ShapeMesh } from './shape-mesh.ts';
import { fillSquare, stroke } from './shapes.ts';

const MAX_SAVED_MATRICES = 1024;

/** A time in which a script may draw, and what to go back to after it. */
interface Scope {
  /** `undefined` in a draw handler. */
  readonly target: RenderTarget | undefined;
  readonly pass: Pass;
  readonly cullRect: Rect;
  readonly matrix: Affine;
}

/** Draws at once, for scripts: inside a draw handler, or between the `begin` and `end` of a target. */
export class Painter {
  /** From the space of what is painted to the world. Replace the object to change it. */
  matrix = new Affine();
  color: ColorAlpha = { r: 255, g: 255, b: 255, a: 255 };
  /** In design points, whatever the matrix. */
  lineWidth = 1;
  pointSize = 1;
  private readonly savedMatrices: Affine[] = [];
  private readonly scopes: Scope[] = [];
  private readonly mesh = new ShapeMesh();

  constructor(private readonly engine: Engine) {
    engine.events.on('frame', () => {
      this.unwind(0);
      this.savedMatrices.length = 0;
      this.matrix = new Affine();
    });
  }

  pushMatrix(): void {
    if (this.savedMatrices.length === MAX_SAVED_MATRICES)
      throw new Error(`the matrix stack is ${MAX_SAVED_MATRICES} deep; pop what you push`);
    this.savedMatrices.push(this.matrix);
  }

  popMatrix(): void {
    const matrix = this.savedMatrices.pop();
    if (!matrix) throw new Error('there is no matrix to pop');
    this.matrix = matrix;
  }

  isDrawingTo(target: RenderTarget): boolean {
    return this.scopes.some((scope) => scope.target === target);
  }

  /** @param world The part of the world that fills the target. */
  begin(target: RenderTarget, world: Rect): void {
    if (this.isDrawingTo(target)) throw new Error('this render texture has begun already; call endToLua() first');
    this.open(target.retain());
    this.engine.renderer.usePass(target.pass(world), world);
  }

  end(target: RenderTarget): void {
    if (this.scopes.at(-1)?.target === target) return this.close();
    throw new Error(
      this.isDrawingTo(target)
        ? 'what began after this render texture must end first'
        : 'this render texture has not begun',
    );
  }

  /** Runs a script's draw handler, and ends all that it leaves open. */
  handle(handler: () => void): void {
    const [depth, matrices] = [this.scopes.length, this.savedMatrices.length];
    this.open(undefined);
    this.flushCustomBatch();
    try {
      handler();
    } finally {
      this.unwind(depth);
      this.savedMatrices.splice(matrices);
    }
  }

  node(node: Node): void {
    this.paint('visit', () => this.engine.renderer.drawNode(node, this.matrix));
  }

  /** Draws a node without its descendants, at its place in the world. */
  nodeAlone(node: Node): void {
    const world = node.toWorldTransform();
    this.paint('draw', () => this.engine.renderer.drawAlone(node, world));
  }

  texture(texture: Texture, { x, y, width, height }: Rect): void {
    const { renderer } = this.engine;
    this.paint('drawing a texture', () =>
      renderer.rect(texture, BLEND_NORMAL, this.matrix, x, y, x + width, y + height, renderer.white.uv, OPAQUE_WHITE),
    );
  }

  points(points: readonly Point[]): void {
    this.shape((mesh) => points.forEach((point) => fillSquare(mesh, point, this.pointSize, this.color)), 1);
  }

  line(through: readonly Point[], closed: boolean): void {
    this.shape((mesh) => stroke(mesh, through, closed, 0.5, this.color), this.lineWidth);
  }

  /** @param fixedScale As `ShapeMesh.draw` takes it. */
  shape(build: (mesh: ShapeMesh) => void, fixedScale?: number): void {
    this.mesh.clear();
    build(this.mesh);
    this.paint('DrawPrimitives', () =>
      this.mesh.draw(this.engine.renderer, this.matrix, BLEND_NORMAL, 255, fixedScale),
    );
  }

  private paint(what: string, draw: () => void): void {
    if (this.scopes.length === 0) {
      return this.engine.renderer.warnOnce(
        `${what} shows nothing outside a draw handler, or a render texture's begin() and endToLua()`,
      );
    }
    draw();
    this.flushCustomBatch();
  }

  /** A script is about to run, and may change the uniforms that the open batch draws with. */
  private flushCustomBatch(): void {
    const { renderer } = this.engine;
    if (renderer.batch.custom) renderer.batch.flush('a script ran under a custom shader');
  }

  private open(target: RenderTarget | undefined): void {
    const { pass, cullRect } = this.engine.renderer;
    this.scopes.push({ target, pass, cullRect, matrix: this.matrix });
    this.matrix = new Affine();
  }

  private close(): void {
    const { target, pass, cullRect, matrix } = this.scopes.pop() as Scope;
    this.matrix = matrix;
    if (!target) return;
    this.engine.renderer.usePass(pass, cullRect);
    target.release();
  }

  private unwind(depth: number): void {
    while (this.scopes.length > depth) {
      if (this.scopes.at(-1)?.target) this.engine.renderer.warnOnce("a render texture's begin() had no endToLua()");
      this.close();
    }
  }
}
