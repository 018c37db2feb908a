/** What every engine is asked to draw. Coordinates run down from the upper left, as the peers' do. */

import { Random } from '../../core/math/random.ts';

export const [WIDTH, HEIGHT] = [960, 640];
/** Of a sprite. Small, so that rasterising in software does not take minutes. */
export const SIDE = 4;
export const COLOURS = ['#e5484d', '#30a46c', '#3e63dd', '#ffc53d', '#8e4ec6', '#12a594', '#f76b15', '#ffffff'];
export const GLYPH = { width: 4, height: 6, characters: '0123456789HP/' };

export const SPRITES = 50_000;
export const MOVERS = SPRITES / 100;
export const TREE = { chains: 2000, depth: 5, arm: 6 };
/** The screen shows a twentieth of it. */
export const WORLD = { sprites: 200_000, width: 5 * WIDTH, height: 4 * HEIGHT };
export const LABELS = { count: 1000, changing: 100, columns: 20 };
/** Each goes a pixel a frame, and never gets to its end. */
export const ACTIONS = { count: 10_000, frames: 600 };
/** These go to and fro for ever, each a pixel a frame, and turn at different times. */
export const patrolFrames = (i: number): number => 15 + (i % 32);
export const BORN = 500;

export type SceneName =
  'moving' | 'movingFromLua' | 'still' | 'tree' | 'world' | 'labels' | 'actions' | 'patrols' | 'churn';

export interface Contestant {
  readonly gl: WebGLRenderingContext | WebGL2RenderingContext;
  /** Updates the scene and submits it. */
  frame(number: number): void;
}

/**
 * With `varied`, the engine first draws and animates eight kinds of node, as it would in a game. JavaScript that has met
 * only one kind runs faster than it ever would there.
 */
export type Entrant = (varied: boolean) => Promise<Contestant>;
export type Scenes = Partial<Record<SceneName, Entrant>>;
export const VARIETY = { copies: 10, frames: 60 };

export function newCanvas(width = WIDTH, height = HEIGHT): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** A row of squares. */
export function sheet(colours = COLOURS): HTMLCanvasElement {
  const canvas = newCanvas(SIDE * colours.length, SIDE);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  colours.forEach((colour, i) => Object.assign(context, { fillStyle: colour }).fillRect(i * SIDE, 0, SIDE, SIDE));
  return canvas;
}

/** A row of glyphs, each a different pattern of dots. */
export function glyphSheet(): HTMLCanvasElement {
  const canvas = newCanvas(GLYPH.width * GLYPH.characters.length, GLYPH.height);
  const context = Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { fillStyle: '#fff' });
  const random = new Random(1);
  for (let x = 0; x < canvas.width; x++) {
    for (let y = 0; y < canvas.height; y++) if (random.next() < 0.6) context.fillRect(x, y, 1, 1);
  }
  return canvas;
}

/** An x, a y and a speed for each. All are whole, so that the engines can give the very same pixels. */
export function paths(count: number, width = WIDTH, height = HEIGHT): Int32Array {
  const random = new Random(1);
  return new Int32Array(3 * count).map((_, i) => random.between(1, [width, height - SIDE, 5][i % 3]));
}

export function xOf(path: Int32Array, i: number, frame: number): number {
  return (path[3 * i] + frame * path[3 * i + 2]) % WIDTH;
}

/** The sprite that is the `i`th to move in a frame. They lie all through the list, and differ in each frame. */
export function mover(i: number, frame: number): number {
  return i * (SPRITES / MOVERS) + (frame % (SPRITES / MOVERS));
}

/** In degrees, clockwise. */
export function angleOf(node: number, frame: number): number {
  return (node % 360) + frame * (0.5 + (node % 7) / 4);
}

export function camera(frame: number): { x: number; y: number } {
  return { x: 100 + 7 * frame, y: 100 + 3 * frame };
}

export function labelPlace(i: number): [x: number, y: number] {
  return [(i % LABELS.columns) * 48, Math.floor(i / LABELS.columns) * 12];
}

export function changingLabel(i: number, frame: number): number {
  return i * (LABELS.count / LABELS.changing) + (frame % (LABELS.count / LABELS.changing));
}

export function textOf(label: number, frame: number): string {
  return `HP${(label * 37 + frame * 101) % 10_000}/9999`;
}
