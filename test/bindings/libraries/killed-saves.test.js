import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';
import { VM } from '../../support/vm.js';

const SAVES = 'path, defaults = cc.FileUtils:getInstance():getWritablePath() .. "slot", cc.UserDefault:getInstance() ';
const SIZE = 200_000;

/** Runs a script that never ends, kills it a moment after it has printed, and boots again on its saves. */
async function afterKill(script, milliseconds) {
  const [project, data] = [folder({ 'src/main.lua': SAVES + script }), folder()];
  const child = spawn(process.execPath, [CLI, 'run', project, '--data', data, '--vm', VM]);
  onTestFinished(() => child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  await Promise.race([once(child.stdout, 'data'), exited]);
  await setTimeout(milliseconds);
  child.kill('SIGKILL');
  expect(await exited).toEqual([null, 'SIGKILL']);
  return play(SAVES, {}, { data });
}

test('a kill between opening a save and closing it leaves the old content', async () => {
  const game = await afterKill(
    `local file = io.open(path, "w") file:write("old") file:close()
    io.open(path, "w"):write("half of the n") print("writing") while true do end`,
    0,
  );
  expect(game.get('io.open(path):read("*a")')).toBe('old');
});

test.each([15, 60])('a kill %i ms into endless saving leaves io and UserDefault whole', async (milliseconds) => {
  const game = await afterKill(
    `for turn = 1, math.huge do
      local half = tostring(turn % 10):rep(${SIZE / 2})
      local file = io.open(path, "wb") file:write(half) file:write(half) file:close()
      defaults:setStringForKey("slot", half .. half) defaults:flush()
      if turn == 1 then print("saving") end
    end`,
    milliseconds,
  );
  for (const saved of [game.get('io.open(path):read("*a")'), game.get('defaults:getStringForKey("slot")')]) {
    expect([saved.length, new Set(saved).size]).toEqual([SIZE, 1]);
  }
  expect(game.warnings).toEqual([]);
});

test('opening a save with w and closing it empties it', async () => {
  const game = await play(`${SAVES} local f = io.open(path, "w") f:write("old") f:close() io.open(path, "w"):close()`);
  expect(game.get('io.open(path):read("*a")')).toBe('');
});
