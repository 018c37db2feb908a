import { childElements, type XmlElement } from '../assets/xml.ts';
import type { Point } from '../math/geometry.ts';
import { CollectedRef } from '../ref.ts';
import { gidOf } from './cell.ts';
import type { TileGrid } from './tile-grid.ts';
import { tileDataOf } from './tileset.ts';
import {
  abbreviate,
  childrenNamed,
  isVisible,
  numberOf,
  type Properties,
  propertiesOf,
  textOf,
  withContext,
} from './tmx-elements.ts';
import type { TilesetReader } from './tmx-tilesets.ts';

/** An object as Cocos's scripts know it: its place, size and outline, with its properties among them. */
export type MapObject = Readonly<Record<string, unknown>>;

export class ObjectGroup extends CollectedRef {
  name = '';
  offset: Point = { x: 0, y: 0 };
  properties: Properties = {};
  objects: readonly MapObject[] = [];
}

/** What the objects of a map are read against. */
export interface ObjectContext {
  readonly grid: TileGrid;
  readonly tilesets: TilesetReader;
  /** Of the map's upper left corner in Tiled, in the pixels of objects. */
  readonly origin: Point;
}

/** Those that only a name tells from a rectangle. */
const SHAPES = ['ellipse', 'capsule', 'point', 'text'];
const OUTLINES: Readonly<Record<string, string>> = { polygon: 'points', polyline: 'polylinePoints' };

/** Measured from the object, with y down. */
function readOutline(element: XmlElement, offset: Point): Point[] {
  return (textOf(element, 'points')?.match(/\S+/g) ?? []).map((pair) => {
    const parts = pair.split(',').map((part) => (part ? Number(part) : NaN));
    if (parts.length !== 2 || !parts.every(Number.isFinite)) throw new Error(`"${abbreviate(pair)}" is not a point`);
    return { x: Math.trunc(parts[0]) + Math.trunc(offset.x), y: Math.trunc(parts[1]) + Math.trunc(offset.y) };
  });
}

function readObject(object: XmlElement, { grid, tilesets, origin }: ObjectContext, offset: Point): MapObject {
  const templateName = textOf(object, 'template');
  const template = templateName ? tilesets.template(templateName) : undefined;
  // The object overrides its template.
  const sources = template ? [template.object, object] : [object];
  const having = (name: string): XmlElement => sources.findLast((each) => name in each.attributes) ?? object;
  const text = (name: string): string | undefined => textOf(having(name), name);
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) =>
    Math.trunc(numberOf(having(name), name, 0)),
  );
  const gid = textOf(object, 'gid') ?? template?.gid;
  const form = sources
    .flatMap(childElements)
    .findLast(({ name }) => SHAPES.includes(name) || Object.hasOwn(OUTLINES, name));
  const shape = form && SHAPES.includes(form.name) ? form : undefined;
  return {
    name: text('name'),
    type: text('type') ?? text('class') ?? (gid && tileDataOf(tilesets.tilesets, gidOf(Number(gid)))?.type),
    gid,
    id: textOf(object, 'id'),
    x: (x - origin.x + offset.x) / grid.scale,
    y: (grid.rows * grid.tileSize.height - (y - origin.y) - offset.y - height) / grid.scale,
    width: width / grid.scale,
    height: height / grid.scale,
    rotation: numberOf(having('rotation'), 'rotation', 0),
    visible: isVisible(having('visible')) ? undefined : false,
    opacity: text('opacity') && numberOf(having('opacity'), 'opacity'),
    shape: shape?.name,
    ...(shape?.name === 'text' && { text: shape.text, textStyle: { ...shape.attributes } }),
    ...Object.fromEntries(sources.flatMap((each) => Object.entries(propertiesOf(each)))),
    ...(form && !shape && { [OUTLINES[form.name]]: readOutline(form, offset) }),
  };
}

export function readObjectGroup(element: XmlElement, context: ObjectContext): ObjectGroup {
  const name = textOf(element, 'name') ?? '';
  return withContext(`object group "${name}"`, () => {
    const { width, height } = context.grid.tileSize;
    const offset = { x: numberOf(element, 'x', 0) * width, y: numberOf(element, 'y', 0) * height };
    const objects = childrenNamed(element, 'object').map((object, i) =>
      withContext(`object ${i + 1}`, () => readObject(object, context, offset)),
    );
    return Object.assign(new ObjectGroup(), { name, offset, properties: propertiesOf(element), objects });
  });
}
