import { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Engine } from '../../engine.ts';
import { GridPainter, screenPart } from '../../grids/grid-painter.ts';
import { areaOf, type Grid } from '../../grids/grid.ts';
import { Affine } from '../../math/affine.ts';
import { type Color, packColor } from '../../math/color.ts';
import type { Size } from '../../math/geometry.ts';
import { BLEND_NORMAL } from '../../render/blend.ts';
import type { RenderTarget } from '../../render/render-target.ts';
import type { Scene } from '../../scene/layer.ts';
import { Transform } from '../../scene/transform.ts';
import type { Orbit } from '../../scene/transform-extras.ts';
import { Sprite } from '../../scene/sprite.ts';
import { ProgressTimer } from '../progress-timer.ts';

/** Where a scene is drawn. Lengths are fractions of its size, and it scales and turns about its centre. */
export interface Placement {
  readonly x?: number;
  readonly y?: number;
  readonly scaleX?: number;
  readonly scaleY?: number;
  readonly rotation?: number;
  readonly orbit?: Orbit;
}

/** The part of a scene that shows. */
export type ProgressShape = Pick<ProgressTimer, 'percent'> &
  Partial<Pick<ProgressTimer, 'kind' | 'reversed' | 'midpoint' | 'barChangeRate'>>;

/** What a style of transition draws with. */
export class Compositor {
  private readonly transform = new Transform();
  private readonly identity = new Affine();
  private readonly world = new Affine();
  private readonly painter: GridPainter;
  private grid: Grid | undefined = undefined;
  private timer: ProgressTimer | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    readonly origin: Scene | undefined,
    readonly destination: Scene,
  ) {
    this.painter = new GridPainter(engine);
    this.transform.setAnchor(0.5, 0.5);
  }

  get size(): Size {
    return this.engine.view.designSize;
  }

  show(scene: Scene | undefined, placement: Placement = {}): void {
    if (!scene) return;
    const { renderer } = this.engine;
    if (placement.orbit) this.transform.orbit = placement.orbit;
    const world = this.place(placement);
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

  /** The transition's one grid, which covers the screen. */
  gridOf(type: typeof Grid, columns: number, rows: number): Grid {
    const [grid, area] = [this.grid, areaOf(this.engine)];
    if (grid?.rect.width === area.width && grid.rect.height === area.height) return grid;
    return (this.grid = new type({ width: columns, height: rows }, area));
  }

  /** Shows an opaque picture of a scene on a grid. `opacity` is from 0 to 1. */
  showOnGrid(scene: Scene | undefined, grid: Grid, opacity = 1): void {
    this.painter.paint(grid, this.renderToTexture(scene), packColor(255, 255, 255, 255 * opacity));
  }

  /** Shows a sector or a bar of a scene. */
  showProgress(scene: Scene | undefined, shape: ProgressShape): void {
    const { engine, size } = this;
    const texture = this.renderToTexture(scene);
    this.timer ??= new ProgressTimer(engine, new Sprite(engine)).retain();
    // The texture is another after a resize.
    if (this.timer.sprite.frame?.texture !== texture)
      this.timer.sprite.frame = new SpriteFrame(texture, { rect: screenPart(texture) });
    Object.assign(this.timer.sprite, { size, flippedY: true });
    engine.renderer.drawNode(Object.assign(this.timer, { size, anchor: { x: 0, y: 0 } }, shape), this.identity);
  }

  dispose(): void {
    this.timer?.release();
    this.painter.release();
  }

  private place(placement: Placement): Affine {
    const { width, height } = this.size;
    const { x = 0, y = 0, scaleX = 1, scaleY = scaleX, rotation = 0 } = placement;
    const { transform } = this;
    transform.setSize(width, height);
    transform.setPosition((0.5 + x) * width, (0.5 + y) * height);
    transform.setScale(scaleX, scaleY);
    transform.rotation = rotation;
    return transform.computeWorld(this.identity, this.world);
  }

  /** A scene as it is now, at the screen's own resolution. */
  private renderToTexture(scene: Scene | undefined): RenderTarget {
    return this.painter.capture(() => {
      this.fillScreen(this.engine.renderer.clearColor, 1);
      this.show(scene);
    });
  }
}
