import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { playerOf } from '../../../scripts/game/server/gate.js';
import { demoServer, inHud, middleOf } from './support.js';

const press = (client, name) => client.tap(middleOf(inHud(name)));

test('a player claims a gift, buys, uses an item and changes the language, by taps', async () => {
  const server = await demoServer();
  const ada = await server.join();
  const dots = () => ['rewards', 'bag'].map((path) => ada.get(`scene.hud.dots:getCount("${path}")`));
  await ada.until('game.known');
  await server.step();
  expect(dots()).toEqual([1, 0]);
  const [gold, place] = [ada.get('game.profile.gold'), ada.get('cc.p(game:heroPosition())')];

  await press(ada, 'icon:rewards');
  await press(ada, 'claim:arrival');
  await ada.until('game.profile.claimed.arrival');
  await press(ada, 'close');
  expect(dots()).toEqual([0, 1]);

  await press(ada, 'icon:shop');
  await press(ada, 'category:food');
  await server.step(10);
  await press(ada, 'buy');
  await ada.until('game.profile.bag.bread == 1');
  expect(ada.get('game.profile.gold')).toBe(gold + 50 - 5);
  await press(ada, 'close');

  await press(ada, 'icon:bag');
  await press(ada, 'slot:1');
  server.world.sessions.values().next().value.fighter.hp = 50;
  await press(ada, 'use');
  await ada.until('(game.profile.bag.bread or 0) == 0');
  await press(ada, 'close');
  expect(dots()).toEqual([0, 0]);

  await press(ada, 'icon:settings');
  await press(ada, 'language:zh');
  expect(ada.get('scene.hud.ui:getTopPanel().heading:getString()')).toBe('设置');
  expect(ada.get(`${inHud('icon:bag')}.caption:getString()`)).toBe('背包');
  expect(ada.get('cc.p(game:heroPosition())')).toEqual(place);
  expect(ada.warnings).toEqual([]);
});

test('a tap on the wheel casts and cools, and the minimap marks the villagers', async () => {
  const ada = await (await demoServer()).join();
  ada.lua('scene.hud.skills.wheel:turnTo("mend")');
  await ada.until('scene.hud.skills.wheel.disc:getNumberOfRunningActions() == 0');
  await ada.tap(middleOf('scene.hud.skills.wheel:getIcon("mend")'));
  expect(ada.get('scene.hud.skills.wheel:getCooldown("mend")')).toBeCloseTo(ada.get('game.skills:cooldown("mend")'), 0);
  expect(ada.get('scene.hud.skills.wheel:getCooldown("mend")')).toBeGreaterThan(0);
  await ada.until('#scene.hud.ui:getPanel("map").minimap.dots > 0', 2);
});

test('every module of the HUD and of the interface framework takes an edit while a window is open', async () => {
  const server = await demoServer();
  const ada = await server.join();
  await press(ada, 'icon:rewards');
  const inFolder = (folder) => readdirSync(folder).map((file) => `${folder}/${file}`);
  const files = [
    ...inFolder('scripts/game/src/hud'),
    ...inFolder('scripts/framework/ui'),
    ...['ui_manager', 'red_dots', 'skill_wheel', 'minimap'].map((name) => `scripts/framework/${name}.lua`),
  ];
  for (const file of files) {
    const name = file.replace('scripts/framework', 'moonstage').replace(/^scripts\/game\/src\/|\.lua$/g, '');
    const module = name.replaceAll('/', '.');
    const source = readFileSync(file, 'utf8').replace(/^return (\w+)$/m, '$1.edited = function() end return $1');
    expect([module, ada.runtime.reload(module, source).message]).toEqual([module, undefined]);
    expect(ada.get(`type(rawget(require("${module}"), "edited"))`)).toBe('function');
  }
  await press(ada, 'claim:arrival');
  await ada.until('not scene.hud.dots:isLit("rewards")');
});

test('on a phone held either way, toasts stay on the screen and off every window', async () => {
  const server = await demoServer();
  const ada = await server.join();
  const boxOf = (node) => {
    const [low, high] = [node.toWorld({ x: 0, y: 0 }), node.toWorld({ x: node.width, y: node.height })];
    return { left: low.x, bottom: low.y, right: high.x, top: high.y };
  };
  for (const [width, height, shown] of [
    [360, 740, 3],
    [740, 360, 1],
  ]) {
    ada.runtime.engine.resize({ width, height }, 1);
    for (const name of ['shop', 'bag', 'rewards', 'settings']) {
      ada.lua(`scene.hud.ui:closeAll() game:toast("a") game:toast("b") game:toast(("wide "):rep(40))
        scene.hud.ui:showToScene("${name}")`);
      await server.step();
      const [screen, window] = [ada.get('scene.size'), boxOf(ada.get('scene.hud.ui:getTopPanel()'))];
      const toasts = ada.get('scene.toasts').children.filter((toast) => toast.visible);
      expect(toasts.length).toBeGreaterThanOrEqual(shown);
      expect(toasts.at(-1).text).toContain('wide');
      const astray = ({ left, bottom, right, top }) =>
        left < 0 || right > screen.width || bottom < window.top || top > screen.height;
      expect([name, toasts.map((toast) => boxOf(toast.children[0])).filter(astray)]).toEqual([name, []]);
    }
  }
});

test('Buy waits for the server, so three taps buy one item', async () => {
  const server = await demoServer();
  const ada = await server.join('ada', { gold: 100 });
  await press(ada, 'icon:shop');
  let resume;
  void server.world.dialogs.update(playerOf('ada'), () => new Promise((resolve) => (resume = resolve)));
  for (let taps = 0; taps < 3; taps++) await press(ada, 'buy');
  expect(ada.get(`${inHud('buy')}.title`)).toBe('Wait…');
  resume();
  await ada.until(`${inHud('buy')}.title == "Buy" and game.profile.bag.potion`);
  await server.step(10);
  expect(ada.get('{ game.profile.gold, game.profile.bag.potion }')).toEqual([85, 1]);
});

test('the red dot of Settings leads through Account to Bind, and the key opens the hero elsewhere', async () => {
  const server = await demoServer();
  const ada = await server.join('ada', { gold: 7, xp: 1 });
  const isLit = (name) => ada.get(`${inHud(name)}:getChildByName("RedDot"):isVisible()`);
  for (const name of ['icon:settings', 'tab:account', 'bind']) {
    expect([name, isLit(name)]).toEqual([name, true]);
    await press(ada, name);
  }
  await ada.until('game.profile.bound');
  await server.step(2);
  expect([isLit('icon:settings'), isLit('tab:account')]).toEqual([false, false]);
  expect(ada.get(`${inHud('about')}:getString()`)).toContain('\nada');

  const bob = await server.join('bob');
  const enter = async (key) => {
    for (const name of ['tab:general', 'tab:account', 'key']) await press(bob, name);
    bob.lua(`require("moonstage.host").type("${key}\\n")`);
  };
  await press(bob, 'icon:settings');
  await enter('adda');
  await bob.until('scene.toasts:getChildrenCount() > 0');
  expect(bob.get('game.connection.getToken()')).toBe('bob');
  await enter('ada');
  await bob.until('game.status == "online" and game.profile.gold == 17');
});

test('on a phone on its side, the first NPCs start clear of the panels', async () => {
  const server = await demoServer();
  const ada = await server.join();
  for (const [width, height] of [
    [740, 360],
    [844, 390],
    [667, 375],
  ]) {
    ada.runtime.engine.resize({ width, height }, 1);
    await server.step(40);
    for (const npc of ['elder', 'merchant']) {
      ada.lua('game.hero.interrupt = function() end game.target = nil');
      await ada.tap(middleOf(`game.world:get("${npc}").node`));
      expect([width, ada.get('game.target and game.target.id')]).toEqual([width, npc]);
    }
  }
});
