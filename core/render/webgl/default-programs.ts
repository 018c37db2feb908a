import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import { KEEP_ALL } from '../pass.ts';
import { ATTRIBUTE_LOCATIONS } from './gpu-buffers.ts';
import { fragmentShader, PREMULTIPLIED, type ShaderFeatures, vertexShader } from './shaders.ts';

/** The engine's own shader in one context, in variants, so that a batch pays only for what it uses. */
export class DefaultPrograms {
  private readonly programs = new Map<number, ProgramInfo>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** @param modes The alpha mode of each texture. */
  use(
    handles: WebGLTexture[],
    modes: number[],
    projection: Float32Array,
    alphaThreshold: number,
    darkColor: boolean,
  ): void {
    const slots = 2 ** Math.ceil(Math.log2(handles.length));
    const alphaTest = alphaThreshold !== KEEP_ALL;
    const alphaModes = modes.some((mode) => mode !== PREMULTIPLIED);
    const key = 8 * slots + 4 * Number(alphaModes) + 2 * Number(darkColor) + Number(alphaTest);
    const program = this.programs.get(key) ?? this.compile(slots, { alphaTest, darkColor, alphaModes });
    this.programs.set(key, program);
    while (handles.length < slots) handles.push(handles[0]);
    this.gl.useProgram(program.program);
    setUniforms(program, {
      u_projection: projection,
      u_textures: handles,
      u_threshold: alphaThreshold,
      u_alphaModes: modes,
    });
  }

  dispose(): void {
    for (const { program } of this.programs.values()) this.gl.deleteProgram(program);
  }

  private compile(slots: number, features: ShaderFeatures): ProgramInfo {
    return createProgramInfo(this.gl, [vertexShader(features), fragmentShader(slots, features)], {
      attribLocations: ATTRIBUTE_LOCATIONS,
      errorCallback: (log) => {
        throw new Error(`the sprite shader did not compile: ${log}`);
      },
    });
  }
}
