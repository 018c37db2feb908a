import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import { KEEP_ALL } from '../pass.ts';
import { ATTRIBUTE_LOCATIONS } from './gpu-buffers.ts';
import { VERTEX_SHADER, fragmentShader } from './shaders.ts';

/** The engine's own shader in one context, in variants, so that a batch pays only for what it uses. */
export class DefaultPrograms {
  private readonly programs = new Map<number, ProgramInfo>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  use(handles: WebGLTexture[], projection: Float32Array, alphaThreshold: number): void {
    const slots = 2 ** Math.ceil(Math.log2(handles.length));
    const testsAlpha = alphaThreshold !== KEEP_ALL;
    const key = 2 * slots + Number(testsAlpha);
    const program = this.programs.get(key) ?? this.compile(slots, testsAlpha);
    this.programs.set(key, program);
    while (handles.length < slots) handles.push(handles[0]);
    this.gl.useProgram(program.program);
    setUniforms(program, { u_projection: projection, u_textures: handles, u_threshold: alphaThreshold });
  }

  dispose(): void {
    for (const { program } of this.programs.values()) this.gl.deleteProgram(program);
  }

  private compile(slots: number, testsAlpha: boolean): ProgramInfo {
    return createProgramInfo(this.gl, [VERTEX_SHADER, fragmentShader(slots, testsAlpha)], {
      attribLocations: ATTRIBUTE_LOCATIONS,
      errorCallback: (log) => {
        throw new Error(`the sprite shader did not compile: ${log}`);
      },
    });
  }
}
