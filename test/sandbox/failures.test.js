import { expect, test } from 'vitest';
import { expose, openChunk } from '../../sandbox/index.ts';
import { attempt } from './helpers.js';

test('a syntax error gives its chunk and line', () => {
  const chunk = openChunk('local a\nlocal = 1', { name: '长老.lua' });
  expect(chunk.closed).toBe(true);
  expect(chunk.failure).toEqual({
    kind: 'syntax',
    chunk: '长老.lua',
    line: 2,
    message: "长老.lua:2: '<name>' expected near '='",
  });
  expect(chunk.call('main')).toEqual({ ok: false, failure: chunk.failure });
});

test.each([
  ['\nlocal t\nreturn t.x', 3, "npc.lua:3: attempt to index local 't' (a nil value)"],
  ['\nerror("plain", 0)', 2, 'plain'],
  ['\nerror({})', 2, '(error object is a table value)'],
  ['local function f() error("blamed", 2) end\nf()', 2, 'npc.lua:2: blamed'],
])('a runtime error gives its line: %j', (body, line, message) => {
  expect(attempt(body).failure).toEqual({ kind: 'runtime', chunk: 'npc.lua', line, message });
});

test('a passed limit gives its name and line', () => {
  expect(attempt('\n\nwhile true do end').failure).toEqual({
    kind: 'limit',
    limit: 'steps',
    chunk: 'npc.lua',
    line: 3,
    message: 'npc.lua:3: step limit exceeded (200000 steps)',
  });
});

test("an error's __tostring is not run, and a long message is cut", () => {
  let ran = false;
  attempt('error(setmetatable({}, { __tostring = ... }))', {}, () => (ran = true));
  expect(ran).toBe(false);
  expect(attempt('error(("x"):rep(1e6), 0)').failure.message).toBe('x'.repeat(1000) + '...');
});

test('a missing entry point is a failure', () => {
  expect(openChunk('dlgMain = 1').call('dlgMain').failure.message).toBe(
    "chunk: the chunk defines no function 'dlgMain'",
  );
});

test('onFailure is called once, after the chunk has unwound, and not for a plain close', () => {
  const events = [];
  const run = (callback) => events.push(`inner ${callback.call().failure.kind}`);
  const note = () => events.push('went on');
  const onFailure = (failure) => events.push(failure.message);
  const chunk = openChunk('function main() pcall(run, function() error("x") end) note() end', {
    globals: { run, note },
    onFailure,
  });
  expect(chunk.call('main').ok).toBe(false);
  chunk.call('main');
  openChunk('', { onFailure }).close();
  expect(events).toEqual(['inner runtime', 'chunk:1: x']);
});

test('a chunk that closes itself finishes its entry but cannot reach the host again', () => {
  const sent = [];
  const open = () => {
    const chunk = openChunk('function quiet(ui) ui:close() return 1 end function late(ui) ui:close() ui:send(1) end');
    return [chunk, expose({ close: () => chunk.close(), send: (choice) => sent.push(choice) }, ['close', 'send'])];
  };
  const [first, firstUi] = open();
  expect(first.call('quiet', firstUi)).toEqual({ ok: true, values: [1] });
  expect(first.call('quiet', firstUi).failure.kind).toBe('closed');
  const [second, secondUi] = open();
  expect(second.call('late', secondUi).failure.message).toBe(
    "chunk:1: attempt to call 'send' after the chunk was closed",
  );
  expect(sent).toEqual([]);
});

test('a misspelt or meaningless limit is refused', () => {
  expect(() => openChunk('', { limits: { step: 1 } })).toThrow('there is no limit "step"; choose from source, steps');
  for (const steps of [NaN, -1, '5']) expect(() => openChunk('', { limits: { steps } })).toThrow('must be a number');
});
