import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** The lock of a killed command is taken over when it is `stale` milliseconds old. Copying a large game takes less. */
const LOCKING = { realpath: false, stale: 120_000, retries: { retries: 1200, minTimeout: 50, maxTimeout: 500 } };

/**
 * Lets one command at a time change a site, so that two releases never take one number, and pruning never removes
 * the blobs of a manifest that is yet to be written. The lock lies outside the folder, which is uploaded.
 */
export async function withSiteLock<T>(site: string, work: () => T | Promise<T>): Promise<T> {
  const { default: lockfile } = await import('proper-lockfile');
  const name = `moonstage-site-${createHash('sha256').update(resolve(site)).digest('hex').slice(0, 16)}`;
  // Work that blocks the thread for long cannot renew the lock, which is no reason to end it.
  const unlock = await lockfile.lock(join(tmpdir(), name), { ...LOCKING, onCompromised: () => undefined });
  try {
    return await work();
  } finally {
    await unlock().catch(() => undefined);
  }
}
