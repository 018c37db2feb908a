import { decodeTextFile } from '../assets/text-file.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Stage } from '../render/shader-source.ts';
import { Program } from './program.ts';

export const DEFAULT_PROGRAM = 'ShaderPositionTextureColor_noMVP';

const VARYINGS = 'varying vec4 v_fragmentColor; varying vec2 v_texCoord;';

/** It serves the stock programs whose names speak of a matrix too: where a node appears is the same either way. */
const DEFAULT_VERTEX: Stage = {
  name: 'the default vertex shader',
  text: `attribute vec4 a_position; attribute vec4 a_color; attribute vec2 a_texCoord; ${VARYINGS}
    void main() { v_fragmentColor = a_color; v_texCoord = a_texCoord; gl_Position = CC_PMatrix * a_position; }`,
};

interface Stock {
  /** The fragment's colour, from `texel` and `tint`. */
  readonly color: string;
  readonly uniform?: string;
  readonly discard?: string;
  readonly equivalent?: Program['equivalent'];
}

const PLAIN: Stock = { color: 'texel * tint', equivalent: 'plain' };
const ALPHA_TEST: Stock = {
  color: 'texel * tint',
  uniform: 'float CC_alpha_value',
  discard: 'texel.a <= CC_alpha_value',
};

const STOCK: ReadonlyMap<string, Stock> = new Map(
  Object.entries({
    [DEFAULT_PROGRAM]: PLAIN,
    ShaderPositionTextureColor: PLAIN,
    ShaderPositionLengthTextureColor: PLAIN,
    ShaderLabelNormal: PLAIN,
    ShaderLabelOutline: PLAIN,
    ShaderUIGrayScale: { ...PLAIN, equivalent: 'grey' },
    ShaderPositionTextureColorAlphaTest: ALPHA_TEST,
    ShaderPositionTextureColorAlphaTest_NoMV: ALPHA_TEST,
    ShaderPositionColor: { color: 'tint' },
    ShaderPositionColor_noMVP: { color: 'tint' },
    ShaderPositionTexture: { color: 'texel' },
    ShaderPositionTextureA8Color: { color: 'tint * texel.a' },
    ShaderPositionTexture_uColor: { color: 'texel * u_color', uniform: 'vec4 u_color' },
    ShaderPosition_uColor: { color: 'u_color', uniform: 'vec4 u_color' },
  }),
);

function fragmentOf({ color, uniform, discard }: Stock): string {
  return `${VARYINGS} ${uniform ? `uniform ${uniform};` : ''}
    void main() {
      vec4 texel = texture2D(CC_Texture0, v_texCoord), tint = v_fragmentColor;
      ${discard ? `if (${discard}) discard;` : ''}
      gl_FragColor = ${color};
    }`;
}

/** Programs by name. Cocos's stock programs for 2D are in it from the start. */
export class ProgramCache {
  private readonly programs = new Map<string, Program>();

  constructor(private readonly engine: Engine) {}

  get(name: string): Program | undefined {
    const stock = STOCK.get(name);
    if (stock && !this.programs.has(name)) {
      const program = new Program(this.engine).load(DEFAULT_VERTEX, { name, text: fragmentOf(stock) });
      program.equivalent = stock.equivalent;
      this.programs.set(name, program);
    }
    return this.programs.get(name);
  }

  set(name: string, program: Program | undefined): void {
    if (program) this.programs.set(name, program);
    else this.programs.delete(name);
  }

  /** Forgets all but the stock programs. */
  clear(): void {
    this.programs.clear();
  }
}

/** An empty vertex shader stands for the default one. */
export function loadSources(program: Program, vertex: string, fragment: string, defines: string): Program {
  const vertexStage = vertex.trim() ? { name: 'the vertex shader', text: vertex } : DEFAULT_VERTEX;
  return program.load(vertexStage, { name: 'the fragment shader', text: fragment }, defines);
}

/** As `loadSources`. A file that cannot be read gives a warning and `undefined`. */
export function loadFiles(
  program: Program,
  vertexFile: string,
  fragmentFile: string,
  defines: string,
): Program | undefined {
  const { engine } = program;
  const read = (name: string): Stage | undefined => {
    try {
      const path = engine.files.locate(name);
      return { name: path.slice(1), text: decodeTextFile(engine.files.read(path)) };
    } catch (error) {
      engine.warn(`cannot load shader "${name}": ${messageOf(error)}`);
      return undefined;
    }
  };
  const [vertex, fragment] = [vertexFile ? read(vertexFile) : DEFAULT_VERTEX, read(fragmentFile)];
  return vertex && fragment && program.load(vertex, fragment, defines);
}
