import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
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
  const game = await play(SAVES, {}, { data });
  expect(readdirSync(data)).toEqual(['saves-1']);
  return game;
}

test('a kill between opening a save and closing it leaves the old content', async () => {
  const game = await afterKill(
    `local file = io.open(path, "w") file:write("old") file:close()
    io.open(path, "w"):write("half of the n") io.open(path .. "2", "w"):write("fir") print("writing") while true do end`,
    0,
  );
  expect(game.get('io.open(path):read("*a")')).toBe('old');
  expect(game.get('io.open(path .. "2") == nil')).toBe(true);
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

test('the partial files of a process that was killed are cleared away, and those of a live one are left', async () => {
  const data = folder();
  const script = `import fs from 'node:fs';
    fs.fsyncSync = () => { fs.writeSync(1, 'writing'); for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); };
    (await import('node:module')).syncBuiltinESMExports();`;
  const project = folder({
    'src/main.lua': `${SAVES} defaults:setIntegerForKey("gold", 1):flush()`,
    'stall.mjs': script,
  });
  const child = spawn(process.execPath, ['--import', join(project, 'stall.mjs'), CLI, 'run', project, '--data', data]);
  onTestFinished(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  const partials = () => readdirSync(data).filter((name) => name.endsWith('.partial'));
  const ofFirstRelease = join(data, `.${crypto.randomUUID()}.partial`);
  for (const file of [ofFirstRelease, join(data, 'notes.partial')]) {
    writeFileSync(file, '');
    utimesSync(file, 0, 0);
  }
  await play('', {}, { data });
  expect(partials()).toEqual([expect.stringContaining(`.${child.pid}.`), 'notes.partial']);
  child.kill('SIGKILL');
  await once(child, 'exit');
  await play('', {}, { data });
  expect(partials()).toEqual(['notes.partial']);
});

test.each([
  ['in memory', () => null],
  ['in a folder', folder],
])('%s, two handles keep all their lines, and a first write that fails leaves no file', async (_, data) => {
  const game = await play(SAVES, {}, { data: data() });
  game.lua(`local a, b = io.open(path, "a"), io.open(path, "a+")
    a:write("1") a:flush() b:write("2") b:flush() a:write("3") b:write("4") a:close() b:close()`);
  expect(game.get('{ io.open(path):read("*a"), io.open(path, "a"):seek("end") }')).toEqual(['1234', 4]);

  game.lua('new = io.open(path .. "2", "w")');
  expect(game.get('io.open(path .. "2"):read("*a")')).toBe('');
  vi.spyOn(game.runtime.engine.files.saves, 'write').mockImplementation(() => {
    throw new Error('the disk is full');
  });
  game.lua('new:write("x")');
  expect(game.get('{ select(2, new:close()), io.open(path .. "2") == nil }')).toEqual(['the disk is full', true]);
});
