import { childElements, type XmlElement } from '../assets/xml.ts';
import type { Point } from '../math/geometry.ts';
import type { TileGrid } from './tile-grid.ts';
import {
  abbreviate,
  childrenNamed,
  numberOf,
  type Properties,
  propertiesOf,
  textOf,
  withContext,
} from './tmx-elements.ts';

/** An object as Cocos's scripts know it: its place, size and outline, with its properties among them. */
export type MapObject = Readonly<Record<string, unknown>>;

export class ObjectGroup {
  constructor(
    public name: string,
    public offset: Point,
    public properties: Properties,
    public objects: readonly MapObject[],
  ) {}
}

const OUTLINES: Readonly<Record<string, string>> = { polygon: 'points', polyline: 'polylinePoints' };

/** Measured from the object, with y down. */
function readOutline(element: XmlElement, offset: Point): Point[] {
  return (textOf(element, 'points')?.match(/\S+/g) ?? []).map((pair) => {
    const parts = pair.split(',').map((part) => (part ? Number(part) : NaN));
    if (parts.length !== 2 || !parts.every(Number.isFinite)) throw new Error(`"${abbreviate(pair)}" is not a point`);
    return { x: Math.trunc(parts[0]) + Math.trunc(offset.x), y: Math.trunc(parts[1]) + Math.trunc(offset.y) };
  });
}

/** @param sources The object's template, if it has one, and then the object, which overrides it. */
function readObject(sources: readonly XmlElement[], grid: TileGrid, offset: Point): MapObject {
  const having = (name: string): XmlElement => sources.findLast((each) => name in each.attributes) ?? sources[0];
  const text = (name: string): string | undefined => textOf(having(name), name);
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) =>
    Math.trunc(numberOf(having(name), name, 0)),
  );
  const outlines = sources.flatMap(childElements).filter(({ name }) => Object.hasOwn(OUTLINES, name));
  return {
    name: text('name'),
    type: text('type') ?? text('class'),
    gid: text('gid'),
    id: text('id'),
    x: (x + offset.x) / grid.scale,
    y: (grid.rows * grid.tileSize.height - y - offset.y - height) / grid.scale,
    width: width / grid.scale,
    height: height / grid.scale,
    rotation: numberOf(having('rotation'), 'rotation', 0),
    ...Object.fromEntries(sources.flatMap((each) => Object.entries(propertiesOf(each)))),
    ...Object.fromEntries(outlines.map((outline) => [OUTLINES[outline.name], readOutline(outline, offset)])),
  };
}

/** @param openTemplate Gives the root element of a template file. */
export function readObjectGroup(
  element: XmlElement,
  grid: TileGrid,
  openTemplate: (name: string) => XmlElement,
): ObjectGroup {
  const { width, height } = grid.tileSize;
  const offset = { x: numberOf(element, 'x', 0) * width, y: numberOf(element, 'y', 0) * height };
  const objects = childrenNamed(element, 'object').map((object, i) =>
    withContext(`object ${i + 1}`, () => {
      const template = textOf(object, 'template');
      return readObject([...(template ? childrenNamed(openTemplate(template), 'object') : []), object], grid, offset);
    }),
  );
  return new ObjectGroup(textOf(element, 'name') ?? '', offset, propertiesOf(element), objects);
}
