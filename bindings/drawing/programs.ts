import { loadFiles, loadSources, ProgramCache } from '../../core/shaders/program-cache.ts';
import { Program } from '../../core/shaders/program.ts';
import type { Binder } from '../tolua/binder.ts';
import { type ClassDeclaration, defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { uniform } from './gl-names.ts';

export const APPLIED = 'The engine does this for each draw.';
const REBUILT = 'Programs are built when they are needed, also after a lost context.';

export const shaderArgs = [t.optional(t.string, ''), t.string, t.optional(t.string, '')] as const;

export const programsOf = (lua: Binder): ProgramCache => lua.engine.service(ProgramCache);

export function linked(program: Program | undefined): Program | undefined {
  program?.link();
  return program;
}

function setUniform(program: Program, name: string | undefined, values: readonly number[]): void {
  if (name !== undefined) program.setUniform(name, values);
}

/** One setter for each size and type, as OpenGL has them. */
function withUniformSetters(declaration: ClassDeclaration<Program>): ClassDeclaration<Program> {
  const doc = 'Sets a uniform, for the states that do not set it themselves.';
  for (const suffix of ['1i', '2i', '3i', '4i', '1f', '2f', '3f', '4f', 'F32', 'I32']) {
    declaration.method(
      `setUniformLocation${suffix.endsWith('32') ? '' : 'With'}${suffix}`,
      doc,
      [uniform, t.rest(t.number)],
      setUniform,
    );
  }
  for (const suffix of ['2iv', '3iv', '4iv', '1fv', '2fv', '3fv', '4fv', 'Matrix2fv', 'Matrix3fv', 'Matrix4fv']) {
    declaration.method(`setUniformLocationWith${suffix}`, doc, [uniform, t.list(t.number)], setUniform);
  }
  return declaration;
}

export const programBindings = [
  withUniformSetters(
    defineClass('cc.GLProgram', Program, 'cc.Ref', 'A vertex shader and a fragment shader, in GLSL ES 1.00.')
      .constructs('new', 'An empty program.', [], (lua) => new Program(lua.engine))
      .constructs(
        'createWithByteArrays',
        'From two sources, and defines separated by semicolons.',
        shaderArgs,
        (lua, vertex, fragment, defines) => linked(loadSources(new Program(lua.engine), vertex, fragment, defines)),
      )
      .constructs(
        'createWithFilenames',
        'From two files; nil when one cannot be read.',
        shaderArgs,
        (lua, vertex, fragment, defines) => linked(loadFiles(new Program(lua.engine), vertex, fragment, defines)),
      )
      .constructs('create', 'As createWithFilenames.', shaderArgs, (lua, vertex, fragment, defines) =>
        linked(loadFiles(new Program(lua.engine), vertex, fragment, defines)),
      )
      .query(
        'initWithByteArrays',
        'Takes two sources, and returns whether they compile.',
        shaderArgs,
        t.boolean,
        (self, vertex, fragment, defines) => loadSources(self, vertex, fragment, defines).link(),
      )
      .mutates()
      .query(
        'initWithFilenames',
        'Takes two files, and returns whether they compile.',
        shaderArgs,
        t.boolean,
        (self, vertex, fragment, defines) => loadFiles(self, vertex, fragment, defines)?.link() ?? false,
      )
      .mutates()
      .method(
        'bindAttribLocation',
        'Gives an attribute of its own name the position (0), the colour (1) or the texture coordinates (2).',
        [t.string, t.integer],
        (self, name, location) => self.bindAttribute(name, location),
      )
      .query('link', 'Whether it compiles. Headless, where there is no compiler, it is true.', [], t.boolean, (self) =>
        self.link(),
      )
      .mutates()
      .query(
        'getVertexShaderLog',
        "The compiler's complaints, if any.",
        [],
        t.string,
        (self) => self.logs?.vertex ?? '',
      )
      .query(
        'getFragmentShaderLog',
        "The compiler's complaints, if any.",
        [],
        t.string,
        (self) => self.logs?.fragment ?? '',
      )
      .inert('use', APPLIED)
      .inert('updateUniforms', APPLIED)
      .inert('setUniformsForBuiltins', APPLIED)
      .inert('reset', REBUILT),
  ),

  defineClass('cc.GLProgramCache', ProgramCache, undefined, 'Programs by name, with the stock ones.')
    .constructs('getInstance', 'The one cache.', [], programsOf)
    .pure()
    .static('destroyInstance', 'Forgets all but the stock programs.', [], t.none, (lua) => programsOf(lua).clear())
    .query(
      'getGLProgram',
      'The program of this name, or nil.',
      [t.string],
      t.optional(t.object(Program)),
      (self, name) => self.get(name),
    )
    .method(
      'addGLProgram',
      'Keeps a program under a name.',
      [t.optional(t.object(Program)), t.string],
      (self, program, name) => self.set(name, program),
    )
    .constructs('new', 'Another cache.', [], (lua) => new ProgramCache(lua.engine))
    .inert('reloadDefaultGLProgramsRelativeToLights', REBUILT)
    .inert('loadDefaultGLPrograms', REBUILT)
    .inert('reloadDefaultGLPrograms', REBUILT),

  defineNamespace('cc', 'The engine.').constants({
    ATTRIBUTE_NAME_POSITION: 'a_position',
    ATTRIBUTE_NAME_COLOR: 'a_color',
    ATTRIBUTE_NAME_TEX_COORD: 'a_texCoord',
    VERTEX_ATTRIB_POSITION: 0,
    VERTEX_ATTRIB_COLOR: 1,
    VERTEX_ATTRIB_TEX_COORD: 2,
    VERTEX_ATTRIB_TEX_COORDS: 2,
    VERTEX_ATTRIB_MAX: 3,
    ...numbered('P_MATRIX MV_MATRIX MVP_MATRIX TIME SIN_TIME COS_TIME RANDOM01 SAMPLER MAX', 'UNIFORM_'),
    UNIFORM_P_MATRIX_S: 'CC_PMatrix',
    UNIFORM_MV_MATRIX_S: 'CC_MVMatrix',
    UNIFORM_MVP_MATRIX_S: 'CC_MVPMatrix',
    UNIFORM_TIME_S: 'CC_Time',
    UNIFORM_SIN_TIME_S: 'CC_SinTime',
    UNIFORM_COS_TIME_S: 'CC_CosTime',
    UNIFORM_RANDOM01_S: 'CC_Random01',
    UNIFORM_SAMPLER_S: 'CC_Texture0',
    UNIFORM_ALPHA_TEST_VALUE_S: 'CC_AlphaValue',
    VERTEX_ATTRIB_FLAG_NONE: 0,
    VERTEX_ATTRIB_FLAG_POSITION: 1,
    VERTEX_ATTRIB_FLAG_COLOR: 2,
    VERTEX_ATTRIB_FLAG_TEX_COORDS: 4,
    VERTEX_ATTRIB_FLAG_POS_COLOR_TEX: 7,
    SHADER_POSITION_COLOR: 'ShaderPositionColor',
    SHADER_POSITION_TEXTURE: 'ShaderPositionTexture',
    SHADER_POSITION_TEXTURE_A8_COLOR: 'ShaderPositionTextureA8Color',
    SHADER_POSITION_TEXTURE_COLOR: 'ShaderPositionTextureColor',
    SHADER_POSITION_TEXTURE_COLOR_ALPHA_TEST: 'ShaderPositionTextureColorAlphaTest',
    SHADER_POSITION_TEXTURE_U_COLOR: 'ShaderPositionTexture_uColor',
    SHADER_POSITION_U_COLOR: 'ShaderPosition_uColor',
  }),
];
