/** The script of the page in which the native benchmark plays a project. */

import type * as Package from '../../host/browser/index.ts';
import { newCanvas } from '../scenes/plan.ts';

/** @returns The milliseconds that each frame took. */
async function play({ createRuntime }: typeof Package, paths: string[], frames: number): Promise<number[]> {
  const project: Record<string, Uint8Array> = {};
  for (const path of paths) project[path] = await (await fetch(encodeURI(path))).bytes();
  const canvas = newCanvas();
  const runtime = await createRuntime({ project, canvas, data: null });
  const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
  const times: number[] = [];
  // The scene starts at the end of a frame, so its own first frame is the next.
  for (let frame = 0; frame <= frames; frame++) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    runtime.step(1 / 60);
    times.push(performance.now() - start);
    if (runtime.errorCount > 0) throw new Error('the script failed');
    // This waits for the rasteriser, which would otherwise compete with the next frame.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  return times.slice(1);
}

Object.assign(window, { play });
