import type { Binder } from '../bindings/tolua/binder.ts';
import { checkDocumentSize, MAX_NESTING } from '../core/assets/limits.ts';
import { messageOf } from '../core/errors.ts';
import { Layer, Scene } from '../core/scene/layer.ts';
import type { Node } from '../core/scene/node.ts';
import { Sprite } from '../core/scene/sprite.ts';
import { imageNameOf } from '../host/tree/images.ts';
import { type NodeType, nodeTypeOf, TREE_FORMAT } from '../host/tree/node-types.ts';
import { boundClassOf } from './nodes.ts';

export interface SavedTree {
  readonly xml: string;
  readonly nodes: number;
  /** What the file could not hold, each with how many nodes it concerns. */
  readonly losses: ReadonlyMap<string, number>;
}

/** What XML cannot hold, even as a reference. */
const FORBIDDEN = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escape = (text: string): string =>
  text.replace(/[&<>"\t\n\r]/g, (mark) => ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`);

/** A node and its descendants as a file that `moonstage.tree` loads. It throws for a tree that is past a limit. */
export function saveTree(lua: Binder, root: Node): SavedTree {
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', `<tree format="${TREE_FORMAT}">`];
  const losses = new Map<string, number>();
  const lose = (what: string): void => void losses.set(what, (losses.get(what) ?? 0) + 1);
  let nodes = 0;

  /** Sets each value on a new node, as the reader will. So only the values that differ are written, and all of them load. */
  function attributesOf(node: Node, type: NodeType): string {
    const copy = type.create(lua.engine).retain();
    // Their own size is the design size, which may be another when the file is loaded.
    const keepsSize = node instanceof Layer || node instanceof Scene;
    let written = '';
    for (const [key, property] of type.properties) {
      const value = property.get(node);
      if (value === property.get(copy) && !(keepsSize && key === 'size')) continue;
      const legal = value.replace(FORBIDDEN, '\ufffd');
      if (legal !== value) lose(`${key}: control characters and bytes that are not UTF-8 are replaced`);
      try {
        property.set(copy, legal);
        written += ` ${key}="${escape(legal)}"`;
      } catch (error) {
        lose(`${key} is left out: ${messageOf(error)}`);
      }
    }
    copy.release();
    return written;
  }

  function write(node: Node, depth: number): void {
    if (depth >= MAX_NESTING) throw new Error(`the tree is deeper than the limit of ${MAX_NESTING - 1} nodes`);
    const type = nodeTypeOf(node);
    const bound = boundClassOf(lua, node);
    if (bound.type !== type.type) lose(`${bound.name} is saved as ${type.name}`);
    if (node.programState) lose('a shader is left out');
    const frame = node instanceof Sprite ? node.frame : undefined;
    if (frame && frame.texture !== lua.engine.renderer.white.texture && !imageNameOf(frame))
      lose('an image that is no file is left out');
    nodes++;
    const indent = '  '.repeat(depth);
    const children = node.children.sort((a, b) => a.localZ - b.localZ || a.orderOfArrival - b.orderOfArrival);
    lines.push(`${indent}<${type.name}${attributesOf(node, type)}${children.length > 0 ? '' : '/'}>`);
    for (const child of children) write(child, depth + 1);
    if (children.length > 0) lines.push(`${indent}</${type.name}>`);
  }

  write(root, 1);
  const xml = `${lines.join('\n')}\n</tree>\n`;
  checkDocumentSize(new TextEncoder().encode(xml));
  return { xml, nodes, losses };
}
