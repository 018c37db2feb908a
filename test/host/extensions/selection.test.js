import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AREAS } from '../../../bindings/areas.ts';
import { baseBindings } from '../../../bindings/index.ts';
import { ClassDeclaration, defineClass } from '../../../bindings/tolua/declare.ts';
import { withoutComments } from '../../../bindings/usage.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { Widget } from '../../../core/ui/widget.ts';
import { allBindings } from '../../../cli/check/bindings.ts';
import { createRuntime } from '../../../host/node/index.ts';
import { frameworkGlobals } from '../../../host/parts/framework.ts';
import { partsFor } from '../../../host/parts/load.ts';
import { ALL_PARTS, partsNamedIn } from '../../../host/parts/reach.ts';
import { encodeText } from '../../../vm/strings.ts';
import { parse } from '../../../vm/syntax/parser.ts';

const ALL_BUT_SANDBOX = ALL_PARTS.filter((part) => part !== 'sandbox');
const partsOf = (main, files, options) =>
  partsFor(new MemoryProject({ 'src/main.lua': main, ...files }), { lean: true, ...options });

test.for([
  ['cc.Director:getInstance():runWithScene(cc.Scene:create())', []],
  ['local cc = cc local a, b = require "a", require("b") level:load(self.debug, debug.traceback())', []],
  ['-- load cc[x] ccui\n--[==[ _G\n]] ]==] print("load _G", [[cc]])', []],
  ['local ui = ccui print(ui["But" .. "ton"])', ['ui']],
  ['print(cc . MenuItemImage, cc.TMXTiledMap)', ['ui', 'tiles']],
  ['tolua.cast(x, "cc.ParticleSystem")', ['effects']],
  ['print("--", cc.NavGrid)', ['world']],
  ['print("a\\\r\nb\\z\n \'", cc.NavGrid)', ['world']],
])('%j reaches %j', ([main, parts]) => expect(partsOf(main)).toEqual(parts));

test.for([
  'print(cc["Me" .. "nu"])',
  'local c = cc',
  'local cc = cc[name]',
  'for name in pairs(ccexp) do end',
  'print(_G[name], 1)',
  'print(getfenv()[name])',
  'print("" .. loadstring(text)())',
  'x = 1. load(text)()',
  '::again:: dofile(name)',
  'print(debug.getregistry())',
  'print(package.loaded)',
  'require(name)',
  'require("moon" .. name)',
  'pcall(require, name)',
  'require "\\95G"',
  'require "_G"',
  'cc.FileUtils:getInstance():addSearchPath(saves) require "downloaded"',
])('%j may reach anything but the sandbox', (main) => expect(partsOf(main)).toEqual(ALL_BUT_SANDBOX));

test.for(['require "moonstage.dialog.client"', 'require("moonstage." .. name)', 'cc.AssetsManagerEx:create(a, b)'])(
  '%j may reach anything',
  (main) => expect(partsOf(main)).toEqual(ALL_PARTS),
);

test('updates, JavaScript and csb files may reach anything, and so may an embedder who has not asked for less', () => {
  const options = [{ update: {} }, { js: true }, { studio: true }, { lean: false }];
  const found = [partsOf('', { 'res/a.csb': '' }), ...options.map((each) => partsOf('', {}, each))];
  expect(found).toEqual([ALL_BUT_SANDBOX, ALL_PARTS, ALL_PARTS, ALL_BUT_SANDBOX, ALL_PARTS]);
});

test("every script counts, and so do the bases of an embedder's classes", () => {
  const bindings = [defineClass('my.Knob', class extends Widget {}, 'ccui.Widget', '')];
  expect(partsOf('', { 'res/level.lua': 'return cc.TMXLayer' }, { bindings })).toEqual(['ui', 'tiles']);
});

test.for([...Object.keys(AREAS), 'framework'])('all that %s binds is behind a name that loads it', async (part) => {
  const declarations = part === 'framework' ? frameworkGlobals : await AREAS[part].load();
  const names = declarations.flatMap(({ name, members, constantSets }) =>
    ['cc', 'ccexp'].includes(name)
      ? [...members.map((member) => member.name), ...constantSets.flatMap(Object.keys)]
      : [name],
  );
  expect(names.filter((name) => !partsNamedIn(name).includes(part))).toEqual([]);
  const shared = new Set(baseBindings.filter((each) => each instanceof ClassDeclaration).map(({ name }) => name));
  expect(names.filter((name) => shared.has(name))).toEqual([]);
  if (part !== 'framework') expect(allBindings).toEqual(expect.arrayContaining([...declarations]));
});

test.for([
  '',
  'ccui.Button:create()',
  'cc.ParticleFire:create()',
  'x = cc.TMXLayer',
  'cc.DepthLayer:create()',
  'cc.Scene:createWithPhysics()',
])('a lean game of %j runs, and tells an embedder who names what it lacks', async (main) => {
  const runtime = await createRuntime({ project: { 'src/main.lua': main }, lean: true });
  expect([runtime.errorCount, runtime.evaluate('return cc.Node:create():getTag()')]).toEqual([0, -1]);
  expect(() => runtime.evaluate('require "moonstage.red_dots"')).toThrow('`lean` left out');
  expect(() => runtime.reload('a', 'return cc.AssetsManagerEx')).toThrow('`lean` left out');
  runtime.dispose();
});

test("the engine's Lua keeps its lines and its syntax without its comments", () => {
  for (const path of readdirSync('scripts', { recursive: true, encoding: 'utf8' }).filter((each) =>
    each.endsWith('.lua'),
  )) {
    const source = readFileSync(`scripts/${path}`, 'utf8');
    const bare = withoutComments(source);
    parse(encodeText(bare));
    expect(bare.split('\n').length).toBe(source.split('\n').length);
    expect(bare).not.toMatch(/^\s*--/m);
  }
});
