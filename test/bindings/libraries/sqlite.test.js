import { expect, test, vi } from 'vitest';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';

const OPEN = `require "lsqlite3" path = cc.FileUtils:getInstance():getWritablePath() .. "game.db"
  db = sqlite3.open(path)
  function replace(bytes) local file = io.open(path, "wb") file:write(bytes) file:close() end
  function first(sql, from) local values for row in (from or db):rows(sql) do values = values or row end return values end `;
const TABLE = 'assert(db:exec("create table item (id integer primary key, name text unique, data)") == sqlite3.OK) ';

/** What another game finds, given the bytes that are saved at this moment. */
async function query(game, sql) {
  const copy = await play(OPEN, { 'res/copy.db': game.runtime.engine.files.read('/.saves/game.db') });
  return copy.get(`first("${sql}", sqlite3.open("copy.db"))`);
}

test('rows come back by name, by number and unpacked, with text, blobs and 64-bit ids whole', async () => {
  const game = await play(`${OPEN + TABLE}
    local insert = db:prepare("insert into item values (?, :name, ?)")
    print(insert:bind_values(1, "月'); drop", 1.5), insert:step(), insert:reset())
    insert:bind_names({ "9007199254740993", name = "big" }) insert:bind_blob(3, "\\0\\255") insert:step()
    print(db:last_insert_rowid(), db:changes(), insert:finalize(), insert:isopen())
    for row in db:nrows("select * from item where name = \\"big\\"") do print(row.id, row.data == "\\0\\255") end
    for id, nothing, name in db:urows("select id, null, name from item order by id limit 1") do print(id, nothing, name) end
    db:exec("select data from item limit 1", function(tag, count, values, names) print(tag, count, names[1], values[1]) end, "t")`);
  expect(game.printed).toEqual([
    '0\t101\t0',
    '9007199254740993\t1\t0\tfalse',
    '9007199254740993\ttrue',
    "1\tnil\t月'); drop",
    't\t1\tdata\t1.5',
  ]);
});

test('a fault is a code or an error, as in lsqlite3', async () => {
  const game = await play(`${OPEN + TABLE} function failure(...) return (select(2, pcall(...))) end`);
  expect(game.get('{ db:exec("selec"), db:errmsg() }')).toEqual([1, 'near "selec": syntax error']);
  expect(game.get('db:exec("insert into item (id) values (1), (1)") == sqlite3.CONSTRAINT')).toBe(true);
  expect(game.get('failure(db.nrows, db, "select * from lost")')).toContain('no such table: lost');
  expect(game.get('{ select(2, sqlite3.open("/elsewhere.db")) }')).toEqual([14, 'unable to open database file']);
  expect(game.warnings).toEqual([expect.stringContaining('getWritablePath')]);
  game.lua('statement = db:prepare("select 1") db:close() replace(("junk"):rep(99))');
  expect(game.get('failure(statement.step, statement)')).toContain('closed sqlite virtual machine');
  expect(game.get('sqlite3.open(path):exec("select * from item") == sqlite3.NOTADB')).toBe(true);
});

test('functions, aggregates, collations and hooks call Lua, and an error in one spoils nothing', async () => {
  const game = await play(`${OPEN + TABLE}
    db:update_hook(function(_, operation, _, name, id) print(operation == sqlite3.INSERT, name, id) end)
    db:exec("insert into item (name) values ('a'), ('b')")
    db:create_function("half", 1, function(context, n) context:result(n / 2) end)
    db:create_function("quit", 0, function() db:close() end)
    db:create_aggregate("glue", 1,
      function(context, text) context:set_aggregate_data((context:get_aggregate_data() or "") .. text) end,
      function(context) context:result_text(context:get_aggregate_data()) end)
    db:create_collation("back", function(a, b) return b:byte() - a:byte() end)`);
  expect(game.printed).toEqual(['true\titem\t1', 'true\titem\t2']);
  expect(game.get('{ db:exec("select half(null)"), db:exec("select quit()"), db:isopen() }')).toEqual([1, 1, true]);
  expect(game.get('first("select half(3), glue(name), min(name collate back) from item")')).toEqual([1.5, 'ab', 'b']);
});

test('a commit is saved at once, and no part of an open transaction ever is', async () => {
  const game =
    await play(`${OPEN + TABLE} db:exec("pragma journal_mode = wal; pragma synchronous = off; pragma cache_size = 2")
    db:exec("insert into item (id) values (1); begin")
    for id = 2, 99 do db:exec("insert into item values (" .. id .. ", null, zeroblob(9000))") end`);
  game.step();
  await Promise.resolve();
  expect(await query(game, 'select count(*) from item')).toEqual([1]);
  expect(game.get('sqlite3.open(path):exec("delete from item") == sqlite3.BUSY')).toBe(true);
  game.lua('db:exec("commit")');
  expect(await query(game, 'select count(*) from item')).toEqual([99]);
});

test('many commits in one frame do not each save the file, and all are kept at the end', async () => {
  const data = folder({});
  const game = await play(OPEN + TABLE, {}, { data });
  const write = vi.spyOn(game.runtime.engine.files, 'write');
  game.lua(
    `for _ = 1, 300 do db:exec("insert into item (data) values (zeroblob(9000))") end db:exec("begin; delete from item")`,
  );
  game.runtime.dispose();
  expect(write.mock.calls.length).toBeLessThan(50);
  const next = await play(OPEN, {}, { data });
  expect(next.get('{ first("select count(*) from item"), first("pragma integrity_check") }')).toEqual([[300], ['ok']]);
});

test('a commit that cannot be saved fails, and is undone', async () => {
  const game = await play(OPEN + TABLE);
  const write = vi.spyOn(game.runtime.engine.files, 'write').mockImplementation(() => {
    throw new Error('the disk is full');
  });
  expect(game.get('db:exec("insert into item (id) values (1)") == sqlite3.FULL')).toBe(true);
  expect(game.get('first("select count(*) from item")')).toEqual([0]);
  await Promise.resolve();
  expect(game.warnings).toEqual([expect.stringContaining('the disk is full')]);
  write.mockRestore();
  game.lua('db:exec("insert into item (id) values (2)")');
  expect(await query(game, 'select count(*), max(id) from item')).toEqual([1, 2]);
});

test("a project's database is read-only, even one last used with a log, and a replaced file is not written over", async () => {
  const maker = await play(`${OPEN + TABLE} db:exec("insert into item (id) values (7)")`);
  const shipped = Uint8Array.from(maker.runtime.engine.files.read('/.saves/game.db')).fill(2, 18, 20);
  const game = await play(OPEN + TABLE, { 'res/items.db': shipped });
  expect(game.get('sqlite3.open("items.db"):exec("delete from item") == sqlite3.READONLY')).toBe(true);
  game.lua(`replace(io.open("items.db", "rb"):read("*a"))
    fresh = sqlite3.open(path) db:exec("insert into item (id) values (8)")`);
  expect(game.get('first("select max(id) from item", fresh)')).toEqual([7]);
  expect(await query(game, 'select max(id) from item')).toEqual([7]);
});
