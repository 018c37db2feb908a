import { createBufferFromTypedArray, createVAOAndSetAttributes } from 'twgl.js';
import { type Batch, WORDS_PER_QUAD, WORDS_PER_VERTEX } from '../quad-batch.ts';

/** Every program binds its attributes to these locations, so that all share one vertex array. */
export const ATTRIBUTE_LOCATIONS = { a_position: 0, a_color: 1, a_texCoord: 2, a_slot: 3 };

const STRIDE = WORDS_PER_VERTEX * 4;
const QUAD_INDICES = [0, 1, 2, 0, 2, 3];

/** The vertex and index buffers through which every batch is drawn. They stay bound. */
export class QuadBuffers {
  private readonly vertices: WebGLBuffer;
  private readonly indices: WebGLBuffer;
  private readonly vertexArray: WebGLVertexArrayObject | null;
  private indexedQuads = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.vertices = createBufferFromTypedArray(gl, new Float32Array(0), gl.ARRAY_BUFFER, gl.STREAM_DRAW);
    this.indices = createBufferFromTypedArray(gl, new Uint32Array(0), gl.ELEMENT_ARRAY_BUFFER);
    this.vertexArray = createVAOAndSetAttributes(gl, {}, {}, this.indices);
    gl.bindVertexArray(this.vertexArray);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_position, 2, gl.FLOAT, false, STRIDE, 0);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_texCoord, 2, gl.FLOAT, false, STRIDE, 8);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_color, 4, gl.UNSIGNED_BYTE, true, STRIDE, 16);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_slot, 2, gl.UNSIGNED_BYTE, false, STRIDE, 20);
    for (const location of Object.values(ATTRIBUTE_LOCATIONS)) gl.enableVertexAttribArray(location);
  }

  draw({ floats, quads }: Batch): void {
    const { gl } = this;
    if (quads > this.indexedQuads) this.index(floats.length / WORDS_PER_QUAD);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.STREAM_DRAW, 0, quads * WORDS_PER_QUAD);
    gl.drawElements(gl.TRIANGLES, quads * QUAD_INDICES.length, gl.UNSIGNED_INT, 0);
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    this.gl.deleteBuffer(this.vertices);
    this.gl.deleteBuffer(this.indices);
  }

  private index(quads: number): void {
    const indices = new Uint32Array(quads * 6).map((_, i) => 4 * Math.floor(i / 6) + QUAD_INDICES[i % 6]);
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, indices, this.gl.STATIC_DRAW);
    this.indexedQuads = quads;
  }
}
