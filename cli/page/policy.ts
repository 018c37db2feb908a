/** The Content Security Policy of a game's page. */

import { createHash } from 'node:crypto';

/** What a project's page needs beyond the engine's policy. */
export interface PageSources {
  /** Origins, or hosts with wildcards, from which anything may be loaded. */
  readonly hosts: readonly string[];
  /** The text of each inline script and event handler. */
  readonly inlineScripts: readonly string[];
  readonly hasHandlers: boolean;
}

const hashSource = (script: string): string => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

/** SDKs draw their dialogs with inline styles and `data:` images, which run no code, so a project's page allows those. */
export function extendPolicy(policy: string, { hosts, inlineScripts, hasHandlers }: PageSources): string {
  const directives = new Map(
    policy.split(';').map((directive) => {
      const [name, ...sources] = directive.trim().split(/\s+/);
      return [name, sources];
    }),
  );
  const add = (name: string, ...sources: string[]): void => {
    const earlier = directives.get(name) ?? directives.get('default-src') ?? [];
    directives.set(name, [...new Set([...earlier, ...sources])]);
  };
  add('default-src', ...hosts);
  add('script-src', ...hosts, ...inlineScripts.map(hashSource), ...(hasHandlers ? ["'unsafe-hashes'"] : []));
  add('style-src', ...hosts, "'unsafe-inline'");
  for (const name of ['img-src', 'font-src', 'media-src']) add(name, ...hosts, 'data:', 'blob:');
  return [...directives].map(([name, sources]) => [name, ...sources].join(' ')).join('; ');
}
