import { ArgumentError } from '../errors.ts';
import { detach } from '../strings.ts';
import type { ByteString, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { type Finder, Matcher } from './pattern.ts';
import { Translations } from './regex.ts';
import { isTruthy, type Library, type LuaRuntime, type Meter } from './runtime.ts';

const PERCENT = 37;
const SPECIALS = /[\^$*+?.([%-]/;

/** `indexOf`. Under a meter it goes a candidate at a time, since the built-in search can take quadratic time. */
function findPlain(subject: ByteString, needle: ByteString, from: number, meter: Meter | undefined): number {
  if (!meter || needle === '') return subject.indexOf(needle, from);
  for (let start = from; ; start++) {
    const candidate = subject.indexOf(needle[0], start);
    meter.work(2 + ((candidate < 0 ? subject.length : candidate) - start) / 32 + needle.length / 4);
    if (candidate < 0 || subject.startsWith(needle, candidate)) return candidate;
    start = candidate;
  }
}

/** Adds the captures of the last match to a list, from the one at an index on. */
function withCaptures(values: LuaValue[], finder: Finder, from: number): LuaValue[] {
  for (let i = from; i < finder.level; i++) values.push(finder.capture(i));
  return values;
}

/** The captures of the last match, or else the whole of it. */
function capturesOf(finder: Finder): LuaValue | LuaValue[] {
  return finder.level < 2 ? finder.capture(0) : withCaptures([finder.capture(0), finder.capture(1)], finder, 2);
}

/** The functions of `string` that take a pattern. */
export function searchLibrary(vm: LuaRuntime): Library {
  const check = new Arguments(vm);
  const { meter } = vm;
  const translations = meter ? undefined : new Translations();

  function startOffset(init: LuaValue, length: number): number {
    const index = check.integer(init, 3, 1);
    return Math.min(length, Math.max(0, index < 0 ? length + index : index - 1));
  }

  function finderOf(subject: ByteString, pattern: ByteString, isAnchored: boolean): Finder {
    return translations?.finder(subject, pattern, isAnchored) ?? new Matcher(subject, pattern, isAnchored, meter);
  }

  function search(
    subject: ByteString,
    pattern: ByteString,
    from: number,
    withPosition: boolean,
  ): LuaValue | LuaValue[] {
    const finder = finderOf(subject, pattern, pattern[0] === '^');
    if (!finder.find(from)) return undefined;
    return withPosition ? withCaptures([finder.start + 1, finder.end], finder, 0) : capturesOf(finder);
  }

  function expand(template: ByteString, finder: Finder): ByteString {
    const { subject, start, end } = finder;
    let result = '';
    let copied = 0;
    meter?.allocate(template.length);
    for (let at = 0; at < template.length; at++) {
      if (template.charCodeAt(at) !== PERCENT) continue;
      meter?.work(4);
      const escaped = template[at + 1] ?? '\0';
      let piece = escaped;
      const digit = escaped.charCodeAt(0) - 48;
      if (digit === 0) {
        meter?.allocate(end - start);
        piece = subject.slice(start, end);
      } else if (digit >= 1 && digit <= 9) {
        piece = `${finder.capture(digit - 1)}`;
      }
      result += template.slice(copied, at) + piece;
      copied = ++at + 1;
    }
    return result + template.slice(copied);
  }

  function lookUp(source: LuaValue, finder: Finder): ByteString {
    const first = finder.capture(0);
    let value: LuaValue;
    if (vm.isTable(source)) value = vm.get(source, first);
    else value = finder.level < 2 ? vm.invoke(source, first) : vm.invoke(source, ...withCaptures([first], finder, 1));
    const text = isTruthy(value) ? check.toText(value) : finder.subject.slice(finder.start, finder.end);
    if (text === undefined) throw new Error(`invalid replacement value (a ${vm.typeOf(value)})`);
    meter?.work(8);
    meter?.allocate(text.length);
    return text;
  }

  function gmatch(text: LuaValue, pattern: LuaValue): LuaValue {
    const [subject, sought] = [check.string(text, 1), check.string(pattern, 2)];
    const finder = finderOf(subject, sought, false);
    let next = 0;
    meter?.allocate(400);
    const iterator = vm.newFunction('gmatch', () => {
      if (!finder.find(next)) return [];
      next = Math.max(finder.end, finder.start + 1);
      return capturesOf(finder);
    });
    meter?.capture(iterator, [subject, sought]);
    return iterator;
  }

  return {
    find(text, sought, init, plain) {
      const subject = check.string(text, 1);
      const pattern = check.string(sought, 2);
      const from = startOffset(init, subject.length);
      meter?.work(pattern.length >> 3);
      if (!isTruthy(plain) && SPECIALS.test(pattern)) return search(subject, pattern, from, true);
      const start = findPlain(subject, pattern, from, meter);
      return start < 0 ? undefined : [start + 1, start + pattern.length];
    },
    match(text, pattern, init) {
      const subject = check.string(text, 1);
      return search(subject, check.string(pattern, 2), startOffset(init, subject.length), false);
    },
    gmatch,
    gfind: gmatch,
    gsub(text, sought, replacement, most) {
      const subject = check.string(text, 1);
      const pattern = check.string(sought, 2);
      const template = check.toText(replacement);
      const limit = check.integer(most, 4, Infinity);
      if (template === undefined && !vm.isTable(replacement) && !vm.isFunction(replacement)) {
        throw new ArgumentError(3, 'string/function/table expected');
      }
      const isAnchored = pattern[0] === '^';
      const finder = finderOf(subject, pattern, isAnchored);
      const isLiteral = !meter && template?.includes('%') === false;
      let result = '';
      let copied = 0;
      let count = 0;
      meter?.allocate(subject.length);
      for (let from = 0; count < limit && finder.find(from); from = Math.max(copied, finder.start + 1)) {
        count++;
        meter?.work(3);
        result += subject.slice(copied, finder.start);
        result +=
          template === undefined ? lookUp(replacement, finder) : isLiteral ? template : expand(template, finder);
        copied = finder.end;
        if (isAnchored) break;
      }
      return [count === 0 ? subject : detach(result + subject.slice(copied), subject), count];
    },
  };
}
