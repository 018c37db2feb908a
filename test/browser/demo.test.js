import { expect, test } from 'vitest';
import { devDemo, inHud, middleOf, PANEL, SCENE } from '../scripts/game/support.js';
import { useBrowser } from '../support/browser.js';

const { newPage } = useBrowser();
/** Frames are drawn in software here, and the game's time passes with them. */
const PATIENCE = { timeout: 60_000 };

/** Opens the demo as `npm start` serves it. Its frames run in real time. */
async function openDemo(viewport) {
  const server = await devDemo();
  const page = await newPage({ viewport });
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(server.url);
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 0, undefined, PATIENCE);
  const lua = (source) => page.evaluate((chunk) => window.moonstage.runtime.evaluate(chunk), SCENE + source);
  const get = (expression) => lua(`return ${expression}`);
  const until = (condition) => expect.poll(() => get(`not not (${condition})`), PATIENCE).toBe(true);
  /** Where on the page the design point is that a Lua expression gives. */
  const locate = async (point) =>
    page.evaluate((at) => window.moonstage.runtime.engine.view.toFrame(at), await get(point));
  async function click(point) {
    const { x, y } = await locate(point);
    await page.mouse.click(x, y);
  }
  await until('game.status == "online" and game.world:isReady() and scene.taskBar.rows[1]');
  return { server, page, errors, lua, get, until, locate, click };
}

test('on a phone, clicks play the first quest', async () => {
  const { page, errors, get, until, click } = await openDemo({ width: 390, height: 700 });
  await click(middleOf('scene.taskBar.rows[1]'));
  for (const words of ['A piece of the moon', 'Bring it home', 'A lantern?']) {
    await until(`${PANEL} and ${PANEL}.screen.text:find("${words}", 1, true)`);
    // Any sooner would be a double tap.
    await page.waitForTimeout(350);
    await click(`${PANEL}:getButtonPosition(1)`);
  }
  await until('game.profile.quests == 1');
  expect(await get('{ game.profile.gold, game.profile.bag }')).toEqual([20, { lantern: 1 }]);
  expect(errors).toEqual([]);
});

test('a drag turns the skill wheel without casting, and claiming a gift clears its red dot', async () => {
  const { page, errors, get, until, locate, click } = await openDemo({ width: 390, height: 700 });
  const [from, to] = await Promise.all(
    ['frost', 'spark'].map((id) => locate(middleOf(`scene.hud.skills.wheel:getIcon("${id}")`))),
  );
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
  await until(
    'scene.hud.skills.wheel:getFirstSkill() == "frost" and scene.hud.skills.wheel.disc:getNumberOfRunningActions() == 0',
  );
  expect(await locate(middleOf('scene.hud.skills.wheel:getIcon("frost")'))).toEqual({
    x: expect.closeTo(to.x),
    y: expect.closeTo(to.y),
  });
  // With no monster near, a cast would have been refused with a toast.
  expect(await get('scene.toasts:getChildrenCount()')).toBe(0);

  const lit = `${inHud('icon:rewards')}:getChildByName("RedDot"):isVisible()`;
  await until(lit);
  await click(middleOf(inHud('icon:rewards')));
  await until(inHud('claim:arrival'));
  await click(middleOf(inHud('claim:arrival')));
  await until(`not ${lit}`);
  expect(await get('game.profile.claimed')).toEqual({ arrival: true });
  await page.keyboard.press('Escape');
  await until('not scene.hud.ui:getTopPanel()');
  expect(errors).toEqual([]);
});

test('a published update changes the fireball in a game that goes on, and reaches one that starts later', async () => {
  const { server, page, errors, lua, get, until } = await openDemo({ width: 480, height: 320 });
  const castAtElder = () =>
    lua(`scene.combat:show({ attacker = game.world.hero.id, target = "elder", skill = "fireball", amount = 1, time = 0 })
      local shots = game.world.effects:getChildren()
      return shots[#shots]:getColor()`);
  const before = await castAtElder();
  await lua('game.hero.mark = "the same game"');
  expect((await server.publish()).stdout).toContain('The fireball is now Starfire');
  await until('require("moonstage.update").current().label == "Starfire" and #game.world.effects:getChildren() == 0');
  expect([before, await castAtElder()]).toEqual([expect.not.objectContaining({ b: 255 }), { r: 200, g: 120, b: 255 }]);
  expect(await get('game.hero.mark')).toBe('the same game');
  await page.reload();
  await page.waitForFunction(
    () => window.moonstage?.runtime?.updater.current.label === 'Starfire',
    undefined,
    PATIENCE,
  );
  expect(errors).toEqual([]);
});
