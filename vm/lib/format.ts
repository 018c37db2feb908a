import { copyOf, decodeText, detach } from '../strings.ts';
import type { ByteString, LuaValue, NativeFunction } from '../vm.ts';
import { Arguments, CONVERSION_STEPS } from './arguments.ts';
import { toDisplayed } from './base.ts';
import { formatExponential, formatFixed, formatGeneral, splitExponent } from './numbers.ts';
import type { LuaRuntime } from './runtime.ts';

const MAX_DIRECTIVE_LENGTH = 16;
/** How many templates are kept once they have been read, and how long they may be. */
const [MAX_TEMPLATES, MAX_TEMPLATE_LENGTH] = [256, 200];
const INT64_LIMIT = 2 ** 63;
/** Quotes, backslashes and control bytes. */
const NEEDS_ESCAPE = /["\\]|[^ -~\x80-\xff]/;
const ALL_ESCAPED = new RegExp(NEEDS_ESCAPE, 'g');

interface Directive {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
  /** Of its text. */
  readonly length: number;
}

/** A directive with the text before it. `%%` is only text. */
interface Part {
  readonly before: ByteString;
  readonly directive: Directive | undefined;
  readonly end: number;
}

interface Template {
  readonly text: ByteString;
  /** The offset of its last `%`, or -1. */
  readonly last: number;
  /** Each is read when a call first reaches it, so errors come in order, and no reading is done before it is charged. */
  readonly parts: Part[];
}

/** Reads the directive whose `%` is at an offset. */
function directiveAt(template: ByteString, start: number): Directive {
  const limit = Math.min(template.length, start + MAX_DIRECTIVE_LENGTH);
  let at = start + 1;
  const isAt = (symbols: string): boolean => at < limit && symbols.includes(template[at]);
  const number = (): number => {
    let value = 0;
    for (let digits = 0; digits < 2 && at < limit; digits++, at++) {
      const digit = template.charCodeAt(at) - 48;
      if (digit < 0 || digit > 9) break;
      value = 10 * value + digit;
    }
    return value;
  };
  while (isAt('0-+ #')) at++;
  const flags = template.slice(start + 1, at);
  const width = number();
  const precision = at < limit && template[at] === '.' ? (at++, number()) : undefined;
  if (!isAt('dfscixXouaAeEFgGq')) {
    throw new Error(`invalid option '${decodeText(template.slice(start, Math.min(limit, at + 1)))}' to 'format'`);
  }
  return { flags, width, precision, letter: template[at], length: at + 1 - start };
}

const newTemplate = (text: ByteString): Template => ({ text, last: text.lastIndexOf('%'), parts: [] });

function partFrom(text: ByteString, start: number): Part {
  const at = text.indexOf('%', start);
  const directive = text[at + 1] === '%' ? undefined : directiveAt(text, at);
  return { before: text.slice(start, directive ? at : at + 1), directive, end: at + (directive?.length ?? 2) };
}

function pad({ flags, width }: Directive, prefix: string, body: string, zerosAllowed: boolean): ByteString {
  if (prefix.length + body.length >= width) return prefix + body;
  if (flags.includes('-')) return (prefix + body).padEnd(width);
  if (zerosAllowed && flags.includes('0')) return prefix + body.padStart(width - prefix.length, '0');
  return (prefix + body).padStart(width);
}

function signOf(negative: boolean, flags: string): string {
  return negative ? '-' : flags === '' ? '' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

/** The digits of a whole number as a 64-bit C integer would have them. */
function digitsOf(whole: number, radix: number): string {
  if (whole < 0 || whole >= 2 ** 53) return BigInt.asUintN(64, BigInt(whole)).toString(radix);
  return radix === 10 ? String(whole) : whole.toString(radix);
}

function formatInteger(directive: Directive, number: number): ByteString {
  const { flags, precision, letter } = directive;
  const signed = letter === 'd' || letter === 'i';
  const fits = number >= -INT64_LIMIT && number < (signed ? INT64_LIMIT : 2 * INT64_LIMIT);
  const whole = fits ? Math.trunc(number) : -INT64_LIMIT;
  const radix = letter === 'o' ? 8 : letter === 'x' || letter === 'X' ? 16 : 10;
  let digits = whole === 0 && precision === 0 ? '' : digitsOf(signed ? Math.abs(whole) : whole, radix);
  digits = digits.padStart(precision ?? 0, '0');
  let prefix = signed ? signOf(whole < 0, flags) : '';
  if (flags.includes('#')) {
    if (radix === 16 && whole !== 0) prefix = '0x';
    if (radix === 8 && digits[0] !== '0') digits = '0' + digits;
  }
  return pad(directive, prefix, digits, precision === undefined);
}

/** The usual cases: `%s` of a string, and `%d` or `%02d` of a whole number. */
function convertPlainly({ letter, flags, width, precision }: Directive, value: LuaValue): ByteString | undefined {
  if (precision !== undefined) return undefined;
  if (typeof value === 'string') return letter === 's' && width === 0 ? value : undefined;
  if (typeof value !== 'number' || letter !== 'd' || !Number.isSafeInteger(value)) return undefined;
  const digits = `${value}`;
  if (flags === '') return digits.length >= width ? digits : undefined;
  if (flags !== '0' || value < 0) return undefined;
  return digits.length >= width ? digits : '0'.repeat(width - digits.length) + digits;
}

function formatHexadecimal(size: number, precision: number | undefined): string {
  const [mantissa, exponent] = splitExponent(size);
  const scale = 16 ** Math.min(precision ?? 13, 13);
  const [whole, fraction = ''] = (Math.round(2 * mantissa * scale) / scale).toString(16).split('.');
  const digits = fraction.padEnd(precision ?? 0, '0');
  const power = size === 0 ? 0 : exponent - 1;
  return `${whole}${digits && '.'}${digits}p${power < 0 ? '' : '+'}${power}`;
}

function formatFloat(directive: Directive, number: number): ByteString {
  const { flags, precision = 6 } = directive;
  if (Number.isNaN(number)) return pad(directive, '', 'nan', false);
  const sign = signOf(number < 0 || Object.is(number, -0), flags);
  const size = Math.abs(number);
  if (size === Infinity) return pad(directive, sign, 'inf', false);
  const style = directive.letter.toLowerCase();
  let body: string;
  if (style === 'a') body = formatHexadecimal(size, directive.precision);
  else if (style === 'f') body = formatFixed(size, precision);
  else if (style === 'e') body = formatExponential(size, precision);
  else body = formatGeneral(size, precision, flags.includes('#'));
  if (flags.includes('#') && !body.includes('.')) body = body.replace(/[ep]|$/, '.$&');
  return pad(directive, style === 'a' ? sign + '0x' : sign, body, true);
}

function quote(text: ByteString): ByteString {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  const escaped = text.replace(ALL_ESCAPED, (byte: string, at: number) => {
    if (byte === '"' || byte === '\\' || byte === '\n') return '\\' + byte;
    const next = text[at + 1];
    return '\\' + String(byte.charCodeAt(0)).padStart(next >= '0' && next <= '9' ? 3 : 0, '0');
  });
  return `"${escaped}"`;
}

/** `string.format`. */
export function createFormat(vm: LuaRuntime): NativeFunction {
  const check = new Arguments(vm);
  const { meter } = vm;
  const templates = new Map<ByteString, Template>();

  function display(value: LuaValue, position: number): ByteString {
    return typeof value === 'string' ? value : check.string(toDisplayed(vm, check, value), position);
  }

  function convert(directive: Directive, value: LuaValue, position: number): ByteString {
    const { letter } = directive;
    if (letter === 's') {
      const text = display(value, position);
      return pad(directive, '', detach(text.slice(0, directive.precision), text), false);
    }
    if (letter === 'c') return pad(directive, '', String.fromCharCode(check.integer(value, position) & 0xff), false);
    if (letter === 'q') {
      const text = display(value, position);
      meter?.work(8 * text.length);
      return quote(text);
    }
    const number = check.number(value, position);
    const text = 'diouxX'.includes(letter) ? formatInteger(directive, number) : formatFloat(directive, number);
    meter?.work(CONVERSION_STEPS + 2 * text.length + 8 * (directive.precision ?? 0));
    return letter.charCodeAt(0) < 97 ? text.toUpperCase() : text;
  }

  function templateOf(text: ByteString): Template {
    meter?.allocate(text.length);
    if (text.length > MAX_TEMPLATE_LENGTH) return newTemplate(text);
    let template = templates.get(text);
    if (template === undefined) {
      if (templates.size === MAX_TEMPLATES) templates.clear();
      template = newTemplate(copyOf(text));
      templates.set(template.text, template);
    }
    return template;
  }

  return (...args) => {
    const { text, last, parts } = templateOf(check.string(args[0], 1));
    let result = '';
    let copied = 0;
    for (let i = 0, position = 1; copied <= last; i++) {
      meter?.work(12);
      const { before, directive, end } = (parts[i] ??= partFrom(text, copied));
      result += before;
      copied = end;
      if (directive === undefined) continue;
      const value = check.any(args, ++position);
      const converted = convertPlainly(directive, value) ?? convert(directive, value, position);
      meter?.allocate(converted.length);
      result += converted;
    }
    return result + text.slice(copied);
  };
}
