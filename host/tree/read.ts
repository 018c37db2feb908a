import { childElements, parseLocatedXml, type XmlElement } from '../../core/assets/xml.ts';
import type { Engine } from '../../core/engine.ts';
import { messageOf } from '../../core/errors.ts';
import type { Node } from '../../core/scene/node.ts';
import { NODE_TYPES, TREE_FORMAT } from './node-types.ts';

const MAX_QUOTE_LENGTH = 60;

const quote = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}...` : text);

/** Builds the nodes of a tree's file. An error names its line. The nodes built until then are released when the frame ends. */
export function readTree(engine: Engine, bytes: Uint8Array): Node {
  const { root, lineOf } = parseLocatedXml(bytes);
  const errorAt = (element: XmlElement, cause: string): Error => new Error(`line ${lineOf(element)}: ${cause}`);

  function elementsIn(element: XmlElement): XmlElement[] {
    const stray = element.children.find((child) => child.type !== 'element' && 'text' in child && child.text.trim());
    if (stray) throw errorAt(element, `<${element.name}> has text inside it; a node's values are attributes`);
    return childElements(element);
  }

  function build(element: XmlElement): Node {
    const { name, attributes } = element;
    const type = NODE_TYPES.find((each) => each.name === name);
    if (!type)
      throw errorAt(element, `a tree cannot hold <${name}>; use ${NODE_TYPES.map((each) => each.name).join(', ')}`);
    const { properties } = type;
    const unknown = Object.keys(attributes).find((key) => !properties.has(key));
    if (unknown) throw errorAt(element, `<${name}> has no "${unknown}"; it has ${[...properties.keys()].join(', ')}`);
    const node = engine.pool.hold(type.create(engine));
    for (const [key, property] of properties) {
      try {
        if (key in attributes) property.set(node, attributes[key]);
      } catch (error) {
        throw errorAt(element, `${key}=${quote(attributes[key])} of <${name}>: ${messageOf(error)}`);
      }
    }
    for (const child of elementsIn(element)) node.addChild(build(child));
    return node;
  }

  if (root.name !== 'tree') throw errorAt(root, `it is not a node tree: its root is <${root.name}>, not <tree>`);
  const format = root.attributes.format as string | undefined;
  if (format === undefined) throw errorAt(root, `<tree> lacks its format="${TREE_FORMAT}"`);
  if (Number(format) !== TREE_FORMAT) {
    throw errorAt(root, `its format is ${quote(format)}, and this version of Moonstage reads format ${TREE_FORMAT}`);
  }
  const roots = elementsIn(root);
  if (roots.length !== 1) throw errorAt(root, `<tree> must hold one node, not ${roots.length}`);
  return build(roots[0]);
}
