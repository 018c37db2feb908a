import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { decode as decodeJpeg } from 'jpeg-js';
import { PNG } from 'pngjs';
import { isSvg, openImage } from '../../../core/assets/images/open.ts';
import { checkImageSize } from '../../../core/assets/limits.ts';
import { childElements, parseXml, type XmlElement } from '../../../core/assets/xml.ts';
import { messageOf } from '../../../core/errors.ts';
import type { Bitmap } from './bitmap.ts';

type SvgLibrary = typeof import('@resvg/resvg-wasm');

function hasText(element: XmlElement): boolean {
  return (/^(\w+:)?text$/.test(element.name) && element.text.trim() !== '') || childElements(element).some(hasText);
}

async function loadSvgLibrary(): Promise<SvgLibrary> {
  const library = await import('@resvg/resvg-wasm');
  await library.initWasm(readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));
  return library;
}

/** Decodes in JavaScript and WebAssembly alone, so that every machine gets the same pixels. */
export class Decoder {
  private svgLibrary: Promise<SvgLibrary> | undefined = undefined;

  /** Goes by signature. `undefined` for a sound image of a format that is not packed; throws for a bad one. */
  async decode(bytes: Uint8Array): Promise<Bitmap | undefined> {
    if (isSvg(bytes)) return this.render(bytes);
    const image = openImage(bytes);
    if (image.format !== 'png' && image.format !== 'jpeg') return undefined;
    const file = Buffer.concat(image.parts);
    try {
      if (image.format === 'png') return PNG.sync.read(file);
      return decodeJpeg(file, { useTArray: true, formatAsRGBA: true, maxMemoryUsageInMB: 2048 });
    } catch (cause) {
      throw new Error(`it is damaged (${messageOf(cause)})`, { cause });
    }
  }

  private async render(bytes: Uint8Array): Promise<Bitmap> {
    if (hasText(parseXml(bytes))) throw new Error('it has text, whose fonts vary by machine; convert that to paths');
    const { Resvg } = await (this.svgLibrary ??= loadSvgLibrary());
    const svg = new Resvg(new TextDecoder().decode(bytes).trim(), { dpi: 96, font: { loadSystemFonts: false } });
    try {
      checkImageSize(Math.ceil(svg.width), Math.ceil(svg.height));
      const [linked] = svg.imagesToResolve() as string[];
      if (linked) throw new Error(`it links to ${linked}; embed that image`);
      const rendered = svg.render();
      const bitmap = PNG.sync.read(Buffer.from(rendered.asPng()));
      rendered.free();
      return bitmap;
    } finally {
      svg.free();
    }
  }
}
