import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

const times = (count, make, separator = ' ') => Array.from({ length: count }, (_, i) => make(i + 1)).join(separator);
const LONG = 3000;
const OBJECT =
  'local o = setmetatable({ n = 0 }, { __call = function(o) o.n = o.n + 1 return o end }) o.o, o[1] = o, o o.f = getmetatable(o).__call';
const RANGE = 'local function range(n) local t = {} for i = 1, n do t[i] = i end return unpack(t) end';

test.each([
  ['arithmetic', `local a = 1 return a${' + a * 2 - a'.repeat(LONG)}, a${' * a / a % 2'.repeat(LONG)}`, [LONG + 1, 1]],
  ['comparisons', `local a = true if a${' == a ~= nil'.repeat(LONG)} then return a${' == a'.repeat(LONG)} end`, [true]],
  ['and and or', `local a, b = 1, nil return b${' or a and b'.repeat(LONG)} or a${' and a'.repeat(LONG)}`, [1]],
  ['concatenation and powers', `local a = 1 return #(a${' .. a'.repeat(180)}), a${' ^ a'.repeat(180)}`, [181, 1]],
  ['calls', `${OBJECT} o${':f()'.repeat(LONG)} return o${'()""{}'.repeat(LONG)}.n`, [4 * LONG]],
  [
    'indexing',
    `${OBJECT} o${'.o[1]'.repeat(LONG)}.n = 7 function o${'.o'.repeat(LONG)}:g() end return o${'.o:f()[1]'.repeat(LONG)}.n`,
    [LONG + 7],
  ],
  ['chains in chains', `local a = 1 return ${'('.repeat(150)}a${`${' + a'.repeat(30)})`.repeat(150)}`, [4501]],
  [
    'brackets and nots',
    `local a = 1 return ${'not ('.repeat(90)}a${')'.repeat(90)}, ${'a and ('.repeat(90)}a${')'.repeat(90)}`,
    [true, 1],
  ],
  ['elseif', `local x = ${LONG} if x == 0 then ${times(LONG, (i) => `elseif x == ${i} then return ${i}`)} end`, [LONG]],
  [
    'blocks',
    `local n = 0 ${'if n then while n < 1 do repeat '.repeat(60)} n = 1 ${'until n end end '.repeat(60)} return n`,
    [1],
  ],
  ['functions in functions', `local a = 5 return ${'(function() return '.repeat(60)}a${' end)()'.repeat(60)}`, [5]],
  ['labels', `local n = 0 ${times(LONG, (i) => `goto l${i} do return end ::l${i}:: n = n + 1`)} return n`, [LONG]],
  [
    'constructors',
    `local a = 1 local t = { ${times(LONG, (i) => `a, k${i} = a, [-${i}] = { a }`, ', ')} } return #t, t.k9, t[-9][1]`,
    [LONG, 1, 1],
  ],
  ['nested constructors', `local a = 1 return (${'{'.repeat(180)}a${'}'.repeat(180)})${'[1]'.repeat(180)}`, [1]],
  [
    'arguments and results',
    `local function f(${times(190, (i) => `a${i}`, ', ')}, ...) return a190, ... end return select("#", f(${times(240, String, ', ')}))`,
    [51],
  ],
  [
    'upvalues',
    `local ${times(150, (i) => `a${i}`, ', ')} = 1 return (function() local ${times(100, (i) => `b${i}`, ', ')} = 2
    return (function() return #{ ${times(150, (i) => `a${i} or 0`, ', ')}, ${times(100, (i) => `b${i} or 0`, ', ')} } end)() end)()`,
    [250],
  ],
  [
    'recursion over varargs',
    `${RANGE} local function sum(s, a, ...) if not a then return s end return sum(s + a, ...) end
    local function map(a, ...) if a then return a * 2, map(...) end end
    local function guard(n, ...) if n == 0 then return select("#", ...) end return (select(2, pcall(guard, n - 1, ...))) end
    return sum(0, range(3000)), select("#", map(range(340))), guard(15, range(1500))`,
    [4501500, 340, 1500],
  ],
  [
    'deep recursion with varargs',
    `${RANGE} local function dive(n, ...) if n == 0 then return select("#", ...) end return dive(n - 1, ...) + 1 end
    return dive(3000, range(12)), dive(1900, range(25))`,
    [3012, 1925],
  ],
  [
    'deep recursion through tail calls',
    `local function dive(n, hops) if hops > 0 then return dive(n, hops - 1) end return n == 0 and 0 or 1 + dive(n - 1, n % 40) end
    return dive(5000, 0)`,
    [5000],
  ],
  ['calls of constants', 'return (pcall(function() return (1)() end)), (pcall(function() (2)() end))', [false, false]],
])('a program with very many or very long %s runs, in a coroutine too', (_, source, expected) => {
  const { vm } = createLua();
  expect(vm.call(vm.load(source, '=test'))).toEqual(expected);
  expect(vm.resume(vm.newThread(vm.load(`return (function() ${source} end)()`, '=test'))).values).toEqual(expected);
});
