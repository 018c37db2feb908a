import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const { open } = useBrowser();

test('the C libraries that rest on packages work in the browser bundle', async () => {
  const { printed } = await open(`require "crypt" require "zlib" require "lsqlite3"
    local path = cc.FileUtils:getInstance():getWritablePath() .. "game.db"
    local db = sqlite3.open(path)
    db:exec("create table item (id); insert into item values (7)")
    db:close()
    for id in sqlite3.open(path):urows("select id from item") do print(id) end
    print(crypt.hexencode(crypt.desencode("moonstag", "a token")), (zlib.inflate()(zlib.deflate()("moon", "finish"))))`);
  expect(printed).toEqual(['7', '21f7c0ac2cdf149f\tmoon']);
});
