import { ArgumentError } from '../errors.ts';
import type { ByteString, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { Matcher, NO_MATCH } from './pattern.ts';
import { isTruthy, type Library, type LuaRuntime, type Meter } from './runtime.ts';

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

/** The functions of `string` that take a pattern. */
export function searchLibrary(vm: LuaRuntime): Library {
  const check = new Arguments(vm);
  const { meter } = vm;

  function startOffset(init: LuaValue, length: number): number {
    const index = check.integer(init, 3, 1);
    return Math.min(length, Math.max(0, index < 0 ? length + index : index - 1));
  }

  function search(subject: ByteString, pattern: ByteString, from: number, withPosition: boolean): LuaValue[] {
    const matcher = new Matcher(subject, pattern, meter);
    const anchor = pattern[0] === '^' ? 1 : 0;
    for (let start = from; start <= (anchor ? from : subject.length); start++) {
      const end = matcher.matchAt(start, anchor);
      if (end === NO_MATCH) continue;
      return withPosition ? [start + 1, end, ...matcher.captures(start, end, 0)] : matcher.captures(start, end, 1);
    }
    return [undefined];
  }

  function expand(template: ByteString, matcher: Matcher, start: number, end: number): ByteString {
    let result = '';
    let copied = 0;
    meter?.allocate(template.length);
    for (let at = template.indexOf('%'); at >= 0; at = template.indexOf('%', copied)) {
      meter?.work(4);
      const escaped = template[at + 1] ?? '\0';
      let piece = escaped;
      if (escaped === '0') {
        meter?.allocate(end - start);
        piece = matcher.subject.slice(start, end);
      } else if (escaped >= '1' && escaped <= '9') {
        piece = String(matcher.capture(Number(escaped) - 1, start, end));
      }
      result += template.slice(copied, at) + piece;
      copied = at + 2;
    }
    return result + template.slice(copied);
  }

  function lookUp(source: LuaValue, matcher: Matcher, start: number, end: number): ByteString {
    const value = vm.isTable(source)
      ? vm.get(source, matcher.capture(0, start, end))
      : vm.invoke(source, ...matcher.captures(start, end, 1));
    const text = isTruthy(value) ? check.toText(value) : matcher.subject.slice(start, end);
    if (text === undefined) throw new Error(`invalid replacement value (a ${vm.typeOf(value)})`);
    meter?.work(8);
    meter?.allocate(text.length);
    return text;
  }

  function gmatch(text: LuaValue, pattern: LuaValue): LuaValue {
    const matcher = new Matcher(check.string(text, 1), check.string(pattern, 2), meter);
    let next = 0;
    meter?.allocate(400);
    return vm.newFunction('gmatch', () => {
      for (let start = next; start <= matcher.subject.length; start++) {
        const end = matcher.matchAt(start, 0);
        if (end === NO_MATCH) continue;
        next = end === start ? end + 1 : end;
        return matcher.captures(start, end, 1);
      }
      return [];
    });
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
      const matcher = new Matcher(subject, pattern, meter);
      const anchor = pattern[0] === '^' ? 1 : 0;
      let result = '';
      let copied = 0;
      let count = 0;
      meter?.allocate(subject.length);
      for (let start = 0; start <= subject.length && count < limit;) {
        const end = matcher.matchAt(start, anchor);
        if (end !== NO_MATCH) {
          count++;
          meter?.work(3);
          result += subject.slice(copied, start);
          result +=
            template === undefined ? lookUp(replacement, matcher, start, end) : expand(template, matcher, start, end);
          copied = end;
        }
        if (anchor) break;
        start = Math.max(end, start + 1);
      }
      return [result + subject.slice(copied), count];
    },
  };
}
