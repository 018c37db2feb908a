/** LuaSQLite3, on the game's files. */

import wasm from '@sqlite.org/sqlite-wasm/sqlite3.wasm?url&inline';
import { toBytes } from '../../vm/strings.ts';
import type { LuaHost, LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import { results } from '../libraries/results.ts';
import { userdataMaker } from '../libraries/userdata.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { CONSTANTS, OK, OPEN } from './codes.ts';
import { Connection, type Statement } from './connection.ts';
import { DatabaseFiles } from './database-files.ts';
import { databaseMethods } from './database-methods.ts';
import { DatabaseHandle, type StatementHandle } from './handles.ts';
import { SqliteInstance } from './instance.ts';
import { statementMethods } from './statement-methods.ts';
import { registerVfs } from './vfs.ts';

/** The engine service that holds a game's databases, and closes them at its end. */
class Databases {
  readonly connections = new Set<Connection>();
  /** `install` sets it. */
  host!: LuaHost;
  /** One table serves both of its names, so that they share files and locks. */
  library: LuaValue = undefined;

  dispose(): void {
    for (const connection of this.connections) connection.close();
  }
}

/** The options of `sqlite3_db_config`, for statements and for schemas. */
const DOUBLE_QUOTED_STRINGS = [1013, 1014];

const describe = (kind: string, pointer: number): string =>
  `sqlite ${kind} (${pointer ? `0x${pointer.toString(16)}` : 'closed'})`;

function sqliteLibrary(lua: Binder, module: WebAssembly.Module): Declaration {
  const { engine } = lua;
  const { connections, host } = engine.service(Databases);
  const time = (): number => host.time();
  const randomBytes = (length: number): ArrayLike<number> =>
    host.isRepeatable
      ? Array.from({ length }, () => 256 * engine.random.next())
      : crypto.getRandomValues(new Uint8Array(length));
  const sqlite = new SqliteInstance(module, time);
  registerVfs(sqlite, new DatabaseFiles(engine), { time, randomBytes, warn: (text) => engine.warn(text) });

  const abandoned = new FinalizationRegistry<Connection | Statement>((held) =>
    held instanceof Connection ? held.close() : held.finalize(),
  );
  const newStatement = userdataMaker<StatementHandle>(lua, statementMethods(), ({ statement }) =>
    describe('virtual machine', statement.pointer),
  );
  const methods = databaseMethods(lua, (handle) => {
    abandoned.register(handle, handle.statement);
    return newStatement(handle);
  });
  const newDatabase = userdataMaker<DatabaseHandle>(lua, methods, ({ connection }) =>
    describe('database', connection.pointer),
  );

  const open = (name: string, flags = OPEN.READWRITE | OPEN.CREATE): LuaValue[] => {
    const [status, pointer] = sqlite.withString(name, (at) =>
      sqlite.withOutputs((db) => sqlite.c.open_v2(at, db, flags, 0)),
    );
    const connection = new Connection(sqlite, pointer, (closed) => connections.delete(closed));
    if (status !== OK) {
      const message = connection.errorMessage;
      connection.close();
      return [undefined, status, message];
    }
    // As in the builds that games were written for, a string may be in double quotes.
    for (const option of DOUBLE_QUOTED_STRINGS) sqlite.c._wasm_db_config_ip(pointer, option, 1, 0);
    const handle = new DatabaseHandle(connection);
    connections.add(connection);
    abandoned.register(handle, connection);
    return [newDatabase(handle)];
  };

  return defineNamespace(
    'lsqlite3',
    'SQLite. A database under the writable path is kept; one of the project is read-only.',
  )
    .constants(CONSTANTS)
    .func(
      'open',
      'A database, or nil, a code and a message.',
      [t.byteString, t.optional(t.integer)],
      results,
      (_, name, flags) => open(name, flags),
    )
    .func('open_memory', 'A database that is not kept.', [], results, () => open(':memory:'))
    .func('complete', 'Whether SQL ends with a whole statement.', [t.byteString], t.boolean, (_, sql) =>
      Boolean(sqlite.withString(sql, sqlite.c.complete)),
    )
    .pure()
    .func('version', "SQLite's.", [], t.raw, () => sqlite.string(sqlite.c.libversion()))
    .pure()
    .func('temp_directory', 'Nil: temporary files stay in memory.', [], t.raw, () => undefined)
    .pure();
}

export async function loadSqlite(): Promise<ExtensionContent> {
  // A site's policy does not let a `data:` address be fetched.
  const module = await WebAssembly.compile(toBytes(atob(wasm.slice(wasm.indexOf(',') + 1))) as BufferSource);
  const open = (lua: Binder): LuaValue =>
    (lua.engine.service(Databases).library ??= register(lua, 'sqlite3', sqliteLibrary(lua, module)));
  return {
    modules: { lsqlite3: open, sqlite3: open },
    install(lua, host) {
      lua.engine.service(Databases).host = host;
    },
  };
}
