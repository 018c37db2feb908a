import { Program } from '../../core/shaders/program.ts';
import { Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, codec, MISMATCH } from '../tolua/codec.ts';
import { defineNamespace, extendClass } from '../tolua/declare.ts';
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
