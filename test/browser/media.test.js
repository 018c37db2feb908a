import { expect, test } from 'vitest';
import { wav } from '../core/audio/sounds.js';
import { useBrowser } from '../support/browser.js';
import { httpServer, until } from '../support/net.js';

const { open } = useBrowser();

const PAGE = `<script>
  let reach = 'apart';
  try { parent.localStorage.length; reach = 'shared'; } catch {}
  onmessage = ({ data }) => parent.postMessage('game://' + reach + '/' + data.evaluateJS, '*');
</script>`;

test("a web view's page lies over its node, talks by messages, cannot reach the game, and goes with the node", async () => {
  const { url } = await httpServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE));
  const game = await open(
    `heard, view = {}, ccexp.WebView:create():setContentSize(100, 50):setPosition(80, 40)
    scene:addChild(view)
    view:setOnShouldStartLoading(function(_, url) table.insert(heard, url) end)
    view:setOnDidFinishLoading(function() view:evaluateJS("hi") end)
    view:loadFile("a.html")`,
    { 'res/a.html': PAGE },
  );
  await until(game, '#heard == 2');
  expect(await game.page.locator('iframe').boundingBox()).toEqual({ x: 30, y: 135, width: 100, height: 50 });
  await game.lua(`view:loadURL("${url}/")`);
  await until(game, '#heard == 4');
  expect(await game.get('heard')).toEqual(['a.html', 'game://apart/hi', `${url}/`, 'game://apart/hi']);
  await game.lua(
    `view:setJavascriptInterfaceScheme("game"):setOnJSCallback(function(_, url) called = url end):evaluateJS("js")`,
  );
  await until(game, 'called');
  expect(await game.get('{ called, #heard }')).toEqual(['game://apart/js', 4]);
  await game.lua('view:setVisible(false)');
  await game.step();
  expect(await game.page.locator('iframe').isVisible()).toBe(false);
  await game.lua('view:removeFromParent()');
  await game.step();
  expect(await game.page.locator('iframe').count()).toBe(0);
});

test('a video plays to its end, and a damaged one completes with a warning', async () => {
  const game = await open(
    `heard, video = {}, ccexp.VideoPlayer:create():setContentSize(100, 50)
    scene:addChild(video)
    video:addEventListener(function(_, event) table.insert(heard, event) end)
    video:setFileName("clip.wav"):play()`,
    { 'res/clip.wav': wav(0.2), 'res/broken.mp4': 'not a video' },
  );
  await game.page.mouse.click(190, 10);
  await until(game, '#heard == 2');
  expect([await game.page.locator('video').evaluate((video) => video.ended), game.warnings]).toEqual([true, []]);
  await game.lua('video:setFileName("broken.mp4"):play()');
  await until(game, '#heard == 4');
  expect([await game.get('heard'), game.warnings]).toEqual([[0, 3, 0, 3], [expect.stringContaining('"broken.mp4"')]]);
});
