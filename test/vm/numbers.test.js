import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'there is one number type',
    'print(10 / 2, 0xFFFFFFFF, 2147483647 + 1, -2147483648 - 1, 2 ^ 53, 7 / 2 .. "")',
    '5\t4294967295\t2147483648\t-2147483649\t9.007199254741e+15\t3.5',
  ],
  [
    'lengths, keys and loop counters do not wrap',
    'local k, n = next({ 1 }), #{ 1, 2 } for i = 2147483647, 2147483648 do print(i * i, (k + n) * 2147483647) end',
    '4.6116860141324e+18\t6442450941\n4.6116860184274e+18\t6442450941',
  ],
  [
    'numbers print with 14 digits',
    'print(0.1, 1 / 3, 1e14, 1e15, 123456789012345, 1e-5, 0.0001, -1.5e300, 100 / 3 * 3)',
    '0.1\t0.33333333333333\t1e+14\t1e+15\t1.2345678901235e+14\t1e-05\t0.0001\t-1.5e+300\t100',
  ],
  [
    'nan, infinity and negative zero',
    'local zero = 0 print(zero / zero, 1 / zero, -1 / zero, -zero, 5 % zero)',
    'nan\tinf\t-inf\t-0\tnan',
  ],
  [
    'modulo takes the sign of the divisor',
    'print(-5 % 3, 5 % -3, 5.5 % 2, math.fmod(-5, 3), 5 % math.huge)',
    '1\t-1\t1.5\t-2\tnan',
  ],
  [
    'powers of ten are exact',
    'local ten = 10 print(ten ^ -5 == 1e-5, 10 ^ -4 == 1e-4, math.pow(ten, -5) == 1e-5, ten ^ 15 == 1e15, 1 ^ (0 / 0))',
    'true\ttrue\ttrue\ttrue\t1',
  ],
  [
    'strings coerce in arithmetic',
    'print("10" + 1, "0x10" * 1, " 1e2 " / 4, -"2", "3000000000" * 2)',
    '11\t16\t25\t-2\t6000000000',
  ],
  [
    'tonumber reads what LuaJIT reads',
    'for _, s in ipairs({ "1.", ".5", "0x1p4", "0b11", "inf", "1e", "", "0x", "1 2", "1\\0" }) do io.write(tostring(tonumber(s)), " ") end print()',
    '1 0.5 16 3 inf nil nil nil nil nil ',
  ],
  [
    'tonumber takes a base',
    'print(tonumber("ff", 16), tonumber("0xFF", 16), tonumber("-101", 2), tonumber("8", 8), tonumber(" z ", 36), tonumber(11, 2))',
    '255\t255\t-5\tnil\t35\t3',
  ],
  [
    'each digit must be below the base',
    'print(tonumber("9", 9), tonumber("a", 11), tonumber("B", 11), tonumber("0x", 16), tonumber("0x1", 36), tonumber("1g", 16))',
    'nil\t10\tnil\tnil\t1189\tnil',
  ],
  [
    'math has the names of 5.1',
    'print(math.pow(2, 10), math.log10(1000), math.ldexp(1, 4), math.log(8, 2), math.max(1, "3"), math.frexp(10)) print(math.modf(-2.5))',
    '1024\t3\t16\t3\t3\t0.625\t4\n-2\t-0.5',
  ],
  [
    'math.random draws the sequence of LuaJIT',
    'print(math.random()) math.randomseed(42) print(math.random(), math.random(100), math.random(5, 10))',
    '0.79420629243124\n0.95607928791821\t1\t8',
  ],
  [
    'bit works on 32 bits',
    'print(require("bit") == bit, bit.bor(1, 2, 4), bit.bnot(0), bit.lshift(1, 31), bit.rshift(-1, 28), bit.arshift(-256, 4), bit.rol(0x12345678, 8), bit.tohex(bit.bswap(0x12345678), -6), bit.tobit(2 ^ 40 + 2.5))',
    'true\t7\t-1\t-2147483648\t15\t-16\t878082066\t563412\t2',
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test('large amounts and millisecond timestamps compute, format and round-trip exactly', () => {
  const { run, evaluate } = createLua();
  expect(run('local gold = 3000000000 print(gold + 1, ("%d"):format(gold), tonumber(tostring(gold)) == gold)')).toBe(
    '3000000001\t3000000000\ttrue',
  );
  expect(run('local side = 50000 print(side * side, 50000 * 50000)')).toBe('2500000000\t2500000000');
  expect(run('local ms = os.time() * 1000 + 123 print(ms, ("%.0f"):format(ms), tonumber(ms .. "") == ms)')).toBe(
    '1700000000123\t1700000000123\ttrue',
  );
  expect(evaluate('return ... + 1', 1_700_000_000_123)).toEqual([1_700_000_000_124]);
});

test('each state has its own random generator', () => {
  const [first, second] = [createLua(), createLua()];
  first.run('math.randomseed(1) math.random()');
  expect(second.run('print(math.random())')).toBe('0.79420629243124');
});

test('tonumber rounds a plain decimal as JavaScript does, and refuses a broken one', () => {
  const { evaluate } = createLua();
  const read = (text) => evaluate('return tonumber(...)', text)[0];
  const decimal = fc.stringMatching(/^-?(\d{1,9}\.?\d{0,9}|\.\d{1,16})$/);
  fc.assert(
    fc.property(decimal, (text) => Object.is(read(text), Number(text))),
    { seed: 1, numRuns: 500 },
  );
  expect(['', '-', '.', '-.', '1.2.3', '--1', '1-', '1/'].map(read).filter((each) => each !== undefined)).toEqual([]);
});
