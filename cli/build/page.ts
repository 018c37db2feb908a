import type { PlatformName } from '../../core/assets/project-settings.ts';
import type { VmName } from '../../host/options.ts';
import { escapeMarkup } from '../common/markup.ts';

/** By this a later build knows that a page is one that it may replace. */
export const PAGE_MARK = '<meta name="generator" content="Moonstage">';

/** These rules and the next have no specificity, so that those of a project's own page win. */
export const CANVAS_STYLE = `:where(html, body) { height: 100%; margin: 0; overflow: hidden; background: #000; color: #fff; font: 16px sans-serif; }
:where(canvas[data-vm]) { position: absolute; left: 50%; top: 50%; translate: -50% -50%; width: 100%; height: 100%; outline: none; }
`;

/** The page has nothing inline, which a strict policy would refuse. */
export const PAGE_FILES: Readonly<Record<string, string>> = {
  'site.css': `${CANVAS_STYLE}:where(#moonstage-loading) { position: absolute; inset: 0; display: grid; place-content: center; justify-items: center; gap: 16px; padding: 16px; background: #0d1020; text-align: center; }
:where(#moonstage-loading h1) { margin: 0; font-size: 24px; font-weight: normal; }
:where(#moonstage-loading p) { margin: 0; overflow-wrap: anywhere; }
:where(#moonstage-loading progress) { width: min(320px, 70vw); accent-color: #f2d27a; }
:where(#moonstage-loading button) { padding: 8px 24px; font: inherit; }
`,
  'icon.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M7 1a7 7 0 1 0 8 8 6 6 0 0 1-8-8" fill="#e0b341"/></svg>\n',
};

export interface PageSettings {
  readonly title: string;
  readonly vm: VmName;
  readonly platform?: PlatformName;
  readonly update?: { readonly url: string; readonly publicKey: string };
}

/** Scripts may call any server; the site's own headers can narrow that. An extension may hold WebAssembly. */
export function policyFor(vm: VmName): string {
  const scripts = vm === 'compiled' ? "'self' 'unsafe-eval'" : "'self' 'wasm-unsafe-eval'";
  return `default-src 'self'; script-src ${scripts}; connect-src blob: http: https: ws: wss:; frame-src http: https:; media-src blob: http: https:; object-src 'none'; base-uri 'none'`;
}

export interface PageScripts {
  /** The folder of the scripts and of `PAGE_FILES`. */
  readonly folder: string;
  /** The entry, and then what the game needs to start, in the order to fetch them. */
  readonly scripts: readonly string[];
  /** The one of them that has the project's bindings. */
  readonly bindings?: string;
}

export function sitePage(settings: PageSettings, { folder: engine, scripts, bindings }: PageScripts): string {
  const { title, vm, platform, update } = settings;
  const needed = scripts.map((script) => `${engine}/${script}`);
  const updates = update
    ? ` data-update-url="${escapeMarkup(update.url)}" data-public-key="${escapeMarkup(update.publicKey)}"`
    : '';
  const own = bindings ? ` data-bindings="${engine}/${bindings}"` : '';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(vm)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${PAGE_MARK}
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="${engine}/icon.svg">
<link rel="stylesheet" href="${engine}/site.css">
${needed.map((script) => `<link rel="modulepreload" href="${script}">`).join('\n')}
<canvas data-vm="${vm}"${platform ? ` data-platform="${platform}"` : ''}${updates}${own}></canvas>
<main id="moonstage-loading">
  <h1>${escapeMarkup(title)}</h1>
  <progress aria-label="Loading"></progress>
  <noscript>This game needs JavaScript.</noscript>
</main>
<script type="module" src="${needed[0]}"></script>
</html>
`;
}
