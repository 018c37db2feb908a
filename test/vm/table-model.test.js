// The long run: MOONSTAGE_TABLE_RUNS=20000 npx vitest run test/vm/table-model --testTimeout 0

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

const RUNS = Number(process.env.MOONSTAGE_TABLE_RUNS ?? 150);

/** The keys that scripts can write as constants, by kind. */
const KINDS = {
  index: Array.from({ length: 140 }, (_, i) => i),
  number: [-1, -2, 0.5, 1.5, 1001, 2 ** 31, 2 ** 32, 2 ** 53, ...Array.from({ length: 20 }, (_, i) => 5000 + 7 * i)],
  name: ['', 'a b', 'length', '__proto__', 'constructor', ...Array.from({ length: 35 }, (_, i) => `k${i}`)],
  digits: [
    '0',
    '1',
    '2',
    '01',
    '1.5',
    '3,4',
    '4294967295',
    'k100',
    'item_1001',
    ...Array.from({ length: 20 }, (_, i) => `${1020 - i}`),
  ],
  boolean: [true, false],
};
const CONSTANTS = Object.values(KINDS).flat();
const OBJECT_COUNT = 24;

const HELPERS = `
  local helpers = { objects = {}, getters = {}, setters = {}, loops = {} }
  for i = 1, ${OBJECT_COUNT / 4} do
    for _, object in ipairs({ {}, function() return i end, newproxy(), coroutine.create(function() end) }) do
      table.insert(helpers.objects, object)
    end
  end
  ${CONSTANTS.map((key) => JSON.stringify(key))
    .map(
      (key) =>
        `helpers.getters[${key}], helpers.setters[${key}] = function(t) return t[${key}] end, function(t, _, v) t[${key}] = v end`,
    )
    .join('\n')}
  function helpers.get(t, k) return t[k] end
  function helpers.set(t, k, v) t[k] = v end
  function helpers.length(t) return #t end
  function helpers.count(t) local n = 0 for _ in ipairs(t) do n = n + 1 end return n end
  function helpers.loops.pairs(t, visit) for k, v in pairs(t) do if visit(k, v) then break end end end
  function helpers.loops.next(t, visit) local k, v = next(t) while k ~= nil and not visit(k, v) do k, v = next(t, k) end end
  function helpers.loops.coroutine(t, visit)
    for k, v in coroutine.wrap(function() for k, v in pairs(t) do coroutine.yield(k, v) end end) do if visit(k, v) then break end end
  end
  helpers.rawget, helpers.rawset, helpers.insert, helpers.remove = rawget, rawset, table.insert, table.remove
  return helpers`;

const isIndex = (key) => Number.isInteger(key) && key >= 0 && key < 1000;

/** A Lua table beside a `Map` that is given the same changes. */
class Subject {
  model = new Map();
  /** The keys but indices that have never been cleared, in the order they were set. */
  order = new Set();
  everCleared = new Set();
  /** Every key that a traversal has given, with objects as their numbers. */
  log = [];
  lastValue = 0;

  constructor(lua, fields, mode) {
    Object.assign(this, lua);
    const entries = fields
      .map((spec) => [this.keyOf(spec), ++this.lastValue])
      .filter(([key]) => typeof key !== 'object' && typeof key !== 'function');
    const source = `{ ${entries.map(([key, value]) => `[${JSON.stringify(key)}] = ${value}`).join(', ')} }`;
    // A chunk's top level and a function build a table in different ways.
    [this.table] = this.evaluate(fields.length % 2 ? `return ${source}` : `return (function() return ${source} end)()`);
    for (const [key, value] of entries) this.note(key, value);
    if (mode) this.evaluate('setmetatable(..., { __mode = select(2, ...) })', this.table, mode);
  }

  keyOf({ kind, at }, offset = 0) {
    const keys = KINDS[kind] ?? this.objects;
    return keys[(at + offset) % keys.length];
  }

  call(name, ...args) {
    return this.vm.call(this.vm.rawGet(this.helpers, name), this.table, ...args)[0];
  }

  /** Uses the function that has the key as a constant, where there is one. */
  callConstant(group, fallback, key, value) {
    const callee = this.vm.rawGet(this.vm.rawGet(this.helpers, group), key);
    return callee ? this.vm.call(callee, this.table, key, value)[0] : this.call(fallback, key, value);
  }

  note(key, value) {
    if (value === undefined) {
      this.model.delete(key);
      this.order.delete(key);
      this.everCleared.add(key);
    } else {
      this.model.set(key, value);
      if (!isIndex(key) && !this.everCleared.has(key)) this.order.add(key);
    }
  }

  set(key, isClear, way) {
    const value = isClear ? undefined : ++this.lastValue % 9 !== 0 && this.lastValue;
    if (way === 'constant') this.callConstant('setters', 'set', key, value);
    else if (way === 'host') this.vm.rawSet(this.table, key, value);
    else this.call(way, key, value);
    this.note(key, value);
    const read = [this.call('get', key), this.call('rawget', key), this.callConstant('getters', 'get', key)];
    if (read.some((each) => each !== value)) expect(read).toEqual([value, value, value]);
  }

  length() {
    const length = this.call('length');
    if ((length > 0 && !this.model.has(length)) || this.model.has(length + 1)) expect.fail(`${length} is no border`);
    return length;
  }

  insert(at) {
    const end = this.length() + 1;
    const index = at === undefined ? end : 1 + (at % end);
    this.call('insert', ...(at === undefined ? [] : [index]), ++this.lastValue);
    for (let i = end; i > index; i--) this.note(i, this.model.get(i - 1));
    this.note(index, this.lastValue);
  }

  remove(at) {
    const length = this.length();
    if (length === 0) return;
    const index = at === undefined ? length : 1 + (at % length);
    expect(this.call('remove', ...(at === undefined ? [] : [index]))).toBe(this.model.get(index));
    for (let i = index; i <= length; i++) this.note(i, this.model.get(i + 1));
  }

  /** Takes the actions in turn, one at each key. None adds a key, which Lua forbids during a traversal. */
  traverse({ loop, actions = [], limit }) {
    const seen = new Set();
    const visit = (key, value) => {
      if (seen.has(key)) throw new Error(`${key} is visited twice`);
      if (value === undefined || value !== this.model.get(key)) throw new Error(`${key} has the wrong value`);
      this.log.push(this.objects.includes(key) ? { object: this.objects.indexOf(key) } : key);
      this.act(actions[seen.size % actions.length], key, seen.size);
      return seen.add(key).size === limit;
    };
    if (loop === 'host') this.vm.forEach(this.table, (key, value) => seen.size === limit || visit(key, value));
    else
      this.vm.call(
        this.vm.rawGet(this.vm.rawGet(this.helpers, 'loops'), loop),
        this.table,
        this.vm.newFunction('visit', visit),
      );
    if (seen.size !== limit) expect([...this.model.keys()].filter((key) => !seen.has(key))).toEqual([]);
    return [...seen];
  }

  act(action, key, turn) {
    const other = () => [...this.model.keys()][action.at % this.model.size];
    if (action?.does === 'clear') this.set(key, true, action.way);
    else if (action?.does === 'clear another') this.set(other(), true, action.way);
    else if (action?.does === 'change another') this.set(other(), false, action.way);
    else if (action?.does === 'pop') this.remove();
    else if (action?.does === 'clear and nest') {
      this.set(key, true, action.way);
      if (action.at % 4 === 0) this.vm.collector.events.emit('prepare');
      this.traverse({ loop: action.loop, limit: turn < 6 ? undefined : 1 });
    }
  }

  run(step) {
    if (step.does === 'traverse') this.traverse(step);
    else if (step.does === 'insert' || step.does === 'remove')
      for (let i = 0; i < step.count; i++) this[step.does](step.at);
    else {
      for (let i = 0; i < step.count; i++) {
        const key = this.keyOf(step.key, step.isBackwards ? step.count - i : i);
        this.set(key, step.does === 'clear', step.way);
        if (step.does === 'queue') this.set(this.keyOf(step.key, Math.max(0, i - 3)), true, step.way);
      }
    }
    if (step.at % 2 === 0) this.vm.collector.events.emit('prepare');
    this.length();
  }

  /** The promised order: the items from 1 on, and then the other keys as they were first set. */
  checkOrder(loop) {
    const keys = this.traverse({ loop });
    const list = Array.from({ length: this.call('count') }, (_, i) => i + 1);
    expect(this.model.has(list.length + 1)).toBe(false);
    expect(keys.filter((key) => key !== 0).slice(0, list.length)).toEqual(list);
    const places = new Map(keys.map((key, i) => [key, i]));
    const ordered = [...this.order].map((key) => places.get(key));
    expect(ordered).toEqual(ordered.toSorted((a, b) => a - b));
  }
}

function open(runtime) {
  const { vm, evaluate } = createLua({}, {}, runtime);
  const [helpers] = evaluate(HELPERS);
  const objects = Array.from({ length: OBJECT_COUNT }, (_, i) => vm.rawGet(vm.rawGet(helpers, 'objects'), i + 1));
  return { vm, evaluate, helpers, objects };
}

function scenarios(kinds, ways, verbs) {
  const oneOf = (...values) => fc.constantFrom(...values);
  const key = fc.record({ kind: oneOf(...kinds), at: fc.oneof(fc.nat(4), fc.nat(139)) });
  const [way, loop] = [oneOf(...ways), oneOf('pairs', 'next', 'coroutine', 'host')];
  const count = fc.oneof(oneOf(1, 2, 3), fc.integer({ min: 1, max: 140 }));
  const action = fc.record({
    does: oneOf('nothing', 'clear', 'clear another', 'change another', 'pop', 'clear and nest'),
    at: fc.nat(200),
    way,
    loop,
  });
  const step = fc.record({
    does: oneOf('set', 'set', 'clear', 'queue', 'traverse', 'traverse', ...verbs),
    key,
    way,
    count,
    isBackwards: fc.boolean(),
    at: fc.option(fc.nat(200), { nil: undefined, freq: 2 }),
    loop,
    actions: fc.array(action, { maxLength: 4 }),
    limit: oneOf(undefined, undefined, 1, 3),
  });
  return [fc.array(key, { maxLength: 30, size: 'small' }), fc.array(step, { maxLength: 24, size: 'max' })];
}

const OTHER_KINDS = ['number', 'name', 'name', 'digits', 'boolean', 'object'];

test.each([
  ['an ordinary table', undefined],
  ['a weak table whose keys are in use', 'kv'],
])('%s holds and visits what a Map would', (_, mode) => {
  const lua = open();
  const kinds = ['index', 'index', 'index', ...OTHER_KINDS];
  fc.assert(
    fc.property(...scenarios(kinds, ['set', 'constant', 'rawset', 'host'], ['insert', 'remove']), (fields, steps) => {
      const subject = new Subject(lua, fields, mode);
      for (const step of steps) subject.run(step);
      subject.checkOrder('next');
      subject.checkOrder('pairs');
    }),
    { seed: 14, numRuns: RUNS },
  );
});

test('keys that are cleared and set again come in the same order as on fengari', () => {
  const runtimes = [open(), open('fengari')];
  fc.assert(
    fc.property(...scenarios(OTHER_KINDS, ['set', 'rawset', 'host'], []), (fields, steps) => {
      const [actual, expected] = runtimes.map((lua) => {
        const subject = new Subject(lua, fields);
        for (const step of steps) subject.run(step);
        subject.checkOrder('pairs');
        return subject.log;
      });
      expect(actual).toEqual(expected);
    }),
    { seed: 14, numRuns: RUNS },
  );
});
