import { decodeText, detach } from '../strings.ts';
import type { ByteString, LuaValue, NativeFunction } from '../vm.ts';
import { Arguments, CONVERSION_STEPS } from './arguments.ts';
import { toDisplayed } from './base.ts';
import { formatExponential, formatFixed, formatGeneral, splitExponent } from './numbers.ts';
import type { LuaRuntime } from './runtime.ts';

const MAX_DIRECTIVE_LENGTH = 16;
const INT64_LIMIT = 2 ** 63;
/** Quotes, backslashes and control bytes. */
const NEEDS_ESCAPE = /["\\]|[^ -~\x80-\xff]/g;

interface Directive {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
  /** Of its text. */
  readonly length: number;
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
  const escaped = text.replace(NEEDS_ESCAPE, (byte: string, at: number) => {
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

  function display(value: LuaValue, position: number): ByteString {
    return check.string(toDisplayed(vm, check, value), position);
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

  return (...args) => {
    const template = check.string(args[0], 1);
    let result = '';
    let copied = 0;
    let position = 1;
    meter?.allocate(template.length);
    for (let at = template.indexOf('%'); at >= 0; at = template.indexOf('%', copied)) {
      meter?.work(12);
      result += template.slice(copied, at);
      copied = at + 2;
      if (template[at + 1] === '%') {
        result += '%';
        continue;
      }
      const value = args[position++];
      let text: ByteString;
      if (template[at + 1] === 's' && typeof value === 'string') {
        text = value;
      } else if (template[at + 1] === 'd' && typeof value === 'number' && Number.isSafeInteger(value)) {
        text = String(value);
      } else {
        const directive = directiveAt(template, at);
        check.any(args, position);
        text = convert(directive, value, position);
        copied = at + directive.length;
      }
      meter?.allocate(text.length);
      result += text;
    }
    return result + template.slice(copied);
  };
}
