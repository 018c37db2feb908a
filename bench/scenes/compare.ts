/** Draws one scene with each engine that has it, alternating between them frame by frame. */

import { type Contestant, HEIGHT, type SceneName, type Scenes, WIDTH } from './plan.ts';

const WARM_UP = 40;
const FRAMES = 40;
/** Of a colour channel. Turned sprites are filtered a little differently by each engine. */
const UNNOTICED = 8;

export interface Result {
  readonly engine: string;
  /** Milliseconds of each frame to update the scene and submit it. */
  readonly cpu: number[];
  /** The same, until the pixels are there. */
  readonly whole: number[];
  /** The last frame's pixels that are not black, and those that differ from Moonstage's. */
  readonly covered: number;
  readonly differing: number;
}

function countDiffering(a: Uint8Array, b: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > UNNOTICED)) count++;
  }
  return count;
}

/** @param engines Moonstage comes first. */
export async function compare(engines: Record<string, Scenes>, name: SceneName, varied: boolean): Promise<Result[]> {
  const contestants: Record<string, Contestant> = {};
  for (const [engine, scenes] of Object.entries(engines)) {
    const contestant = await scenes[name]?.(varied);
    if (contestant) contestants[engine] = contestant;
  }
  return compareContestants(contestants);
}

/** @param contestants Moonstage comes first. */
export async function compareContestants(contestants: Record<string, Contestant>): Promise<Result[]> {
  const runs = Object.entries(contestants).map(([engine, contestant]) => {
    const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
    return { engine, contestant, pixels, cpu: [] as number[], whole: [] as number[] };
  });
  for (let number = 0; number < WARM_UP + FRAMES; number++) {
    for (const { contestant, pixels, cpu, whole } of runs) {
      const { gl } = contestant;
      await new Promise((resolve) => setTimeout(resolve));
      const start = performance.now();
      contestant.frame(number);
      const submitted = performance.now();
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      if (number < WARM_UP) continue;
      cpu.push(submitted - start);
      whole.push(performance.now() - start);
    }
  }
  const ours = runs[0].pixels;
  return runs.map(({ engine, pixels, cpu, whole }) => {
    const covered = countDiffering(pixels, new Uint8Array(pixels.length));
    return { engine, cpu, whole, covered, differing: countDiffering(pixels, ours) };
  });
}
