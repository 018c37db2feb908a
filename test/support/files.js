import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { decode, encode } from 'fast-png';
import { onTestFinished } from 'vitest';

export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const YELLOW = [255, 255, 0];
export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];

/** A PNG of one colour, or of what `paint(x, y)` gives, with y down. A colour is [r, g, b] or [r, g, b, a]. */
export function png(width, height, paint = WHITE) {
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const [r, g, b, a = 255] = typeof paint === 'function' ? paint(i % width, Math.floor(i / width)) : paint;
    data.set([r, g, b, a], 4 * i);
  }
  return encode({ width, height, data });
}

/** The size and the RGBA pixels of an RGB or RGBA PNG. */
export function readPng(bytes) {
  const { width, height, channels, data } = decode(bytes);
  const pixels = Buffer.alloc(4 * width * height, 255);
  if (channels === 4) pixels.set(data);
  else for (let i = 0; i < data.length; i++) pixels[i + Math.floor(i / 3)] = data[i];
  return { width, height, data: pixels };
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A folder of these files, which is removed after the test. */
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'moonstage-'));
  // A game that has just been disposed may still be finishing a write.
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(root, files);
  return root;
}
