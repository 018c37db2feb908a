import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { folder } from '../support/files.js';
import { STAGE } from '../support/game.js';

const { open, newPage, serve } = useBrowser();

const LISTEN = `function listen(class, prefix, phases, handler)
    local listener = cc["EventListener" .. class]:create()
    for phase in phases:gmatch("%S+") do
      listener:registerScriptHandler(function(...) print(phase, handler(...)) return true end, cc.Handler[prefix .. phase])
    end
    director:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
  end `;
const TOUCHES = `${LISTEN} listen("TouchOneByOne", "EVENT_TOUCH_", "BEGAN MOVED ENDED CANCELLED", function(touch)
    return touch:getId(), math.floor(touch:getLocation().x + 0.5), math.floor(touch:getLocation().y + 0.5)
  end) `;
const words = (game) => game.printed.map((line) => line.replaceAll('\t', ' '));

async function started(main, options) {
  const game = await open(main, {}, options);
  await game.step();
  return game;
}

test('a real click reaches Lua as a touch, in design coordinates', async () => {
  const main = `${TOUCHES} director:getOpenGLView():setDesignResolutionSize(50, 50, cc.ResolutionPolicy.SHOW_ALL)`;
  const game = await started(main, { width: 300, context: { deviceScaleFactor: 2 } });
  await game.click(90, 160);
  expect(words(game)).toEqual(['BEGAN 0 10 40', 'ENDED 0 10 40']);
});

test('the mouse is a touch only while its left button is down', async () => {
  const game = await started(TOUCHES);
  const { mouse } = game.page;
  await mouse.click(5, 5, { button: 'right' });
  await mouse.move(10, 190);
  await mouse.down();
  await mouse.move(30, 180);
  await mouse.up();
  await mouse.move(50, 50);
  await game.step();
  expect(words(game)).toEqual(['BEGAN 0 10 10', 'MOVED 0 30 20', 'ENDED 0 30 20']);
});

test('two fingers are two touches, and can be cancelled', async () => {
  const game = await started(TOUCHES, { context: { hasTouch: true } });
  const session = await game.page.context().newCDPSession(game.page);
  const touchPoints = [
    { id: 5, x: 10, y: 10 },
    { id: 6, x: 90, y: 90 },
  ];
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await session.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
  await expect
    .poll(async () => (await game.step(), words(game)))
    .toEqual(['BEGAN 0 10 190', 'BEGAN 1 90 110', 'CANCELLED 0 10 190', 'CANCELLED 1 90 110']);
});

test('mouse buttons and the wheel reach a mouse listener', async () => {
  const game = await started(`${LISTEN} listen("Mouse", "EVENT_MOUSE_", "DOWN UP SCROLL", function(event)
    return event:getMouseButton(), event:getCursorX(), event:getCursorY(), event:getScrollY()
  end)`);
  await game.page.mouse.click(20, 50, { button: 'right' });
  await game.page.mouse.wheel(0, 200);
  await expect
    .poll(async () => (await game.step(), words(game)))
    .toEqual(['DOWN 1 20 150 0', 'UP 1 20 150 0', 'SCROLL -1 20 150 2']);
});

test("keys reach Lua once each, but not while the page's own field has the focus", async () => {
  const game = await started(
    `${LISTEN} listen("Keyboard", "EVENT_KEYBOARD_", "PRESSED", function(code) return cc.KeyCodeKey[code + 1] end)`,
  );
  const { keyboard } = game.page;
  await keyboard.down('a');
  for (const key of ['a', 'ArrowLeft', 'Enter', 'CapsLock', '7', 'F2', 'ShiftRight']) await keyboard.press(key);
  await game.page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
  await keyboard.press('b');
  await game.step();
  expect(words(game)).toEqual(
    ['A', 'LEFT_ARROW', 'ENTER', 'CAPS_LOCK', '7', 'F2', 'RIGHT_SHIFT'].map((key) => `PRESSED KEY_${key}`),
  );
});

test('device motion reaches an acceleration listener in multiples of gravity', async () => {
  const game = await started(`cc.Device:setAccelerometerEnabled(true)
    director:getEventDispatcher():addEventListenerWithFixedPriority(cc.EventListenerAcceleration:create(function(_, x, y, z)
      print(("%.1f %.1f %.1f"):format(x, y, z))
    end), 1)`);
  await game.page.evaluate(() => {
    const accelerationIncludingGravity = { x: -4.9, y: 9.8, z: 2 };
    dispatchEvent(new DeviceMotionEvent('devicemotion', { accelerationIncludingGravity }));
  });
  await game.step();
  expect(game.printed).toEqual(['0.5 -1.0 -0.2']);
});

test("dev's page plays by itself, scales a configured frame to the window, and keeps saves across a reload", async () => {
  const main = `${STAGE + TOUCHES} local saves = cc.UserDefault:getInstance()
    print("boot", saves:setIntegerForKey("boots", saves:getIntegerForKey("boots") + 1):getIntegerForKey("boots"))`;
  const server = await serve(folder({ 'src/main.lua': main, 'config.json': '{"width": 400, "height": 400}' }));
  const page = await newPage({ viewport: { width: 300, height: 200 } });
  const printed = [];
  page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
  await page.goto(server.url);
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 1);
  await page.mouse.click(100, 50);
  await expect.poll(() => printed).toEqual(['boot\t1', 'BEGAN\t0\t100\t300', 'ENDED\t0\t100\t300']);
  await page.reload();
  await expect.poll(() => printed.at(-1)).toBe('boot\t2');
});

test('where localStorage is denied, the game runs with a warning', async () => {
  const game = await started('');
  const result = await game.page.evaluate(async () => {
    Object.defineProperty(window, 'localStorage', {
      get: () => {
        throw new Error('denied');
      },
    });
    const warnings = [];
    const project = { 'src/main.lua': 'cc.UserDefault:getInstance():setIntegerForKey("k", 4):flush()' };
    const runtime = await window.api.createRuntime({ project, onWarning: (message) => warnings.push(message) });
    return [
      runtime.evaluate('return cc.UserDefault:getInstance():getIntegerForKey("k")'),
      runtime.errorCount,
      warnings,
    ];
  });
  expect(result).toEqual([4, 0, [expect.stringContaining('denies storage')]]);
});
