import { DEFAULT_PROGRAM, loadFiles } from '../../core/shaders/program-cache.ts';
import { ProgramState, Program } from '../../core/shaders/program.ts';
import { swapRef } from '../../core/ref.ts';
import type { UniformValue } from '../../core/render/shading.ts';
import { Texture } from '../../core/render/texture.ts';
import { Layer, Scene } from '../../core/scene/layer.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Codec } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { glName, uniform } from './gl-names.ts';
import { APPLIED, linked, programsOf, shaderArgs } from './programs.ts';

const program = t.object(Program);
const state = t.object(ProgramState);

function set(self: ProgramState, name: string | undefined, value: UniformValue): void {
  if (name !== undefined) self.setUniform(name, value);
}

function named(lua: Binder, name: string): ProgramState | undefined {
  const found = programsOf(lua).get(name);
  if (!found) lua.engine.warn(`there is no program named "${name}" in the GLProgramCache`);
  return found?.sharedState;
}

function fromFiles(lua: Binder, vertex: string, fragment: string, defines: string): ProgramState | undefined {
  const cache = programsOf(lua);
  const key = `${vertex}+${fragment}+${defines}`;
  const found = cache.get(key) ?? linked(loadFiles(new Program(lua.engine), vertex, fragment, defines));
  cache.set(key, found);
  return found?.sharedState;
}

/** `setUniformName`, and `setUniformNamev` for an array. */
function addSetters<T>(
  declaration: ClassDeclaration<ProgramState>,
  name: string,
  type: Codec<T>,
  parts: (value: T) => number[],
): void {
  declaration
    .method(`setUniform${name}`, 'Sets a uniform.', [uniform, type], (self, key, value) => set(self, key, parts(value)))
    .method(
      `setUniform${name}v`,
      'Sets so many elements of an array.',
      [uniform, t.integer, t.list(type)],
      (self, key, count, values) => set(self, key, values.slice(0, count).flatMap(parts)),
    );
}

function stateClass(): ClassDeclaration<ProgramState> {
  const declaration = defineClass(
    'cc.GLProgramState',
    ProgramState,
    'cc.Ref',
    'A program with values for its uniforms.',
  )
    .constructs('create', 'A state of its own.', [program], (_, source) => new ProgramState(source))
    .constructs('getOrCreateWithGLProgram', "The program's shared state.", [program], (_, source) => source.sharedState)
    .pure()
    .constructs(
      'getOrCreateWithGLProgramName',
      "A cached program's shared state; nil when there is none.",
      [t.string],
      named,
    )
    .pure()
    .constructs(
      'getOrCreateWithShaders',
      'The shared state of two files and their defines; nil when one cannot be read.',
      shaderArgs,
      fromFiles,
    )
    .pure()
    .query('clone', 'A state of its own, with the same values.', [], state, (self) => self.clone())
    .creates()
    .property('GLProgram', 'The program.', program, 'program')
    .method('setUniformInt', 'Sets a uniform.', [uniform, t.integer], (self, name, value) => set(self, name, [value]))
    .method('setUniformMat4', 'Sets a uniform, from 16 numbers.', [uniform, t.list(t.number)], set)
    .method('setUniformTexture', 'Sets a sampler.', [uniform, glName(Texture)], set)
    .query(
      'getUniformCount',
      'How many uniforms of its own the program declares.',
      [],
      t.integer,
      (self) => self.program.source?.variables('uniform').length ?? 0,
    )
    .query(
      'getVertexAttribCount',
      'How many attributes it declares.',
      [],
      t.integer,
      (self) => self.program.source?.variables('attribute').length ?? 0,
    )
    .query('getVertexAttribsFlags', '0: no attribute has data of its own.', [], t.integer, () => 0)
    .inert('apply', APPLIED)
    .inert('applyGLProgram', APPLIED)
    .inert('applyAttributes', APPLIED)
    .inert('applyUniforms', APPLIED);
  addSetters(declaration, 'Float', t.number, (value) => [value]);
  addSetters(declaration, 'Vec2', t.point, ({ x, y }) => [x, y]);
  addSetters(declaration, 'Vec3', t.vec3, ({ x, y, z }) => [x, y, z]);
  addSetters(declaration, 'Vec4', t.vec4, ({ x, y, z, w }) => [x, y, z, w]);
  return declaration;
}

function setState(node: Node, next: ProgramState | undefined): void {
  node.programState = swapRef(node.programState, next);
}

const programOf = (node: Node, lua: Binder): Program =>
  node.programState?.program ?? (programsOf(lua).get(DEFAULT_PROGRAM) as Program);

const CONTAINERS: readonly unknown[] = [Node, Layer, Scene];
const hasProgram = (node: Node): boolean => node.programState !== undefined || !CONTAINERS.includes(node.constructor);

/** A node that has none gets one, so that a change to it shows on that node alone. */
function stateOf(node: Node, lua: Binder): ProgramState {
  return (node.programState ??= new ProgramState(programOf(node, lua)).retain());
}

export const programStateBindings = [
  stateClass(),
  extendClass('cc.Texture2D', Texture).query(
    'getGLProgram',
    'The default program.',
    [],
    program,
    (_, lua) => programsOf(lua).get(DEFAULT_PROGRAM) as Program,
  ),
  extendClass('cc.Node', Node)
    .method(
      'setGLProgramState',
      'Shades the node itself, and not its children; nil is the default.',
      [t.optional(state)],
      setState,
    )
    .query(
      'getGLProgramState',
      'The state that shades it; nil for a node that draws nothing.',
      [],
      t.optional(state),
      (self, lua) => (hasProgram(self) ? stateOf(self, lua) : undefined),
    )
    .method(
      'setGLProgram',
      "Gives it the program's shared state, unless its state has that program already.",
      [t.optional(program)],
      (self, source) => {
        if (self.programState?.program !== source) setState(self, source?.sharedState);
      },
    )
    .query('getGLProgram', 'The same for the program.', [], t.optional(program), (self, lua) =>
      hasProgram(self) ? programOf(self, lua) : undefined,
    ),
];
