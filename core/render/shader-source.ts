/** What Cocos declares at the top of every shader. */
const BUILT_IN_UNIFORMS = {
  mat4: ['CC_PMatrix', 'CC_MVMatrix', 'CC_MVPMatrix'],
  mat3: ['CC_NormalMatrix'],
  vec4: ['CC_Time', 'CC_SinTime', 'CC_CosTime', 'CC_Random01'],
  sampler2D: ['CC_Texture0', 'CC_Texture1', 'CC_Texture2', 'CC_Texture3'],
};

/** By location. */
export const STOCK_ATTRIBUTES: readonly string[] = ['a_position', 'a_color', 'a_texCoord'];

/** A uniform or an attribute. */
export interface ShaderVariable {
  readonly name: string;
  /** Such as `vec2`. */
  readonly type: string;
  /** The length of an array, and else 1. */
  readonly size: number;
}

export interface Stage {
  /** What an error calls it: a file's path, or "the fragment shader". */
  readonly name: string;
  readonly text: string;
}

/** A pair of shaders in Cocos's dialect of GLSL ES 1.00, completed for WebGL. Their lines keep their numbers. */
export class ShaderSource {
  readonly vertex: Stage;
  readonly fragment: Stage;
  /** Equal for sources that compile to the same program. */
  readonly key: string;
  /** Whether it places vertices with a node's matrix. If not, it takes them in world space: Cocos's "noMVP". */
  readonly usesModel: boolean;
  private readonly words: ReadonlySet<string>;

  /**
   * @param defines Separated by semicolons, each a name and perhaps a value.
   * @param attributes Locations for attributes that do not have Cocos's names.
   */
  constructor(
    vertex: Stage,
    fragment: Stage,
    defines = '',
    readonly attributes: Readonly<Record<string, number>> = {},
  ) {
    this.vertex = { name: vertex.name, text: complete(vertex.text, defines) };
    this.fragment = { name: fragment.name, text: complete(fragment.text, defines) };
    this.key = JSON.stringify([this.vertex.text, this.fragment.text, attributes]);
    this.words = new Set(`${this.vertex.text}\n${this.fragment.text}`.match(/\w+/g));
    this.usesModel = this.words.has('CC_MVMatrix') || this.words.has('CC_MVPMatrix');
  }

  /** What it declares, used or not, apart from Cocos's own uniforms. It needs no compiler. */
  variables(qualifier: 'uniform' | 'attribute'): ShaderVariable[] {
    const declarations = new RegExp(`\\b${qualifier}\\s+(?:\\w+p\\s+)?(\\w+)\\s+([^;]*)`, 'g');
    const found = new Map<string, ShaderVariable>();
    for (const [, type, names] of `${this.vertex.text}\n${this.fragment.text}`.matchAll(declarations)) {
      for (const [, name, length] of names.matchAll(/(\w+)\s*(?:\[([^\]]*)\])?/g)) {
        if (!name.startsWith('CC_')) found.set(name, { name, type, size: Number(length) || 1 });
      }
    }
    return [...found.values()];
  }

  /** Whether the name of a uniform, such as `u_lights[1].color`, can be one of its own. It needs no compiler. */
  mentions(name: string): boolean {
    return this.words.has(name.replace(/[[.].*/s, ''));
  }
}

function complete(text: string, defines: string): string {
  const extensions: string[] = [];
  const body = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (comment) => ` ${comment.replace(/[^\n]/g, '')}`)
    .replace(/^[ \t]*#[ \t]*version\b.*/m, '')
    // They must come before any declaration.
    .replace(/^[ \t]*#[ \t]*extension\b.*/gm, (line) => (extensions.push(line), ''));
  const words = new Set(`${body} ${defines}`.match(/\w+/g));
  const declared = new Set(
    body
      .match(/\buniform\b[^;]*/g)
      ?.join(' ')
      .match(/\w+/g),
  );
  const uniforms = Object.entries(BUILT_IN_UNIFORMS).flatMap(([type, names]) =>
    names.filter((name) => words.has(name) && !declared.has(name)).map((name) => `uniform ${type} ${name};`),
  );
  const macros = defines.split(';').flatMap((macro) => (macro.trim() ? [`#define ${macro.trim()}`] : []));
  return [
    ...extensions,
    'precision highp float;',
    'precision highp int;',
    ...uniforms,
    ...macros,
    '#line 1',
    body,
  ].join('\n');
}
