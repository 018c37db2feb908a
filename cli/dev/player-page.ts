import { DEFAULT_VM, type RuntimeOptions } from '../../host/options.ts';
import { escapeMarkup } from '../common/markup.ts';

/** @param saves The name under which the browser keeps the game's data. */
export function playerPage(
  title: string,
  saves: string,
  {
    allowHosts,
    vm = DEFAULT_VM,
    platform,
    updates,
  }: Pick<RuntimeOptions, 'allowHosts' | 'vm' | 'platform'> & { updates?: { publicKey: string } },
): string {
  const hosts = allowHosts ? ` data-allow-hosts="${escapeMarkup(allowHosts.join(' '))}"` : '';
  const key = updates ? ` data-public-key="${escapeMarkup(updates.publicKey)}"` : '';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="data:,">
<style>
  html, body { height: 100%; margin: 0; overflow: hidden; background: #000; color: #fff; font: 16px sans-serif; }
  canvas { position: absolute; left: 50%; top: 50%; translate: -50% -50%; width: 100%; height: 100%; outline: none; }
</style>
<canvas data-saves="${escapeMarkup(saves)}" data-vm="${vm}"${platform ? ` data-platform="${platform}"` : ''}${hosts}${key}></canvas>
<script type="module" src="engine/player.js"></script>
</html>
`;
}
