import { expect, test } from 'vitest';
import { defineClass } from '../../../bindings/tolua/declare.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { Widget } from '../../../core/ui/widget.ts';
import { detectExtensions } from '../../../host/extensions/detect.ts';
import { EXTENSIONS, isDefault, isReachable, withNeeds } from '../../../host/extensions/list.ts';
import { listExtensions, selectExtensions } from '../../../host/extensions/selection.ts';
import { describeProject } from '../../../host/project/describe.ts';
import { ManifestProject } from '../../../host/project/manifest-project.ts';
import { checkManifest } from '../../../host/project/manifest.ts';

const namesOf = (extensions) => extensions.map(({ name }) => name).sort();
const REACHABLE = namesOf(withNeeds(EXTENSIONS.filter(isReachable)));
const reachableAnd = (...names) => [...REACHABLE, ...names].map(String).sort();
const projectOf = (main, files) => new MemoryProject({ 'src/main.lua': main, ...files });
const selected = (main, files, options) =>
  namesOf(selectExtensions(projectOf(main, files), { lean: true, ...options }));

test.for([
  ['cc.Director:getInstance():runWithScene(cc.Scene:create())', []],
  ['local cc = cc local a, b = require "a", require("b") level:load(self.debug, debug.traceback())', []],
  ['-- load cc[x] ccui\n--[==[ _G\n]] ]==] print("load _G", [[cc]])', []],
  ['local Menu, socket = class("MainMenu"), "a socket"', []],
  ['local ui = ccui print(ui["But" .. "ton"])', ['ui']],
  ['print(cc . MenuItemImage, cc.TMXTiledMap)', ['tiles', 'ui']],
  ['tolua.cast(x, "cc.ParticleSystem")', ['effects']],
  ['print("--", cc.NavGrid)', ['world']],
  ['print("a\\\r\nb\\z\n \'", cc.NavGrid)', ['world']],
  ['\uFEFF#!lua \'\r\nprint(cc.NavGrid) "unfinished', ['world']],
  ['require "moonstage/update"', ['updates']],
  ['require "moonstage.sandbox"', ['sandbox']],
])('%j needs %j', ([main, names]) => expect(selected(main)).toEqual(names));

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
  'cc.AssetsManagerEx:create(a, b)',
  'require "moonstage.update_screen"',
])('%j may compute a name, which brings nothing heavy', (main) => {
  expect(selected(main)).toEqual(REACHABLE);
  expect(REACHABLE.filter((name) => ['sandbox', 'physics', 'studio'].includes(name))).toEqual([]);
});

test.for([
  { main: 'require "moonstage.dialog.client"', more: [] },
  { main: 'require("moonstage." .. name)', more: ['downloads', 'standIns'] },
])('$main needs the sandbox', ({ main, more }) =>
  expect(selected(main)).toEqual(reachableAnd('dialogs', 'sandbox', ...more)),
);

test("a copy of Cocos's or quick's Lua names everything, and counts only as computing names", () => {
  const everything = 'if ccs then require "moonstage.sandbox" return cc.PhysicsBody end';
  expect(selected('', { 'src/cocos/init.lua': everything })).toEqual(REACHABLE);
  const own = { 'src/framework/display.lua': everything };
  expect(selected('', own)).toContain('physics');
  expect(selected('', { ...own, 'src/framework/cocos2dx.luac': '' })).not.toContain('physics');
});

test('updates need nothing, while JavaScript and an embedder who has not asked for less get the defaults', () => {
  const found = [{ update: {} }, { js: true }, { lean: false }].map((options) => selected('', {}, options));
  const defaults = namesOf(EXTENSIONS.filter(isDefault));
  expect(found).toEqual([[], defaults, defaults]);
});

test('a file type brings its extension, and an extension brings those that it needs', () => {
  const studio = ['effects', 'studio', 'tiles', 'ui'];
  expect(selected('', { 'res/a.CSB': '' })).toEqual(studio);
  expect(selected('', {}, { studio: true, extensions: { ui: false } })).toEqual(studio);
  expect(selected('', { 'res/a.csb': '', 'res/b.ttf': '' }, { studio: false })).toEqual(['fonts']);
});

test('a signature tells apart the files that share an ending', () => {
  const signature = (bytes) => new TextDecoder().decode(bytes).includes('"bones"');
  const skeletons = [{ name: 'skeletons', files: [{ ending: '.json', signature }] }];
  const detected = (files) => detectExtensions(projectOf('', files), skeletons).length;
  expect(detected({ 'res/a.json': '{}', 'res/b.txt': '"bones"' })).toBe(0);
  expect(detected({ 'res/a.json': '{}', 'res/b.json': '{"bones": []}' })).toBe(1);
});

test("every script counts, a .luac too, and so do the bases of an embedder's classes", () => {
  const bindings = [defineClass('my.Knob', class extends Widget {}, 'ccui.Widget', '')];
  expect(selected('', { 'res/level.lua': 'return cc.TMXLayer' }, { bindings })).toEqual(['bindings', 'tiles', 'ui']);
  expect(selected('', { 'src/shop.luac': 'return ccui.Button, cc.PhysicsBody' })).toEqual(['physics', 'ui']);
});

test("a manifest's list is believed, and scripts are read only for what it leaves out", async () => {
  const files = projectOf('return ccui, cc.PhysicsBody');
  async function open(extensions) {
    const project = await ManifestProject.open(
      { ...(await describeProject(files)), extensions },
      { load: ({ path }) => files.load(path) },
    );
    let reads = 0;
    project.peek = (path) => (reads++, files.read(path));
    return [namesOf(selectExtensions(project, { lean: true })), reads];
  }
  const list = listExtensions(files);
  expect(await open({ ...list, world: true, later: true })).toEqual([['physics', 'ui', 'world'], 0]);
  expect(await open({ ...list, ui: false, physics: undefined })).toEqual([['physics'], 1]);
  expect(await open(undefined)).toEqual([['physics', 'ui'], 1]);
});

test.for([[null], ['ui'], [['ui']], [{ ui: 1 }]])('%j is no list of extensions', ([extensions]) => {
  expect(() => checkManifest({ format: 1, files: {}, extensions })).toThrow('its list of extensions is damaged');
});
