import type { Attachment } from './attachments.ts';
import { type DrawOrderKey, expandDrawOrder, SETUP_ORDER } from './draw-order.ts';
import { Pose } from './pose.ts';
import { BONE_VALUES, NONE, type SkeletonData, type Skin, SLOT_VALUES } from './skeleton-data.ts';
import { newWorld } from './solve/bone-space.ts';
import type { Solver } from './solve/solver.ts';
import type { UpdateOrder } from './solve/update-order.ts';

/** One instance of a skeleton: its pose, its skin, and what each slot shows. */
export class Skeleton {
  readonly data: SkeletonData;
  readonly pose: Pose;
  /** By slot. */
  readonly attachments: (Attachment | undefined)[];
  drawOrderKey: DrawOrderKey = SETUP_ORDER;
  skin: Skin | undefined = undefined;
  updateOrder: UpdateOrder;

  private readonly matrices: Float64Array;
  private isSolved = false;
  private readonly order: Uint16Array;
  private expandedKey: DrawOrderKey | undefined = undefined;

  constructor(readonly solver: Solver) {
    this.data = solver.data;
    this.pose = new Pose(this.data);
    this.attachments = this.data.slots.map(({ placeholder }) => this.attachmentFor(placeholder));
    this.updateOrder = solver.orderFor(undefined);
    this.matrices = newWorld(this.data);
    this.order = new Uint16Array(this.data.slots.length);
  }

  /** The bones' matrices in the skeleton's space, as `matrixAt` lays them out. They are computed when first asked for. */
  get world(): Float64Array {
    this.solve();
    return this.matrices;
  }

  /** The slots, from back to front. */
  get drawOrder(): Uint16Array {
    if (this.expandedKey !== this.drawOrderKey) expandDrawOrder((this.expandedKey = this.drawOrderKey), this.order);
    return this.order;
  }

  /** Has the bones follow the pose. Until it is called, they stay where they were, as they do in Cocos until an update. */
  poseChanged(): void {
    this.isSolved = false;
  }

  /** The pose's values, for a change that is to show only after the next `poseChanged`. */
  editValues(): Float64Array {
    this.solve();
    return this.pose.values;
  }

  attachmentFor(placeholder: number): Attachment | undefined {
    if (placeholder === NONE) return undefined;
    return this.skin?.attachments.get(placeholder) ?? this.data.defaultSkin?.attachments.get(placeholder);
  }

  /** Has a slot show what the skin has for a placeholder. */
  show(slot: number, placeholder: number): void {
    const attachment = this.attachmentFor(placeholder);
    if (attachment === this.attachments[slot]) return;
    this.attachments[slot] = attachment;
    this.pose.deforms[slot]?.clear();
  }

  /** What the old skin showed is replaced where the new one has something in its place, and otherwise stays. */
  setSkin(skin: Skin | undefined): void {
    const old = this.skin;
    if (skin === old) return;
    this.skin = skin;
    const order = this.solver.orderFor(skin);
    if (order !== this.updateOrder) this.poseChanged();
    this.updateOrder = order;
    this.data.slots.forEach((slot, index) => {
      const shown = this.attachments[index];
      const isOfOld = shown !== undefined && old?.attachments.get(shown.placeholder) === shown;
      const placeholder = !old ? slot.placeholder : isOfOld ? shown.placeholder : NONE;
      if (skin?.attachments.has(placeholder)) this.show(index, placeholder);
    });
  }

  /** The constraints go back too. */
  setBonesToSetupPose(): void {
    const { bones, constraints, setup } = this.data;
    const values = this.editValues();
    values.set(setup.subarray(0, bones.length * BONE_VALUES));
    const first = constraints.reduce((least, { at }) => Math.min(least, at), setup.length);
    values.set(setup.subarray(first), first);
  }

  setSlotsToSetupPose(): void {
    const { slots, setup } = this.data;
    const values = this.editValues();
    this.drawOrderKey = SETUP_ORDER;
    slots.forEach(({ at, placeholder }, slot) => {
      values.set(setup.subarray(at, at + SLOT_VALUES), at);
      this.show(slot, placeholder);
      this.pose.deforms[slot]?.clear();
    });
  }

  private solve(): void {
    if (this.isSolved) return;
    this.isSolved = true;
    this.solver.solve(this, this.matrices);
  }
}
