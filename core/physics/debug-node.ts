import cp from 'chipmunk';
import { DrawNode } from '../drawing/draw-node.ts';
import { Affine } from '../math/affine.ts';
import type { ColorAlpha } from '../math/color.ts';
import type { Renderer } from '../render/renderer.ts';
import type { PhysicsBody } from './body.ts';
import { pointsOf } from './geometry.ts';
import type { PhysicsWorld } from './world.ts';

export const DebugDraw = { Shapes: 1, Joints: 2, Contacts: 4 } as const;

const OUTLINE = { r: 255, g: 0, b: 0, a: 255 };
const SOLID = { r: 191, g: 0, b: 0, a: 77 };
const SENSOR = { r: 255, g: 255, b: 255, a: 77 };
const JOINT = { r: 0, g: 191, b: 0, a: 255 };
const CONTACT = { r: 0, g: 0, b: 255, a: 255 };

/** Draws what a world holds, in Cocos's colours. */
export class PhysicsDebugNode extends DrawNode {
  mask = 0;

  constructor(private readonly world: PhysicsWorld) {
    super(world.scene.engine);
    this.isolated = true;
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

  private addBody({ shapes, rigid }: PhysicsBody): void {
    for (const { colliders, sensor } of shapes) {
      for (const { native } of colliders) if (native.space) this.addCollider(native, rigid.a, sensor ? SENSOR : SOLID);
    }
  }

  private addCollider(collider: cp.Shape, angle: number, fill: ColorAlpha): void {
    if (collider instanceof cp.PolyShape) {
      this.polygon(pointsOf(collider.tVerts), fill, 1, OUTLINE);
    } else if (collider instanceof cp.SegmentShape) {
      this.segment(collider.ta, collider.tb, collider.r || 1, OUTLINE);
    } else if (collider instanceof cp.CircleShape) {
      const circle = { center: collider.tc, radius: collider.r, angle, segments: 24, scaleX: 1, scaleY: 1 };
      this.solidCircle(circle, fill);
      this.circle(circle, true, OUTLINE);
    }
  }

  private addJoints(): void {
    for (const { active, anchors, bodyA, bodyB } of this.world.joints) {
      if (!active) continue;
      const [from, to] = [bodyA.rigid.local2World(anchors[0]), bodyB.rigid.local2World(anchors[1])];
      this.segment(from, to, 1, JOINT);
      for (const end of [from, to]) this.segment(end, end, 3, JOINT);
    }
  }
}
