/** What each of quick's filters does to a pixel. */

import { clamp } from '../math/geometry.ts';

export interface FilterEffect {
  readonly doc: string;
  /** One for each parameter: the value that it starts with, and the range that it is kept in, if any. */
  readonly parameters: readonly (readonly [initial: number, low?: number, high?: number])[];
  /**
   * GLSL that changes `c`, the premultiplied texel at `uv`. The parameters are in `p`, and the sprite's size in `size`.
   * `blur(step)` mixes nine texels along a line.
   */
  readonly code: string;
}

const LUMA = 'vec3(0.299, 0.587, 0.114)';

/** By the start of their class names. */
export const FILTER_EFFECTS: Readonly<Record<string, FilterEffect>> = {
  Gray: {
    doc: 'Turns a sprite grey, by weights for red, green, blue and alpha.',
    parameters: [[0.299], [0.587], [0.114], [0]],
    code: 'c.rgb = vec3(dot(c, p));',
  },
  RGB: { doc: 'Multiplies red, green and blue.', parameters: [[1], [1], [1]], code: 'c.rgb *= p.rgb;' },
  Hue: {
    doc: 'Turns the hue by some degrees.',
    parameters: [[0]],
    code: `vec3 yiq = c.rgb * mat3(${LUMA}, 0.596, -0.274, -0.322, 0.211, -0.523, 0.312);
      float turn = radians(p.x);
      yiq.yz = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * yiq.yz;
      c.rgb = yiq * mat3(1.0, 0.956, 0.621, 1.0, -0.272, -0.647, 1.0, -1.106, 1.703);`,
  },
  Brightness: { doc: 'Adds light, from -1 to 1.', parameters: [[0, -1, 1]], code: 'c.rgb += p.x * c.a;' },
  Saturation: {
    doc: 'Scales the saturation, from 0 to 2.',
    parameters: [[1, 0, 2]],
    code: 'c.rgb = mix(vec3(dot(c.rgb, vec3(0.2125, 0.7154, 0.0721))), c.rgb, p.x);',
  },
  Contrast: {
    doc: 'Scales the contrast, from 0 to 4.',
    parameters: [[1, 0, 4]],
    code: 'c.rgb = mix(vec3(0.5 * c.a), c.rgb, p.x);',
  },
  Exposure: { doc: 'Adds stops of exposure, from -10 to 10.', parameters: [[0, -10, 10]], code: 'c.rgb *= exp2(p.x);' },
  Gamma: {
    doc: 'Raises each channel to a power, from 0 to 3.',
    parameters: [[1, 0, 3]],
    code: 'c.rgb = pow(max(c.rgb, 1e-6), p.xxx);',
  },
  Haze: {
    doc: 'Takes haze away, by an amount and its slope down the texture, each from -0.5 to 0.5.',
    parameters: [
      [0, -0.5, 0.5],
      [0, -0.5, 0.5],
    ],
    code: 'float haze = p.x + p.y * uv.y; c.rgb = (c.rgb - haze * c.a) / (1.0 - haze);',
  },
  Sepia: {
    doc: 'Tones a sprite brown.',
    parameters: [],
    code: 'c.rgb *= mat3(0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131);',
  },
  HBlur: {
    doc: 'Blurs across, by a share of the texture.',
    parameters: [[0.1]],
    code: 'c = blur(vec2(p.x / 4.0, 0));',
  },
  VBlur: {
    doc: 'Blurs up and down, by a share of the texture.',
    parameters: [[0.1]],
    code: 'c = blur(vec2(0, p.x / 4.0));',
  },
  GaussianHBlur: {
    doc: 'Blurs across, in steps of so many 1024ths of the texture.',
    parameters: [[0.1]],
    code: 'c = blur(vec2(p.x / 1024.0, 0));',
  },
  GaussianVBlur: {
    doc: 'Blurs up and down, in steps of so many 1024ths of the texture.',
    parameters: [[0.1]],
    code: 'c = blur(vec2(0, p.x / 1024.0));',
  },
  ZoomBlur: {
    doc: 'Blurs by an amount, towards an x and a y in the texture.',
    parameters: [[1], [0.5], [0.5]],
    code: 'c = blur((p.yz - uv) * p.x / 100.0);',
  },
  MotionBlur: {
    doc: 'Blurs by an amount, along an angle in degrees.',
    parameters: [[1, 0], [0]],
    code: 'c = blur(vec2(cos(radians(p.y)), sin(radians(p.y))) * p.x / size.x);',
  },
  Sharpen: {
    doc: 'Sharpens by an amount, against neighbours that are so many points away.',
    parameters: [[0], [0]],
    code: `vec2 x = vec2(p.y / size.x, 0), y = vec2(0, p.y / size.y);
      c.rgb += p.x * (4.0 * c - at(x) - at(-x) - at(y) - at(-y)).rgb;`,
  },
};

export function fragmentShaderOf({ code }: FilterEffect): string {
  return `varying vec4 v_fragmentColor; varying vec2 v_texCoord; uniform vec4 p; uniform vec2 size;
    vec4 at(vec2 offset) { return texture2D(CC_Texture0, v_texCoord + offset); }
    vec4 pair(vec2 offset) { return at(offset) + at(-offset); }
    vec4 blur(vec2 d) {
      return 0.18 * at(vec2(0)) + 0.15 * pair(d) + 0.12 * pair(2.0 * d) + 0.09 * pair(3.0 * d) + 0.05 * pair(4.0 * d);
    }
    void main() {
      vec2 uv = v_texCoord;
      vec4 c = at(vec2(0));
      ${code}
      gl_FragColor = vec4(clamp(c.rgb, 0.0, c.a), c.a) * v_fragmentColor;
    }`;
}

/** The four numbers of `p`, from those that a script gave. */
export function parametersOf({ parameters }: FilterEffect, given: readonly number[]): number[] {
  return [0, 1, 2, 3].map((i) => {
    const [initial, low = -Infinity, high = Infinity] = parameters[i] ?? [0];
    return clamp(given[i] ?? initial, low, high);
  });
}
