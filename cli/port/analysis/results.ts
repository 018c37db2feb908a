/** Chooses what a stand-in gives, as Lua source. */

import type { NativeResult } from '../sources/native-api.ts';
import { type Hint, HINTS } from './hints.ts';

export const NODE = 'standIn.instance("cc.Node")';
const ACTION = 'standIn.instance("cc.DelayTime")';
const FIRST_STRING = 'standIn.firstString';
const FILE_DATA = 'standIn.fileData';
const WRITABLE_PATH = 'cc.FileUtils:getInstance():getWritablePath()';

/** Tests a function's name for any of some words. */
const named = (key: string, words: string): boolean => new RegExp(words.replaceAll(' ', '|'), 'i').test(key);

/** A game goes on best when what it needs is there and what it starts has worked. */
const booleanFor = (key: string): string =>
  String(
    named(
      key,
      'available enabled valid ^verify reachable network internet wifi ^init ^create ^start ^load ^save ^write ^remove',
    ),
  );

const readsFile = (key: string): boolean =>
  named(key, '^(read|load|de(crypt|code)).*file ^(read|load)_?data get_?file_?(data|content) from_?file') &&
  !named(key, 'name path size md5 hash');

function stringFor(key: string, isNumeral: boolean): string {
  if (readsFile(key)) return FILE_DATA;
  if (named(key, 'version')) return isNumeral ? '"1"' : '"1.0.0"';
  if (named(key, 'path dir') && named(key, 'writ doc cache card save external storage')) return WRITABLE_PATH;
  if (
    !named(key, '^get ^read') &&
    named(key, 'crypt code conver utf gbk filter replace join format trim escape compress')
  ) {
    return FIRST_STRING;
  }
  return isNumeral || named(key, 'id$ md5 imei') ? '"0"' : '""';
}

function typeByName(key: string): Hint {
  if (/^(is|has|can|should|check)[A-Z_]/.test(key)) return 'boolean';
  return named(key, 'count$ level$ time$ num$ type$ state$ status$ code$ width$ height$') && named(key, '^get')
    ? 'number'
    : 'string';
}

/** `undefined` for a function whose result no script uses. The C++ is believed before the scripts. */
export function resultFor(key: string, hints: ReadonlySet<Hint>, native: NativeResult | undefined): string | undefined {
  if (native === 'none') return undefined;
  if (native === 'file') return FILE_DATA;
  if (native === 'point') return '{ x = 0, y = 0 }';
  if (native === 'size') return '{ width = 0, height = 0 }';
  const hint = HINTS.find((each) => hints.has(each));
  if (native === 'string')
    return hints.has('json') ? '"{}"' : stringFor(key, hints.has('numeral') || hints.has('number'));
  const known =
    native === 'self' ? undefined : typeof native === 'object' ? (hint === 'node' ? hint : 'table') : native;
  // A getter whose result is only tested may well have nothing to give.
  if (!known && hint === 'boolean' && /^(get|find)/.test(key)) return undefined;
  const type = known ?? (hint === 'any' ? typeByName(key) : hint);
  if (type === 'boolean') return booleanFor(key);
  if (type === 'string' || type === 'numeral') return stringFor(key, type === 'numeral');
  return type && { node: NODE, action: ACTION, json: '"{}"', table: '{}', number: '0', any: undefined }[type];
}

/** What to try in place of a stand-in's result after an error, the most promising first. */
export function otherResults(result: string | undefined, message: string): string[] {
  const byError: readonly (readonly [RegExp, readonly string[]])[] = [
    [/arithmetic|compare|number expected|'for' /, ['0', '"0"']],
    [/concatenate|string expected/, ['""', '"0"']],
    [/cc\.Node expected/, [NODE]],
    [/Action expected/, [ACTION]],
    [/attempt to (index|get length)|table expected/, result?.startsWith('"') ? ['"{}"', FIRST_STRING, '{}'] : ['{}']],
    [/expected, got/, ['nil']],
  ];
  const byType = result?.startsWith('"')
    ? ['"1"', FIRST_STRING, '"{}"', 'nil']
    : result === '0'
      ? ['1']
      : result === 'true' || result === 'false'
        ? ['true', 'false']
        : result === undefined
          ? ['true']
          : [];
  const fitting = byError.find(([pattern]) => pattern.test(message))?.[1] ?? [];
  return [...new Set([...fitting, ...byType])].filter((each) => each !== result);
}
