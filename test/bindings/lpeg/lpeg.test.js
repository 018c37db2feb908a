import { expect, test } from 'vitest';
import { playWithHex } from '../../support/hex.js';

const open = (main = '') =>
  playWithHex(`for name, value in pairs(require "lpeg") do if name ~= "type" then _G[name] = value end end
    function join(...) local all = { ... } for i = 1, select("#", ...) do all[i] = tostring(all[i]) end return table.concat(all, " ") end
    letter, digit = R("az", "AZ"), R("09") ${main}`);

/** Each result is that of LPeg 1.1. */
const MATCHES = [
  ['P"ab" * 1 * -1', 'abc', '4'],
  ['P(3) + P(-3) * Cc"short"', 'ab', 'short'],
  ['(P"a" + "ab") * "c"', 'abc', 'nil'],
  ['letter^2 * digit^-2', 'abc123', '6'],
  ['P"ab"^2', 'abac', 'nil'],
  ['(1 - P"*/")^0 * Cp()', 'a*b*/', '4'],
  ['#C(letter) * S"xyz" * B"y"', 'y', '2'],
  ['C(utfR(0x4e00, 0x9fff)^1)', '月台é', '月台'],
  ['C(locale().punct^1)', '[_~a', '[_~'],
  ['C(C(letter) * C(digit)) * Cc(nil) * Carg(1)', 'a1', 'a1 a 1 nil extra'],
  ['C(letter) * "x" + C(1) * C(1)', 'ab', 'a b'],
  ['Cs((digit / "<%0>" + letter / { a = 7 } + 1)^0)', 'a1b-', '7<1>b-'],
  ['C(C(1) * 1) * Cp() / "%3%%%2%1"', 'ab', '3%aab'],
  ['(C(1) * C(1) / 2) * (C(1) / 0) * (digit^1 / tonumber)', 'abc07', 'b 7'],
  ['Ct(Cg(C(1), "x") * Cg(C(1) * C(1))) / function(t) return t.x, #t, t[2] end', 'abc', 'a 2 c'],
  ['Cf(C(digit) * ("+" * C(digit))^0, function(a, b) return a + b end)', '1+2+3', '6'],
  ['Cc"" * (C(1) % function(all, c) return c .. all end)^0', 'abc', 'cba'],
  ['Cg(1, "n") * C(Cg(1, "n")) * Cb"n"', 'ab', 'b a'],
  ['Cg(P"="^0, "n") * "|" * Cmt(C(P"="^0) * Cb"n", function(_, _, a, b) return a == b, #a end)', '==|==', '2'],
  ['Cmt(digit, function(_, at, n) return at + n end) * C(1)', '2abc', 'c'],
  ['P(function() return false end) + C(1)', 'a', 'a'],
  ['{ "list", list = "(" * (V"list" + letter)^0 * ")" }', '(a(b)())x', '9'],
];

test('patterns match and capture as in C', async () => {
  const game = await open();
  const results = MATCHES.map(([pattern, subject]) => [
    pattern,
    subject,
    game.lua(`return join(match(${pattern}, ..., 1, "extra"))`, subject),
  ]);
  expect(results).toEqual(MATCHES);
});

test('a match starts where it is told to, and a pattern knows its type', async () => {
  const game = await open('one = C(1)');
  expect(game.get('join(one:match("abc", 2), one:match("abc", -1), one:match("abc", 9), one:match("abc", -9))')).toBe(
    'b c nil a',
  );
  expect(game.get('join(lpeg.type(one), lpeg.type("x"), P(one) == one)')).toBe('pattern nil true');
});

test('a grammar loops by tail calls without limit, and other recursion is held to setmaxstack', async () => {
  const game = await open('long = ("a"):rep(20000) nested = P{ "a" * V(1) * "b" + "" }');
  expect(game.get('match({ "!" + 1 * V(1) }, long .. "!")')).toBe(20002);
  expect(game.get('match({ "a" * V(1) + "" }, long)')).toBe(20001);
  expect(game.get('failure(match, nested, long)')).toContain('backtrack stack overflow (current limit is 400)');
  expect(game.lua('setmaxstack(500) return nested:match(("a"):rep(450) .. ("b"):rep(450))')).toBe(901);
  expect(game.lua('setmaxstack(1e6) return failure(match, nested, long)')).toContain('stack overflow');
});

test('a pattern that could not work is refused', async () => {
  const game = await open();
  const failures = {
    'P{ V(1) * "a" }': "rule '1' may be left recursive",
    'P{ "a", a = P"x"^0 * V"b", b = -V"a" }': "rule 'a' may be left recursive",
    'P{ V"b" }': "rule 'b' undefined in given grammar",
    'P{ V(2)^0, P"" }': "empty loop in rule '1'",
    'P{ P(1), a = {} }': "rule 'a' is not a pattern",
    'V"a":match("")': "rule 'a' used outside a grammar",
    '(P"a"^0)^1': 'loop body may accept empty string',
    'B(P"a" + "bc")': 'pattern may not have fixed length',
    'P(1) * nil': 'lpeg-pattern expected, got nil',
    'Cb"x":match("")': "back reference 'x' not found",
    'Carg(2):match("", 1, 1)': 'absent extra argument #2',
    'Cs(Cc(true)):match("")': 'invalid replacement value (a boolean)',
    'P(function() return 9 end):match("")': 'invalid position',
    '(function(p) while true do p = Ct(p) end end)(1)': 'too many levels',
    '(function(p) while true do p = C(p) * C(p) end end)(1)': 'too many parts',
  };
  for (const [code, message] of Object.entries(failures))
    expect(game.get(`failure(function() return ${code} end)`)).toContain(message);
});
