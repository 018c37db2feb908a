import { expect, test } from 'vitest';
import { MINIMAL_GAME } from '../../bench/support/sites.ts';
import { canReachSaves } from '../../cli/build/saves.ts';
import { MemoryProject } from '../../core/assets/project.ts';
import { listExtensions } from '../../host/extensions/selection.ts';

test.each([
  ['', false],
  ['cc.UserDefault:getInstance()', true],
  ['CCUserDefault:sharedUserDefault()', true],
  ['local files = cc.FileUtils', true],
  ['io.open("/.saves/slot", "w")', true],
  ['target:saveToFile("a.png")', true],
  ['require "anything"', true],
  ['cc["User" .. "Default"]:getInstance()', true],
  ['loadstring(text)()', true],
  ['cc.AssetsManagerEx:create(manifest, folder)', true],
])('a site with `%s` downloads the code for saves: %s', (source, expected) => {
  const project = new MemoryProject({ 'src/main.lua': MINIMAL_GAME + source });
  expect(canReachSaves(project, listExtensions(project))).toBe(expected);
});
