import type { ByteString } from '../vm.ts';

const SPACE = '[\\t-\\r ]*';
const numeral = (body: string): RegExp => new RegExp(`^${SPACE}([-+]?)${body}${SPACE}$`, 'i');
const DECIMAL = numeral('((?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:e[-+]?\\d+)?)');
const HEXADECIMAL = numeral('0x(?=\\.?[\\da-f])([\\da-f]*)(?:\\.([\\da-f]*))?(?:p([-+]?\\d+))?');
const OTHER = numeral('(?:0b([01]{1,64})|(inf|infinity)|nan)');
const WORD = numeral('([\\da-z]+)');

/** C's `pow`. JavaScript's differs for a base of 1, and V8's misses `10^-5` by a bit. */
export function power(base: number, exponent: number): number {
  if (base === 1) return 1;
  if (exponent < 0 && Number.isInteger(exponent) && Number.isInteger(base)) {
    const inverse = base ** -exponent;
    if (Math.abs(inverse) <= 1e22) return 1 / inverse;
  }
  return base ** exponent;
}

/** `mantissa * 2^exponent`, where the power alone may be out of range. */
export function scaleByPowerOfTwo(mantissa: number, exponent: number): number {
  const clamped = Math.max(-3000, Math.min(3000, exponent));
  const third = Math.trunc(clamped / 3);
  return mantissa * 2 ** (clamped - 2 * third) * 2 ** third * 2 ** third;
}

/** The mantissa, in [0.5, 1), and the exponent of a number, as C's `frexp` gives them. */
export function splitExponent(number: number): [number, number] {
  if (number === 0 || !Number.isFinite(number)) return [number, 0];
  let exponent = Math.floor(Math.log2(Math.abs(number))) + 1;
  const estimate = Math.abs(scaleByPowerOfTwo(number, -exponent));
  if (estimate < 0.5) exponent--;
  else if (estimate >= 1) exponent++;
  return [scaleByPowerOfTwo(number, -exponent), exponent];
}

/** Up to 15 digits, with a sign or a point. Both the digits and their scale are exact, so their quotient is rounded once. */
function parsePlain(text: ByteString): number | undefined {
  const { length } = text;
  if (length === 0 || length > 15) return undefined;
  const isNegative = length > 1 && text.charCodeAt(0) === 45;
  let digits = 0;
  let scale = 0;
  for (let at = isNegative ? 1 : 0; at < length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit;
      scale *= 10;
    } else if (digit === -2 && scale === 0 && at < length - 1) {
      scale = 1;
    } else {
      return undefined;
    }
  }
  const size = scale === 0 ? digits : digits / scale;
  return isNegative ? -size : size;
}

/** The number that a string spells, for `tonumber`, coercions and numerals in source. */
export function parseNumber(text: ByteString): number | undefined {
  return parsePlain(text) ?? parseNumeral(text);
}

function parseNumeral(text: ByteString): number | undefined {
  let parts: RegExpExecArray | null;
  let size: number;
  if ((parts = DECIMAL.exec(text))) {
    size = Number(parts[2]);
  } else if ((parts = HEXADECIMAL.exec(text))) {
    const fraction = (parts[3] ?? '').slice(0, 200);
    size = scaleByPowerOfTwo(parseInt(`0${parts[2]}${fraction}`, 16), Number(parts[4] ?? 0) - 4 * fraction.length);
  } else if ((parts = OTHER.exec(text))) {
    size = parts[2] ? parseInt(parts[2], 2) : parts[3] ? Infinity : NaN;
  } else {
    return undefined;
  }
  return parts[1] === '-' ? -size : size;
}

/** `tonumber(text, base)`, for a base other than 10. */
export function parseInteger(text: ByteString, base: number): number | undefined {
  const parts = WORD.exec(text);
  if (!parts) return undefined;
  const digits = base === 16 && /^0x./i.test(parts[2]) ? parts[2].slice(2) : parts[2];
  for (let i = 0; i < digits.length; i++) {
    const code = digits.charCodeAt(i) | 32;
    if (code - (code > 57 ? 87 : 48) >= base) return undefined;
  }
  return parseInt(parts[1] + digits, base);
}

/** C's `%f`, for a finite number that is not negative. */
export function formatFixed(size: number, precision: number): string {
  if (size < 1e21) return size.toFixed(precision);
  return BigInt(size).toString() + (precision > 0 ? '.' + '0'.repeat(precision) : '');
}

/** C's `%e`, for a finite number that is not negative. */
export function formatExponential(size: number, precision: number): string {
  return size.toExponential(precision).replace(/e([-+])(\d)$/, 'e$10$2');
}

/** C's `%g`, for a finite number that is not negative. */
export function formatGeneral(size: number, precision: number, keepZeros: boolean): string {
  const digits = Math.max(precision, 1);
  if (!keepZeros && Number.isSafeInteger(size) && size < 10 ** digits) return `${size}`;
  const rounded = size.toPrecision(digits);
  const isPlain = !rounded.includes('e') && !rounded.startsWith('0.0000');
  const text = isPlain || size === 0 ? rounded : formatExponential(size, digits - 1);
  if (keepZeros || !text.includes('.')) return text;
  const mark = text.includes('e') ? text.indexOf('e') : text.length;
  let end = mark;
  while (text[end - 1] === '0') end--;
  return text.slice(0, text[end - 1] === '.' ? end - 1 : end) + text.slice(mark);
}

/** A number as `tostring` shows it: `%.14g`. */
export function formatNumber(number: number): ByteString {
  return (number | 0) === number && number !== 0 ? `${number}` : formatAnyNumber(number);
}

function formatAnyNumber(number: number): ByteString {
  const size = Math.abs(number);
  if (Number.isInteger(number) && size < 1e14) return Object.is(number, -0) ? '-0' : String(number);
  if (Number.isNaN(number)) return 'nan';
  // A multiple of a thousandth, below this, has at most 14 digits in the shortest text that gives it back.
  if (size < 1e11 && Math.round(size * 1000) / 1000 === size) return String(number);
  return (number < 0 ? '-' : '') + (size === Infinity ? 'inf' : formatGeneral(size, 14, false));
}
