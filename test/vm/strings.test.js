import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'unequal strings are unequal keys',
    'local t = { ["\\1\\16"] = 1, ["\\17\\0"] = 2, ["1"] = 3, 4 } print(t["\\1\\16"], t["\\17\\0"], t["1"], t[1], t["\\1" .. "\\16"])',
    '1\t2\t3\t4\t1',
  ],
  ['strings order by byte', 'print("\\2" < "\\16", "a" < "B", "z" < "\\200", "a" < "a\\0")', 'true\tfalse\ttrue\ttrue'],
  [
    'a long string is one key however it was made',
    'local a, b = ("ab"):rep(10000), loadstring("return \'" .. ("ab"):rep(10000) .. "\'")() print(a == b, ({ [a] = 1 })[b])',
    'true\t1',
  ],
  [
    'indices drop fractions and count from the end',
    'local s = "abcdef" print(s:sub(1, 5 / 2), s:sub(-2), s:sub(4, 2), s:sub(-100, 100), s:byte(-2, -1))',
    'ab\tef\t\tabcdef\t101\t102',
  ],
  [
    'case changes only ASCII',
    'print(("Éa"):upper(), ("ÉA"):lower(), ("ab"):reverse(), ("ab"):rep(2, "-"), ("x"):rep(-1), string.char(72, 105), string.len(123))',
    'ÉA\tÉa\tba\tab-ab\t\tHi\t3',
  ],
  [
    'case changes only letters in text that is not ASCII',
    'print(("É@AZ[`az{"):lower(), ("É@AZ[`az{"):upper())',
    'É@az[`az{\tÉ@AZ[`AZ{',
  ],
  [
    'format: integers',
    'print(("%d%% %5d|%-5d|%05d %+d %x %#X %o %c %d"):format(42.7, 1, 2, -3, 4, 2 ^ 40, 255, 8, 65, 2 ^ 53), ("%x"):format(-1))',
    '42%     1|2    |-0003 +4 10000000000 0XFF 10 A 9007199254740992\tffffffffffffffff',
  ],
  [
    'format: floats',
    'print(("%g %g %.3g %e %.2f %5.1f %.0f %G %a %f"):format(1e-5, 1e6, 1234, 12345.678, 1.005, 0.25, 2.5, 1 / 0, 1.5, 1e22))',
    '1e-05 1e+06 1.23e+03 1.234568e+04 1.00   0.3 3 INF 0x1.8p+0 10000000000000000000000.000000',
  ],
  [
    'format: whole numbers with %g',
    'print(("%g %g %g %.14g %.14g %#g %.0g %.17g"):format(0, 999999, -1e6, 1e14 - 1, 1e14, 5, 10, 2 ^ 53 + 2))',
    '0 999999 -1e+06 99999999999999 1e+14 5.00000 1e+01 9007199254740994',
  ],
  [
    'format: strings',
    'print(("%s %s %5s|%-5s|%.2s %q"):format(nil, 1.5, "a", "b", "xyz", \'a"\\n\\0001\\r\'))',
    'nil 1.5     a|b    |xy "a\\"\\\n\\0001\\13"',
  ],
  [
    'find, match and captures',
    'print(("key = 12"):find("(%w+)%s*=%s*()(%d+)")) print(("a.b"):find(".", 1, true), ("f(a(b))c"):match("%b()"), ("THE (quick) fox"):match("%f[%l]%a+"), ("abab"):match("(ab)%1"), ("a"):find("", 10))',
    '1\t8\tkey\t7\t12\n2\t(a(b))\tquick\tab\t2\t1',
  ],
  [
    'sets and repetitions',
    'print(("a-]b"):match("[%]-]+"), ("<a><b>"):match("<(.-)>"), ("金a"):match("[%z\\1-\\127\\194-\\244][\\128-\\191]*"), ("ab"):match("^a?b$"), ("a1"):match("%D%S"))',
    '-]\ta\t金\tab\ta1',
  ],
  [
    'gsub takes a string, a table or a function',
    'print(("abc"):gsub("%w", "%0%1", 2)) print(("$a $b"):gsub("%$(%w)", { a = 1, b = false })) print(("abc"):gsub("", "-")) print(("a b"):gsub("^%w", string.upper)) print(("50"):gsub("0", "%%%."))',
    'aabbc\t2\n1 $b\t2\n-a-b-c-\t4\nA b\t1\n5%.\t1',
  ],
  [
    'gmatch steps past an empty match',
    'for word in ("a,,b"):gmatch("[^,]*") do io.write("<", word, ">") end print()',
    '<a><><><b><>',
  ],
  [
    'bad patterns and formats are errors',
    'for _, p in ipairs({ "[a", "%", "(a", "a)", "%1", "%f", "%b" }) do print(pcall(string.match, "a", p)) end print(pcall(string.format, "%y", 1))',
    "false\tmalformed pattern (missing ']')\nfalse\tmalformed pattern (ends with '%')\nfalse\tunfinished capture\nfalse\tinvalid pattern capture\nfalse\tinvalid capture index\nfalse\tmissing '[' after '%f' in pattern\nfalse\tunbalanced pattern\nfalse\tinvalid option '%y' to 'format'",
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test('string.gfind and math.mod exist, as in the LuaJIT that Cocos ships', () => {
  expect(createLua().run('print(("a b"):gfind("%a")(), math.mod(7, 4))')).toBe('a\t3');
});

test('a pattern that is used often finds what it found the first time', () => {
  const pieces =
    'a b . %a %D %s %. %z %% [ab] [^a] []] [^]a] [a-c] [%d-] [a-] [%]] ( ) () * + - ? ^ $ [ ] % %1 %bab %f[a] \xe9'.split(
      ' ',
    );
  const text = (parts, maxLength) => fc.array(fc.constantFrom(...parts), { maxLength }).map((list) => list.join(''));
  const { vm, evaluate } = createLua();
  const [compare] = evaluate(`local function results(subject, pattern)
      local found = {}
      local function note(...) for i = 1, select("#", ...) do found[#found + 1] = tostring((select(i, ...))) end end
      note(pcall(string.find, subject, pattern, 2))
      note(pcall(string.match, subject, pattern))
      note(pcall(string.gsub, subject, pattern, "<%1>"))
      note(pcall(function() for a, b in subject:gmatch(pattern) do note(a, b) end end))
      return table.concat(found, "|")
    end
    return function(subject, pattern)
      local first = results(subject, pattern)
      for _ = 1, 8 do pcall(string.match, "", pattern) pcall(string.gmatch, "", pattern) end
      return first, results(subject, pattern)
    end`);
  const agree = (subject, pattern) => {
    const [cold, warm] = vm.call(compare, subject, pattern);
    expect(warm).toBe(cold);
  };
  fc.assert(fc.property(text('aab1 .]-^$*\n\0\xe9', 8), text(pieces, 6), agree), { seed: 1, numRuns: 1000 });
  for (const pattern of '() ()a a() ()(a)() ^()a+() (a()) ()() a()$ . (%a+) [^a]+ ((a)) $ ^a+ a$'.split(' '))
    for (const subject of ['', 'baab a', 'a']) agree(subject, pattern);
});

test('a format that is used again gives the same text and the same errors', () => {
  const source = `for _ = 1, 2 do
    print(("%d%%%s|%03d|%03d|%2d|%3d|%02d|%s|%3s|%.1s|%d%%"):format(1, "a", 7, -7, 123, 4, 2.9, 1.5, "b", "cd", "8"))
    print(pcall(string.format, "%d %s", 1)) print(pcall(string.format, "%d", "x")) end`;
  const once = [
    '1%a|007|-07|123|  4|02|1.5|  b|c|8%',
    "false\tbad argument #3 to 'format' (value expected)",
    "false\tbad argument #2 to 'format' (number expected, got string)",
  ];
  expect(createLua().run(source).split('\n')).toEqual([...once, ...once]);
});

test('a format is read no further than its first error', () => {
  const source = `for _, rest in ipairs({ "", ("%d"):rep(1e5) }) do
    print(pcall(string.format, "%d" .. rest .. "%y", "x")) print(pcall(string.format, "%d%y" .. rest, 1, 2)) end`;
  const once = [
    "false\tbad argument #2 to 'format' (number expected, got string)",
    "false\tinvalid option '%y' to 'format'",
  ];
  expect(createLua().run(source).split('\n')).toEqual([...once, ...once]);
});
