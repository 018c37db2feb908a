/** Merges the engine's page into a project's own. */

import { join } from 'node:path';
import { type DefaultTreeAdapterTypes, parse, parseFragment, serialize } from 'parse5';
import { type PageSetting, SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import type { HostPolicy } from '../../core/net/policy.ts';
import { readBytes } from '../../host/node/disk.ts';
import { escapeMarkup } from '../common/markup.ts';
import { PageAssets } from './assets.ts';
import { attribute, childElements, type Element, elementsIn, findElement, insert } from './elements.ts';
import { setAttribute, setText, textOf } from './elements.ts';
import { extendPolicy, type PageSources } from './policy.ts';

type Document = DefaultTreeAdapterTypes.Document;

export interface ProjectPage {
  readonly html: string;
  /** The files that it names, by their path from the page. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The paths in the project that it was made from. */
  readonly inputs: readonly string[];
}

/** The kinds of `<link>` that make a browser download a file. */
const LOADED_LINK = /\b(stylesheet|icon|manifest|preload|modulepreload)\b/i;

const addressAttributes = (element: Element): string[] =>
  element.tagName === 'link' ? (LOADED_LINK.test(attribute(element, 'rel') ?? '') ? ['href'] : []) : ['src', 'poster'];

/** Calls `assets` with each address, and with `rewrite` puts the address from the page in its place. */
function visitAddresses(elements: readonly Element[], from: string, assets: PageAssets, rewrite: boolean): void {
  for (const element of elements) {
    for (const each of element.attrs) {
      const isAddress = addressAttributes(element).includes(each.name);
      if (!isAddress && each.name !== 'style') continue;
      const value = isAddress ? assets.add(each.value.trim(), from) : assets.addFromCss(each.value, from);
      if (rewrite) each.value = value;
    }
    const css = element.tagName === 'style' ? assets.addFromCss(textOf(element), from) : undefined;
    if (css && rewrite) setText(element, css);
  }
}

/** @param policy With one, the page may load only from the hosts that it allows. */
function sourcesOf(elements: readonly Element[], hosts: readonly string[], policy?: HostPolicy): PageSources {
  const isAllowed = (host: string): boolean =>
    !policy || policy.allows(new URL(host.replace(/^(\w+:\/\/)?/, 'http://')));
  const inline = elements.filter((each) => each.tagName === 'script' && attribute(each, 'src') === undefined);
  const handlers = elements.flatMap(({ attrs }) => attrs.filter(({ name }) => name.startsWith('on')));
  return {
    hosts: hosts.filter(isAllowed),
    inlineScripts: [...inline.map(textOf), ...handlers.map(({ value }) => value)],
    hasHandlers: handlers.length > 0,
  };
}

/** What a page has only one of. */
function kindOf(element: Element): string | undefined {
  if (element.tagName === 'title') return 'title';
  if (element.tagName === 'link') return /\bicon\b/i.test(attribute(element, 'rel') ?? '') ? 'icon' : undefined;
  return attribute(element, 'name') === 'viewport' ? 'viewport' : undefined;
}

/** The engine's policy and styles come first, and its script last. The template's title, icon and canvas win. */
function merge(own: Document, engine: Document, scripts: readonly Element[]): void {
  const [head, body, engineHead, engineBody] = [own, engine].flatMap((document) =>
    ['head', 'body'].map((name) => findElement(document, name) as Element),
  );
  const ownKinds = new Set(childElements(head).flatMap((each) => kindOf(each) ?? []));
  // The result is UTF-8, whatever the template was saved as.
  head.childNodes = head.childNodes.filter(
    (node) => !('tagName' in node && attribute(node, 'charset') && node.tagName === 'meta'),
  );
  insert(
    head,
    childElements(engineHead).filter((each) => !ownKinds.has(kindOf(each) ?? '')),
    'start',
  );
  const [canvas, ...rest] = childElements(engineBody);
  const ownCanvas = findElement(body, 'canvas');
  if (ownCanvas) for (const { name, value } of canvas.attrs) setAttribute(ownCanvas, name, value);
  else insert(body, [canvas], 'start');
  insert(body, [...scripts, ...rest], 'end');
}

/**
 * @param enginePage What the page would be without a template. It has a policy, and its body starts with the canvas.
 * @param policy Holds the page to some hosts, as it does the scripts.
 */
export function projectPage(
  folder: string,
  setting: PageSetting,
  enginePage: string,
  policy?: HostPolicy,
): ProjectPage {
  const { template, scripts = [], hosts = [] } = setting;
  const text = template ? decodeTextFile(readBytes(join(folder, template))) : '';
  // Without a doctype, a browser would lay the page out in quirks mode.
  const own = parse(`<!doctype html>${text}`);
  const tags = scripts.map((address) => `<script src="${escapeMarkup(address)}"></script>`);
  const [written, listed] = [elementsIn(own), elementsIn(parseFragment(tags.join('')))];
  const assets = new PageAssets(folder);
  // The name of the assets' folder is known once all of them are.
  for (const rewrite of [false, true]) {
    visitAddresses(written, template ?? '', assets, rewrite);
    visitAddresses(listed, SETTINGS_FILE, assets, rewrite);
  }

  const engine = parse(enginePage);
  const rule = elementsIn(engine).find((each) => attribute(each, 'http-equiv')) as Element;
  const sources = sourcesOf(written, [...hosts, ...assets.remote.map(({ origin }) => origin)], policy);
  setAttribute(rule, 'content', extendPolicy(attribute(rule, 'content') ?? '', sources));
  merge(own, engine, listed);
  const { folder: prefix, files } = assets;
  return {
    html: `${serialize(own)}\n`,
    files: new Map([...files].map(([path, bytes]) => [`${prefix}/${path}`, bytes])),
    inputs: [...(template ? [template] : []), ...files.keys()],
  };
}
