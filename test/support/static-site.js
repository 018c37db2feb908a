import { onTestFinished } from 'vitest';
import { hostFolder } from '../../bench/support/sites.ts';

/** Serves a folder under a sub-path, as a static host would, until the test ends. */
export async function serveSite(root, options) {
  const host = await hostFolder(root, { base: '/games/moon/', ...options });
  onTestFinished(host.close);
  return host;
}
