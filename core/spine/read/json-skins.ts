import { type Shape, Vertices } from '../attachments.ts';
import { NONE, type Skin } from '../skeleton-data.ts';
import type { JsonFile } from './json-file.ts';
import type { JsonValue } from './json-value.ts';
import { type LinkedMesh, SkinBuilder, triangleIndices, weightedVertices } from './skin-builder.ts';

/** Before 3.3, a mesh with weights has a type of its own. */
const TYPES = [
  'region',
  'mesh',
  'skinnedmesh',
  'weightedmesh',
  'linkedmesh',
  'weightedlinkedmesh',
  'boundingbox',
  'path',
  'point',
  'clipping',
] as const;

/** From 3.8 the skins are a list, and before that an object. */
export function readJsonSkins(file: JsonFile, skins: JsonValue): void {
  const builder = new SkinBuilder(file.skeleton);
  const fill = (skin: Skin, slots: JsonValue): void => {
    file.skins.add(skin.name, skin);
    for (const [slot, attachments] of slots.entries()) {
      for (const [name, attachment] of attachments.entries()) {
        builder.add(skin, file.slots.get(slot), name, () => readShape(file, name, attachment));
      }
    }
  };
  if (Array.isArray(skins.value)) {
    for (const skin of skins.items()) {
      const namesIn = (key: string): string[] =>
        skin
          .get(key)
          .items()
          .map((name) => name.string());
      const bones = namesIn('bones').map((name) => file.bones.get(name));
      const constraints = (['ik', 'transform', 'path'] as const).flatMap((kind) =>
        namesIn(kind).map((name) => file[kind].get(name)),
      );
      fill(builder.addSkin(skin.get('name').string(), bones, constraints), skin.get('attachments'));
    }
  } else {
    for (const [name, slots] of skins.entries()) fill(builder.addSkin(name), slots);
  }
  builder.linkMeshes();
}

function readShape(file: JsonFile, placeholder: string, value: JsonValue): Shape | LinkedMesh {
  const type = value.get('type').choice(TYPES, 'region');
  const number = (key: string, fallback?: number): number => value.get(key).number(fallback);
  /** Vertices with weights take more numbers than two each. */
  const vertices = (count?: number): Vertices => {
    const numbers = value.get('vertices').numbers();
    const isRigid = count === undefined || numbers.length === 2 * count;
    return isRigid ? new Vertices(Float32Array.from(numbers)) : weightedVertices(numbers, file.skeleton.bones.length);
  };
  const counted = (): Vertices => vertices(value.get('vertexCount').isAbsent ? undefined : number('vertexCount'));

  switch (type) {
    case 'boundingbox':
      return { kind: 'boundingBox', vertices: counted() };
    case 'point':
      return { kind: 'point', vertices: new Vertices(Float32Array.of(number('x', 0), number('y', 0))) };
    case 'clipping': {
      const end = value.get('end').optionalString();
      return { kind: 'clipping', vertices: counted(), endSlot: end === undefined ? NONE : file.slots.get(end) };
    }
    case 'path':
      return {
        kind: 'path',
        vertices: counted(),
        closed: value.get('closed').boolean(),
        constantSpeed: value.get('constantSpeed').boolean(true),
        lengths: Float32Array.from(value.get('lengths').numbers()),
      };
  }

  const path = value.either('path', 'name').string(placeholder);
  const color = value.get('color').color();
  if (type === 'region') {
    const [x, y, rotation] = [number('x', 0), number('y', 0), number('rotation', 0)];
    const [scaleX, scaleY, width, height] = [
      number('scaleX', 1),
      number('scaleY', 1),
      number('width', 32),
      number('height', 32),
    ];
    return { kind: 'region', path, color, x, y, rotation, scaleX, scaleY, width, height };
  }
  const parent = value.get('parent').optionalString();
  if (parent !== undefined) {
    const inheritsDeform = value.either('deform', 'ffd').boolean(true);
    return { kind: 'linked', path, color, parent, skin: value.get('skin').optionalString(), inheritsDeform };
  }
  const uvs = Float32Array.from(value.get('uvs').numbers());
  const triangles = triangleIndices(value.get('triangles').numbers(), uvs.length / 2);
  return { kind: 'mesh', path, color, vertices: vertices(uvs.length / 2), uvs, triangles };
}
