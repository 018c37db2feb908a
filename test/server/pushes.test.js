import { expect, test, vi } from 'vitest';
import { MemoryStorage } from '../../server/index.ts';
import { nextOf, player, shop } from '../support/net.js';

const pushes = {
  letter: (_, args) => ({ dialog: 'thanks', args }),
  offer: () => ({ dialog: 'hello', choices: { take: ({ state }) => void (state.gold += 10) } }),
  broken: () => Promise.reject(new Error('oops')),
};

test('pushes by name wait for a player who is away, and come one after another, once for each key', async () => {
  const { server, url, errors } = await shop({ pushes });
  await server.push('ada', 'broken');
  for (const gold of [1, 1, 2]) expect(await server.push('ada', 'letter', { gold }, { key: `${gold}` })).toBe(true);
  const ada = await player(url);
  const first = await ada.next();
  expect([first.args, (await ada.talk('letter')).reason]).toEqual([{ gold: 1 }, 'unknown-npc']);
  expect([(await ada.ask({ type: 'close', id: first.id })).args, errors]).toEqual([{ gold: 2 }, ['oops']]);
  expect(server.storage.load('ada').pushes).toEqual([]);
});

test("a push by name takes the place of an NPC's dialog, and can be answered on another server", async () => {
  const storage = new MemoryStorage();
  const { server, url } = await shop({ storage, pushes });
  const ada = await player(url);
  const { id } = await ada.talk();
  await server.push('ada', 'offer');
  expect(await ada.next()).toEqual({ type: 'close', id, reason: 'superseded' });
  const offer = await ada.next();
  const again = await player((await shop({ storage, pushes })).url);
  expect((await again.choose(offer.id)).profile).toEqual({ gold: 10 });
});

test('a connection that has died unnoticed does not take a push', async () => {
  const storage = new MemoryStorage();
  const { server, url } = await shop({ storage, pushes });
  const dead = await player(url);
  dead.socket.pause();
  await server.push('ada', 'letter', { gold: 1 });
  expect((await nextOf(await player((await shop({ storage, pushes })).url), 'dialog')).args).toEqual({ gold: 1 });
  dead.socket.terminate();
});

test('a push that could not be saved as delivered is kept, and is not tried in a loop', async () => {
  const { server, url, errors } = await shop({ pushes });
  await server.push('ada', 'letter', { gold: 1 });
  const save = vi.spyOn(server.storage, 'save').mockRejectedValue(new Error('down'));
  const ada = await player(url);
  await expect.poll(() => errors).toEqual(['down']);
  for (let i = 0; i < 5; i++) await ada.ask({ type: 'ping' });
  expect(save).toHaveBeenCalledOnce();
  save.mockRestore();
  await server.update('ada', () => undefined);
  expect((await ada.next()).args).toEqual({ gold: 1 });
});

test('pushes are limited in number, size and age, and an unknown name is refused', async () => {
  const { server, url, errors } = await shop({ pushes, limits: { waitingPushes: 1 } });
  expect([await server.push('ada', 'offer'), await server.push('ada', 'offer')]).toEqual([true, false]);
  expect(errors).toEqual(['1 pushes are waiting for ada already']);
  await expect(server.push('ada', 'leter')).rejects.toThrow("has no 'leter'; it has [letter, offer, broken]");
  await expect(server.push('ada', 'letter', 'x'.repeat(20_000))).rejects.toThrow('over the limit');
  const record = await server.storage.load('ada');
  await server.storage.save('ada', {
    ...record,
    revision: 2,
    pushes: [{ ...record.pushes[0], expires: Date.now() - 1 }],
  });
  const ada = await player(url);
  expect([await server.push('ada', 'letter'), (await ada.next()).name]).toEqual([true, 'thanks.lua']);
});
