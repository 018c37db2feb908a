import type { Affine } from '../math/affine.ts';
import type { ShaderSource } from './shader-source.ts';
import type { Texture } from './texture.ts';

/** A uniform's components in order, or a sampler's texture. */
export type UniformValue = readonly number[] | Texture;
export type Uniforms = ReadonlyMap<string, UniformValue>;

/** A game's own shader, with all that a draw needs of it. */
export interface CustomShading {
  readonly source: ShaderSource;
  /** The first that has a name gives its value. */
  readonly uniforms: readonly Uniforms[];
  /** With one, the shader is given positions in this space, and not in the world's. */
  readonly model: Affine | undefined;
}

/** How quads are coloured. The engine's own two ways share a draw call. */
export type Shading = 'plain' | 'grey' | CustomShading;

/** Whether one draw call can serve both. */
export function drawAlike(a: CustomShading | undefined, b: CustomShading | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || a.model || b.model || a.source.key !== b.source.key) return false;
  return a.uniforms.every((own, i) => own === b.uniforms[i] || own.size + b.uniforms[i].size === 0);
}
