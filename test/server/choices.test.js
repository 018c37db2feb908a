import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { MemoryStorage } from '../../server/index.ts';
import { writeFiles } from '../support/files.js';
import { gate, player, shop } from '../support/net.js';

const refusal = (id, reason) => ({ type: 'refused', id, reason });
const REWARD = { type: 'update', profile: { gold: 10 }, rewards: [{ serial: 1, reward: { gold: 10 } }] };

/** A shop with its storage, and a player who is looking at the smith's dialog. */
async function atSmith(options = {}) {
  const storage = new MemoryStorage();
  const server = await shop({ storage, ...options });
  const ada = await player(server.url);
  return { ...server, storage, ada, id: (await ada.talk()).id, gold: () => storage.load('ada').state.gold };
}

test('a choice gives its reward and the next step, and values travel beside the source', async () => {
  const { url } = await shop();
  const name = '"]] .. x <b>';
  const client = await player(url, name);
  const dialog = await client.talk();
  expect(dialog).toMatchObject({ type: 'dialog', name: 'hello.lua', args: { name } });
  expect(dialog.source).not.toContain('<b>');
  expect(await client.choose(dialog.id)).toEqual(REWARD);
  expect(await client.next()).toMatchObject({ type: 'dialog', name: 'thanks.lua', args: { gold: 10 } });
});

test('a choice with no next step ends the dialog', async () => {
  const { ada, id } = await atSmith();
  expect(await ada.choose(id, 'leave')).toEqual({ type: 'close', id, reason: 'done' });
});

describe('refused choices', () => {
  test.each(['jackpot', 'hidden', 'constructor', '__proto__', ''])(
    '"%s" was not offered, and the dialog stays open',
    async (choice) => {
      const { ada, id } = await atSmith();
      expect(await ada.choose(id, choice)).toEqual(refusal(id, 'not-offered'));
      expect(await ada.choose(id)).toEqual(REWARD);
    },
  );

  test("a made-up id, and another player's, are stale", async () => {
    const { url, ada, id, take } = await atSmith();
    expect(await ada.choose('1')).toEqual(refusal('1', 'stale'));
    expect(await (await player(url, 'eve')).choose(id)).toEqual(refusal(id, 'stale'));
    expect(take).not.toHaveBeenCalled();
  });

  test('a dialog that was closed, failed or replaced is stale', async () => {
    const { ada, id, take } = await atSmith();
    ada.send({ type: 'close', id });
    expect(await ada.choose(id)).toEqual(refusal(id, 'stale'));
    const second = (await ada.talk()).id;
    expect(await ada.talk()).toEqual({ type: 'close', id: second, reason: 'superseded' });
    const third = (await ada.next()).id;
    ada.send({ type: 'failed', id: third, kind: 'runtime', message: 'oops' });
    for (const old of [second, third]) expect(await ada.choose(old)).toEqual(refusal(old, 'stale'));
    expect(take).not.toHaveBeenCalled();
  });

  test('a repeat on a new connection grants nothing, and gets the step that it missed', async () => {
    const { url, ada, id, gold } = await atSmith();
    await ada.choose(id);
    const next = await ada.next();
    ada.socket.terminate();
    const again = await player(url);
    expect(again.welcome).toMatchObject({ profile: REWARD.profile, rewards: REWARD.rewards });
    expect([await again.choose(id), await again.next()]).toEqual([refusal(id, 'repeated'), next]);
    expect(gold()).toBe(10);
  });

  test('an unknown NPC is refused', async () => {
    const { ada } = await atSmith();
    expect(await ada.talk('toString')).toEqual({ type: 'refused', reason: 'unknown-npc' });
  });
});

describe('one reward', () => {
  test('for two tabs that choose while a slow handler runs; both hear of it', async () => {
    const { url, ada, id, take, gold } = await atSmith();
    const [slow, finish] = gate();
    const give = take.getMockImplementation();
    take.mockImplementation(async (turn) => (await slow, give(turn)));
    const other = await player(url);
    for (const tab of [ada, other, ada]) tab.send({ type: 'choose', id, choice: 'take' });
    await Promise.all([ada, other].map((tab) => tab.ask({ type: 'ping' })));
    finish();
    expect([await ada.next(), await other.next()]).toEqual([REWARD, REWARD]);
    expect([take.mock.calls.length, gold()]).toEqual([1, 10]);
  });

  test('for two servers that share a storage, when both run the choice at once', async () => {
    const { storage, ada, id, gold, take } = await atSmith();
    const second = await shop({ storage });
    const other = await player(second.url);
    const [slow, finish] = gate();
    const give = second.take.getMockImplementation();
    second.take.mockImplementation(async (turn) => (await slow, give(turn)));
    const late = other.choose(id);
    await vi.waitUntil(() => second.take.mock.calls.length > 0);
    await ada.choose(id);
    finish();
    expect([await late, await other.next()]).toEqual([REWARD, refusal(id, 'repeated')]);
    expect([await other.next(), gold()]).toEqual([await ada.next(), 10]);
    expect(second.take.mock.calls[0][0].id).toBe(take.mock.calls[0][0].id);
  });

  test.each([
    ['fails before it writes', () => Promise.reject(new Error('down'))],
    ['writes and then fails', (write) => (write(), Promise.reject(new Error('down')))],
    ['writes and never answers', (write) => (write(), new Promise(() => undefined))],
    ['does not say whether it wrote', (write) => void write()],
  ])('when a save %s, and the handler runs once', async (_, faulty) => {
    const { storage, ada, id, take, gold, errors } = await atSmith({ limits: { hookSeconds: 0.2 } });
    const save = storage.save.bind(storage);
    vi.spyOn(storage, 'save').mockImplementationOnce((...args) => faulty(() => save(...args)));
    expect(await ada.choose(id)).toEqual(refusal(id, 'unavailable'));
    expect(await ada.choose(id, 'leave')).toEqual(refusal(id, 'not-offered'));
    expect(await ada.choose(id)).toEqual(REWARD);
    expect([take.mock.calls.length, gold(), errors.length]).toEqual([1, 10, 1]);
  });

  test('across a restart, which keeps the reward and the step that followed', async () => {
    const { server, storage, ada, id, gold } = await atSmith();
    await ada.choose(id);
    await server.close();
    const again = await player((await shop({ storage })).url);
    expect([again.welcome.rewards, await again.choose(id)]).toEqual([REWARD.rewards, refusal(id, 'repeated')]);
    expect([await again.next(), gold()]).toEqual([await ada.next(), 10]);
  });

  test('whatever the order of repeats, reconnections and storage faults', async () => {
    const storage = new MemoryStorage();
    const { url, take } = await shop({ storage });
    const [load, save] = [storage.load.bind(storage), storage.save.bind(storage)];
    let [fault, runs] = ['none', 0];
    const fail = () => Promise.reject(new Error('down'));
    storage.load = (id) => (fault === 'load' ? fail() : load(id));
    storage.save = (...args) =>
      fault === 'before' ? fail() : fault === 'after' ? (save(...args), fail()) : save(...args);
    const attempts = fc.array(fc.tuple(fc.constantFrom('none', 'load', 'before', 'after'), fc.boolean()), {
      maxLength: 6,
    });
    const property = fc.asyncProperty(attempts, async (plan) => {
      const name = `player ${++runs}`;
      let client = await player(url, name);
      const { id } = await client.talk();
      for (const [kind, reconnects] of [...plan, ['none', false]]) {
        if (reconnects) client = (client.socket.terminate(), await player(url, name));
        fault = kind;
        client.send({ type: 'choose', id, choice: 'take' });
        client.send({ type: 'talk', npc: 'nobody' });
        while ((await client.next()).reason !== 'unknown-npc');
        fault = 'none';
      }
      expect([load(name).state.gold, load(name).rewards.length, take.mock.calls.length]).toEqual([10, 1, runs]);
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

describe("faults in the game's code", () => {
  test.each([
    ['throws', () => Promise.reject(new Error('oops')), 'oops'],
    ['hangs', () => new Promise(() => undefined), 'took over'],
    ['names a missing file', () => ({ dialog: 'absent' }), 'there is no dialog file'],
    ['names a file outside the folder', () => ({ dialog: '../hello' }), "is not a dialog's name"],
    ['gives oversized args', () => ({ dialog: 'hello', args: { a: 'x'.repeat(300_000) } }), 'over the limit'],
    ['gives a choice that is no function', () => ({ dialog: 'hello', choices: { a: 1 } }), "the choice 'a'"],
    ['gives a guard with no handler', () => ({ dialog: 'hello', choices: { a: { when() {} } } }), "the choice 'a'"],
    ['leaves NaN in the state', ({ state }) => void (state.gold = NaN), "'gold' is NaN"],
  ])('a handler that %s changes nothing, and the next dialog works', async (_, faulty, cause) => {
    const { ada, id, take, gold, errors } = await atSmith({ limits: { hookSeconds: 0.2 } });
    take.mockImplementationOnce((turn) => {
      turn.state.gold = 99;
      turn.grant('everything');
      return faulty(turn);
    });
    expect(await ada.choose(id)).toEqual(refusal(id, 'failed'));
    expect([gold(), errors]).toEqual([0, [expect.stringContaining(cause)]]);
    expect(await ada.choose((await ada.talk()).id)).toEqual(REWARD);
  });

  test('a record of a later format is left alone', async () => {
    const { storage, ada, errors } = await atSmith();
    storage.save('ada', { format: 2, revision: 2 });
    expect(await ada.talk()).toEqual({ type: 'refused', reason: 'unavailable' });
    expect([errors, storage.load('ada')]).toEqual([[expect.stringContaining('format 2')], { format: 2, revision: 2 }]);
  });
});

describe('dialog files', () => {
  test('an edit shows in the next dialog', async () => {
    const { dialogs, ada, id } = await atSmith();
    ada.send({ type: 'close', id });
    writeFiles(dialogs, { 'hello.lua': '-- new' });
    expect((await ada.talk()).source).toBe('-- new');
  });

  test.each(['utf8', 'utf16le'])('a file saved as %s with a byte order mark reads the same', async (encoding) => {
    const { url } = await shop({}, { 'hello.lua': Buffer.from('\ufeff-- 月', encoding) });
    expect((await (await player(url)).talk()).source).toBe('-- 月');
  });

  test('a file in another encoding is refused by name', async () => {
    const { url, errors } = await shop({}, { 'hello.lua': Buffer.from('-- é', 'latin1') });
    expect(await (await player(url)).talk()).toEqual({ type: 'refused', reason: 'failed' });
    expect(errors).toEqual([expect.stringMatching(/hello.lua is not UTF-8/)]);
  });
});

test('the server can push a dialog to a connected player', async () => {
  const { server, url } = await shop();
  const gift = () => ({ dialog: 'thanks', args: { gold: 1 } });
  expect(await server.push('ada', gift)).toBe(false);
  const ada = await player(url);
  expect(await server.push('ada', gift)).toBe(true);
  expect(await ada.next()).toMatchObject({ name: 'thanks.lua' });
});
