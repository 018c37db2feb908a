import type { Affine } from '../math/affine.ts';
import { along, type Axes, lengthOf, scaled, type Vector } from '../math/vector.ts';
import type { Renderer } from '../render/renderer.ts';
import type { View } from '../render/view.ts';
import type { Transform } from './transform.ts';

/** Nothing farther than this many times the eye's distance is drawn, which is beyond Cocos's far plane. */
const MAX_DISTANCE = 2;
/** A half turn leaves slopes this small. */
const NEGLIGIBLE = 1e-9;

/** What is drawn flat lies in one plane of the world. */
export interface Plane {
  /** Its z is `slopeX * x + slopeY * y + offset`. */
  readonly slopeX: number;
  readonly slopeY: number;
  readonly offset: number;
  /** The direction of its own z axis. */
  readonly normal: Vector;
}

export const SCREEN_PLANE: Plane = { slopeX: 0, slopeY: 0, offset: 0, normal: { x: 0, y: 0, z: 1 } };

const isFlat = ({ slopeX, slopeY, offset }: Plane): boolean =>
  Math.abs(slopeX) + Math.abs(slopeY) < NEGLIGIBLE && Math.abs(offset) < 1e-3;

/**
 * Draws nodes that are turned out of the screen's plane. Their transforms stay affine, with z left out. The pass gives
 * the plane that they lie in, from which the GPU finds each vertex's distance.
 */
export class Perspective {
  plane = SCREEN_PLANE;

  constructor(
    private readonly renderer: Renderer,
    private readonly view: View,
  ) {}

  /** @param world The node's flat transform. Under another turned node, it is corrected in place. */
  drawTurned(node: Transform, turned: Axes, parentWorld: Affine, world: Affine, draw: () => void): void {
    const { slopeX, slopeY, offset, normal } = this.plane;
    const inPlane = (x: number, y: number): Vector => ({ x, y, z: slopeX * x + slopeY * y });
    const [across, up] = [inPlane(parentWorld.a, parentWorld.b), inPlane(parentWorld.c, parentWorld.d)];
    const parentAxes: Axes = [across, up, scaled(normal, Math.sqrt(lengthOf(across) * lengthOf(up)))];
    const [x, y, z] = turned.map((axis) => along(parentAxes, axis));
    const anchor = node.anchorInPoints;
    const pivot = world.apply(anchor);
    world.set(x.x, x.y, y.x, y.y, 0, 0);
    const { a, b, c, d } = world.inverse();
    const shift = world.apply(anchor);
    world.set(x.x, x.y, y.x, y.y, pivot.x - shift.x, pivot.y - shift.y);
    const slope = { slopeX: x.z * a + y.z * b, slopeY: x.z * c + y.z * d };
    const rise = (slopeX - slope.slopeX) * pivot.x + (slopeY - slope.slopeY) * pivot.y;
    // Edge on, it has no area.
    if (Number.isFinite(rise))
      this.drawIn({ ...slope, offset: offset + rise, normal: scaled(z, 1 / lengthOf(z)) }, draw);
  }

  drawIn(plane: Plane, draw: () => void): void {
    const { renderer, view, plane: outer } = this;
    const { pass, cullRect } = renderer;
    const changesPass = view.hasPerspective && !(isFlat(plane) && isFlat(outer));
    this.plane = plane;
    if (changesPass) this.begin(plane);
    try {
      draw();
    } finally {
      this.plane = outer;
      if (changesPass) renderer.usePass(pass, cullRect);
    }
  }

  private begin({ slopeX, slopeY, offset }: Plane): void {
    const { pass } = this.renderer;
    const eye = this.view.eyeDistance;
    const { x, y, width, height } = pass.world;
    const margin = (MAX_DISTANCE - 1) / 2;
    const reach = {
      x: x - margin * width,
      y: y - margin * height,
      width: MAX_DISTANCE * width,
      height: MAX_DISTANCE * height,
    };
    const distance = [-slopeX / eye, -slopeY / eye, 1 - offset / eye] as const;
    this.renderer.usePass({ ...pass, distance }, reach);
  }
}
