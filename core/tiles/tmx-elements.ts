/** Reads the attributes and the common children of TMX elements. Each throws the cause when one is damaged. */

import { childElements, type XmlElement } from '../assets/xml.ts';
import { messageOf } from '../errors.ts';

/** As in Cocos, every value is text, whatever type Tiled gave it. */
export type Properties = Readonly<Record<string, string>>;

/** The cells of all a map's layers together: 64 MiB. */
export const MAX_CELLS = 2 ** 24;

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

export function propertiesOf(element: XmlElement): Properties {
  const properties = childrenNamed(element, 'properties').flatMap((list) => childrenNamed(list, 'property'));
  return Object.fromEntries(
    properties.map((each) => [textOf(each, 'name') ?? '', textOf(each, 'value') ?? each.text.trim()]),
  );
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
