/** The panel's queries of the scene tree. Nothing here runs a script or gives a node a handle. */

import type { Binder } from '../bindings/tolua/binder.ts';
import type { BoundClass } from '../bindings/tolua/classes.ts';
import type { Handle } from '../bindings/tolua/handles.ts';
import type { Engine } from '../core/engine.ts';
import { Affine } from '../core/math/affine.ts';
import { type Point, rectContains } from '../core/math/geometry.ts';
import { Node } from '../core/scene/node.ts';
import { isClippedAt } from '../core/ui/hit-test.ts';
import { decodeText } from '../vm/strings.ts';
import { nodeTypeOf } from '../host/tree/node-types.ts';

/** Bounds the walk up a chain of classes, which may loop. */
const MAX_BASES = 8;

const handleOf = (node: Node): Handle | undefined => node.watcher as Handle | undefined;

export const boundClassOf = (lua: Binder, node: Node): BoundClass =>
  handleOf(node)?.bound ?? (lua.classes.forPrototype(Object.getPrototypeOf(node) as object) as BoundClass);

/** The name that `class()` was given, or else the engine's. */
export function classNameOf(lua: Binder, node: Node): string {
  const { vm } = lua;
  let table = handleOf(node)?.peer;
  for (let link = 0; table && link < MAX_BASES; link++) {
    const name = vm.rawGet(table, '__cname');
    if (typeof name === 'string') return decodeText(name);
    table = vm.getMetatable(table);
  }
  return boundClassOf(lua, node).name;
}

/** The text or the image that a node shows, if any. */
export function contentOf(node: Node): string {
  const { properties } = nodeTypeOf(node);
  return properties.get('text')?.get(node) || (properties.get('image')?.get(node) ?? '').replace(/^.*\.plist#/, '');
}

export const rootsOf = ({ director }: Engine): Node[] =>
  [director.runningScene, director.overlay].filter((root) => root !== undefined);

/** The nodes whose class, name, text or image contains `query`, in the order of the tree. */
export function search(lua: Binder, query: string): Node[] {
  const wanted = query.toLowerCase();
  const has = (text: string): boolean => text.toLowerCase().includes(wanted);
  const found: Node[] = [];
  const visit = (node: Node): void => {
    if (!node.isProtected && (has(node.name) || has(classNameOf(lua, node)) || has(contentOf(node)))) found.push(node);
    node.drawList.forEach(visit);
  };
  rootsOf(lua.engine).forEach(visit);
  return found;
}

/** The visible nodes whose box holds a design point: first those that paint, from the front, and then the others. */
export function nodesAt(engine: Engine, point: Point): Node[] {
  const hits: Node[] = [];
  const worlds = [new Affine()];
  const visit = (node: Node, depth: number): void => {
    if (!node.visible) return;
    const world = node.computeWorld(worlds[depth], (worlds[depth + 1] ??= new Affine()));
    const members = node.drawList;
    let next = 0;
    while (next < members.length && members[next].localZ < 0) visit(members[next++], depth + 1);
    const { width, height } = node;
    const inside = width * height > 0 && rectContains({ x: 0, y: 0, width, height }, world.inverse().apply(point));
    if (inside && !isClippedAt(node, point)) hits.push(node);
    while (next < members.length) visit(members[next++], depth + 1);
  };
  for (const root of rootsOf(engine)) visit(root, 0);
  const paints = (node: Node): number => Number(node.draw !== Node.prototype.draw && node.displayedOpacity > 0);
  const owner = (node: Node): Node => (node.parent && node.isProtected ? owner(node.parent) : node);
  hits.reverse().sort((a, b) => paints(b) - paints(a) || b.globalZ - a.globalZ);
  return [...new Set(hits.map(owner))];
}
