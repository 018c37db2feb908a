import { Program } from '../../core/shaders/program.ts';
import { type ShaderVariable, STOCK_ATTRIBUTES } from '../../core/render/shader-source.ts';
import { Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, codec, MISMATCH } from '../tolua/codec.ts';
import { defineNamespace, extendClass, numbered } from '../tolua/declare.ts';
import type { Type } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';

/** The numbers that OpenGL would give to programs, textures and uniforms, for scripts that pass them about. */
class GlNames {
  readonly locations: string[] = [];
  private readonly numbers = new WeakMap<object, number>();
  private readonly objects: WeakRef<object>[] = [];

  numberOf(object: object): number {
    const number = this.numbers.get(object) ?? this.objects.push(new WeakRef(object));
    this.numbers.set(object, number);
    return number;
  }

  objectOf(number: number): object | undefined {
    return this.objects[number - 1]?.deref();
  }
}

const namesOf = (lua: Binder): GlNames => lua.engine.service(GlNames);
const NOWHERE = -1;

/** Written as its number, and read from that or from the object. */
export function glName<T extends object>(type: Type<T>): Codec<T> {
  const object = t.object(type);
  return {
    ...object,
    type: `${object.type}|integer`,
    read(value, lua) {
      if (typeof value !== 'number') return object.read(value, lua);
      const found = namesOf(lua).objectOf(value);
      return found instanceof type ? found : MISMATCH;
    },
    write: (value, lua) => namesOf(lua).numberOf(value),
  };
}

/** A uniform's name, or its location. As in OpenGL, the location -1 names nothing: it is read as `undefined`. */
export const uniform = codec<string | undefined>(
  'string|integer',
  (value, lua) => {
    if (typeof value !== 'number') return t.string.read(value, lua);
    return value === NOWHERE ? undefined : (namesOf(lua).locations[value] ?? MISMATCH);
  },
  (name, lua) => {
    if (name === undefined) return NOWHERE;
    const { locations } = namesOf(lua);
    return locations.includes(name) ? locations.indexOf(name) : locations.push(name) - 1;
  },
  "uniform's name or location",
);

const locate = (program: Program, name: string): string | undefined =>
  program.source?.mentions(name) ? name : undefined;
const LOCATION = "A uniform's location, or -1.";

/** OpenGL's numbers. */
const TYPES: Readonly<Record<string, number>> = {
  int: 0x1404,
  float: 0x1406,
  ...numbered(
    'vec2 vec3 vec4 ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler1D sampler2D sampler3D samplerCube',
    '',
    0x8b50,
  ),
};

const variable = { name: t.string, size: t.integer, type: t.mapped(t.integer, String, (name) => TYPES[name] ?? 0) };
const uniformInfo = t.record<ShaderVariable & { location: string | undefined }>('table', {
  ...variable,
  location: uniform,
});
const attributeInfo = t.record<ShaderVariable & { index: number }>('table', { ...variable, index: t.integer });

function findUniform({ source }: Program, name: string): (ShaderVariable & { location: string }) | undefined {
  const found = source?.variables('uniform').find((each) => each.name === name);
  return found && { ...found, location: name };
}

function findAttribute({ source }: Program, name: string): (ShaderVariable & { index: number }) | undefined {
  const found = source?.variables('attribute').find((each) => each.name === name);
  return found && { ...found, index: source?.attributes[name] ?? STOCK_ATTRIBUTES.indexOf(name) };
}

export const glNameBindings = [
  extendClass('cc.Texture2D', Texture).query(
    'getName',
    'A number that stands for it in setUniformTexture.',
    [],
    glName(Texture),
    (self) => self,
  ),
  extendClass('cc.GLProgram', Program)
    .query('getProgram', 'A number that stands for it in gl.getUniformLocation.', [], glName(Program), (self) => self)
    .query(
      'getUniform',
      "A uniform's name, size, type and location, or nil.",
      [t.string],
      t.optional(uniformInfo),
      findUniform,
    )
    .query(
      'getVertexAttrib',
      "An attribute's name, size, type and index, or nil.",
      [t.string],
      t.optional(attributeInfo),
      findAttribute,
    )
    .query(
      'getAttribLocation',
      "An attribute's index, or -1.",
      [t.string],
      t.integer,
      (self, name) => findAttribute(self, name)?.index ?? NOWHERE,
    )
    .query('getUniformLocation', LOCATION, [t.string], uniform, locate)
    .query('getUniformLocationForName', LOCATION, [t.string], uniform, locate),
  defineNamespace('gl', 'OpenGL constants.')
    .func('getUniformLocation', LOCATION, [glName(Program), t.string], uniform, (_, program, name) =>
      locate(program, name),
    )
    .pure()
    .func(
      '_getUniformLocation',
      "The same, for a project's own Opengl.lua.",
      [glName(Program), t.string],
      uniform,
      (_, program, name) => locate(program, name),
    )
    .pure(),
];
