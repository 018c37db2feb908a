import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { FileStorage } from 'moonstage/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { distance, items, maps, newGrid, quests, rules } from '../../../scripts/game/server/content.js';
import { writeFiles } from '../../support/files.js';
import { play } from '../../support/game.js';
import { rawClient, until } from '../../support/net.js';
import { demoFiles, demoServer, devDemo, SCENE, storePlayer } from './support.js';

/** A client that speaks to /world by hand, as a modified game would. */
async function modified(state) {
  const server = await demoServer();
  await storePlayer(server.root, 'eve', state);
  const client = await rawClient(`${server.url}/world`);
  const heard = async (type) => {
    const index = () => client.inbox.findIndex((message) => message.type === type);
    await vi.waitUntil(() => index() >= 0, { interval: 1, timeout: 10_000 });
    return client.inbox.splice(index(), 1)[0];
  };
  client.send({ type: 'hello', version: 1, token: 'eve' });
  await heard('map');
  server.world.tick(0);
  const [session] = server.world.sessions.values();
  /** Sends a request, and gives the reason for which it is refused, if it is. */
  async function ask(message) {
    client.send(message);
    client.send({ type: 'ping' });
    await heard('pong');
    await session.change(() => undefined);
    client.send({ type: 'ping' });
    await heard('pong');
    return client.inbox.some(({ type }) => type === 'refused') ? (await heard('refused')).reason : undefined;
  }
  return { ...server, client, session, heard, ask };
}

test('every place that the data names can be walked to from its map’s first portal', () => {
  const { escort, swarm } = rules;
  const places = [
    ...Object.entries(maps).flatMap(([map, { portals, npcs, spawns }]) => [
      ...[...portals, ...npcs, ...spawns].map(({ x, y }) => ({ map, x, y })),
      ...portals.map(({ to }) => to),
    ]),
    ...quests.flatMap(({ steps }) => steps),
    ...[escort.from, escort.to].map((point) => ({ ...point, map: escort.map })),
    swarm.step,
  ];
  expect(places.filter((place) => !newGrid(place.map).findPath(maps[place.map].portals[0], place))).toEqual([]);
});

test('a position that is too far, in a wall, or reached too quickly is refused', async () => {
  const { ask, heard, session, world } = await modified({ place: { map: 'village', x: 400, y: 504 } });
  for (const point of [
    { x: 1300, y: 504 },
    { x: 456, y: 650 },
    { x: 1e308, y: -1e308 },
  ]) {
    await ask({ type: 'walk', ...point });
    expect(await heard('place')).toMatchObject({ x: 400, y: 504 });
  }
  for (const x of [600, 800, 1000]) await ask({ type: 'walk', x, y: 504 });
  expect(session.avatar.x).toBe(800);
  world.tick(1);
  await ask({ type: 'walk', x: 1000, y: 504 });
  expect(session.avatar.x).toBe(1000);
  expect(await ask({ type: 'walk', x: '1001', y: null })).toBe('unknown');
});

test('a portal or an NPC that is out of reach is refused', async () => {
  const { ask } = await modified({});
  expect(await ask({ type: 'portal', id: 'village-east' })).toBe('too-far');
  expect(await ask({ type: 'talk', id: 'merchant' })).toBe('too-far');
  expect(await ask({ type: 'talk', id: 'chief' })).toBe('too-far');
});

test('the server checks a cast’s target, range, cooldown and cost, and works out the damage itself', async () => {
  const { ask, heard, session, world } = await modified({ place: { map: 'cavern', x: 312, y: 408 } });
  const golem = [...session.zone.entities].find(({ kind }) => kind === 'monster');
  const cast = (skill, target = golem.id) => ask({ type: 'cast', skill, target, amount: 9999 });
  expect([await cast('doom'), await cast('spark', 'elder'), await cast('spark')]).toEqual([
    'unknown',
    'no-target',
    'range',
  ]);
  Object.assign(session.avatar, golem.point);
  expect([await cast('moonbeam'), await cast('moonbeam'), await cast('quake')]).toEqual([
    undefined,
    'cooldown',
    undefined,
  ]);
  expect(await cast('thunder')).toBe('cost');
  const [first, second] = [await heard('cast'), await heard('cast')];
  expect(first.amount / 95).toBeCloseTo(1, 0);
  expect(golem.hp).toBe(260 - first.amount - second.amount);

  session.fighter.hp = 1;
  world.tick(0.1);
  expect(await heard('map')).toMatchObject({ map: 'village' });
});

test('a gift is given once and only when earned, and nothing is bought or used that is not paid for', async () => {
  const { ask, session } = await modified({});
  const answers = [];
  session.fighter.hp = 1;
  for (const message of [
    { type: 'buy', item: 'potion' },
    { type: 'use', item: 'potion' },
    { type: 'claim', gift: 'legend' },
    { type: 'claim', gift: 'arrival' },
    { type: 'claim', gift: 'arrival' },
    { type: 'buy', item: 'moonshard' },
    { type: 'use', item: 'constructor' },
    { type: 'buy', item: 'bread' },
    { type: 'use', item: 'potion' },
  ]) {
    answers.push((await ask(message)) ?? 'ok');
  }
  expect(answers).toEqual(['gold', 'none-left', 'not-yet', 'ok', 'claimed', 'unknown', 'unknown', 'ok', 'ok']);
  expect(session.state).toMatchObject({ gold: 45, bag: { potion: 1, bread: 1 } });
});

test('the scholar waits for a guide who is not beside her', async () => {
  const { session, world } = await modified({ quests: 2, step: 1, place: { map: 'dunes', x: 312, y: 552 } });
  for (let tick = 0; tick < 200; tick++) world.tick(0.1);
  expect(session.inView('scholar').x).toBeGreaterThan(rules.escort.from.x);
  expect(session.inView('scholar').x).toBeLessThan(540);
  expect(session.state.step).toBe(1);
});

test.each([
  ['text that is not JSON', ['{'], 4000],
  ['a type of the prototype', ['{"type":"toString"}'], 4000],
  ['a second hello', ['{"type":"hello","version":1}'], 4000],
  ['a message of over a kilobyte', [' '.repeat(2000)], 1009],
  ['a flood', Array.from({ length: 100 }, () => '{"type":"ping"}'), 4008],
])('%s ends the connection, and takes its hero out of the world', async (_, texts, code) => {
  const { client, world } = await modified({});
  for (const text of texts) client.socket.send(text);
  expect(await client.closed).toMatchObject({ code });
  expect(world.sessions.size).toBe(0);
});

test('a damaged save is reported and left as it is, and a place that no longer exists leads home', async () => {
  const { session, root, url, errors } = await modified({ place: { map: 'atlantis', x: 1, y: 1 } });
  expect(session.zone.id).toBe('village');
  const before = readdirSync(`${root}/players`);
  await storePlayer(root, 'bob', {});
  const file = `${root}/players/${readdirSync(`${root}/players`).find((name) => !before.includes(name))}`;
  writeFileSync(file, '{"format":1,"rev');
  const bob = await rawClient(`${url}/world`);
  bob.send({ type: 'hello', version: 1, token: 'bob' });
  expect(await bob.closed).toMatchObject({ code: 1013 });
  expect(errors.splice(0).map(({ message }) => message)).toEqual([expect.stringContaining('is damaged')]);
  expect(readFileSync(file, 'utf8')).toBe('{"format":1,"rev');
});

test('progress survives a kill in the middle of saving, and the client comes back by itself', async () => {
  const first = await devDemo();
  await storePlayer(first.root, 'ada', { gold: 1000, quests: 1, place: { map: 'woods', x: 312, y: 504 } });
  const ada = await play('', demoFiles(first.url.replace('http', 'ws').slice(0, -1), 'ada'));
  const get = (expression) => ada.lua(`${SCENE} return ${expression}`);
  await until(ada, () => get('game.status == "online"'));
  ada.lua(`${SCENE} for _ = 1, 60 do game:buy("bread") end`);
  await until(ada, () => get('game.profile.bag.bread'));
  const seen = get('game.profile.bag.bread');
  await first.kill();
  await until(ada, () => get('scene.connecting:isShowing()'));

  await devDemo(first.root, new URL(first.url).port);
  await until(ada, () => get('game.status == "online"'));
  const { gold, bag, quests: finished } = get('game.profile');
  expect(bag.bread).toBeGreaterThanOrEqual(seen);
  expect([gold + 5 * bag.bread, finished, get('game.map.id')]).toEqual([1000, 1, 'woods']);
});

test('health and mana outlast leaving and a second tab, and a save from before they were stored opens rested', async () => {
  const { ask, client, session, world, root, url } = await modified({ bag: { bread: 1 } });
  const stored = () => new FileStorage(`${root}/players`).load(session.player).state.vitals;
  async function comeBack() {
    const again = await rawClient(`${url}/world`);
    await again.ask({ type: 'hello', version: 1, token: 'eve' });
    world.tick(0);
    return (await vi.waitUntil(() => again.inbox.find(({ type }) => type === 'vitals'))).vitals;
  }
  expect(session.fighter.vitals).toEqual({ hp: 100, mp: 60 });
  Object.assign(session.fighter, { hp: 10, mp: 7 });
  await ask({ type: 'use', item: 'bread' });
  await expect.poll(stored).toEqual({ hp: 10 + items.get('bread').use.hp, mp: 7 });
  session.fighter.hp = 12;
  client.socket.close();
  await vi.waitUntil(() => stored().hp === 12);
  expect(await comeBack()).toMatchObject({ hp: 12, mp: 7 });
  world.sessions.get(session.player).fighter.mp = 3;
  expect(await comeBack()).toMatchObject({ hp: 12, mp: 3 });
});

test('a player who joins after a release was published hears of it, unless the game has been edited since', async () => {
  const { root, url } = await demoServer();
  async function hearsOfRelease() {
    const client = await rawClient(`${url}/world`);
    await client.ask({ type: 'hello', version: 1 });
    client.send({ type: 'ping' });
    await vi.waitUntil(() => client.inbox.some(({ type }) => type === 'pong'), { interval: 5 });
    return client.inbox[client.inbox.findIndex(({ type }) => type === 'map') + 1].type === 'release';
  }
  expect(await hearsOfRelease()).toBe(false);
  writeFiles(root, { 'updates/site/release.json': '{}' });
  expect(await hearsOfRelease()).toBe(true);
  utimesSync(`${root}/updates/site/release.json`, 1, 1);
  await vi.waitFor(async () => expect(await hearsOfRelease()).toBe(false), { timeout: 10_000 });
});

test('a remedy is not spent when it would do nothing, even on a double tap', async () => {
  const { ask, client, heard, session } = await modified({ bag: { potion: 3 } });
  expect(await ask({ type: 'use', item: 'potion' })).toBe('not-needed');
  session.fighter.hp = 90;
  for (let taps = 0; taps < 2; taps++) client.send({ type: 'use', item: 'potion' });
  expect(await heard('refused')).toMatchObject({ reason: 'not-needed' });
  expect([session.fighter.hp, session.state.bag]).toEqual([100, { potion: 2 }]);
});

test('the places of a hero and an escort are stored as they walk, for a server that is killed', async () => {
  const { ask, session, world, root } = await modified({ quests: 2, step: 1, place: { map: 'dunes', x: 456, y: 552 } });
  await ask({ type: 'walk', x: 600, y: 552 });
  for (let tick = 0; tick < 100; tick++) world.tick(0.1);
  const place = { map: 'dunes', x: 600, y: 552 };
  const escort = session.inView('scholar').point;
  expect(escort.x).toBeGreaterThan(700);
  await vi.waitFor(() => {
    world.tick(1);
    expect(new FileStorage(`${root}/players`).load(session.player).state).toMatchObject({ place, escort });
  });
  const next = await modified(session.state);
  expect([next.session.avatar.point, next.session.inView('scholar').point]).toEqual([{ x: 600, y: 552 }, escort]);
});

test('a kill that cannot be saved is announced, and rewarded once when saving works again', async () => {
  const { heard, session, world, errors } = await modified({ place: { map: 'woods', x: 792, y: 500 } });
  await session.change(() => undefined);
  const save = vi.spyOn(FileStorage.prototype, 'save').mockRejectedValue(new Error('the disk is full'));
  onTestFinished(() => save.mockRestore());
  [...session.zone.entities].find(({ kind }) => kind === 'monster').hurt(session, 1000);
  await heard('unsaved');
  save.mockRestore();
  await vi.waitUntil(() => (world.tick(1), session.state.kills > 0));
  for (let tick = 0; tick < 5; tick++) await session.change(() => world.tick(3));
  expect(session.state).toMatchObject({ kills: 1, gold: 4 });
  expect(errors.splice(0)).not.toEqual([]);
});

test('players who arrive together do not stand on one another', async () => {
  const { url, world } = await demoServer();
  for (let count = 1; count <= 12; count++) {
    await (await rawClient(`${url}/world`)).ask({ type: 'hello', version: 1 });
  }
  const points = [...world.sessions.values()].map(({ avatar }) => avatar.point);
  const gaps = points.flatMap((a, i) => points.slice(i + 1).map((b) => distance(a, b)));
  expect([points.length, Math.min(...gaps) > 40]).toEqual([12, true]);
});
