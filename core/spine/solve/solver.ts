import { BONE_VALUES, type Constraint, PathValue, type SkeletonData, type Skin } from '../skeleton-data.ts';
import type { Skeleton } from '../skeleton.ts';
import { Skinner } from '../skinning.ts';
import { BoneSpace, Changed } from './bone-space.ts';
import { applyIk } from './ik.ts';
import { placeBone } from './inheritance.ts';
import { Limb } from './limb.ts';
import { applyPath } from './path-constraint.ts';
import { PathSampler } from './path-sampler.ts';
import { applyTransform } from './transform-constraint.ts';
import { planUpdates, type UpdateOrder } from './update-order.ts';
import { Version2Bones } from './version-2.ts';

/** Turns a pose into the bones' matrices. It keeps nothing of a pose, so all instances of a skeleton share one. */
export class Solver {
  private readonly space: BoneSpace;
  private readonly constrained: Float64Array;
  private readonly limb = new Limb();
  private readonly skinner = new Skinner();
  private readonly path = new PathSampler();
  private readonly version2: Version2Bones | undefined;
  private readonly orders = new Map<Skin | undefined, UpdateOrder>();

  constructor(readonly data: SkeletonData) {
    this.space = new BoneSpace(data);
    this.constrained = new Float64Array(data.setup.length);
    this.version2 = data.version < 30 ? new Version2Bones(this.space, this.limb) : undefined;
  }

  orderFor(skin: Skin | undefined): UpdateOrder {
    const key = skin && skin.bones.length + skin.constraints.length > 0 ? skin : undefined;
    const order = this.orders.get(key) ?? planUpdates(this.data, key);
    this.orders.set(key, order);
    return order;
  }

  solve(skeleton: Skeleton, world: Float64Array): void {
    const { space, version2 } = this;
    const { constraints } = this.data;
    const { values } = skeleton.pose;
    const { steps } = skeleton.updateOrder;
    const { changed } = space;
    const local = constraints.length > 0 ? this.constrained : values;
    if (local !== values) local.set(values);
    changed.fill(Changed.Nothing);
    space.local = local;
    space.world = world;
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i];
      if (step < 0) {
        this.constrain(skeleton, constraints[~step]);
      } else if (version2) {
        version2.place(step);
      } else {
        // A bone that is placed again, because an ancestor has moved, loses what constraints did to it.
        if (changed[step] !== Changed.Nothing) {
          changed[step] = Changed.Nothing;
          for (let at = step * BONE_VALUES, end = at + BONE_VALUES; at < end; at++) local[at] = values[at];
        }
        placeBone(space, step);
      }
    }
  }

  private constrain(skeleton: Skeleton, constraint: Constraint): void {
    const { space } = this;
    if (constraint.kind === 'transform') return applyTransform(space, constraint);
    if (constraint.kind === 'ik')
      return this.version2 ? this.version2.applyIk(constraint) : applyIk(space, this.limb, constraint);
    const { target: slot, at } = constraint;
    const shape = skeleton.attachments[slot]?.shape;
    const isMixedIn = space.local[at + PathValue.RotateMix] > 0 || space.local[at + PathValue.TranslateMix] > 0;
    if (shape?.kind !== 'path' || !isMixedIn) return;
    this.path.use(shape, this.skinner.place(skeleton, space.world, slot, shape.vertices));
    applyPath(space, this.path, constraint);
  }
}
