import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { NodeHeap } from '../../host/node/heap.ts';
import { createLua } from './helpers.js';

const HELPERS = `
  function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
  function weak(mode) return setmetatable({}, { __mode = mode }) end
  function finalized(gc) local proxy = newproxy(true) getmetatable(proxy).__gc = gc return proxy end`;

/** A state as Node has it or, with no heap, as a browser does. */
function open(host = { heap: new NodeHeap(), isRepeatable: true }) {
  const lua = createLua({}, {}, undefined, host);
  const errors = [];
  lua.run(HELPERS);
  function frames(count, source) {
    const body = source && lua.vm.load(source, '=frame');
    for (let i = 0; i < count; i++) {
      if (body) lua.vm.call(body);
      lua.vm.collector.endFrame((error) => errors.push(error.message));
    }
  }
  return { ...lua, frames, errors };
}

const countingHeap = () => ({ collect: vi.fn(), usedBytes: () => 1024 });

describe.each([true, false])('weak tables, repeatable: %s', (isRepeatable) => {
  test.each([
    ['keys go', 't = weak "k" kept = {} t[kept] = 1 for i = 1, 100 do t[{}] = i end', 'count(t), t[kept]', '1\t1'],
    ['values go', 't = weak "v" kept = {} t.a, t.b, t[1] = kept, {}, {}', 'count(t), t.a == kept, #t', '1\ttrue\t0'],
    ['either is enough', 't = weak "kv" kept = {} t[kept], t[{}], t.x = {}, kept, kept', 'count(t)', '1'],
    ['a weak key keeps its value', 't = weak "k" kept = {} t[kept], t.x = { 1 }, { 2 }', 't[kept][1], t.x[1]', '1\t2'],
    ['a weak value keeps its key', 't = weak "v" kept = {} t[{ 7 }] = kept', 'next(t)[1]', '7'],
    [
      'strings and numbers stay',
      't = weak "kv" t[("k"):rep(50)], t[1.5], t[true] = ("v"):rep(50), 2, false',
      'count(t)',
      '3',
    ],
    [
      'functions, threads and userdata go',
      'local up = 1 t = weak "v" t.f, t.c, t.u = function() return up end, coroutine.create(function() end), newproxy()',
      'count(t)',
      '0',
    ],
    ['earlier entries go', 't = setmetatable({ {}, {}, x = {}, y = 1 }, { __mode = "v" })', 'count(t), t.y', '1\t1'],
    ['__mode may come late', 'local m = {} t = setmetatable({}, m) m.__mode = "k" t[{}] = 1', 'count(t)', '0'],
    ['a table may be its own metatable', 't = {} setmetatable(t, t) t.__mode = "v" t.x = {}', 'count(t)', '1'],
    [
      'a table can be strong again',
      't = weak "v" kept = {} t.x = kept setmetatable(t, nil) kept = nil',
      'count(t)',
      '1',
    ],
    [
      'other metamethods still work',
      't = setmetatable({}, { __mode = "v", __index = function(_, k) return k end }) t.x = {}',
      't.x',
      'x',
    ],
    // LuaJIT keeps this one.
    ['a value does not keep its own key', 't = weak "k" local key = {} t[key] = { key }', 'count(t)', '0'],
  ])('%s', (_, setUp, shown, expected) => {
    const { run } = open({ heap: new NodeHeap(), isRepeatable });
    expect(run(`(function() ${setUp} end)() collectgarbage() print(${shown})`)).toBe(expected);
  });
});

test('a weak table whose entries are all held reads like any other', () => {
  const { run } = open();
  run(`keys = { 1, 2, 3, 4, 5, 0, -1, 1.5, "a", "1", true, print }
    for i = 1, 30 do keys[#keys + 1] = i % 2 == 0 and {} or i + 5 end
    function check(mode, steps)
      local t, model = weak(mode), {}
      for _, step in ipairs(steps) do
        local key, value = keys[step[1]], keys[step[2]]
        t[key], model[key] = value, value
        local seen = {}
        for k, v in pairs(t) do
          assert(not seen[k] and model[k] == v and t[k] == v)
          seen[k] = true
        end
        assert(count(seen) == count(model) and t[#t + 1] == nil and (#t == 0 or t[#t] ~= nil))
      end
      for k in pairs(t) do t[k] = nil end
      return next(t)
    end`);
  const step = fc.tuple(fc.integer({ min: 1, max: 42 }), fc.integer({ min: 1, max: 80 }));
  fc.assert(
    fc.property(fc.constantFrom('k', 'v', 'kv'), fc.array(step, { minLength: 60, maxLength: 150 }), (mode, steps) => {
      expect(run(`print(check("${mode}", { ${steps.map((pair) => `{ ${pair.join()} }`).join()} }))`)).toBe('nil');
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the table library works on a weak table', () => {
  const source = `local t = weak "v" for _, v in ipairs { 3, 1, 2 } do table.insert(t, v) end
    table.sort(t) table.insert(t, 1, 0) print(table.remove(t), table.concat(t, ","), #t, unpack(t))`;
  expect(open().run(source)).toBe('3\t0,1,2\t3\t0\t1\t2');
});

test('a collection in the middle of a traversal loses no live entry', () => {
  const source = `local t, kept, seen = weak "v", {}, 0
    for i = 1, 20 do kept[i] = {} t["kept" .. i], t["lost" .. i] = kept[i], {} end
    for key in pairs(t) do if key:find "kept" then seen = seen + 1 end if seen == 3 then collectgarbage() end end
    print(seen, #kept)`;
  expect(open().run(source)).toBe('20\t20');
});

describe('when entries go', () => {
  const FILL = 't = weak "k" for i = 1, 10 do t[{}] = true end';

  test("a repeatable run does not depend on JavaScript's own collections", () => {
    const { run, frames } = open();
    run(FILL);
    frames(599);
    new NodeHeap().collect();
    expect(run('print(count(t))')).toBe('10');
    frames(1);
    expect(run('print(count(t))')).toBe('0');
  });

  test("with no heap to force, they go at JavaScript's next collection", () => {
    const { run } = open({});
    expect(run(`${FILL} collectgarbage() print(count(t))`)).toBe('10');
    run('(function() local a, b, c, d, e, f, g, h = count {} end)()');
    new NodeHeap().collect();
    expect(Number(run('print(count(t))'))).toBeLessThanOrEqual(1);
  });

  test('in Node they go from a table that is traversed at every frame, with no call of collectgarbage', () => {
    const { run, frames } = open({ heap: new NodeHeap() });
    run('t = weak "k"');
    frames(600, 't[{}] = true count(t)');
    expect(run('print(count(t))')).toBe('0');
  });

  test('a game with nothing weak pays for no collection', () => {
    const heap = countingHeap();
    open({ heap, isRepeatable: true }).frames(1000, 'collectgarbage()');
    expect(heap.collect).not.toHaveBeenCalled();
  });

  test('a game that collects at every frame is rationed', () => {
    const heap = countingHeap();
    const { run, frames } = open({ heap, isRepeatable: true });
    run(FILL);
    frames(3000, 'collectgarbage()');
    expect(heap.collect.mock.calls.length).toBeGreaterThan(32);
    expect(heap.collect.mock.calls.length).toBeLessThan(45);
  });

  test('a loop that waits for an entry to go ends, even past the ration', () => {
    const heap = countingHeap();
    const { run } = open({ heap, isRepeatable: true });
    run(`${FILL} for i = 1, 40 do collectgarbage() end`);
    const real = new NodeHeap();
    heap.collect = () => real.collect();
    expect(run('local n = 0 repeat collectgarbage() n = n + 1 until n > 99 or not next(t) print(n < 99)')).toBe('true');
  });
});

describe('__gc', () => {
  test('runs once, newest first, with a userdata that has its metatable', () => {
    const source = `log = {}
      local function gc(proxy) log[#log + 1] = type(proxy) .. getmetatable(proxy).name end
      kept = finalized(gc)
      ;(function() for i = 1, 3 do getmetatable(finalized(gc)).name = i end end)()
      collectgarbage() collectgarbage() print(table.concat(log, " "))`;
    expect(open().run(source)).toBe('userdata3 userdata2 userdata1');
  });

  test('waits for the end of a frame, where an error stops no other', () => {
    const { run, frames, errors } = open({});
    run('ran = 0 for i = 1, 5 do finalized(function() ran = ran + 1 error("failed", 0) end) end');
    frames(601);
    new NodeHeap().collect();
    expect(run('print(ran)')).toBe('0');
    frames(120);
    expect(run('print(ran)')).toBe('5');
    expect(errors).toEqual(Array(5).fill('failed'));
  });

  test('can make the next proxy, to run at every collection', () => {
    const source = `ran = 0 local function arm() finalized(function() ran = ran + 1 arm() end) end
      arm() for i = 1, 3 do collectgarbage() end print(ran)`;
    expect(open().run(source)).toBe('3');
  });

  test('that refers to its own proxy is dropped with a warning, rather than leak', () => {
    const { run, frames, output } = open();
    run(`t = weak "k"
      function make() local owner = {} owner.proxy = finalized(function() print(owner) end) t[owner] = true return owner end
      make() make()
      local holder = {} shared = holder holder.proxy = finalized(function() holder.ran = true end)`);
    frames(1300);
    expect(run('shared.proxy = nil collectgarbage() print(count(t), shared.ran)')).toBe('0\ttrue');
    expect(output.stderr.match(/will not run/g)).toHaveLength(1);
  });
});

describe.each([
  ['in Node', () => ({ heap: new NodeHeap() })],
  ['in a browser', () => ({})],
])('collectgarbage("count") %s', (_, host) => {
  test.each([
    ['tables', 'held = {} for i = 1, 100000 do held[i] = { i } end'],
    ['strings', 'held = {} for i = 1, 100 do held[i] = (("x"):rep(50000) .. i):upper() end'],
    ['upvalues', 'local list = {} for i = 1, 100000 do list[i] = {} end held = function() return list end'],
  ])('rises with %s that are held, and falls when they are dropped', (_, fill) => {
    const { evaluate } = open(host());
    const measure = () => evaluate('collectgarbage() return collectgarbage("count")')[0];
    const before = measure();
    evaluate(fill);
    const full = measure();
    evaluate('held = nil');
    expect(full - before).toBeGreaterThan(4000);
    expect(full - measure()).toBeGreaterThan(0.8 * (full - before));
  });
});

test('with no heap, a count that is shown at every frame follows in the background', () => {
  const { vm, run, frames } = open({});
  const SHOW = 'shown = collectgarbage("count")';
  frames(2, SHOW);
  run('before = shown held = {} for i = 1, 20000 do held[i] = { i } end');
  const forEach = vi.spyOn(vm, 'forEach');
  let busiest = 0;
  for (let i = 0; i < 120; i++) {
    forEach.mockClear();
    frames(1, SHOW);
    busiest = Math.max(busiest, forEach.mock.calls.length);
  }
  expect(busiest).toBeLessThan(2000);
  expect(Number(run('print(shown - before)'))).toBeGreaterThan(1000);
});

test.each([
  'body:sub(7, 38)',
  'body:match "token=(%w+)"',
  'body:match "()token=%w+" and body:match "%f[%w]0%w+"',
  'select(3, body:find "token=(%w+)")',
  'body:gmatch "=(%w+)"()',
  'body:gsub(";.*", "")',
  '(function() local kept body:gsub("=(%w+)", function(token) kept = token end) return kept end)()',
  '("%.30s"):format(body)',
  '(function() while #body > 40 do body = body:sub(1, #body * 0.75) end return body end)()',
  '(function() local file = io.open("body", "w+") file:write(body) file:seek "set" local line = file:read() file:close() return line end)()',
])('%s does not keep the whole string', (expression) => {
  const { evaluate } = open();
  const [grown, shortest] = evaluate(`
    local function cut(i) local body = ("token=%032d;\\n"):format(i) .. ("x"):rep(250000) return (${expression}) end
    local tokens, shortest = { cut(0) }, math.huge
    collectgarbage()
    local before = collectgarbage("count")
    for i = 1, 30 do tokens[i] = cut(i) shortest = math.min(shortest, #tokens[i]) end
    collectgarbage()
    return collectgarbage("count") - before, shortest, tokens`);
  expect(shortest).toBeGreaterThanOrEqual(30);
  expect(grown).toBeLessThan(3000);
});
