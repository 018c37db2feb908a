/** Writes files as Spine 3.8 exports them, for the skeletons of the gallery and the demo. */

import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import ShelfPack from '@mapbox/shelf-pack';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

await initWasm(readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));

/** Pixels to a unit. */
const DENSITY = 2;

const documentOf = (content, { width, height }) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`;

/** The left, least y, width and height of what some SVG elements draw, in whole units, with a margin. */
export function boxOf(svg, margin) {
  const { x, y, width, height } = new Resvg(documentOf(svg, { width: 1, height: 1 })).getBBox();
  return [
    Math.floor(x) - margin,
    Math.floor(y) - margin,
    Math.ceil(width) + 2 * margin,
    Math.ceil(height) + 2 * margin,
  ];
}

/** @param images Each has a `name`, `svg` elements with y up, and their `box` as left, bottom, width and height. */
export function writeAtlas(folder, name, images, page) {
  const packer = new ShelfPack(page.width, page.height);
  const lines = ['', `${name}.png`, `size: ${page.width},${page.height}`];
  lines.push('format: RGBA8888', 'filter: Linear,Linear', 'repeat: none');
  const groups = images
    .toSorted((a, b) => b.box[3] - a.box[3])
    .map(({ name: region, box: [left, bottom, ...lengths], svg }) => {
      const [width, height] = lengths.map((length) => DENSITY * length);
      const { x, y } = packer.packOne(width + 2, height + 2);
      const size = `${width}, ${height}`;
      const fields = { rotate: false, xy: `${x}, ${y}`, size, orig: size, offset: '0, 0', index: -1 };
      lines.push(region, ...Object.entries(fields).map(([key, value]) => `  ${key}: ${value}`));
      return `<g transform="translate(${x} ${y + height}) scale(${DENSITY} -${DENSITY}) translate(${-left} ${-bottom})">${svg}</g>`;
    });
  writeFileSync(new URL(`${name}.png`, folder), new Resvg(documentOf(groups.join(''), page)).render().asPng());
  writeFileSync(new URL(`${name}.atlas`, folder), `${lines.join('\n')}\n`);
}

export function writeSkeleton(folder, name, skeleton) {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value);
  const text = JSON.stringify({ skeleton: { hash: name, spine: '3.8.99' }, ...skeleton }, rounded);
  writeFileSync(new URL(`${name}.json`, folder), `${text}\n`);
}
