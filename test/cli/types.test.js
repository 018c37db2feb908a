import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { EXTENSIONS } from '../../host/extensions/list.ts';
import { listFiles } from '../../host/node/disk.ts';
import { play } from '../support/game.js';

const FOLDER = fileURLToPath(new URL('../../dist/lua', import.meta.url));
const read = (path) => readFileSync(join(FOLDER, path), 'utf8');
const files = listFiles(FOLDER).filter((path) => path.endsWith('.lua'));

/** Gives the dotted name of every function and constant below the engine's globals. */
const NAMES = `
  local function names(globals)
    local found = {}
    local function walk(value, name, depth)
      if type(value) ~= "table" or depth > 3 then
        found[#found + 1] = name
        return
      end
      for key, inner in pairs(value) do
        if key ~= ".isclass" and key ~= ".classname" then walk(inner, name .. "." .. key, depth + 1) end
      end
    end
    for _, root in ipairs({ "cc", "ccui", "ccs", "ccexp", "gl", "tolua", "json" }) do
      walk(globals[root] or {}, root, 0)
    end
    table.sort(found)
    return found
  end `;

test('the definitions name exactly what a running game has', async () => {
  const game = await play('', {}, { extensions: Object.fromEntries(EXTENSIONS.map(({ name }) => [name, true])) });
  const roots = ['engine/roots.lua', ...files.filter((path) => /^engine\/\w+\.lua$/.test(path))];
  const classes = files.filter((path) => /^engine\/.*\//.test(path)).sort((a, b) => a.length - b.length);
  const prelude = files.filter((path) => path.startsWith('prelude/') && path !== 'prelude/errors.lua');
  const defined = game.lua(
    `${NAMES}
    local globals = { math = math, setmetatable = setmetatable, rawset = rawset, pairs = pairs, ipairs = ipairs }
    globals._G = globals
    for _, file in ipairs(...) do setfenv(assert(loadstring(file.source, file.path)), globals)() end
    return names(globals)`,
    [...new Set([...roots, ...classes, ...prelude])].map((path) => ({ path, source: read(path) })),
  );
  expect(defined).toEqual(expect.arrayContaining(['cc.PhysicsBody.createBox', 'cc.AssetsManagerEx.update']));
  // quick moves some methods from Layer to Node, and gives two classes a second name, which an editor should not offer.
  const withoutQuick = await play();
  const running = [game, withoutQuick].flatMap((each) => each.lua(`${NAMES} return names(_G)`));
  const current = running.filter((name) => !/^cc\.(?:ClippingRegionNode|EditBox)\./.test(name));
  expect(new Set(defined)).toEqual(new Set(current));
});

test('a definition has the types of its arguments, results and fields', () => {
  expect(read('engine/cc/Node.lua')).toContain(
    '---@param name string|number\n---@return cc.Node?\nfunction cc.Node:getChildByName(name)',
  );
  expect(read('engine/cc/XMLHttpRequest.lua')).toMatch(/^---@field status (integer|number) /m);
  expect(read('modules/moonstage.sandbox.lua')).toContain('---@return cc.SandboxChunk');
  expect(read('moonstage/ui/button.lua')).toMatch(
    /---@field new fun\(width: number, height: number, .*\): moonstage.Button/,
  );
});
