import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, preparse, reparse } from '../../vm/syntax/parser.ts';
import { tokenize } from '../../vm/syntax/tokens.ts';
import { createLua } from './helpers.js';

const RUNS = Number(process.env.MOONSTAGE_MUTATIONS ?? 1500);
const CLASS = readFileSync(new URL('../../scripts/prelude/class.lua', import.meta.url), 'latin1');
const EVERY_CONSTRUCT = String.raw`local a , b = 0x1p4 , { 1.5e+3 ; x = "\65\x42\u{43}\z  d" , [ 2 ] = 'e\n' , a
} --[==[ long
comment ]==] local function f ( x , ... ) return x , ... end
function b . c : d ( ) for i = 1 , 2 , 3 do if i then goto next elseif a then break else f "s" end
local y = - i ^ 2 .. # b :: next :: end end -- short
:: top :: while not a do repeat local z = ( a ) until z or b and nil goto top end
for k , v in f { } do a , b [ k ] = v < 1 , function ( ) return [[
long]] ; end end do b : d ( true , false ) end`;
const INSERTIONS = [
  ...'goto|goto x|goto next|::x::|::top::|break|...|local q|return|end|until|else|function|for|in|do|then|if'.split(
    '|',
  ),
  ...String.raw`0x 1..2 1e .5 x "\400" "\q" "\xg" "\u{110000}" "\u{1" "\u1" "a\tb" [==[ [= [[s]] --[[ \ " '`.split(' '),
  ...'( ) { } [ ] ; , = . : :: // ~ @ \n \r \r\n \n\r \0 \x01 \x7f \xe9'.split(' '),
];

const vms = ['fengari', 'compiled'].map((name) => createLua({}, {}, name).vm);

/** The same on both runtimes: `function`, or the error. */
function verdict(source) {
  const [expected, actual] = vms.map((vm) => {
    try {
      return vm.typeOf(vm.load(source, '=c'));
    } catch (error) {
      return error.value;
    }
  });
  expect(actual, source).toBe(expected);
  return actual;
}

test.each([
  ['words of a script', CLASS.split(/(?<=\s)/), ' ', RUNS / 10],
  ['tokens', EVERY_CONSTRUCT.split(/(?<=\s)/), ' ', RUNS],
  ['bytes', EVERY_CONSTRUCT.split(''), '', RUNS],
])(
  "a source with some %s changed is refused exactly when fengari's parser does, in its words",
  (_, parts, gap, runs) => {
    expect(verdict(parts.join(''))).toBe('function');
    const edit = fc.tuple(
      fc.nat(parts.length),
      fc.nat(2),
      fc.constantFrom('', ...INSERTIONS.map((each) => each + gap)),
    );
    const agree = (edits) => void verdict(edits.reduce((list, change) => list.toSpliced(...change), parts).join(''));
    fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), agree), {
      seed: 1,
      numRuns: runs,
      unbiased: true,
    });
  },
);

const names = (count, prefix) => Array.from({ length: count }, (_, i) => prefix + i).join();
const capturing = (count) =>
  `local ${names(150, 'a')} function f() local ${names(150, 'b')}\nreturn function() x = { ${names(150, 'a')}, ${names(count - 150, 'b')} } end end`;

test.each([
  ['x = { f\n(1) }', 'function'],
  ['goto a local x ::a:: print(x)', "c:1: <goto a> at line 1 jumps into the scope of local 'x'"],
  ['::a::\n::a::', "c:2: label 'a' already defined on line 1"],
  ['while x do f(function() break end\n) end', 'c:2: <break> at line 1 not inside a loop'],
  [`local ${names(196, 'a')} for i = 1, 2 do end`, 'function'],
  [`local ${names(197, 'a')} for i = 1, 2 do end`, 'c:1: main function has more than 200 local variables'],
  [capturing(254), 'function'],
  [capturing(255), 'c:2: function at line 2 has more than 255 upvalues'],
  [`${names(300, 'a')} = 1`, 'c:1: main function has more than 200 syntax levels'],
  [`f(${names(253, 'a')})`, 'function'],
  [`f(${names(300, 'a')})`, "c:1: function or expression needs too many registers near 'a254'"],
])('scopes and limits are judged as on fengari (%#)', (source, expected) => {
  expect(verdict(source)).toBe(expected);
});

test('a function that is parsed again has the tree that it had in the whole chunk', () => {
  const flat = (root) =>
    JSON.stringify(root, (key, value) => (key && value?.kind === 'function' ? value.index : value));
  for (const source of [CLASS, EVERY_CONSTRUCT]) {
    const outline = preparse(source);
    expect(outline.slice(1).flatMap(({ body }) => body)).toEqual([]);
    expect(outline.map((_, i) => flat(reparse(source, outline, i)))).toEqual(parse(source).map(flat));
  }
});

test('tokens have their type, value, place and line', () => {
  const source = 'if x~=0x10 then -- why\r\n  y = [[\na]] .. "\\65" --[[\n]] end';
  const tokens = [...tokenize(source)];
  expect(tokens.map(({ type, value, line }) => `${line} ${type} ${value}`)).toEqual([
    '1 if if',
    '1 <name> x',
    '1 ~= ~=',
    '1 <number> 16',
    '1 then then',
    '1 <comment> -- why',
    '2 <name> y',
    '2 = =',
    '2 <string> a',
    '3 .. ..',
    '3 <string> A',
    '3 <comment> --[[\n]]',
    '4 end end',
  ]);
  expect(source.slice(tokens[10].start, tokens[10].end)).toBe('"\\65"');
  expect(() => [...tokenize('x = "a\n')]).toThrow(`unfinished string near '"a'`);
});
