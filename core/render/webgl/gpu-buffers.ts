import type { Batch } from '../batcher.ts';
import { type IndexList, QUAD_INDICES } from '../index-list.ts';
import { ATTRIBUTE_WORDS, POSITION_WORDS, type VertexStore } from '../vertex-store.ts';

/** Every program binds its attributes to these locations, so that all share the vertex arrays. */
export const ATTRIBUTE_LOCATIONS = { a_position: 0, a_color: 1, a_texCoord: 2, a_slot: 3 };

const ATTRIBUTE_STRIDE = 16;
/** In quads. Replacing a buffer never waits for the GPU, as changing part of one may, so small ones are replaced. */
const MIN_PATCHED_QUADS = 1024;

/** The GPU's copy of a store. */
interface Page {
  readonly vertexArray: WebGLVertexArrayObject | null;
  readonly positions: WebGLBuffer;
  readonly attributes: WebGLBuffer;
  /** For the draws that have a mesh. */
  readonly indices: WebGLBuffer;
  /** Whose indices it holds, and how many. */
  indexList: IndexList | undefined;
  indexCount: number;
  /** Whose attributes it holds, and how many. */
  store: VertexStore | undefined;
  quads: number;
}

/** The vertex and index buffers through which every batch is drawn. */
export class GpuBuffers {
  private readonly pages = new Map<number, Page>();
  /** Shared by all the draws of quads alone. */
  private readonly quadIndices: WebGLBuffer;
  private indexedQuads = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.quadIndices = gl.createBuffer();
  }

  draw({ store, quads, indexCount }: Batch): void {
    const { gl } = this;
    const page = this.pages.get(store.page) ?? this.addPage(store.page);
    gl.bindVertexArray(page.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indexCount > 0 ? page.indices : this.quadIndices);
    if (indexCount > 0) this.uploadIndices(page, store.indices, indexCount);
    else if (quads > this.indexedQuads) this.uploadQuadIndices(store.capacity);
    if (store.hasMoved || page.store !== store) {
      gl.bindBuffer(gl.ARRAY_BUFFER, page.positions);
      gl.bufferData(gl.ARRAY_BUFFER, store.positions, gl.STREAM_DRAW, 0, quads * POSITION_WORDS);
    }
    this.uploadAttributes(page, store, quads);
    store.uploaded();
    gl.drawElements(gl.TRIANGLES, indexCount || quads * QUAD_INDICES.length, gl.UNSIGNED_INT, 0);
  }

  dispose(): void {
    const { gl } = this;
    for (const { vertexArray, positions, attributes, indices } of this.pages.values()) {
      gl.deleteVertexArray(vertexArray);
      gl.deleteBuffer(positions);
      gl.deleteBuffer(attributes);
      gl.deleteBuffer(indices);
    }
    gl.deleteBuffer(this.quadIndices);
  }

  private uploadAttributes(page: Page, store: VertexStore, quads: number): void {
    const { gl } = this;
    const { attributeWords, changedFrom, changedTo } = store;
    const held = page.store === store && Math.max(quads, changedTo) <= page.quads;
    const changed = changedTo - changedFrom;
    if (held && changed === 0) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, page.attributes);
    if (held && quads >= MIN_PATCHED_QUADS && changed < quads / 2) {
      const first = changedFrom * ATTRIBUTE_WORDS;
      gl.bufferSubData(gl.ARRAY_BUFFER, 4 * first, attributeWords, first, changed * ATTRIBUTE_WORDS);
    } else {
      gl.bufferData(gl.ARRAY_BUFFER, attributeWords, gl.DYNAMIC_DRAW, 0, quads * ATTRIBUTE_WORDS);
      page.store = store;
      page.quads = quads;
    }
  }

  private addPage(number: number): Page {
    const { gl } = this;
    const [vertexArray, positions, attributes] = [gl.createVertexArray(), gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, positions);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_position, 2, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, attributes);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_texCoord, 2, gl.FLOAT, false, ATTRIBUTE_STRIDE, 0);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_color, 4, gl.UNSIGNED_BYTE, true, ATTRIBUTE_STRIDE, 8);
    gl.vertexAttribPointer(ATTRIBUTE_LOCATIONS.a_slot, 4, gl.UNSIGNED_BYTE, false, ATTRIBUTE_STRIDE, 12);
    for (const location of Object.values(ATTRIBUTE_LOCATIONS)) gl.enableVertexAttribArray(location);
    const indices = gl.createBuffer();
    const page = {
      vertexArray,
      positions,
      attributes,
      indices,
      indexList: undefined,
      indexCount: 0,
      store: undefined,
      quads: 0,
    };
    this.pages.set(number, page);
    return page;
  }

  private uploadIndices(page: Page, list: IndexList, count: number): void {
    if (page.indexList === list && count <= page.indexCount && !list.changed) return;
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, list.data, this.gl.DYNAMIC_DRAW, 0, count);
    page.indexList = list;
    page.indexCount = count;
    list.changed = false;
  }

  private uploadQuadIndices(quads: number): void {
    const indices = new Uint32Array(quads * 6).map((_, i) => 4 * Math.floor(i / 6) + QUAD_INDICES[i % 6]);
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, indices, this.gl.STATIC_DRAW);
    this.indexedQuads = quads;
  }
}
