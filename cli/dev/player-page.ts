import { DEFAULT_VM, type RuntimeOptions } from '../../host/options.ts';
import { CANVAS_STYLE, policyFor } from '../build/page.ts';
import { escapeMarkup } from '../common/markup.ts';
import type { PageRelay } from '../debug/page-relay.ts';

export interface PlayerOptions extends Pick<RuntimeOptions, 'allowHosts' | 'vm' | 'platform'> {
  readonly updates?: { readonly publicKey: string };
  /** Present under `moonstage debug`. */
  readonly relay?: PageRelay;
}

interface ProjectParts {
  /** The address of the project's bindings. */
  readonly bindings: string | undefined;
  /** A project's own page has the policy of its site, so that what a site would refuse shows here first. */
  readonly hasPolicy: boolean;
}

/** @param saves The name under which the browser keeps the game's data. */
export function playerPage(title: string, saves: string, options: PlayerOptions, parts: ProjectParts): string {
  const { allowHosts, vm = DEFAULT_VM, platform, updates } = options;
  const data = {
    saves,
    vm,
    platform,
    'allow-hosts': allowHosts?.join(' '),
    'public-key': updates?.publicKey,
    bindings: parts.bindings,
    debugged: options.relay && '',
    version: '',
  };
  const attributes = Object.entries(data).map(([name, value]) =>
    value === undefined ? '' : ` data-${name}="${escapeMarkup(value)}"`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">${parts.hasPolicy ? `\n<meta http-equiv="Content-Security-Policy" content="${policyFor(vm)}">` : ''}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="data:,">
<style>
${CANVAS_STYLE}</style>
<canvas${attributes.join('')}></canvas>
<script type="module" src="engine/player.js"></script>
</html>
`;
}
