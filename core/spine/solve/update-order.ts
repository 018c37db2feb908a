import { type Constraint, NONE, type SkeletonData, type Skin } from '../skeleton-data.ts';

/** In what order a skeleton's bones are placed and its constraints act, under one skin. */
export interface UpdateOrder {
  /** A bone's index, or the complement (`~`) of a constraint's. A bone may come more than once. */
  readonly steps: Int32Array;
  /** For each bone, whether it is there under the skin. */
  readonly active: Uint8Array;
}

/** Each constraint comes after the bones that it reads, and before the descendants of those that it moves. */
export function planUpdates(data: SkeletonData, skin: Skin | undefined): UpdateOrder {
  const { bones } = data;
  // A skin brings the ancestors of the bones that it lists.
  const listed = new Set(skin?.bones);
  for (const bone of listed) if (bones[bone].parent !== NONE) listed.add(bones[bone].parent);
  const active = Uint8Array.from(bones, ({ needsSkin }, bone) => Number(!needsSkin || listed.has(bone)));

  const steps: number[] = [];
  const placed = new Uint8Array(bones.length);
  const place = (bone: number): void => {
    const chain = [];
    for (let at = bone; at !== NONE && active[at] && !placed[at]; at = bones[at].parent) chain.push(at);
    for (const each of chain.reverse()) {
      placed[each] = 1;
      steps.push(each);
    }
  };
  const pathBones = bonesOfPaths(data);
  const ofSkin = new Set(skin?.constraints);

  data.constraints.forEach((constraint, index) => {
    const target = constraint.kind === 'path' ? data.slots[constraint.target].bone : constraint.target;
    if (!active[target] || (constraint.needsSkin && !ofSkin.has(constraint))) return;
    place(target);
    if (constraint.kind === 'path') for (const bone of pathBones.get(constraint.target) ?? []) place(bone);
    for (const bone of constraint.bones) place(placesItself(data, constraint, bone) ? bones[bone].parent : bone);
    steps.push(~index);
    const moved = new Uint8Array(bones.length);
    for (const bone of constraint.bones) moved[bone] = 1;
    bones.forEach(({ parent }, bone) => {
      if (parent !== NONE && moved[parent]) [moved[bone], placed[bone]] = [1, 0];
    });
    for (const bone of constraint.bones) placed[bone] = 1;
    // Spine 2 lets other bones lie between the two of a limb.
    const lower = constraint.bones[1];
    if (constraint.kind === 'ik' && lower !== undefined && bones[lower].parent !== constraint.bones[0])
      placed[lower] = 0;
  });
  bones.forEach((_, bone) => place(bone));
  return { steps: Int32Array.from(steps), active };
}

/** Whether the constraint works from the bone's local values, and so needs only its parent to be in place. */
function placesItself({ version }: SkeletonData, constraint: Constraint, bone: number): boolean {
  if (constraint.kind === 'ik') return version >= 30 && bone !== constraint.bones[0];
  return constraint.kind === 'transform' && constraint.local;
}

/** By slot, the bones to which its paths are weighted. */
function bonesOfPaths({ attachments }: SkeletonData): Map<number, Set<number>> {
  const bySlot = new Map<number, Set<number>>();
  for (const { slot, shape } of attachments) {
    if (shape.kind !== 'path') continue;
    const bones = bySlot.get(slot) ?? new Set();
    for (const bone of shape.vertices.weights?.bones ?? []) bones.add(bone);
    bySlot.set(slot, bones);
  }
  return bySlot;
}
