/** Reads the attributes and the common children of TMX elements. Each throws the cause when one is damaged. */

import { childElements, parseXml, type XmlElement } from '../assets/xml.ts';
import { messageOf } from '../errors.ts';

/** As in Cocos, a value from the file is text, whatever type Tiled gave it. A class or a list holds more values. */
export type Properties = Readonly<Record<string, unknown>>;

/** The cells of all a map's layers together: 64 MiB. */
export const MAX_CELLS = 2 ** 24;

export function rootOf(bytes: Uint8Array, name: string): XmlElement {
  const root = parseXml(bytes);
  if (root.name !== name) throw new Error(`it starts with <${root.name}>, not <${name}>`);
  return root;
}

export function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return childElements(element).filter((child) => child.name === name);
}

export function textOf(element: XmlElement, name: string): string | undefined {
  return element.attributes[name];
}

/** Without a fallback, the attribute must be there. */
export function numberOf(element: XmlElement, name: string, fallback?: number): number {
  const text = textOf(element, name)?.trim();
  if (!text && fallback !== undefined) return fallback;
  if (!text) throw new Error(`<${element.name}> has no ${name}`);
  if (!Number.isFinite(Number(text)))
    throw new Error(`the ${name} of <${element.name}> is "${abbreviate(text)}", not a number`);
  return Number(text);
}

export function integerOf(element: XmlElement, name: string, least: number, fallback?: number): number {
  const value = numberOf(element, name, fallback);
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new Error(`the ${name} of <${element.name}> is ${value}, not a whole number of ${least} or more`);
}

export function choiceOf<const T extends string>(
  element: XmlElement,
  name: string,
  choices: readonly T[],
  fallback: T,
): T {
  const text = textOf(element, name)?.trim() || fallback;
  if (choices.includes(text as T)) return text as T;
  throw new Error(`the ${name} "${abbreviate(text)}" is not supported; use ${choices.filter(Boolean).join(', ')}`);
}

export function isVisible(element: XmlElement): boolean {
  return !['0', 'false'].includes(textOf(element, 'visible') ?? '');
}

function valueOf(property: XmlElement): unknown {
  const type = textOf(property, 'type');
  if (type === 'class') return Object.fromEntries(entriesOf(property));
  if (type === 'list') return childrenNamed(property, 'item').map(valueOf);
  return textOf(property, 'value') ?? property.text;
}

function propertyElements(owner: XmlElement): XmlElement[] {
  return childrenNamed(owner, 'properties').flatMap((list) => childrenNamed(list, 'property'));
}

function entriesOf(owner: XmlElement): [string, unknown][] {
  return propertyElements(owner).map((each) => [textOf(each, 'name') ?? '', valueOf(each)]);
}

/** Cocos takes the members of a class for properties of its owner, so they are found there too. */
export function propertiesOf(owner: XmlElement): Properties {
  const members = propertyElements(owner).flatMap((each) => Object.entries(propertiesOf(each)));
  return Object.fromEntries([...members, ...entriesOf(owner)]);
}

export function abbreviate(text: string): string {
  return text.length > 24 ? `${text.slice(0, 24)}...` : text;
}

/** Names the place in any error of `read`. */
export function withContext<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${place}: ${messageOf(cause)}`, { cause });
  }
}
