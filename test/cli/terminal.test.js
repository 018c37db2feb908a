import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder, png } from '../support/files.js';

/** Has the command take its pipes for one terminal. */
const AS_TERMINAL = `data:text/javascript,${encodeURIComponent(`
  process.stdout.isTTY = process.stderr.isTTY = true;
  process.stderr.write = process.stdout.write.bind(process.stdout);`)}`;

test.for([
  [['run', '.', '--frames', '3'], 'Frame 1 of 3', 'at 2\n'],
  [['test', '.'], 'Testing 1 of 1: a_test.lua', 'ok    a_test.lua'],
  [['check', '.'], 'Reading src/main.lua', '0 errors and 0 warnings\n'],
  [['build', '.', '--out', 'site'], 'Packing a.png', 'Built site'],
])('%s shows progress on a terminal, and leaves none of it there', async ([args, status, start]) => {
  const main = `local frame = 0
    cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()
      frame = frame + 1
      if frame == 1 then io.write("at ") elseif frame == 2 then print(2) end
    end, 0, false)`;
  const cwd = folder({ 'src/main.lua': main, 'a_test.lua': '', 'res/a.png': png(2, 2) });
  const env = { ...process.env, TERM: 'xterm', NODE_OPTIONS: `--import=${AS_TERMINAL}` };
  const { stdout } = await moonstage(args, { cwd, env });
  expect(stdout).toContain(status);
  const left = stdout.split('\n').map((line) => line.split('\r\x1b[K').at(-1));
  expect(left.join('\n').slice(0, start.length)).toBe(start);
});
