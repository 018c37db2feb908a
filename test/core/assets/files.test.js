import { expect, test } from 'vitest';
import { CACHES } from '../../support/assets.js';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';

const FILES = {
  'res/a.txt': 'plain',
  'res/hd/a.txt': 'hd',
  'res/skin/a.txt': 'skin',
  'res/UI/Hero.txt': 'hero',
  'res/UI/deep/b.txt': 'b',
};
const start = (main = '', options = {}) => play(`${CACHES} saves = files:getWritablePath() ${main}`, FILES, options);

test.each([
  ['', 'plain'],
  ['files:addSearchPath("res/skin")', 'plain'],
  ['files:addSearchPath("res/skin", true)', 'skin'],
  ['files:setSearchPaths({ "res\\\\skin\\\\" })', 'skin'],
  ['files:setSearchResolutionsOrder({ "sd", "hd" })', 'hd'],
  ['files:addSearchResolutionsOrder("hd", true)', 'hd'],
  ['files:addSearchResolutionsOrder("hd")', 'plain'],
  ['files:setFilenameLookupDictionary({ ["a.txt"] = "skin/a.txt" })', 'skin'],
  ['files:addSearchPath("res/skin", true) cc.FileUtils:destroyInstance()', 'plain'],
  ['files:addSearchPath(saves, true) files:writeStringToFile("saved", saves .. "a.txt")', 'saved'],
])('after `%s` a name finds the %s file', async (setup, content) => {
  const game = await start(setup);
  expect(game.get('files:getStringFromFile("a.txt")')).toBe(content);
});

test('backslashes and dots change nothing, and no path leaves the project', async () => {
  const game = await start();
  expect(game.get('files:fullPathForFilename(".\\\\hd\\\\..\\\\UI//Hero.txt")')).toBe('/res/UI/Hero.txt');
  expect(
    game.get('{ files:fullPathForFilename("../../../a.txt"), files:isFileExist("UI"), files:getFileSize("gone") }'),
  ).toEqual(['', false, 0]);
  expect(game.warnings).toEqual([]);
});

test('a path in the wrong case resolves with one warning, and an exact match anywhere wins', async () => {
  const game = await play(`${CACHES} for _ = 1, 3 do print(files:getStringFromFile("ui/hero.TXT")) end`, {
    ...FILES,
    'src/A.txt': 'upper',
  });
  expect(game.printed).toEqual(['hero', 'hero', 'hero']);
  expect(game.get('files:getStringFromFile("a.txt")')).toBe('plain');
  expect(game.warnings).toEqual([
    expect.stringContaining('"ui/hero.TXT" differs in letter case from the file res/UI/Hero.txt'),
  ]);
});

test('a missing file gives an empty result and a warning', async () => {
  const game = await start();
  expect(
    game.get(
      '{ files:getStringFromFile("gone"), files:getDataFromFile("gone") == nil, #files:getValueVectorFromFile("gone") }',
    ),
  ).toEqual(['', true, 0]);
  expect(game.warnings[0]).toContain('cannot read "gone": no such file in src/, res/');
});

test('folders of the project are found and listed', async () => {
  const game = await start();
  expect(
    game.get('{ files:isDirectoryExist("UI/deep"), files:isDirectoryExist("a.txt"), files:isDirectoryExist(saves) }'),
  ).toEqual([true, false, true]);
  expect(game.get('files:listFiles("UI")')).toEqual(['/res/UI/./', '/res/UI/../', '/res/UI/Hero.txt', '/res/UI/deep/']);
  expect(game.get('files:listFilesRecursively("UI/")')).toEqual([
    '/res/UI/Hero.txt',
    '/res/UI/deep/',
    '/res/UI/deep/b.txt',
  ]);
});

test('bytes, plists and empty folders outlast a restart', async () => {
  const data = folder();
  await start(
    `assert(files:writeStringToFile("\\0\\255\\r\\n", saves .. "logs/raw"))
    assert(files:writeValueMapToFile({ gold = 3e9, bag = { "a & b", true } }, saves .. "map.plist"))
    assert(files:writeValueVectorToFile({ 1.5, "英雄" }, saves .. "list.plist"))
    assert(files:createDirectory(saves .. "empty/inner"))`,
    { data },
  );
  const game = await start('', { data });
  expect(game.get('files:getDataFromFile(saves .. "logs/raw") == "\\0\\255\\r\\n"')).toBe(true);
  expect(game.get('files:getValueMapFromFile(saves .. "map.plist")')).toEqual({ gold: 3e9, bag: ['a & b', true] });
  expect(game.get('files:getValueVectorFromFile(saves .. "list.plist")')).toEqual([1.5, '英雄']);
  expect(
    game.get('{ files:isDirectoryExist(saves .. "empty/inner"), #files:listFiles(saves .. "empty/inner") }'),
  ).toEqual([true, 2]);
});

test('saves are renamed and removed, and a neighbour with a longer name is left', async () => {
  const game = await start(
    'for _, name in ipairs({ "log/a", "log/b", "log2/c", "d" }) do files:writeStringToFile(name, saves .. name) end',
  );
  expect(
    game.get(
      '{ files:renameFile(saves .. "log", "a", "../e"), files:renameFile(saves .. "e", saves .. "E"), files:renameFile(saves .. "E", saves .. "E") }',
    ),
  ).toEqual([true, true, true]);
  expect(
    game.get(
      '{ files:removeDirectory(saves .. "log"), files:removeFile(saves .. "d"), files:removeFile(saves .. "d") }',
    ),
  ).toEqual([true, true, false]);
  expect(game.get('files:listFilesRecursively(saves)')).toEqual(['/.saves/E', '/.saves/log2/', '/.saves/log2/c']);
  expect(game.get('files:getStringFromFile(saves .. "E")')).toBe('log/a');
});

test.each([
  ['writeStringToFile("x", "res/a.txt")', 'only files under FileUtils:getWritablePath()'],
  ['writeStringToFile("x", saves .. "../../x")', 'only files under FileUtils:getWritablePath()'],
  ['removeDirectory("res")', 'only files under FileUtils:getWritablePath()'],
  ['renameFile(saves .. "gone", saves .. "keep")', 'no such file'],
  ['renameFile(saves .. "folder", saves .. "keep")', 'the new name is taken'],
  ['renameFile(saves .. "folder", saves .. "folder/in")', 'cannot be moved into itself'],
  ['writeValueMapToFile({ f = print }, saves .. "keep")', 'a plist holds only strings'],
  ['writeValueMapToFile({ s = "\\1" }, saves .. "keep")', 'cannot hold control characters'],
])('%s fails with its cause and changes nothing', async (call, cause) => {
  const game = await start('files:writeStringToFile("kept", saves .. "keep") files:createDirectory(saves .. "folder")');
  expect(
    game.get(`{ files:${call}, files:getStringFromFile(saves .. "keep"), files:getStringFromFile("a.txt") }`),
  ).toEqual([false, 'kept', 'plain']);
  expect(game.warnings).toEqual([expect.stringContaining(cause)]);
});
