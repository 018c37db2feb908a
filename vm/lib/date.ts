import type { ByteString } from '../vm.ts';

const DAY = 86_400_000;
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** The fields of `os.date("*t")`. */
export type DateFields = {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly min: number;
  readonly sec: number;
  readonly wday: number;
  readonly yday: number;
  readonly isdst: boolean;
};

/** Minutes east of UTC in the local zone. */
function offsetAt(date: Date): number {
  return -date.getTimezoneOffset();
}

export function isSummerTime(date: Date): boolean {
  const year = date.getFullYear();
  return offsetAt(date) > Math.min(offsetAt(new Date(year, 0, 1)), offsetAt(new Date(year, 6, 1)));
}

/** A date whose UTC fields read as the zone's wall clock. */
function wallClock(date: Date, utc: boolean): Date {
  return utc ? date : new Date(date.getTime() + offsetAt(date) * 60_000);
}

function dayOfYear(wall: Date): number {
  return Math.round((wall.getTime() - new Date(wall).setUTCMonth(0, 1)) / DAY) + 1;
}

export function dateFields(date: Date, utc: boolean): DateFields {
  const wall = wallClock(date, utc);
  return {
    year: wall.getUTCFullYear(),
    month: wall.getUTCMonth() + 1,
    day: wall.getUTCDate(),
    hour: wall.getUTCHours(),
    min: wall.getUTCMinutes(),
    sec: wall.getUTCSeconds(),
    wday: wall.getUTCDay() + 1,
    yday: dayOfYear(wall),
    isdst: !utc && isSummerTime(date),
  };
}

function zoneName(date: Date): string {
  const parts = new Intl.DateTimeFormat('en-US', { timeZoneName: 'short' }).formatToParts(date);
  return parts.find((part) => part.type === 'timeZoneName')?.value ?? '';
}

/** C's `strftime` in the "C" locale. An unknown directive stands as written. */
export function formatDate(format: ByteString, date: Date, utc: boolean): ByteString {
  const { year, month, day, hour, min, sec, wday, yday } = dateFields(date, utc);
  const two = (number: number, fill = '0'): string => String(number).padStart(2, fill);
  const sinceMonday = (wday + 5) % 7;
  // An ISO week belongs to the year of its Thursday.
  const thursday = new Date(wallClock(date, utc).getTime() + (3 - sinceMonday) * DAY);
  const offset = utc ? 0 : Math.trunc(offsetAt(date));

  const directives: Record<string, (() => string | number) | undefined> = {
    a: () => DAYS[wday - 1].slice(0, 3),
    A: () => DAYS[wday - 1],
    b: () => MONTHS[month - 1].slice(0, 3),
    B: () => MONTHS[month - 1],
    c: () => expand('%a %b %e %T %Y'),
    C: () => two(Math.floor(year / 100)),
    d: () => two(day),
    D: () => expand('%m/%d/%y'),
    e: () => two(day, ' '),
    F: () => expand('%Y-%m-%d'),
    g: () => two(thursday.getUTCFullYear() % 100),
    G: () => thursday.getUTCFullYear(),
    h: () => expand('%b'),
    H: () => two(hour),
    I: () => two(hour % 12 || 12),
    j: () => String(yday).padStart(3, '0'),
    m: () => two(month),
    M: () => two(min),
    n: () => '\n',
    p: () => (hour < 12 ? 'AM' : 'PM'),
    r: () => expand('%I:%M:%S %p'),
    R: () => expand('%H:%M'),
    s: () => date.getTime() / 1000,
    S: () => two(sec),
    t: () => '\t',
    T: () => expand('%H:%M:%S'),
    u: () => sinceMonday + 1,
    U: () => two(Math.floor((yday + 7 - wday) / 7)),
    V: () => two(Math.ceil(dayOfYear(thursday) / 7)),
    w: () => wday - 1,
    W: () => two(Math.floor((yday + 6 - sinceMonday) / 7)),
    x: () => expand('%D'),
    X: () => expand('%T'),
    y: () => two(year % 100),
    Y: () => year,
    z: () => (offset < 0 ? '-' : '+') + two(Math.floor(Math.abs(offset) / 60)) + two(Math.abs(offset) % 60),
    Z: () => (utc ? 'GMT' : zoneName(date)),
    '%': () => '%',
  };

  function expand(text: ByteString): ByteString {
    return text.replace(/%([^])/g, (whole: string, letter: string) => String(directives[letter]?.() ?? whole));
  }

  return expand(format);
}
