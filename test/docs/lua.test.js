import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';
import { play } from '../support/game.js';
import { aimedAt, BLOCKS, examples, pathOf, RUN } from './manual.js';
import { SETTINGS } from './settings.js';

/** Has the chunk that it begins raise an error for a global that nothing defines. */
const STRICT = `setfenv(1, setmetatable({}, { __newindex = _G, __index = function(_, name)
  if _G[name] == nil then error("the example reads " .. name .. ", which its page's settings do not give", 2) end
  return _G[name]
end })) `;

/** The console also takes a bare expression. */
const asStatements = (code) => code.replace(/^(\w+\.\w+)(?= --|$)/gm, 'assert($1)');

/** A page whose project has bindings shows its moonstage.json too. */
async function runAsProject(page) {
  const blocks = BLOCKS.filter((block) => block.page === page).map(({ code }) => code);
  const files = Object.fromEntries(blocks.filter(pathOf).map((code) => [pathOf(code), code]));
  const settings = blocks.find((code) => code.includes('"bindings":'));
  if (settings) files['moonstage.json'] = settings;
  const cwd = folder({ 'src/main.lua': 'cc.Director:getInstance():runWithScene(cc.Scene:create())', ...files });
  const args = files['driver.lua'] ? ['run', '.', '--driver', 'driver.lua'] : ['test', '.'];
  expect(await moonstage(args, { cwd })).toMatchObject({ code: 0, stderr: '' });
}

/** One after another in one chunk, since an example may use the locals of those above it. */
async function runInGame(blocks, { given = '', files, server, check = 'driver.wait(5)', printed = [] } = {}) {
  const codes = [];
  if (typeof given === 'function') given = await given();
  for (const code of blocks) codes.push(code.includes('example.com') ? aimedAt(await server(code), code) : code);
  const game = await play('', { ...files, 'src/mention.lua': codes.join('\n') }, { allowHosts: [] });
  await game.drive(`${given}\n${STRICT}\n${codes.map(asStatements).join('\n')}\n${check}`, 1200);
  expect([game.printed, game.warnings]).toEqual([printed, []]);
}

test.for(examples(RUN.lua))('the Lua of %s does what it says', async ([page, blocks]) => {
  const [files, snippets] = [blocks.filter(pathOf), blocks.filter((code) => !pathOf(code))];
  if (files.length > 0) await runAsProject(page);
  if (snippets.length > 0) await runInGame(snippets, SETTINGS[page]);
});
