/** Loaded only by a game that has updates. */

import type { Project } from '../../core/assets/project.ts';
import type { Reporter } from '../lua/reporter.ts';
import type { Environment, RuntimeOptions } from '../options.ts';
import type { Runtime } from '../runtime.ts';
import { BundledBuild } from './bundled-build.ts';
import { UpdateClient } from './client.ts';
import { StoredFiles } from './downloads/stored-files.ts';
import { type Launch, Launcher } from './launcher.ts';
import type { UpdateOptions } from './options.ts';
import { asRefusal } from './refusal.ts';
import { checkChannel } from './release.ts';
import { readPublicKey } from './signature.ts';
import { MemoryUpdateStore, type UpdateStore } from './store.ts';

/** In a page's address. Many games use `channel` for their distributor. */
const CHANNEL_PARAMETER = 'update-channel';

function checkOptions({ url, publicKey, timeout = 1, startTimeout = 1, channel }: UpdateOptions): void {
  if (!url || typeof publicKey !== 'string') throw new Error('updates need a `url` and a `publicKey`');
  const base = globalThis.location?.href;
  const address = URL.canParse(url, base) ? new URL(url, base) : undefined;
  if (!/^https?:$/.test(address?.protocol ?? '')) throw new Error(`the update URL ${String(url)} is not http or https`);
  if (![timeout, startTimeout].every((seconds) => seconds > 0 && seconds <= 3600)) {
    throw new Error('the time-out of updates must be from 0 to 3600 seconds');
  }
  if (channel !== undefined) checkChannel(channel);
}

async function openStore(options: RuntimeOptions, environment: Environment, reporter: Reporter): Promise<UpdateStore> {
  try {
    return (await environment.openUpdates(options)) ?? new MemoryUpdateStore();
  } catch (error) {
    reporter.warn(`updates last only until the game closes, because ${asRefusal(error).message}`);
    return new MemoryUpdateStore();
  }
}

/** The option holds for this start alone. A choice in the page's address is kept, as one from Lua is. */
async function chooseChannel(client: UpdateClient, { channel }: UpdateOptions, reporter: Reporter): Promise<void> {
  const asked = new URLSearchParams(globalThis.location?.search).get(CHANNEL_PARAMETER);
  client.channel = channel ?? (await client.releases.state.read().catch(() => undefined))?.channel;
  try {
    if (channel === undefined && asked !== null) await client.setChannel(asked || undefined);
  } catch (error) {
    reporter.warn(`the channel is not kept: ${asRefusal(error).message}`);
  }
}

/** Boots the newest good release, or the bundled build. A network or storage error only gives a warning. */
export async function bootUpdated(
  bundled: Project,
  options: RuntimeOptions & { readonly update: UpdateOptions },
  environment: Environment,
  reporter: Reporter,
  launch: Launch,
): Promise<Runtime> {
  const { update } = options;
  checkOptions(update);
  const publicKey = readPublicKey(update.publicKey);
  const bundle = await BundledBuild.open(bundled, environment.describeProject?.(bundled, options));
  const store = StoredFiles.of(bundled)?.cache.store ?? (await openStore(options, environment, reporter));
  const client = new UpdateClient(update, publicKey, store, bundle, environment.openFetchSync());
  await chooseChannel(client, update, reporter);
  return new Launcher(client, options, reporter, launch, update.restart ?? environment.restart).start();
}
