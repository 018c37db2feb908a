import { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Engine } from '../../engine.ts';
import { Affine } from '../../math/affine.ts';
import { type Color, packColor } from '../../math/color.ts';
import { clamp, type Size } from '../../math/geometry.ts';
import { BLEND_NORMAL } from '../../render/blend.ts';
import { MAX_TARGET_SIDE, RenderTarget } from '../../render/render-target.ts';
import type { Scene } from '../../scene/layer.ts';
import { Transform } from '../../scene/transform.ts';
import type { Orbit } from '../../scene/transform-extras.ts';
import { Sprite } from '../../scene/sprite.ts';
import { ProgressTimer } from '../progress-timer.ts';

/** Where a scene or a tile is drawn. Lengths are fractions of its size, and it scales and turns about its centre. */
export interface Placement {
  readonly x?: number;
  readonly y?: number;
  readonly scaleX?: number;
  readonly scaleY?: number;
  readonly rotation?: number;
  /** Only a scene has one. */
  readonly orbit?: Orbit;
  /** From 0 to 1. Only a tile has these. */
  readonly opacity?: number;
  readonly light?: number;
}

/** The part of a scene that shows. */
export type ProgressShape = Pick<ProgressTimer, 'percent'> &
  Partial<Pick<ProgressTimer, 'kind' | 'reversed' | 'midpoint' | 'barChangeRate'>>;

/** What a style of transition draws with. */
export class Compositor {
  private readonly transform = new Transform();
  private readonly identity = new Affine();
  private readonly world = new Affine();
  private readonly uv = new Float32Array(8);
  private target: RenderTarget | undefined = undefined;
  private timer: ProgressTimer | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    readonly origin: Scene | undefined,
    readonly destination: Scene,
  ) {
    this.transform.setAnchor(0.5, 0.5);
  }

  get size(): Size {
    return this.engine.view.designSize;
  }

  show(scene: Scene | undefined, placement: Placement = {}): void {
    if (!scene) return;
    const { renderer } = this.engine;
    if (placement.orbit) this.transform.orbit = placement.orbit;
    const world = this.place(placement, this.size, 0, 0);
    const draw = (): void => renderer.drawNode(scene, world);
    const { turnedAxes } = this.transform;
    if (turnedAxes) renderer.perspective.drawTurned(this.transform, turnedAxes, this.identity, world, draw);
    else draw();
  }

  /** Covers all that has been shown. `opacity` is from 0 to 1. */
  fillScreen({ r, g, b }: Color, opacity: number): void {
    const { renderer } = this.engine;
    const { width, height } = this.size;
    const color = packColor(r, g, b, 255 * opacity);
    renderer.rect(renderer.white.texture, BLEND_NORMAL, this.identity, 0, 0, width, height, renderer.white.uv, color);
  }

  /** Renders a scene to an opaque texture, and draws that as a grid of tiles, counted from the lower left. */
  showTiles(
    columns: number,
    rows: number,
    placementOf: (column: number, row: number) => Placement,
    scene = this.origin,
  ): void {
    const texture = this.renderToTexture(scene);
    const tile = { width: this.size.width / columns, height: this.size.height / rows };
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const placement = placementOf(column, row);
        const [left, right, bottom, top] = [column / columns, (column + 1) / columns, row / rows, (row + 1) / rows];
        this.uv.set([left, bottom, right, bottom, right, top, left, top]);
        const light = 255 * (placement.light ?? 1);
        const color = packColor(light, light, light, 255 * (placement.opacity ?? 1));
        const world = this.place(placement, tile, column, row);
        this.engine.renderer.rect(texture, BLEND_NORMAL, world, 0, 0, tile.width, tile.height, this.uv, color);
      }
    }
  }

  /** Shows a sector or a bar of a scene. */
  showProgress(scene: Scene | undefined, shape: ProgressShape): void {
    const { engine, size } = this;
    const texture = this.renderToTexture(scene);
    this.timer ??= new ProgressTimer(engine, new Sprite(engine, new SpriteFrame(texture))).retain();
    Object.assign(this.timer.sprite, { size, flippedY: true });
    engine.renderer.drawNode(Object.assign(this.timer, { size, anchor: { x: 0, y: 0 } }, shape), this.identity);
  }

  dispose(): void {
    this.timer?.release();
    this.target?.release();
  }

  private place(placement: Placement, { width, height }: Size, column: number, row: number): Affine {
    const { x = 0, y = 0, scaleX = 1, scaleY = scaleX, rotation = 0 } = placement;
    const { transform } = this;
    transform.setSize(width, height);
    transform.setPosition((column + 0.5 + x) * width, (row + 0.5 + y) * height);
    transform.setScale(scaleX, scaleY);
    transform.rotation = rotation;
    return transform.computeWorld(this.identity, this.world);
  }

  /** A scene as it is now, at the screen's own resolution. */
  private renderToTexture(scene: Scene | undefined): RenderTarget {
    const { renderer } = this.engine;
    const { pass, cullRect } = renderer;
    const side = (pixels: number): number => clamp(pixels, 1, MAX_TARGET_SIDE);
    const target = (this.target ??= new RenderTarget(side(pass.viewport.width), side(pass.viewport.height)).retain());
    renderer.usePass(target.pass({ x: 0, y: 0, ...this.size }), cullRect);
    try {
      renderer.backend.clear(target, { ...renderer.clearColor, a: 255 });
      this.show(scene);
    } finally {
      renderer.usePass(pass, cullRect);
    }
    return target;
  }
}
