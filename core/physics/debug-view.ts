import cp from 'chipmunk';
import { DrawNode } from '../drawing/draw-node.ts';
import { Affine } from '../math/affine.ts';
import type { ColorAlpha } from '../math/color.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Body } from './body.ts';
import { pointsOf } from './outlines.ts';
import type { World } from './world.ts';

export const DebugDraw = { Shapes: 1, Joints: 2, Contacts: 4 } as const;

const OUTLINE = { r: 255, g: 0, b: 0, a: 255 };
const SOLID = { r: 191, g: 0, b: 0, a: 77 };
const SENSOR = { r: 255, g: 255, b: 255, a: 77 };
const JOINT = { r: 0, g: 191, b: 0, a: 255 };
const CONTACT = { r: 0, g: 0, b: 255, a: 255 };

/** Draws what a world holds, in Cocos's colours. */
export class DebugView extends DrawNode {
  override isolated = true;
  mask = 0;

  constructor(private readonly world: World) {
    super(world.scene.engine);
  }

  override draw(renderer: Renderer): void {
    const { space } = this.world;
    this.clear();
    if (this.mask & DebugDraw.Shapes) for (const body of space.installed.keys()) this.addBody(body);
    if (this.mask & DebugDraw.Joints) this.addJoints();
    if (this.mask & DebugDraw.Contacts) {
      for (const { contacts } of space.native.arbiters)
        for (const { p } of contacts ?? []) this.segment(p, p, 2, CONTACT);
    }
    super.draw(renderer, new Affine());
  }

  private addBody({ shapes, rigid }: Body): void {
    for (const { solids, sensor } of shapes) {
      for (const { native } of solids) if (native.space) this.addSolid(native, rigid.a, sensor ? SENSOR : SOLID);
    }
  }

  private addSolid(solid: cp.Shape, angle: number, fill: ColorAlpha): void {
    if (solid instanceof cp.PolyShape) {
      this.polygon(pointsOf(solid.tVerts), fill, 1, OUTLINE);
    } else if (solid instanceof cp.SegmentShape) {
      this.segment(solid.ta, solid.tb, solid.r || 1, OUTLINE);
    } else if (solid instanceof cp.CircleShape) {
      const circle = { center: solid.tc, radius: solid.r, angle, segments: 24, scaleX: 1, scaleY: 1 };
      this.solidCircle(circle, fill);
      this.circle(circle, true, OUTLINE);
    }
  }

  private addJoints(): void {
    for (const { holds, anchors, bodyA, bodyB } of this.world.joints) {
      if (!holds) continue;
      const [from, to] = [bodyA.rigid.local2World(anchors[0]), bodyB.rigid.local2World(anchors[1])];
      this.segment(from, to, 1, JOINT);
      for (const end of [from, to]) this.segment(end, end, 3, JOINT);
    }
  }
}
