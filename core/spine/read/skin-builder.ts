import { type Attachment, type Rgba, type Shape, Vertices } from '../attachments.ts';
import type { Constraint, Skin } from '../skeleton-data.ts';
import { checkCount } from './limits.ts';
import type { SkeletonBuilder } from './skeleton-builder.ts';

/** A mesh that has the vertices and triangles of another mesh of its slot. */
export interface LinkedMesh {
  readonly kind: 'linked';
  readonly path: string;
  readonly color: Rgba;
  readonly skin: string | undefined;
  readonly parent: string;
  readonly inheritsDeform: boolean;
}

/** @param numbers For each vertex, a count of bones and then for each of them its index, an x, a y and a weight. */
export function weightedVertices(numbers: ArrayLike<number>, boneCount: number): Vertices {
  const [points, ends, bones, shares]: number[][] = [[], [], [], []];
  for (let at = 0; at < numbers.length;) {
    const count = numbers[at++];
    const end = at + 4 * count;
    if (!Number.isInteger(count) || count < 1 || end > numbers.length) throw new Error('its weights are damaged');
    for (; at < end; at += 4) {
      const bone = numbers[at];
      if (!Number.isInteger(bone) || bone < 0 || bone >= boneCount) {
        throw new Error(`it is weighted to bone ${bone}, and there are ${boneCount} bones`);
      }
      bones.push(bone);
      points.push(numbers[at + 1], numbers[at + 2]);
      shares.push(numbers[at + 3]);
    }
    ends.push(bones.length);
  }
  const weights = { ends: Int32Array.from(ends), bones: Uint16Array.from(bones), shares: Float32Array.from(shares) };
  return new Vertices(Float32Array.from(points), weights);
}

export function triangleIndices(indices: readonly number[], vertexCount: number): Uint16Array {
  const bad = indices.find((index) => !Number.isInteger(index) || index < 0 || index >= vertexCount);
  if (bad !== undefined) throw new Error(`a triangle uses vertex ${bad}, and there are ${vertexCount} vertices`);
  if (indices.length % 3 !== 0) throw new Error('its last triangle is incomplete');
  return Uint16Array.from(indices);
}

function checkShape(shape: Shape): void {
  if (shape.kind === 'region') return;
  const { count, points } = shape.vertices;
  checkCount('vertices in one attachment', count);
  if (points.length % 2 !== 0) throw new Error('its last vertex is incomplete');
  if (shape.kind === 'mesh' && shape.uvs.length !== 2 * count) {
    throw new Error(`it has ${count} vertices and ${shape.uvs.length / 2} texture coordinates`);
  }
  if (shape.kind !== 'path') return;
  const curves = count / 3 - (shape.closed ? 0 : 1);
  if (count % 3 !== 0 || curves < 1 || shape.lengths.length < curves) {
    throw new Error(`${count} vertices and ${shape.lengths.length} lengths do not make a path`);
  }
}

/** Fills the skins of a skeleton. */
export class SkinBuilder {
  private readonly links: { skin: Skin; slot: number; name: string; link: LinkedMesh }[] = [];
  private meshVertices = 0;

  constructor(private readonly skeleton: SkeletonBuilder) {}

  addSkin(name: string, bones: readonly number[] = [], constraints: readonly Constraint[] = []): Skin {
    const skin = { name, attachments: new Map(), bones, constraints };
    this.skeleton.skins.push(skin);
    return skin;
  }

  /** An error in `read` or in what it gives is put down to the attachment. */
  add(skin: Skin, slot: number, name: string, read: () => Shape | LinkedMesh): void {
    try {
      const shape = read();
      if (shape.kind === 'linked') this.links.push({ skin, slot, name, link: shape });
      else this.attach(skin, slot, name, shape);
    } catch (cause) {
      const where = `the attachment "${name}" of the slot "${this.skeleton.slots[slot].name}"`;
      throw new Error(`${where}: ${(cause as Error).message}`, { cause });
    }
  }

  /** Call it after the last skin, since a mesh may be linked to one that comes later. */
  linkMeshes(): void {
    const skins = new Map(this.skeleton.skins.map((skin) => [skin.name, skin]));
    for (const { skin, slot, name, link } of this.links) {
      const parent = skins.get(link.skin ?? 'default')?.attachments.get(this.skeleton.placeholder(slot, link.parent));
      if (parent?.shape.kind !== 'mesh') {
        throw new Error(`the mesh "${name}" is linked to "${link.parent}", which is not a mesh of its slot`);
      }
      const shape = { ...parent.shape, path: link.path, color: link.color };
      this.attach(skin, slot, name, shape, link.inheritsDeform ? parent : undefined);
    }
  }

  private attach(skin: Skin, slot: number, name: string, shape: Shape, deformedLike?: Attachment): void {
    checkShape(shape);
    if (shape.kind === 'mesh') checkCount('mesh vertices', (this.meshVertices += shape.vertices.points.length / 2));
    const { attachments } = this.skeleton;
    const [index, placeholder] = [attachments.length, this.skeleton.placeholder(slot, name)];
    attachments.push({ index, slot, placeholder, name, shape, deformedLike: deformedLike?.index ?? index });
    skin.attachments.set(placeholder, attachments[index]);
  }
}
