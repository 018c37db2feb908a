/** Queries and edits of parse5's trees. */

import { defaultTreeAdapter as tree, type DefaultTreeAdapterTypes } from 'parse5';

export type Element = DefaultTreeAdapterTypes.Element;
type Parent = DefaultTreeAdapterTypes.ParentNode;

export const childElements = (parent: Parent): Element[] => parent.childNodes.filter((node) => 'tagName' in node);

/** In document order. */
export const elementsIn = (parent: Parent): Element[] =>
  childElements(parent).flatMap((element) => [element, ...elementsIn(element)]);

export const findElement = (parent: Parent, tagName: string): Element | undefined =>
  elementsIn(parent).find((element) => element.tagName === tagName);

export const attribute = ({ attrs }: Element, name: string): string | undefined =>
  attrs.find((each) => each.name === name)?.value;

export function setAttribute(element: Element, name: string, value: string): void {
  element.attrs = [...element.attrs.filter((each) => each.name !== name), { name, value }];
}

export const textOf = ({ childNodes }: Element): string =>
  childNodes.map((node) => ('value' in node ? node.value : '')).join('');

export function setText(element: Element, text: string): void {
  element.childNodes = [];
  tree.insertText(element, text);
}

/** Moves elements to the start or the end of a parent, each on a line of its own. */
export function insert(parent: Element, elements: readonly Element[], where: 'start' | 'end'): void {
  const added = elements.flatMap((element) => [element, tree.createTextNode('\n')]);
  for (const node of added) node.parentNode = parent;
  parent.childNodes = where === 'start' ? [...added, ...parent.childNodes] : [...parent.childNodes, ...added];
}
