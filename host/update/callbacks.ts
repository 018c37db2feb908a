/** How a step that takes time reports to Lua. */

import type { Binder } from '../../bindings/tolua/binder.ts';
import type { Callback } from '../../bindings/tolua/callbacks.ts';
import * as t from '../../bindings/tolua/strict-types.ts';
import type { OnProgress } from '../project/manifest-project.ts';
import { asRefusal } from './refusal.ts';

const maybeText = t.optional(t.string);
/** Takes a result, or nil with a refusal's message and code. */
export const onDone = t.callback([t.value, maybeText, maybeText]);
export const onProgress = t.callback([t.number, t.number]);
type DoneCallback = Callback<[unknown, string | undefined, string | undefined], undefined>;

/** Calls back once, inside a frame, and then releases all that `owner` holds. Without a callback, a refusal is a warning. */
export function finish(lua: Binder, step: Promise<unknown>, callback?: DoneCallback, owner: object = {}): void {
  const notify = callback?.ownedBy(owner, 'ending');
  const post = (result: unknown, message?: string, code?: string): void =>
    lua.engine.background.post(() => {
      if (notify) notify(result, message, code);
      else if (message) lua.engine.warn(message);
      lua.disownAll(owner);
    });
  step.then(post, (error: unknown) => post(undefined, asRefusal(error).message, asRefusal(error).code));
}

/** As `finish`, for a download, which gives true. Progress is reported at most once a frame. */
export function follow(
  lua: Binder,
  download: (onProgress: OnProgress) => Promise<void>,
  progress: Callback<[number, number], undefined> | undefined,
  end: DoneCallback,
): void {
  const owner = {};
  let unreported: [number, number] | undefined;
  const flush = (): void => {
    if (unreported) notify?.(...unreported);
    unreported = undefined;
  };
  const step = download((done, total) => {
    if (!unreported) lua.engine.background.post(flush);
    unreported = [done, total];
  });
  const notify = progress?.ownedBy(owner, 'progress');
  finish(
    lua,
    step.then(() => true),
    end,
    owner,
  );
}
