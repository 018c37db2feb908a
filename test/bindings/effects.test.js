import { expect, test } from 'vitest';
import { defineClass, defineNamespace, t } from '../../host/node/index.ts';
import { play } from '../support/game.js';

const OPEN_ALL =
  'for _, name in ipairs({ "lfs", "mime", "socket", "moonstage.sandbox", "moonstage.tree" }) do require(name) end';

async function engineMembers() {
  const { runtime } = await play(OPEN_ALL, {}, { physics: true, studio: true });
  const { globals, modules } = runtime.lua.declared;
  return [...globals, ...modules.values()].flatMap(({ name: owner, members }) =>
    members.map((member) => ({ ...member, label: `${owner} ${member.name}` })),
  );
}

// Names decide nothing at run time. Here they catch a declaration that was left with the wrong default.
test('an engine binding states its effect wherever its name does not match the default', async () => {
  const suggests = {
    pure: /^(get|is|has|find|seek|contains|convert)[A-Z\d]/,
    creates: /^(_?create|new|construct|clone|reverse)([A-Z]|$)/,
  };
  const members = await engineMembers();
  const doubtful = members.filter(
    ({ name, effect, isEffectStated }) =>
      !isEffectStated && Object.entries(suggests).some(([each, pattern]) => pattern.test(name) !== (effect === each)),
  );
  expect(members.length).toBeGreaterThan(2000);
  expect(doubtful.map(({ label, effect }) => `${label} is ${effect} by default`)).toEqual([]);
});

test('the overloads of an engine binding have one effect', async () => {
  const effects = new Map();
  const mixed = (await engineMembers()).filter(({ label, effect }) => {
    if (!effects.has(label)) effects.set(label, effect);
    return effects.get(label) !== effect;
  });
  expect(mixed.map(({ label }) => label)).toEqual([]);
});

test('an effect applies to the last member, which for a property is the setter', () => {
  const { members } = defineClass('seal.Bank', Object, undefined, '')
    .method('pay', '', [], () => undefined)
    .property('Rate', '', t.number, 'rate')
    .external();
  expect(members.map(({ name, effect }) => [name, effect])).toEqual([
    ['pay', undefined],
    ['getRate', 'pure'],
    ['setRate', 'external'],
  ]);
  expect(() => defineNamespace('seal', '').pure()).toThrow('seal: call pure() after the member that it describes');
});
