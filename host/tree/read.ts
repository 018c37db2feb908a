import { childElements, parseLocatedXml, type XmlElement } from '../../core/assets/xml.ts';
import type { Engine } from '../../core/engine.ts';
import { messageOf } from '../../core/errors.ts';
import type { Node } from '../../core/scene/node.ts';
import { KINDS, TREE_FORMAT } from './kinds.ts';

const LONGEST_QUOTE = 60;

const quote = (text: string): string =>
  JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);

/** Builds the nodes of a tree's file. It throws the cause, with its line, and what it had built dies with the frame. */
export function readTree(engine: Engine, bytes: Uint8Array): Node {
  const { root, lineOf } = parseLocatedXml(bytes);
  const fault = (element: XmlElement, cause: string): Error => new Error(`line ${lineOf(element)}: ${cause}`);

  function elementsIn(element: XmlElement): XmlElement[] {
    const stray = element.children.find((child) => child.type !== 'element' && 'text' in child && child.text.trim());
    if (stray) throw fault(element, `<${element.name}> has text inside it; a node's values are attributes`);
    return childElements(element);
  }

  function build(element: XmlElement): Node {
    const { name, attributes } = element;
    const kind = KINDS.find((each) => each.name === name);
    if (!kind) throw fault(element, `a tree cannot hold <${name}>; use ${KINDS.map((each) => each.name).join(', ')}`);
    const { properties } = kind;
    const unknown = Object.keys(attributes).find((key) => !properties.has(key));
    if (unknown) throw fault(element, `<${name}> has no "${unknown}"; it has ${[...properties.keys()].join(', ')}`);
    const node = engine.pool.hold(kind.create(engine));
    for (const [key, property] of properties) {
      try {
        if (key in attributes) property.set(node, attributes[key]);
      } catch (error) {
        throw fault(element, `${key}=${quote(attributes[key])} of <${name}>: ${messageOf(error)}`);
      }
    }
    for (const child of elementsIn(element)) node.addChild(build(child));
    return node;
  }

  if (root.name !== 'tree') throw fault(root, `it is not a node tree: its root is <${root.name}>, not <tree>`);
  const format = root.attributes.format as string | undefined;
  if (format === undefined) throw fault(root, `<tree> lacks its format="${TREE_FORMAT}"`);
  if (Number(format) !== TREE_FORMAT) {
    throw fault(root, `its format is ${quote(format)}, and this version of Moonstage reads format ${TREE_FORMAT}`);
  }
  const tops = elementsIn(root);
  if (tops.length !== 1) throw fault(root, `<tree> must hold one node, not ${tops.length}`);
  return build(tops[0]);
}
