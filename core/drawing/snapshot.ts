/** Saves what has been drawn as an image file. */

import { encode } from 'fast-png';
import { WRITABLE_PATH } from '../assets/files.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { RenderTarget } from '../render/render-target.ts';
import { Painter } from './painter.ts';

export interface SnapshotOptions {
  /** By default it follows the name: PNG for `.png`, and otherwise JPEG. */
  readonly format?: 'png' | 'jpeg';
  /** Whether a PNG keeps its alpha; if not, the picture lies on black. */
  readonly transparent?: boolean;
}

/**
 * Writes at once, unless a draw still waits for an image. A failure gives a warning.
 * @param name In the writable area, with or without its path in front.
 */
export function saveTarget(
  engine: Engine,
  target: RenderTarget,
  name: string,
  { format = /\.png$/i.test(name) ? 'png' : 'jpeg', transparent = true }: SnapshotOptions,
  done: (saved: boolean, path: string) => void,
): void {
  const path = name.startsWith(WRITABLE_PATH) ? name : engine.files.writablePath + name;
  const { pixelWidth: width, pixelHeight: height } = target;
  const write = (pixels: Uint8Array): boolean => {
    try {
      const data = upright(pixels, width, transparent && format === 'png');
      // Without a canvas there is no JPEG encoder. Images are known by their signature, so the file still loads.
      const canvas = format === 'jpeg' && engine.platform.canvas?.ownerDocument.createElement('canvas');
      engine.files.write(path, canvas ? toJpeg(canvas, new ImageData(data, width)) : encode({ width, height, data }));
      return true;
    } catch (error) {
      engine.warn(`cannot save image "${name}": ${messageOf(error)}`);
      return false;
    }
  };
  engine.renderer.batch.flush('pixels were read');
  engine.renderer.backend.read(target, (pixels) => done(write(pixels), path));
}

/** Draws the stage as it is now, at the screen's resolution, and saves it. */
export function saveScreen(engine: Engine, name: string, done: (saved: boolean, path: string) => void): void {
  const { view, director, renderer } = engine;
  const painter = engine.service(Painter);
  const { visibleRect, scaleX, scaleY, pixelRatio } = view;
  const [width, height] = [visibleRect.width * scaleX, visibleRect.height * scaleY].map((side) =>
    Math.round(side * pixelRatio),
  );
  const target = engine.pool.hold(new RenderTarget(width, height));
  painter.begin(target, visibleRect);
  try {
    renderer.backend.clear(target, { ...renderer.clearColor, a: 255 });
    for (const root of [director.runningScene, director.overlay]) if (root) painter.node(root);
  } finally {
    painter.end(target);
  }
  saveTarget(engine, target, name, { transparent: false }, done);
}

/** From premultiplied rows that run upwards, to straight ones that run down. */
function upright(pixels: Uint8Array, width: number, transparent: boolean): Uint8ClampedArray<ArrayBuffer> {
  const image = new Uint8ClampedArray(pixels.length);
  const stride = 4 * width;
  for (let at = 0; at < pixels.length; at += stride)
    image.set(pixels.subarray(at, at + stride), pixels.length - stride - at);
  for (let at = 0; at < image.length; at += 4) {
    const alpha = image[at + 3];
    if (!transparent) image[at + 3] = 255;
    else if (alpha > 0 && alpha < 255) for (let i = at; i < at + 3; i++) image[i] = (image[i] * 255) / alpha;
  }
  return image;
}

function toJpeg(canvas: HTMLCanvasElement, image: ImageData): Uint8Array {
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return Uint8Array.from(atob(canvas.toDataURL('image/jpeg', 0.9).split(',')[1]), (char) => char.charCodeAt(0));
}
