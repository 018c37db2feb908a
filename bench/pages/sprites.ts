/** The page of the sprites benchmark: one scene, drawn by Moonstage and by PixiJS. */

import * as Pixi from 'pixi.js';
import { Random } from '../../core/math/random.ts';
import { createRuntime, Scene, Sprite, SpriteFrame, Texture } from '../../host/browser/index.ts';

const [WIDTH, HEIGHT] = [960, 640];
/** Small, so that rasterising in software does not take minutes. */
const SIDE = 4;
const COLOURS = ['#e5484d', '#30a46c', '#3e63dd', '#ffc53d'];
const WARM_UP = 15;
const FRAMES = 40;

export interface Timing {
  /** Milliseconds of each frame to move the sprites and submit them. */
  readonly cpu: number[];
  /** The same, until the pixels are there. */
  readonly whole: number[];
}

export interface Comparison {
  readonly moonstage: Timing;
  readonly pixi: Timing;
  /** The share of the last frame's pixels that Moonstage drew on, and the share on which the two differ. */
  readonly covered: number;
  readonly differing: number;
}

interface Contestant {
  readonly gl: WebGL2RenderingContext;
  frame(number: number): void;
  dispose(): void;
}

function newCanvas(width = WIDTH, height = HEIGHT): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

function atlas(): HTMLCanvasElement {
  const canvas = newCanvas(SIDE * COLOURS.length, SIDE);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  COLOURS.forEach((colour, i) => Object.assign(context, { fillStyle: colour }).fillRect(i * SIDE, 0, SIDE, SIDE));
  return canvas;
}

/** Each sprite's x, y and speed. All are whole, so that both engines must give the very same pixels. */
function paths(count: number): Int32Array {
  const random = new Random(1);
  return new Int32Array(3 * count).map((_, i) => random.between(1, [WIDTH, HEIGHT - SIDE, 5][i % 3]));
}

async function moonstage(count: number): Promise<Contestant> {
  const canvas = newCanvas();
  const runtime = await createRuntime({ project: { 'src/main.lua': '' }, canvas, data: null });
  const image = atlas();
  const texture = new Texture(image.width, image.height).setPixels(image);
  const frames = COLOURS.map(
    (_, i) => new SpriteFrame(texture, { rect: { x: i * SIDE, y: 0, width: SIDE, height: SIDE } }),
  );
  const scene = new Scene(runtime.engine);
  const sprites = Array.from({ length: count }, (_, i) => new Sprite(runtime.engine, frames[i % frames.length]));
  for (const sprite of sprites) scene.addChild(sprite);
  runtime.engine.director.push(scene);
  const path = paths(count);
  return {
    gl: canvas.getContext('webgl2') as WebGL2RenderingContext,
    frame(number) {
      for (let i = 0; i < count; i++) {
        sprites[i].setPosition((path[3 * i] + number * path[3 * i + 2]) % WIDTH, HEIGHT - path[3 * i + 1]);
      }
      runtime.step(1 / 60);
    },
    dispose: () => runtime.dispose(),
  };
}

async function pixi(count: number): Promise<Contestant> {
  const renderer = new Pixi.WebGLRenderer();
  await renderer.init({ canvas: newCanvas(), width: WIDTH, height: HEIGHT, antialias: false, background: 0 });
  const { source } = Pixi.Texture.from(atlas());
  const frames = COLOURS.map(
    (_, i) => new Pixi.Texture({ source, frame: new Pixi.Rectangle(i * SIDE, 0, SIDE, SIDE) }),
  );
  const stage = new Pixi.Container();
  const sprites = Array.from(
    { length: count },
    (_, i) => new Pixi.Sprite({ texture: frames[i % frames.length], anchor: 0.5 }),
  );
  for (const sprite of sprites) stage.addChild(sprite);
  const path = paths(count);
  return {
    gl: renderer.gl,
    frame(number) {
      for (let i = 0; i < count; i++) {
        sprites[i].position.set((path[3 * i] + number * path[3 * i + 2]) % WIDTH, path[3 * i + 1]);
      }
      renderer.render(stage);
    },
    dispose: () => renderer.destroy(),
  };
}

async function compare(count: number): Promise<Comparison> {
  const runs = [await moonstage(count), await pixi(count)].map((contestant) => ({
    contestant,
    pixels: new Uint32Array(WIDTH * HEIGHT),
    timing: { cpu: [], whole: [] } as Timing,
  }));
  for (let number = 0; number < WARM_UP + FRAMES; number++) {
    for (const { contestant, pixels, timing } of runs) {
      const { gl } = contestant;
      const start = performance.now();
      contestant.frame(number);
      const submitted = performance.now();
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
      if (number < WARM_UP) continue;
      timing.cpu.push(submitted - start);
      timing.whole.push(performance.now() - start);
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  for (const { contestant } of runs) contestant.dispose();
  const [ours, theirs] = runs;
  const share = (counts: (pixel: number, i: number) => boolean): number =>
    ours.pixels.filter(counts).length / (WIDTH * HEIGHT);
  return {
    moonstage: ours.timing,
    pixi: theirs.timing,
    covered: share((pixel) => (pixel & 0xffffff) !== 0),
    differing: share((pixel, i) => pixel !== theirs.pixels[i]),
  };
}

Object.assign(window, { compare });
