import type { Runtime } from '../../../host/runtime.ts';
import { updateBinding } from '../../../host/update/binding.ts';
import { UpdateRefusal } from '../../../host/update/refusal.ts';

const ignore = (): void => undefined;
const refuse = (): Promise<never> => Promise.reject(new UpdateRefusal('usage', 'no check has offered a release'));

/** Gives a game that will have an update site the Lua side of one, which always finds it up to date. */
export function bindOfflineUpdates({ lua }: Runtime): void {
  lua.bindModule(
    updateBinding({
      current: { sequence: 0, label: undefined },
      lastFailure: undefined,
      channel: undefined,
      check: async () => undefined,
      download: refuse,
      apply: refuse,
      clearFailure: async () => undefined,
      setChannel: async () => undefined,
      confirm: ignore,
      cancel: ignore,
      restart: () => false,
    }),
  );
}
