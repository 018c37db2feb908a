import { readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { moonstage } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { VM } from '../../support/vm.js';
import { demoServer, middleOf, PANEL, storePlayer } from './support.js';

const onMap = (x, y) => `game.world.plane:convertToWorldSpace(cc.p(${x}, ${y}))`;
const labelsOf = (node) => `(function()
  local all = { "" }
  for _, child in ipairs(${node}:getChildren()) do all[#all + 1] = child.getString and child:getString() end
  return table.concat(all, "|")
end)()`;
const WOODS = { map: 'woods', x: 792, y: 500 };

test('one tap on the task bar, and then taps on dialogs alone, play the whole quest chain', async () => {
  const server = await demoServer();
  const ada = await server.join();
  const [maps, speakers, tasks] = [[], [], []];
  const note = (list, value) => value && list.at(-1) !== value && list.push(value);
  await ada.tap(middleOf('scene.taskBar.rows[1]'));
  await server.stepUntil(
    async () => {
      const seen = ada.get(`{ map = game.map.id, task = game.tasks.step and game.quests:get("chain").text,
        speaker = ${PANEL} and ${PANEL}.screen.title }`);
      note(maps, seen.map);
      note(speakers, seen.speaker);
      note(tasks, seen.task);
      if (seen.speaker) await ada.tap(`${PANEL}:getButtonPosition(1)`);
      return !seen.task;
    },
    'the chain is finished',
    300,
  );
  expect(maps).toEqual(['village', 'woods', 'dunes', 'cavern', 'dunes', 'woods', 'village']);
  expect(speakers).toEqual([
    'Elder Rowan',
    'Pip the Pedlar',
    'Warden Bryn',
    'Scholar Mei',
    'Chief Amun',
    'Elder Rowan',
  ]);
  expect(tasks).toEqual(expect.arrayContaining(['Defeat: Slime (2/3)', 'Escort Scholar Mei']));
  expect(ada.get('game.profile')).toMatchObject({ quests: 4, kills: 4, gold: 342, bag: { gel: 3 } });
  expect(ada.get('game.profile.bag.moonshard')).toBeUndefined();
  expect([ada.get('game.quests.following'), ada.warnings]).toEqual([undefined, []]);
});

test('two clients see each other come, walk and go', async () => {
  const server = await demoServer();
  const OTHER = 'game.world:nearest(function(entity) return entity.kind == "player" end)';
  const ada = await server.join('ada');
  const bob = await server.join('bob');
  await ada.until(OTHER);
  await bob.until(OTHER);
  await bob.tap(onMap(740, 500));
  await ada.until(`math.abs(${OTHER}.node:getPositionX() - 740) < 0.01`);

  // Two screens apart, on the same map.
  ada.lua('game.hero:push({ type = "move", x = 400, y = 504 })');
  bob.lua('game.hero:push({ type = "move", x = 1280, y = 504 })');
  await ada.until(`not ${OTHER}`);
  await bob.until(`not ${OTHER}`);
  expect(bob.get('game.map.id')).toBe('village');
  bob.lua('game.hero:push({ type = "move", x = 1100, y = 504 })');
  await ada.until(OTHER);
  bob.leave();
  await ada.until(`not ${OTHER}`);
});

test('a tap on a monster attacks it, and the number that floats is the one that the server settled', async () => {
  const server = await demoServer();
  const ada = await server.join('ada', { place: WOODS });
  const id = String(ada.get('game.world:nearest(function(entity) return entity.hp end).id'));
  await ada.tap(middleOf(`game.world:get("${id}").node`));
  await ada.until(`game.world:get("${id}").hp < 36`);
  const damage = `|${36 - [...server.world.sessions.values()][0].inView(id).hp}`;
  expect(ada.get(labelsOf('game.world.effects'))).not.toContain(damage);
  await server.stepUntil(() => ada.get(labelsOf('game.world.effects')).includes(damage), 'the number floats', 0.7);
});

test('the hero walks and casts, and a monster is hurt and falls, by their skeletons', async () => {
  const server = await demoServer();
  const ada = await server.join('ada', { place: WOODS });
  const id = String(ada.get('game.world:nearest(function(entity) return entity.hp end).id'));
  const [hero, slime] = ['game.world.hero', `game.world:get("${id}")`];
  const plays = (entity, track, name) =>
    ada.until(`(function(entry) return entry and entry:getAnimation() and entry:getAnimation().name == "${name}" end)(
      ${entity}.node.body:getCurrent(${track}))`);
  await ada.tap(onMap(WOODS.x - 48, WOODS.y));
  await plays(hero, 0, 'walk');
  await plays(hero, 0, 'idle');
  await ada.tap(middleOf(`${slime}.node`));
  await plays(hero, 1, 'attack');
  await plays(slime, 1, 'hurt');
  while (ada.get(`${slime}.hp`) > 0) {
    await server.step(10);
    await ada.tap(middleOf(`${slime}.node`));
  }
  await plays(slime, 1, 'die');
  expect(ada.get(`${slime}.node.track:isVisible()`)).toBe(false);
});

test('a tap on the sky is reported as unreachable, and stopping on a portal goes through it', async () => {
  const server = await demoServer();
  const ada = await server.join('ada', { place: { map: 'village', x: 1320, y: 300 } });
  await ada.tap(onMap(1560, 230 - 120));
  expect(ada.get(labelsOf('scene.toasts'))).toBe('|There is no way there.');
  await ada.tap(onMap(1360, 500));
  await ada.until('game.map.id == "woods"');
});

test('in Chinese, the task bar, names and server-sent dialogs are Chinese', async () => {
  const ada = await (await demoServer()).join();
  ada.lua('game:setLanguage("zh")');
  await ada.tap(middleOf('game.world:get("elder").node'));
  await ada.until(PANEL);
  expect(
    ada.get(
      `{ scene.taskBar.rows[1].task.text, game.world:get("elder").node.name:getString(), ${PANEL}.screen.title }`,
    ),
  ).toEqual(['与罗文长老交谈', '罗文长老', '罗文长老']);
});

test('an event has an entry under the quest until it ends', async () => {
  const server = await demoServer();
  const ada = await server.join();
  server.world.tick(60);
  await ada.until('#scene.taskBar.rows == 2');
  expect(ada.get('scene.taskBar.rows[2].task.title')).toBe('Scorpion Swarm');
  server.world.tick(75);
  ada.lua('game.connection:send({ type = "ping" })');
  await ada.until('#scene.taskBar.rows == 1', 2);
});

test("a refused purchase says why, and leaves the quest's pursuit alone", async () => {
  const ada = await (await demoServer()).join('ada', { quests: 1 });
  ada.lua('game.quests:follow("chain") game:buy("elixir")');
  await ada.until(`${labelsOf('scene.toasts')} == "|Not enough gold."`, 2);
  await ada.until('game.map.id == "woods"');
});

test('the same hero in a second client ends the first, which says so and stays away', async () => {
  const server = await demoServer();
  const first = await server.join('ada');
  const second = await server.join('ada');
  await server.step(90);
  expect(first.get('scene.connecting.title:getString()')).toBe('This hero is playing elsewhere');
  expect(second.get('game.status')).toBe('online');
  await first.tap(middleOf('scene.resume'));
  await first.until('game.status == "online" and not scene.resume:isVisible()');
  await second.until('game.status == "refused"');
});

test('with no server, the demo shows its connecting screen and raises no error', async () => {
  const root = folder({
    'driver.lua': `local driver = require "moonstage.driver"
      driver.wait(120) driver.tap(480, 320) driver.key(cc.KeyCode.KEY_LEFT_ARROW) driver.key(cc.KeyCode.KEY_1)
      local screen = cc.Director:getInstance():getRunningScene().connecting
      print(screen:isVisible(), screen.title:getString())`,
  });
  const run = await moonstage(['run', 'scripts/game', '--vm', VM, '--driver', `${root}/driver.lua`]);
  expect(run).toEqual({ code: 0, stdout: 'true\tConnecting…\n', stderr: '' });
});

test('a task is not left active after its dialog is closed unanswered, or behind a window', async () => {
  const server = await demoServer();
  const ada = await server.join();
  await ada.tap(middleOf('scene.taskBar.rows[1]'));
  await ada.until(PANEL);
  await server.step(400);
  expect(ada.get('game.quests.following')).toBe('chain');
  ada.lua(`${PANEL}.runner:close()`);
  await ada.until('not game.quests.following', 2);

  const bob = await server.join('bob', { quests: 1, place: WOODS });
  bob.lua('game.quests:follow("chain")');
  await bob.until('game.target and game.target.hp < 36');
  bob.lua('scene.hud.ui:showToScene("bag")');
  await server.step(150);
  expect(bob.get('{ game.profile.kills, game.hero:isIdle(), game.quests.following }')).toEqual([0, true]);
});

test("a double tap on a dialog's button does not press the next page's", async () => {
  const server = await demoServer();
  const ada = await server.join();
  await ada.tap(middleOf('game.world:get("elder").node'));
  await ada.until(PANEL);
  for (let taps = 0; taps < 2; taps++) await ada.tap(`${PANEL}:getButtonPosition(1)`);
  await server.step(30);
  expect(ada.get(`${PANEL}.screen.text`)).toContain('Bring it home');
  await ada.tap(`${PANEL}:getButtonPosition(1)`);
  await ada.until('game.profile.step == 1');
});

test('a player whose save is damaged is told so', async () => {
  const server = await demoServer();
  await storePlayer(server.root, 'bob', {});
  const [file] = readdirSync(`${server.root}/players`).filter((name) => name.endsWith('.json'));
  writeFileSync(`${server.root}/players/${file}`, '{"format":1,"rev');
  const ada = await server.join();
  ada.lua('game.connection:reopen("bob")');
  await ada.until('scene.connecting.title:getString() == "The server cannot read your save"');
  ada.leave();
  expect(server.errors.splice(0)[0].message).toContain('is damaged');
});

test('a hit on an NPC, who has no skeleton, shows its number', async () => {
  const server = await demoServer();
  const ada = await server.join();
  ada.lua(`scene.combat:show({
    attacker = game.world.hero.id, target = "elder", skill = "fireball", amount = 37, time = game:serverTime() })`);
  await ada.until(`${labelsOf('game.world.effects')}:find("37")`, 5);
  expect(ada.errors).toEqual([]);
});
