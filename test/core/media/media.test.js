import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const VIEW = `view = ccexp.WebView:create() scene:addChild(view)
  view:setOnShouldStartLoading(function(_, url) print("start " .. url) return not url:find("refused") end)
  view:setOnDidFinishLoading(function(_, url) print("finish " .. url) end)
  view:setOnDidFailLoading(function(_, url) print("fail " .. url) end)`;
const VIDEO = `video = ccexp.VideoPlayer:create() scene:addChild(video)
  video:addEventListener(function(_, event) print(event) end)`;

test('a web view asks before it loads, and goes back and forth among the pages that it loaded', async () => {
  const game = await play(VIEW, { 'res/a.html': '<p>a' });
  const after = (source) => (game.lua(source), game.step(2), game.printed.splice(0).join());
  expect(after('view:loadFile("a.html")')).toBe('start a.html,finish a.html');
  expect(after('view:loadHTMLString("", "refused")')).toBe('start refused');
  expect(after('view:loadHTMLString("", "b") view:stopLoading()')).toBe('');
  expect(after('view:loadHTMLString("", "c")')).toBe('start c,finish c');
  expect(after('view:goBack()')).toBe('start a.html,finish a.html');
  expect(game.get('{ view:canGoBack(), view:canGoForward() }')).toEqual([false, true]);
  expect(after('view:goForward() view:removeFromParent()')).toBe('');
});

test.for([
  ['loadURL("javascript:alert(1)")', 'is not an http or https address'],
  ['loadURL("https://game.invalid/")', 'game.invalid cannot be reached'],
  ['loadFile("absent.html")', 'cannot load the page "absent.html"'],
])('%s fails, with a warning', async ([call, warning]) => {
  const game = await play(`${VIEW} view:${call}`, {}, { allowHosts: [] });
  game.step(2);
  expect([game.printed.at(-1), game.warnings]).toEqual([
    expect.stringMatching(/^fail /),
    [expect.stringContaining(warning)],
  ]);
});

test.for([
  ['a.mp4', []],
  ['absent.mp4', [expect.stringContaining('cannot play the video "absent.mp4"')]],
])('headless, the video %s completes at once', async ([name, warnings]) => {
  const game = await play(`${VIDEO} video:setFileName("${String(name)}"):play()`, { 'res/a.mp4': 'x' });
  await game.drive('driver.wait(2)');
  expect([game.printed, game.warnings]).toEqual([['0', '3'], warnings]);
});

test('a video that loops can be paused, resumed and stopped', async () => {
  const game = await play(`${VIDEO} video:setFileName("a.mp4"):setLooping(true):play()`, { 'res/a.mp4': 'x' });
  await game.drive('video:pause() video:resume() assert(video:isPlaying()) video:stop() video:resume() driver.wait()');
  expect([game.printed, game.get('video:isPlaying()')]).toEqual([['0', '1', '0', '2'], false]);
});
