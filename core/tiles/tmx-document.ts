/** What a map's file says beyond what Cocos reads from it. */

import { childElements, type XmlElement } from '../assets/xml.ts';
import { Flip, HEX_TURN } from './cell.ts';

/** An element of the file, for a script to read. */
export interface MapElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly text: string | undefined;
  readonly children: readonly MapElement[];
}

/** A copy, without the cells and the embedded images. */
export function copyElement(element: XmlElement): MapElement {
  const children = childElements(element);
  return {
    tag: element.name,
    attributes: { ...element.attributes },
    text: (children.length === 0 && element.text) || undefined,
    children: children.filter(({ name }) => name !== 'data').map(copyElement),
  };
}

/** A feature, the tags that may have it, and each of its attributes with the value at which that does nothing. */
type Feature = readonly [name: string, tags: string, attributes?: Readonly<Record<string, string>>];

const LAYERS = 'layer objectgroup group';

const IGNORED: readonly Feature[] = [
  ['image layers', 'imagelayer'],
  ['tile animations', 'animation'],
  ['layer offsets', LAYERS, { offsetx: '0', offsety: '0' }],
  ['parallax', LAYERS, { parallaxx: '1', parallaxy: '1' }],
  ['tints', LAYERS, { tintcolor: '#ffffff' }],
  ['blend modes', LAYERS, { mode: 'normal' }],
  ["groups' opacity and visibility", 'group', { opacity: '1', visible: '1' }],
  ['background colour', 'map', { backgroundcolor: '' }],
  ['transparent colour', 'image', { trans: '' }],
  ['tile render size', 'tileset', { tilerendersize: 'tile' }],
  ['object alignment', 'tileset', { objectalignment: 'unspecified' }],
];
const TILE_OFFSETS: Feature = ['tile offsets', 'tileoffset', { x: '0', y: '0' }];
const IGNORED_BY_ORIENTATION: Readonly<Record<string, readonly Feature[]>> = {
  orthogonal: [TILE_OFFSETS, ['render order', 'map', { renderorder: 'right-down' }]],
  isometric: [TILE_OFFSETS],
  staggered: [TILE_OFFSETS, ['stagger axis and index', 'map', { staggeraxis: 'y', staggerindex: 'odd' }]],
  hexagonal: [],
};

function uses(element: MapElement, feature: Feature): boolean {
  const [, tags, attributes] = feature;
  const differs = ([name, usual]: [string, string]): boolean => {
    const value = (element.attributes[name] ?? usual).toLowerCase().replace(/^#ff(?=\w{6}$)/, '#');
    return value !== usual && Number.parseFloat(value) !== Number.parseFloat(usual);
  };
  const isHere = tags.split(' ').includes(element.tag) && (!attributes || Object.entries(attributes).some(differs));
  return isHere || element.children.some((child) => uses(child, feature));
}

/** The names of the features that a map uses, which change how Tiled shows it and not how Cocos does. */
export function ignoredFeatures(map: MapElement, orientation: string, layers: readonly Uint32Array[]): string[] {
  const names = [...IGNORED, ...IGNORED_BY_ORIENTATION[orientation]]
    .filter((each) => uses(map, each))
    .map(([name]) => name);
  const turns =
    orientation === 'hexagonal' && layers.some((cells) => cells.some((cell) => cell & (HEX_TURN | Flip.Diagonal)));
  return turns ? [...names, 'turns of hexagons'] : names;
}
