import { type Shape, Vertices } from '../attachments.ts';
import type { Skin } from '../skeleton-data.ts';
import type { BinaryInput } from './binary-input.ts';
import type { SkeletonBuilder } from './skeleton-builder.ts';
import { type LinkedMesh, SkinBuilder, triangleIndices, weightedVertices } from './skin-builder.ts';

const TYPES = ['region', 'boundingBox', 'mesh', 'linked', 'path', 'point', 'clipping'] as const;
const VERSION_2_TYPES = ['region', 'boundingBox', 'mesh', 'weighted'] as const;

/** @param hasEditorData Whether the file has what Spine calls nonessential data, which is skipped. */
export function readBinarySkins(input: BinaryInput, skeleton: SkeletonBuilder, hasEditorData: boolean): void {
  const builder = new SkinBuilder(skeleton);
  const shapes = new ShapeReader(input, skeleton, hasEditorData);
  const fill = (skin: Skin, slotCount: number): void => {
    input.repeat(slotCount, () => {
      const slot = input.index(skeleton.slots, 'slot');
      input.list(() => {
        const placeholder = input.name() ?? '';
        builder.add(skin, slot, placeholder, () => shapes.read(input.name() ?? placeholder));
      });
    });
  };
  // An empty default skin is not counted among the skins.
  const defaultSlots = input.count();
  if (defaultSlots > 0) fill(builder.addSkin('default'), defaultSlots);
  input.list(() => {
    const name = input.name() ?? '';
    const hasLists = skeleton.version >= 38;
    const bones = hasLists ? input.list(() => input.index(skeleton.bones, 'bone')) : [];
    const constraints = (hasLists ? (['ik', 'transform', 'path'] as const) : []).flatMap((kind) =>
      input.list(() => input.oneOf(skeleton.constraints[kind], `${kind} constraint`)),
    );
    fill(builder.addSkin(name, bones, constraints), input.count());
  });
  builder.linkMeshes();
}

class ShapeReader {
  constructor(
    private readonly input: BinaryInput,
    private readonly skeleton: SkeletonBuilder,
    private readonly hasEditorData: boolean,
  ) {}

  read(name: string): Shape | LinkedMesh {
    return this.skeleton.version < 30 ? this.readVersion2(name) : this.readVersion3(name);
  }

  private readVersion3(name: string): Shape | LinkedMesh {
    const { input } = this;
    const kind = input.oneOf(TYPES, 'attachment type');
    if (kind === 'region' || kind === 'mesh' || kind === 'linked') return this.readImage(kind, input.name() ?? name);
    let shape: Shape;
    if (kind === 'boundingBox') {
      shape = { kind, vertices: this.vertices(input.count()) };
    } else if (kind === 'point') {
      const [, x, y] = input.floats(3);
      shape = { kind, vertices: new Vertices(Float32Array.of(x, y)) };
    } else if (kind === 'clipping') {
      shape = { kind, endSlot: input.index(this.skeleton.slots, 'slot'), vertices: this.vertices(input.count()) };
    } else {
      const [closed, constantSpeed, vertices] = [input.boolean(), input.boolean(), this.vertices(input.count())];
      const lengths = Float32Array.from(input.floats(Math.floor(vertices.count / 3)));
      shape = { kind, closed, constantSpeed, vertices, lengths };
    }
    if (this.hasEditorData) input.color();
    return shape;
  }

  private readImage(kind: 'region' | 'mesh' | 'linked', path: string): Shape | LinkedMesh {
    const { input } = this;
    if (kind === 'region') {
      const [rotation, x, y, scaleX, scaleY, width, height] = input.floats(7);
      return { kind, path, color: input.color(), x, y, rotation, scaleX, scaleY, width, height };
    }
    const color = input.color();
    if (kind === 'linked') {
      const [skin, parent, inheritsDeform] = [input.name(), input.name() ?? '', input.boolean()];
      if (this.hasEditorData) input.floats(2);
      return { kind, path, color, skin, parent, inheritsDeform };
    }
    const count = input.count();
    const uvs = Float32Array.from(input.floats(2 * count));
    const [triangles, vertices] = [this.triangles(count), this.vertices(count)];
    this.skipOutline(() => input.short());
    return { kind, path, color, uvs, triangles, vertices };
  }

  private readVersion2(name: string): Shape {
    const { input } = this;
    const kind = input.oneOf(VERSION_2_TYPES, 'attachment type');
    if (kind === 'boundingBox') return { kind, vertices: new Vertices(Float32Array.from(input.floats(input.count()))) };
    const path = input.string() ?? name;
    if (kind === 'region') {
      const [x, y, scaleX, scaleY, rotation, width, height] = input.floats(7);
      return { kind, path, color: input.color(), x, y, rotation, scaleX, scaleY, width, height };
    }
    const uvs = Float32Array.from(input.floats(input.count()));
    const [triangles, numbers, color] = [this.triangles(uvs.length / 2), input.floats(input.count()), input.color()];
    this.skipOutline(() => input.varint());
    const vertices =
      kind === 'mesh'
        ? new Vertices(Float32Array.from(numbers))
        : weightedVertices(numbers, this.skeleton.bones.length);
    return { kind: 'mesh', path, color, uvs, triangles, vertices };
  }

  private triangles(vertexCount: number): Uint16Array {
    const indices = this.input.list(() => this.input.short());
    return triangleIndices(indices, vertexCount);
  }

  private vertices(count: number): Vertices {
    const { input } = this;
    if (!input.boolean()) return new Vertices(Float32Array.from(input.floats(2 * count)));
    const numbers: number[] = [];
    input.repeat(count, () => {
      const bones = input.count();
      numbers.push(bones);
      input.repeat(bones, () => numbers.push(input.varint(), input.float(), input.float(), input.float()));
    });
    return weightedVertices(numbers, this.skeleton.bones.length);
  }

  /** The length of a mesh's hull, and for the editor its edges and its size. */
  private skipOutline(readEdge: () => number): void {
    this.input.varint();
    if (!this.hasEditorData) return;
    this.input.list(readEdge);
    this.input.floats(2);
  }
}
