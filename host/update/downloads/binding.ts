import { defineNamespace } from '../../../bindings/tolua/declare.ts';
import * as t from '../../../bindings/tolua/strict-types.ts';
import { finish, follow, onDone, onProgress } from '../callbacks.ts';
import { Groups } from './groups.ts';

export const downloadsModule = defineNamespace(
  'moonstage.downloads',
  'Downloads the groups of moonstage.json on request.',
)
  .func('groups', 'The names of the groups, sorted.', [], t.value, ({ engine }) => engine.service(Groups).names)
  .pure()
  .func(
    'status',
    'Gives `{size, missing, complete, downloading}` of a group, in bytes. With no name, that of the files of no group.',
    [t.optional(t.string)],
    t.value,
    ({ engine }, name) => engine.service(Groups).status(name),
  )
  .pure()
  .func(
    'download',
    'Stores a group, and calls back with true, or with nil, a message and a code. Progress is in bytes.',
    [t.string, onDone, t.optional(onProgress)],
    t.none,
    (lua, name, end, progress) =>
      follow(lua, (report) => lua.engine.service(Groups).download(name, report), progress, end),
  )
  .func('cancel', "Ends a group's download. What has come stays.", [t.string], t.none, ({ engine }, name) =>
    engine.service(Groups).cancel(name),
  )
  .func(
    'remove',
    "Frees a group's room, and calls back as `download` does.",
    [t.string, t.optional(onDone)],
    t.none,
    (lua, name, end) =>
      finish(
        lua,
        lua.engine
          .service(Groups)
          .remove(name)
          .then(() => true),
        end,
      ),
  );
