import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { MemoryStorage } from '../../server/index.ts';
import { merge, ReadSet, TrackedState } from '../../server/read-set.ts';
import { gate, nextOf, player, shop } from '../support/net.js';

const newState = () => ({ gold: 100, xp: 0, swords: 0, flags: {}, quests: [{ done: false }, { count: 0 }] });

/** Ada has talked to an NPC, which is given `buy`, a handler that does not check the gold. */
async function talking(npc, options = {}) {
  const storage = new MemoryStorage();
  const buy = vi.fn(({ state }) => ((state.gold -= 30), state.swords++, { dialog: 'thanks' }));
  const smith = vi.fn((turn) => npc(turn, buy));
  const start = () => shop({ storage, newState, profile: () => ({}), npcs: { smith }, ...options });
  const { server, url, errors } = await start();
  const ada = await player(url);
  const change = (edit, on = server) => on.update('ada', ({ state }) => edit(state));
  const { id } = await ada.talk();
  return { server, start, errors, ada, id, buy, smith, change, state: () => storage.load('ada').state };
}

const offer = (choice, args) => ({ dialog: 'hello', args, choices: { take: choice } });
const seller = ({ state }, buy) => offer(state.gold >= 30 && buy);
const confirmer = ({ state }, buy) => offer(state.gold >= 30 && (() => ({ ...offer(buy), args: { sure: true } })));
const kill = (state) => (state.xp += 5);
const rob = (state) => (state.gold = 10);

test('a change to what the offer did not read leaves the choice good, and is kept', async () => {
  const { ada, id, smith, change, state } = await talking(seller);
  await change(kill);
  expect([(await ada.choose(id)).name, smith.mock.calls.length]).toEqual(['thanks.lua', 1]);
  expect(state()).toMatchObject({ gold: 70, xp: 5, swords: 1 });
});

test('a stale choice is not run, and brings the current dialog, for a repeat too', async () => {
  const { ada, id, buy, change } = await talking(seller);
  await change(rob);
  const current = await ada.choose(id);
  expect([current.name, current.id === id]).toEqual(['hello.lua', false]);
  expect([(await ada.choose(id)).reason, await ada.next()]).toEqual(['repeated', current]);
  expect([(await ada.choose(current.id)).reason, buy.mock.calls]).toEqual(['not-offered', []]);
});

test('a choice is taken if the current dialog is the same, and not if the player would see another price', async () => {
  const same = await talking(seller);
  await same.change((state) => (state.gold += 1));
  expect([(await same.ada.choose(same.id)).name, same.state().gold]).toEqual(['thanks.lua', 71]);
  const other = await talking(({ state }, buy) => offer(buy, { price: 30 + state.xp }));
  await other.change(kill);
  expect([(await other.ada.choose(other.id)).args, other.state().swords]).toEqual([{ price: 35 }, 0]);
});

test.each([
  ['a kill', kill, 'thanks.lua', 70],
  ['a robbery', rob, 'hello.lua', 10],
])('a confirmation depends on what the step before it checked: after %s', async (_, edit, name, gold) => {
  const { ada, id, change, state } = await talking(confirmer);
  const confirmation = await ada.choose(id);
  await change(edit);
  expect([(await ada.choose(confirmation.id)).name, state().gold]).toEqual([name, gold]);
});

test.each([
  ['a key that was absent', (state) => !state.flags.paid, (state) => (state.flags.paid = true)],
  ['`in`', (state) => !('paid' in state), (state) => (state.paid = true)],
  ['the number of keys', (state) => !Object.keys(state.flags).length, (state) => (state.flags.a = 1)],
  ["a list's length", (state) => state.quests.length === 2, (state) => state.quests.push({})],
  ['an item of a list', (state) => !state.quests[0].done, (state) => (state.quests[0].done = true)],
  ['a structured clone', (state) => structuredClone(state).gold > 30, rob],
  ['JSON', (state) => JSON.stringify(state).includes('100'), rob],
  ['what it wrote itself', (state) => !state.xp && (state.flags.lot = 1), (state) => (state.flags.lot = state.xp = 2)],
])('an offer can depend on %s', async (_, condition, edit) => {
  const { ada, id, buy, change, errors } = await talking(({ state }, take) => offer(condition(state) && take));
  await change(edit);
  expect([(await ada.choose(id)).name, buy.mock.calls, errors]).toEqual(['hello.lua', [], []]);
});

test("one quest's progress leaves the dialog of another good", async () => {
  const { ada, id, smith, change } = await talking(({ state }, buy) => offer(!state.quests[0].done && buy));
  await change((state) => state.quests[1].count++);
  expect([(await ada.choose(id)).name, smith.mock.calls.length]).toEqual(['thanks.lua', 1]);
});

test("a choice that reads its offer's own `state` does not write an old value back", async () => {
  const npc = ({ state }) => offer((turn) => void (turn.state.gold = state.gold - 30));
  const { ada, id, change, state } = await talking(npc);
  await change((now) => (now.gold = 500));
  const current = await ada.choose(id);
  await change(kill);
  expect([(await ada.choose(current.id)).reason, state().gold]).toEqual(['done', 470]);
});

test.each([
  [40, 'thanks.lua', 10],
  [20, 'hello.lua', 20],
])('a guard alone decides: with %i gold', async (gold, name, left) => {
  const npc = ({ state }, run) => offer({ when: async (now) => now.gold >= 30, run }, { gold: state.gold });
  const { ada, id, change, state } = await talking(npc);
  await change((now) => (now.gold = gold));
  expect([(await ada.choose(id)).name, state().gold]).toEqual([name, left]);
});

test.each([
  ['is merged with a kill', kill, 'thanks.lua', { gold: 70, xp: 5, swords: 1 }],
  ['gives way to a robbery', rob, 'hello.lua', { gold: 10, swords: 0 }],
])('a choice that another server overtakes %s, and runs once', async (_, edit, name, after) => {
  const { start, ada, id, buy, change, state } = await talking(seller);
  const [other, run] = [await start(), buy.getMockImplementation()];
  buy.mockImplementation(async (turn) => (await change(edit, other.server), run(turn)));
  expect([(await ada.choose(id)).name, buy.mock.calls.length]).toEqual([name, 1]);
  expect(state()).toMatchObject(after);
});

describe('on another server', () => {
  async function moved(npc, before = async ({ id }) => id) {
    const first = await talking(npc);
    const id = await before(first);
    await first.server.close();
    return { ...first, id, ada: await player((await first.start()).url) };
  }

  test('a choice in the first dialog is taken', async () => {
    const { ada, id, state } = await moved(seller);
    expect([(await ada.choose(id)).name, state().swords]).toEqual(['thanks.lua', 1]);
  });

  test('a choice in a later one brings the first', async () => {
    const { ada, id, state } = await moved(confirmer, async (at) => (await at.ada.choose(at.id)).id);
    expect([await ada.choose(id), state().swords]).toMatchObject([{ name: 'hello.lua', args: {} }, 0]);
  });

  test('an offer that was drawn at random is shown again, and not taken', async () => {
    let draws = 0;
    const { ada, id, state } = await moved((_, buy) => offer(buy, { lot: ++draws }));
    expect([(await ada.choose(id)).args, state().swords]).toEqual([{ lot: 2 }, 0]);
  });

  test('a dialog that was closed stays closed', async () => {
    const close = async (at) => (at.ada.send({ type: 'close', id: at.id }), await at.ada.talk('nobody'), at.id);
    const { ada, id } = await moved(seller, close);
    expect((await ada.choose(id)).reason).toBe('stale');
  });
});

describe('a pushed dialog that is stale', () => {
  async function pushed(handler) {
    const at = await talking(seller);
    await at.server.push('ada', (turn) => handler(turn, at.buy));
    const { id } = await nextOf(at.ada, 'dialog');
    await at.change(rob);
    return { ...at, id };
  }

  test('is offered again, as the same turn, if it changed nothing', async () => {
    const ids = [];
    const { ada, id } = await pushed((turn, buy) => (ids.push(turn.id), seller(turn, buy)));
    expect([(await ada.choose(id)).name, ids]).toEqual(['hello.lua', [ids[0], ids[0]]]);
  });

  test('is refused if it gave something, which it does not give twice', async () => {
    const { ada, id, state } = await pushed((turn, buy) => (kill(turn.state), seller(turn, buy)));
    expect([(await ada.choose(id)).reason, state().xp]).toEqual(['stale', 5]);
  });
});

test('a drain lets a choice that is under way be answered', async () => {
  const { server, ada, id, buy } = await talking(seller);
  const [[slow, finish], run] = [gate(), buy.getMockImplementation()];
  buy.mockImplementation(async (turn) => (await slow, run(turn)));
  const answer = ada.choose(id);
  await vi.waitUntil(() => buy.mock.calls.length > 0);
  const drained = server.drain(0);
  const health = await fetch(new URL('/health', server.url.replace('ws', 'http')));
  expect([health.status, await health.text()]).toEqual([503, 'stopping\n']);
  await expect(player(server.url)).rejects.toThrow('503');
  finish();
  expect([(await answer).name, (await ada.closed).code, await drained]).toEqual(['thanks.lua', 1001, undefined]);
});

test('a state is logged as its values', () => {
  expect(inspect(new TrackedState('{"bag":{"gold":3}}', new ReadSet()).state)).toBe('{ bag: { gold: 3 } }');
});

test('whenever two states agree in what a turn read, merging equals running it on the other', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.nat(2),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
  }));
  const path = fc.array(fc.nat(2), { maxLength: 2 });
  const steps = fc.array(fc.tuple(fc.constantFrom('set', 'copy', 'count', 'delete'), path, key, path), {
    maxLength: 3,
  });
  const isContainer = (each) => typeof each === 'object';
  const follow = (state, indexes) =>
    indexes.reduce((at, index) => (isContainer(at) ? (at[Array.isArray(at) ? index : 'abc'[index]] ?? at) : at), state);
  function run(state, program) {
    for (const [action, to, name, from] of program) {
      const target = follow(state, to);
      const values = {
        set: () => 1,
        copy: () => structuredClone(follow(state, from)),
        count: () => Object.keys(follow(state, from)).length,
      };
      if (!isContainer(target)) continue;
      if (action !== 'delete') target[Array.isArray(target) ? target.length : name] = values[action]();
      else if (Array.isArray(target)) target.shift();
      else delete target[name];
    }
    return state;
  }
  let merges = 0;
  const state = fc.record({ a: value, b: value, c: value }, { noNullPrototype: true });
  const property = fc.property(state, steps, steps, (base, ours, theirs) => {
    const tracked = new TrackedState(JSON.stringify(base), new ReadSet());
    run(tracked.state, ours);
    const after = tracked.untracked(() => structuredClone(tracked.state));
    tracked.finish(base, after);
    const other = run(structuredClone(base), theirs);
    if (!tracked.reads.agrees(base, other)) return;
    if (ours.length > 0 && JSON.stringify(other) !== JSON.stringify(base)) merges++;
    expect(merge(base, after, other)).toEqual(run(structuredClone(other), ours));
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
  expect(merges).toBeGreaterThan(40);
});
