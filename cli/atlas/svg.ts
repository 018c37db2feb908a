import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { checkImageSize } from '../../core/assets/limits.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { childElements, parseXml, type XmlElement } from '../../core/assets/xml.ts';

await initWasm(readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));

function hasText(element: XmlElement): boolean {
  return (/^(\w+:)?text$/.test(element.name) && element.text.trim() !== '') || childElements(element).some(hasText);
}

/** Draws an SVG at its own size, as a PNG. Throws for one that would lose a part. */
export function renderSvg(bytes: Uint8Array): Uint8Array {
  if (hasText(parseXml(bytes))) throw new Error('it has text, whose fonts vary by machine; convert that to paths');
  const svg = new Resvg(decodeTextFile(bytes).trim(), { dpi: 96, font: { loadSystemFonts: false } });
  try {
    checkImageSize(Math.ceil(svg.width), Math.ceil(svg.height));
    const [linked] = svg.imagesToResolve() as string[];
    if (linked) throw new Error(`it links to ${linked}; embed that image`);
    const rendered = svg.render();
    const png = rendered.asPng();
    rendered.free();
    return png;
  } finally {
    svg.free();
  }
}
