/** What a batch needs of the engine's own shader. Each costs the GPU time, so the usual shader goes without. */
export interface ShaderFeatures {
  readonly alphaTest: boolean;
  readonly darkColor: boolean;
  readonly alphaModes: boolean;
}

/**
 * The alpha modes of a texture. Any other mode is half the height of a texel: the texture's upper half has straight
 * colours, and the red of its lower half is their alpha.
 */
export const [PREMULTIPLIED, STRAIGHT] = [0, -1];

/** The low four bits of `a_slot.x` are the texture slot, and the next asks for grey. `a_slot.yzw` is the dark colour. */
export function vertexShader({ darkColor }: ShaderFeatures): string {
  return `#version 300 es
uniform mat4 u_projection;
in vec2 a_position;
in vec2 a_texCoord;
in vec4 a_color;
in vec4 a_slot;
out vec2 v_texCoord;
out vec4 v_color;
flat out int v_slot;
flat out float v_grey;
${darkColor ? 'flat out vec3 v_dark;' : ''}

void main() {
  gl_Position = u_projection * vec4(a_position, 0.0, 1.0);
  v_texCoord = a_texCoord;
  v_color = a_color;
  v_slot = int(a_slot.x) & 15;
  v_grey = step(16.0, a_slot.x);
  ${darkColor ? 'v_dark = a_slot.yzw / 255.0;' : ''}
}`;
}

/** GLSL indexes samplers by constants only, so the slot is found by halving the range. */
function sample(first: number, count: number, at: string): string {
  if (count === 1) return `texture(u_textures[${first}], ${at})`;
  const half = count / 2;
  return `(v_slot < ${first + half} ? ${sample(first, half, at)} : ${sample(first + half, half, at)})`;
}

const texelByAlphaMode = (slots: number): string => `
uniform float u_alphaModes[${slots}];

vec4 premultipliedTexel() {
  float mode = u_alphaModes[v_slot];
  vec2 at = mode > 0.0 ? vec2(v_texCoord.x, 0.5 * clamp(v_texCoord.y, mode, 1.0 - mode)) : v_texCoord;
  vec4 texel = ${sample(0, slots, 'at')};
  if (mode > 0.0) texel.a = ${sample(0, slots, 'at + vec2(0.0, 0.5)')}.r;
  return mode == 0.0 ? texel : vec4(texel.rgb * texel.a, texel.a);
}`;

/** @param slots A power of two. */
export function fragmentShader(slots: number, { alphaTest, darkColor, alphaModes }: ShaderFeatures): string {
  return `#version 300 es
precision highp float;
uniform sampler2D u_textures[${slots}];
uniform float u_threshold;
in vec2 v_texCoord;
in vec4 v_color;
flat in int v_slot;
flat in float v_grey;
${darkColor ? 'flat in vec3 v_dark;' : ''}
out vec4 fragment;
${alphaModes ? texelByAlphaMode(slots) : ''}

void main() {
  vec4 texel = ${alphaModes ? 'premultipliedTexel()' : sample(0, slots, 'v_texCoord')};
  ${alphaTest ? 'if (texel.a <= u_threshold) discard;' : ''}
  vec4 color = texel * v_color;
  ${darkColor ? 'color.rgb += (texel.a - texel.rgb) * v_dark;' : ''}
  fragment = vec4(mix(color.rgb, vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722))), v_grey), color.a);
}`;
}
