// The cost of opening a dialog, how soon a chunk that is over its budget stops, and the heap after many dialogs.

import { type Callback, type Data, DEFAULT_LIMITS, expose, openChunk } from '../sandbox/index.ts';
import { heapInUse, median, printTable, timeInTurns, verdict } from './support/measure.ts';

const QUARTER_FRAME = 1000 / 60 / 4;
const DIALOGS = 10_000;

const DIALOG = `
local wares = { { "Potion", 50 }, { "Ether", 120 }, { "Phoenix feather", 900 } }

local function shop(ui)
  ui:clearButtons()
  ui:setText(("You have %d gold."):format(args.gold))
  for index, ware in ipairs(wares) do
    ui:addButton(ware[1] .. " (" .. ware[2] .. ")", function()
      if args.gold < ware[2] then ui:setText("Come back richer.") else ui:send("buy" .. index) end
    end)
  end
end

function dlgMain(ui)
  ui:setTitle("Village elder")
  ui:setText(("Welcome back, $name."):gsub("%$(%w+)", args))
  ui:addButton("Trade", function() shop(ui) end)
  ui:addButton("Leave", function() ui:send("leave") end)
end`;

const LARGEST = `do ${DIALOG} end `.repeat(Math.floor(DEFAULT_LIMITS.source / (DIALOG.length + 8)));

const LONG = 'local s, r = ("a"):rep(1e4), ("a"):rep(1e4 - 1) .. "a"';
const LIST = 'local t = {} for i = 1, 2000 do t[i] = i * 7919 % 2003 end';
const names = (count: number): string => Array.from({ length: count }, (_, i) => `v${i}`).join(', ');
const forever = (body: string, setUp = ''): string => `${setUp} while true do ${body} end`;

/** Integers that fall in one bucket of a V8 `Map`, which hashes them with Thomas Wang's mix. */
function collidingKeys(count: number): number[] {
  const keys: number[] = [];
  for (let key = 1; keys.length < count; key++) {
    let hash = ~key + (key << 15);
    hash = Math.imul(hash ^ (hash >>> 12), 5);
    hash = Math.imul(hash ^ (hash >>> 4), 2057);
    if (((hash ^ (hash >>> 16)) & 1023) === 0) keys.push(key);
  }
  return keys;
}

const EMPTY_LOOP = forever('');
const RUNAWAYS: Record<string, string> = {
  arithmetic: forever('x = (x * 1.5 + 1) % 7 ^ 1.1', 'local x = 1'),
  globals: forever('x = y'),
  calls: forever('f(1, 2)', 'local function f(a) return a end'),
  'tail calls': 'local function f() return f() end f()',
  'wide frames': forever('f()', `local function f(${names(190)}) return function() return v0 end end`),
  recursion: 'local function f() pcall(f) end f()',
  varargs: `${LIST} local function f(...) while true do select("#", ...) end end f(unpack(t))`,
  pcall: forever('pcall(type, 1)'),
  errors: forever('pcall(error, "x")'),
  'type errors': forever('pcall(f)', 'local function f() return missing.x end'),
  'argument errors': forever('pcall(string.rep)'),
  'deep errors': forever(
    'pcall(f, 45)',
    'local function f(n) if n == 0 then error() end ("a"):gsub("a", function() f(n - 1) end) end',
  ),
  'failing handlers': forever('xpcall(error, error)'),
  coroutines: forever('coroutine.wrap(type)(1)'),
  yields: forever('f()', 'local f = coroutine.wrap(function() while true do coroutine.yield() end end)'),
  'dead coroutines': forever('pcall(f)', 'local f = coroutine.wrap(type) f(1)'),
  tables: forever('t = { t, x = 1 }', 'local t'),
  closures: forever('local g = f f = function() return g end', 'local f'),
  'array growth': forever('t[#t + 1] = 1', 'local t = {}'),
  'field growth': 'local t = {} for i = 1, 1e9 do t["k" .. i] = i end',
  'field churn': 'local t = {} for i = 1, 1e9 do t[-i] = i t[1 - i] = nil end',
  'colliding keys': forever(
    'local _ = t[first]',
    `local t, keys = {}, { ${collidingKeys(1000).join()} } local first = keys[1] for _, key in ipairs(keys) do t[key] = 1 end`,
  ),
  'fractions as keys': forever('local _ = t[0.5]', 'local t = {} for i = 1, 20 do t[i - 0.5] = 1 end'),
  'a chain of ors': 'local a x = ' + 'a or '.repeat(50_000) + 'a',
  'a chain of elseifs': 'local a if a then ' + 'elseif a then '.repeat(18_000) + 'end',
  'pending gotos': 'goto a '.repeat(30_000) + '::a::',
  labels: Array.from({ length: 15_000 }, (_, i) => `::a${i}::f()`).join(''),
  pairs: forever('for _ in pairs(t) do end', LIST),
  'next over nils': forever('next(t)', `${LIST} for i = 1, 2000 do t[i] = nil end`),
  '__index chain': forever('local _ = t.x', 'local t = {} for i = 1, 90 do t = setmetatable({}, { __index = t }) end'),
  '__index function': forever('local _ = t.x', 'local t = setmetatable({}, { __index = rawget })'),
  doubling: forever('s = s .. s local _ = s:byte(1)', 'local s = "x"'),
  appending: forever('s = s .. "x" local _ = s:byte(1)', 'local s = ""'),
  'numbers to text': forever('x = x * 1.0001 local _ = x .. ""', 'local x = 1e-300'),
  'text to numbers': forever('local _ = s + 1', 'local s = "0x1.8p3"'),
  'long numerals': forever('tonumber(s)', 'local s = ("1"):rep(1e4) .. "x"'),
  'long comparisons': forever('local _ = s == r, s < r', LONG),
  'long keys': forever('t[r] = t[s]', `${LONG} local t = { [s] = 1 }`),
  'very long keys': 'local t, s = {}, ("a"):rep(17000) for i = 1000, 9999 do t[s .. i] = 1 end',
  backtracking: 'string.find(("a"):rep(40), ("a*"):rep(40) .. "b")',
  'lazy matching': forever('s:match(".-b")', LONG),
  captures: forever('s:match("(a)(a)(a)%1(%w+)")', 'local s = "aaaaaaaa"'),
  'plain find': forever('s:find(r, 1, true)', 'local s = ("a"):rep(1e5) local r = ("a"):rep(50) .. "b"'),
  gmatch: forever('for _ in s:gmatch(".") do end', LONG),
  gsub: forever('s:gsub(".", "%0%0")', LONG),
  'gsub with a table': forever('s:gsub(".", t)', `${LONG} local t = setmetatable({}, {})`),
  rep: forever('("ab"):rep(1e5):byte(1)'),
  'upper and reverse': forever('s:upper():reverse()', 'local s = ("\\200a"):rep(1000)'),
  format: forever('("%5.2f %x %s"):format(1.5, 255, nil)'),
  'long formats': forever('("%99.99e %.99f"):format(1e-300, 1e300)'),
  'tiny formats': forever('("%g"):format(1.2345e-300)'),
  quoting: forever('("%q"):format(s)', 'local s = ("\\1"):rep(1000)'),
  sort: forever('table.sort({ unpack(t) })', LIST),
  'sort with a function': forever('table.sort(t, function(a, b) return a % 7 < b % 7 end)', LIST),
  concat: forever('table.concat(t, ",")', LIST),
  unpack: forever('unpack(t)', LIST),
  'insert at the front': forever('table.insert(t, 1, 0)', LIST),
  random: forever('math.randomseed(1) math.random(5)'),
  'host calls': forever('take(1)'),
  'data to the host': forever('take(t)', LIST),
  'text to the host': forever('take(s)', 'local s = ("\\200"):rep(2e4)'),
  'callbacks to the host': forever('take(function() end, function() end, function() end)'),
};

class Panel {
  buttons: Callback[] = [];
  shown: Data;
  setTitle(text: Data): void {
    this.shown = text;
  }
  setText(text: Data): void {
    this.shown = text;
  }
  addButton(_label: Data, callback: Callback): void {
    this.buttons.push(callback);
  }
  clearButtons(): void {
    this.buttons = [];
  }
  send(choice: Data): void {
    this.shown = choice;
  }
}

function openDialog() {
  const panel = new Panel();
  const chunk = openChunk(DIALOG, { name: 'elder.lua', globals: { args: { name: 'Mei', gold: 300 } } });
  const outcome = chunk.call('dlgMain', expose(panel, ['setTitle', 'setText', 'addButton', 'clearButtons', 'send']));
  if (!outcome.ok) throw new Error(outcome.failure.message);
  return { panel, chunk };
}

function playDialogs(count: number): void {
  for (let i = 0; i < count; i++) {
    const { panel, chunk } = openDialog();
    panel.buttons[0].call();
    panel.buttons[0].call();
    if (panel.shown !== 'buy1') throw new Error('the dialog did not reach its purchase');
    chunk.close();
  }
}

/** Returns the limit that stopped it. */
function runAway(source: string): string {
  const { failure } = openChunk(source, { globals: { take() {} } });
  if (failure?.kind !== 'limit') throw new Error(`no limit stopped ${source}: ${failure?.message}`);
  return failure.limit;
}

const openings = Array.from({ length: 50 }, () => {
  const start = performance.now();
  openDialog();
  return performance.now() - start;
});
const opening = median(openings);

const compiling = timeInTurns({ largest: () => openChunk(LARGEST).close() });

playDialogs(DIALOGS / 10);
const heapBefore = heapInUse();
playDialogs(DIALOGS);
const growth = (heapInUse() - heapBefore) / DIALOGS;

// Run them all first, so that the empty loop is not timed on an interpreter that has seen nothing else.
const limits = Object.values(RUNAWAYS).map(runAway);
const stops = Object.entries(RUNAWAYS).map(([name, source], i) => {
  const { empty, chunk } = timeInTurns({ empty: () => runAway(EMPTY_LOOP), chunk: () => runAway(source) }, 21);
  return { name, limit: limits[i], empty, chunk, ratio: chunk / empty };
});
stops.sort((a, b) => b.ratio - a.ratio);

printTable([
  ['Over-budget chunk', 'Stopped by', 'ms', 'x empty loop'],
  ...stops.map(({ name, limit, chunk, ratio }) => [name, limit, chunk.toFixed(2), ratio.toFixed(2)]),
]);
console.log();
printTable([
  ['Measure', 'Result', 'Bar', ''],
  ['Open a dialog, median of the first 50', `${opening.toFixed(2)} ms`, '4.17 ms', verdict(opening < QUARTER_FRAME)],
  ['Open the very first, on cold code', `${openings[0].toFixed(2)} ms`, '', ''],
  ['Compile a source of nearly 256 KiB', `${compiling.largest.toFixed(2)} ms`, '', ''],
  ['An empty loop runs out its budget', `${median(stops.map(({ empty }) => empty)).toFixed(2)} ms`, '', ''],
  [`Slowest to stop: ${stops[0].name}`, `${stops[0].ratio.toFixed(2)}x`, '3x', verdict(stops[0].ratio <= 3)],
  [`Heap growth over ${DIALOGS} dialogs`, `${growth.toFixed(1)} bytes each`, '50 bytes', verdict(growth < 50)],
]);
