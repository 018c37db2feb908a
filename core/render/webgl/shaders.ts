export const VERTEX_SHADER = `#version 300 es
uniform vec4 u_projection;
in vec2 a_position;
in vec2 a_texCoord;
in vec4 a_color;
in vec2 a_slot;
out vec2 v_texCoord;
out vec4 v_color;
flat out int v_slot;
flat out float v_grey;

void main() {
  gl_Position = vec4(a_position * u_projection.xy + u_projection.zw, 0.0, 1.0);
  v_texCoord = a_texCoord;
  v_color = a_color;
  v_slot = int(a_slot.x);
  v_grey = a_slot.y;
}`;

/** GLSL indexes samplers by constants only, so the slot is found by halving the range. */
function sample(first: number, count: number): string {
  if (count === 1) return `texture(u_textures[${first}], v_texCoord)`;
  const half = count / 2;
  return `(v_slot < ${first + half} ? ${sample(first, half)} : ${sample(first + half, half)})`;
}

/**
 * @param slots A power of two.
 * @param testsAlpha Adds an alpha test, which the usual shader goes without because `discard` slows a GPU.
 */
export function fragmentShader(slots: number, testsAlpha: boolean): string {
  return `#version 300 es
precision highp float;
uniform sampler2D u_textures[${slots}];
uniform float u_threshold;
in vec2 v_texCoord;
in vec4 v_color;
flat in int v_slot;
flat in float v_grey;
out vec4 fragment;

void main() {
  vec4 texel = ${sample(0, slots)};
  ${testsAlpha ? 'if (texel.a <= u_threshold) discard;' : ''}
  vec4 color = texel * v_color;
  fragment = vec4(mix(color.rgb, vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722))), v_grey), color.a);
}`;
}
