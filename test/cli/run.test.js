import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder, png, readPng, RED } from '../support/files.js';
import { STAGE } from '../support/game.js';

const inFolder = (files, ...args) => moonstage(args, { cwd: folder(files) });
const run = (main, files, ...args) => inFolder({ 'src/main.lua': STAGE + main, ...files }, 'run', '.', ...args);

test.each([
  [[]],
  [['fly']],
  [['run']],
  [['run', '.', '--frames', 'many']],
  [['run', '.', '--colour']],
  [['lua', 'a.lua', '--vm', 'v8']],
])('moonstage %j is wrong usage', async (args) => {
  expect(await moonstage(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(/usage/i) });
});

describe('lua', () => {
  test('runs a file with its arguments and modules, and no engine', async () => {
    const files = { 'dir/a.lua': 'print(require "b", cc, arg[1], ...) io.write("x")', 'dir/b.lua': 'return 10 / 2' };
    expect(await inFolder(files, 'lua', 'dir/a.lua', '一')).toEqual({
      code: 0,
      stdout: '5\tnil\t一\t一\nx',
      stderr: '',
    });
  });

  test.each([
    ['print(1)\nerror("no")', 1, '1\n', /a.lua:2: no\nstack traceback/],
    ['x = = 1', 1, '', /a.lua:1: unexpected symbol/],
    ['os.exit(3) print("after")', 3, '', /^$/],
  ])('%j exits with %i', async (source, code, stdout, stderr) => {
    expect(await inFolder({ 'a.lua': source }, 'lua', 'a.lua')).toEqual({
      code,
      stdout,
      stderr: expect.stringMatching(stderr),
    });
  });

  test('names a file that is missing', async () => {
    expect(await inFolder({}, 'lua', 'a.lua')).toMatchObject({
      code: 1,
      stderr: 'moonstage: cannot read a.lua: no such file\n',
    });
  });
});

describe('run', () => {
  const TOUCHES = `local button = cc.Node:create():setContentSize(20, 20):setPosition(700, 500)
    scene:addChild(button)
    director:getEventDispatcher():addEventListenerWithSceneGraphPriority(cc.EventListenerTouchOneByOne:create()
      :registerScriptHandler(function(touch)
        print(cc.rectContainsPoint(button:getBoundingBox(), touch:getLocation()), touch:getLocation().x, math.random(99))
      end, cc.Handler.EVENT_TOUCH_BEGAN), button)`;

  // As in Cocos, a timer spends its first frame starting.
  test('steps the frames asked for, with only print on stdout', async () => {
    const main =
      'cc.Sprite:create("no.png") director:getScheduler():scheduleScriptFunc(function(dt) print(dt * 60) end, 0, false)';
    expect(await run(main, {}, '--frames', '4')).toEqual({
      code: 0,
      stdout: '1\n1\n1\n',
      stderr: expect.stringContaining('no.png'),
    });
  });

  test('exits with 1 after an error in a callback, having run on', async () => {
    const main = 'director:getScheduler():scheduleScriptFunc(function() print("tick") error("late") end, 0, false)';
    expect(await run(main, {}, '--frames', '3')).toEqual({
      code: 1,
      stdout: 'tick\ntick\n',
      stderr: expect.stringContaining('main.lua:1: late'),
    });
  });

  test.each([
    [
      'driver.wait(700) print(director:getTotalFrames(), director:getRunningScene() == scene)',
      [],
      0,
      '700\ttrue\n',
      /^$/,
    ],
    ['driver.wait() assert(false, "wrong")', [], 1, '', /wrong\nstack traceback:[^]*d.lua:1/],
    ['driver.wait(9)', ['--frames', '5'], 1, '', /the driver had not finished after 5 frames/],
    ['coroutine.wrap(driver.wait)()', [], 1, '', /only the driver's own coroutine/],
  ])('the driver %j decides the run', async (driver, flags, code, stdout, stderr) => {
    const result = await run('', { 'd.lua': driver }, '--driver', 'd.lua', ...flags);
    expect(result).toEqual({ code, stdout, stderr: expect.stringMatching(stderr) });
  });

  test('the monkey favours what listens, and one seed plays one way', async () => {
    const [first, again, other] = await Promise.all(['1', '1', '2'].map((seed) => run(TOUCHES, {}, '--monkey', seed)));
    const touches = first.stdout.trim().split('\n');
    expect(touches.filter((line) => line.startsWith('true')).length).toBeGreaterThan(Math.max(20, touches.length / 2));
    expect(again).toEqual(first);
    expect(other.stdout).not.toBe(first.stdout);
  });

  test('--screenshot plays the same run in Chromium, and saves the last frame', async () => {
    const cwd = folder({
      'src/main.lua': `${STAGE + TOUCHES} scene:addChild(cc.Sprite:create("red.png"):setPosition(5, 635))`,
      'res/red.png': png(10, 10, RED),
      'd.lua': 'driver.wait(40) print(driver.stats().drawCalls, driver.stats().quads, "100%s 中")',
    });
    const args = ['run', '.', '--monkey', '3', '--driver', 'd.lua'];
    const headless = await moonstage(args, { cwd });
    expect(await moonstage([...args, '--screenshot', 'out/last.png'], { cwd })).toEqual(headless);
    const { width, height, data } = readPng(readFileSync(join(cwd, 'out/last.png')));
    expect([headless.code, width, height, ...data.subarray(0, 3)]).toEqual([0, 960, 640, ...RED]);
  });

  test('--screenshot keeps saves in --data, as a headless run does', async () => {
    const cwd = folder({
      'src/main.lua': `local saves = cc.UserDefault:getInstance()
        print(saves:setIntegerForKey("runs", saves:getIntegerForKey("runs") + 1):getIntegerForKey("runs"))`,
    });
    const runs = [];
    for (const flags of [[], ['--screenshot', 'a.png'], []]) {
      runs.push((await moonstage(['run', '.', '--frames', '1', '--data', 'data', ...flags], { cwd })).stdout);
    }
    expect(runs).toEqual(['1\n', '2\n', '3\n']);
  });
});
