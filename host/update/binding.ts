import type { Binder } from '../../bindings/tolua/binder.ts';
import { type Declaration, defineNamespace } from '../../bindings/tolua/declare.ts';
import * as t from '../../bindings/tolua/strict-types.ts';
import { finish, follow, onDone, onProgress } from './callbacks.ts';
import { asRefusal } from './refusal.ts';
import { checkChannel } from './release.ts';
import type { Updater } from './updater.ts';

const maybeText = t.optional(t.string);

function store({ engine }: Binder, write: Promise<void>): void {
  engine.background.track(write.catch((error: unknown) => engine.warn(asRefusal(error).message)));
}

/** What `moonstage.update` needs of the host. It is no part of the Lua API. */
export function updateBinding(updater: Omit<Updater, 'incidents'>): Declaration {
  return defineNamespace('moonstage.host.update', 'Internal.')
    .func('getCurrent', 'The running release.', [], t.value, () => updater.current)
    .pure()
    .func('getLastFailure', 'The last release that was rolled back.', [], t.value, () => updater.lastFailure)
    .pure()
    .func('clearFailure', 'Forgets it.', [], t.none, (lua) => store(lua, updater.clearFailure()))
    .func('confirm', 'Ends the trial.', [], t.none, () => updater.confirm())
    .func('getChannel', 'The channel that is followed.', [], maybeText, () => updater.channel)
    .pure()
    .func('setChannel', 'Joins or leaves one.', [maybeText], t.none, (lua, channel) => {
      if (channel !== undefined) checkChannel(channel);
      store(lua, updater.setChannel(channel));
    })
    .func('check', 'Checks the site for a newer release.', [onDone], t.none, (lua, end) =>
      finish(lua, updater.check(), end),
    )
    .func('download', 'Downloads the offered release.', [onProgress, onDone], t.none, (lua, progress, end) =>
      follow(lua, (report) => updater.download(report), progress, end),
    )
    .func('apply', 'Installs it.', [t.boolean, onDone], t.none, (lua, now, end) =>
      finish(lua, updater.apply(now ? 'now' : 'next-start'), end),
    )
    .func('cancel', 'Ends the step that is under way.', [], t.none, () => updater.cancel())
    .func('restart', 'Restarts the game.', [], t.boolean, () => updater.restart());
}
