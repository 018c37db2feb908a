import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openProject } from '../../cli/common/project.ts';
import { filesOnSite, trialBoot } from '../../cli/common/trial-boot.ts';
import { serveFolder, studio } from '../host/update/support.js';
import { folder } from '../support/files.js';

const later = (body) => `local n = 0
  cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() n = n + 1 if n > 2 then ${body} end end, 0, false)`;

test("a release's trial tells of each error and each file once, in order", async () => {
  const s = await studio();
  const release = s.release({
    'src/main.lua': `require("b") require("a") cc.Director:getInstance():runWithScene(cc.Scene:create())
      ${later('cc.FileUtils:getInstance():getStringFromFile("late.txt") error("boom")')}`,
    'src/a.lua': '',
    'src/b.lua': '',
    'src/unused.lua': '',
    'res/late.txt': '',
  });
  const { errors, reads, firstScene, stopped } = await trialBoot({ files: filesOnSite(s.site, release), frames: 10 });
  expect(reads.map(({ path }) => path)).toEqual(['src/main.lua', 'src/b.lua', 'src/a.lua', 'res/late.txt']);
  expect([reads[2].frame, reads[3].frame > 2, firstScene, stopped]).toEqual([0, true, 1, undefined]);
  expect(errors).toEqual([{ message: expect.stringMatching(/main.lua:3: boom\nstack trace/), frame: reads[3].frame }]);
});

test('an endless loop is stopped, and what came before it is kept', async () => {
  const main = 'xpcall(error, __G__TRACKBACK__, "first") while true do end';
  const result = await trialBoot({ files: new Map([['src/main.lua', Buffer.from(main)]]), seconds: 2 });
  expect(result).toMatchObject({
    errors: [{ message: expect.stringContaining('first') }],
    reads: [{ path: 'src/main.lua' }],
    stopped: 'a script was still running after 2 s',
  });
});

test('neither scripts nor bindings reach the network, and no save is left', async () => {
  const host = await serveFolder(folder());
  const root = folder({
    'moonstage.json': '{"bindings": "sdk.js"}',
    'sdk.js': `import { defineNamespace, t } from 'moonstage';
      fetch('${host.url}unhandled');
      const outcome = await fetch('${host.url}bindings').then(() => 'reached', (error) => error.cause.message);
      export default [defineNamespace('sdk', 'An SDK.').func('outcome', 'It.', [], t.string, () => outcome)];`,
    'src/main.lua': `local request = cc.XMLHttpRequest:new() request:open("GET", "${host.url}lua") request:send()
      cc.UserDefault:getInstance():setIntegerForKey("gold", 1):flush()
      error(sdk.outcome(), 0)`,
  });
  const { errors } = await trialBoot({ files: openProject(root).files, folder: root, frames: 30 });
  expect(errors.map(({ message }) => message.split('\n')[0])).toEqual(['there is no network']);
  expect([host.requests, readdirSync(root).sort()]).toEqual([[], ['moonstage.json', 'sdk.js', 'src']]);
});
