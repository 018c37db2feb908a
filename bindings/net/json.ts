import { messageOf } from '../../core/errors.ts';
import type { LuaTable, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, codec, MISMATCH } from '../tolua/codec.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import { textToLua } from '../tolua/text.ts';
import * as t from '../tolua/strict-types.ts';
import { decodeJson } from './json-decoder.ts';
import { encodeJson } from './json-encoder.ts';
import { JsonSettings } from './json-settings.ts';

/** The settings of the two global libraries. */
class JsonLibraries {
  readonly cjson = new JsonSettings();
  readonly json = Object.assign(new JsonSettings(), {
    keepsNull: false,
    emptyTableAsObject: false,
    escapesSlash: false,
    skipsUnsupported: true,
    replacesLoneSurrogates: true,
    sparse: { convert: true, ratio: 2, safe: 1000 },
  });
}

type SettingsOf = (lua: Binder) => JsonSettings;

const libraries = (lua: Binder): JsonLibraries => lua.engine.service(JsonLibraries);

const SWITCH = new Map<LuaValue, boolean | 'null'>([
  [true, true],
  ['on', true],
  [false, false],
  ['off', false],
  ['null', 'null'],
]);
const onOffOrNull = codec<boolean | 'null'>(
  'boolean|"null"',
  (value) => SWITCH.get(value) ?? MISMATCH,
  (value) => value,
  'boolean or "null"',
);

const flag = t.optional(
  codec<boolean>(
    'boolean|"on"|"off"',
    (value) => (value === 'null' ? MISMATCH : ((SWITCH.get(value) as boolean | undefined) ?? MISMATCH)),
    (value) => value,
    'boolean, "on" or "off"',
  ),
);

function between(least: number, most = 2 ** 31 - 1): Codec<number | undefined> {
  const read = (value: LuaValue): number | typeof MISMATCH => {
    const number = Math.trunc(typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN);
    return number >= least && number <= most ? number : MISMATCH;
  };
  return t.optional(codec<number>('integer', read, (value) => value, `integer between ${least} and ${most}`));
}

/** What lua-cjson rounds to, and reports, until it is told otherwise. */
const USUAL_PRECISION = 14;

function declareCodec(name: string, doc: string, settingsOf: SettingsOf): Declaration {
  return defineNamespace(name, doc)
    .func('encode', 'A value as JSON.', [t.optional(t.raw)], t.byteString, (lua, value) =>
      encodeJson(lua.vm, value, settingsOf(lua)),
    )
    .pure()
    .func('decode', 'The value of some JSON.', [t.byteString], t.raw, (lua, text) =>
      decodeJson(lua.vm, text, settingsOf(lua)),
    )
    .pure();
}

/** Sets a setting if a value is given, and gives the one in force. */
function setting<K extends keyof JsonSettings>(settingsOf: SettingsOf, key: K) {
  return (lua: Binder, value: JsonSettings[K] | undefined): JsonSettings[K] => {
    const settings = settingsOf(lua);
    return (settings[key] = value ?? settings[key]);
  };
}

function declareCjson(settingsOf: SettingsOf, safe: boolean): Declaration {
  return declareCodec('cjson', "JSON with lua-cjson's API: null is cjson.null, and an empty table is {}.", settingsOf)
    .constants({ _NAME: 'cjson', _VERSION: '2.1.0' })
    .func('new', 'Another cjson, with settings of its own.', [], t.raw, (lua) =>
      // In the copies that have `decode_lua_nil`, it is on in each new one too.
      newCjson(lua, safe, Object.assign(new JsonSettings(), { keepsNull: settingsOf(lua).keepsNull })),
    )
    .creates()
    .func(
      'encode_empty_table_as_object',
      'Whether an empty table is {} or [].',
      [flag],
      t.boolean,
      setting(settingsOf, 'emptyTableAsObject'),
    )
    .func(
      'encode_escape_forward_slash',
      'Whether / is escaped.',
      [flag],
      t.boolean,
      setting(settingsOf, 'escapesSlash'),
    )
    .func(
      'encode_number_precision',
      'Rounds numbers to this many digits.',
      [between(1, 16)],
      t.integer,
      (lua, digits) => setting(settingsOf, 'precision')(lua, digits) ?? USUAL_PRECISION,
    )
    .func(
      'encode_invalid_numbers',
      'Whether nan and inf are encoded: true, false or "null".',
      [t.optional(onOffOrNull)],
      onOffOrNull,
      setting(settingsOf, 'invalidNumbers'),
    )
    .func(
      'decode_invalid_numbers',
      'Whether 007, 0x1F, NaN and Infinity decode.',
      [flag],
      t.boolean,
      setting(settingsOf, 'decodesInvalidNumbers'),
    )
    .func(
      'decode_lua_nil',
      "Whether null decodes to nil, as by default in quick's cjson.",
      [flag],
      t.boolean,
      (lua, toNil) => !setting(settingsOf, 'keepsNull')(lua, toNil === undefined ? undefined : !toNil),
    )
    .func('encode_keep_buffer', 'A setting with no effect.', [flag], t.boolean, setting(settingsOf, 'keepsBuffer'))
    .func(
      'encode_max_depth',
      'The deepest nesting to encode.',
      [between(1)],
      t.integer,
      setting(settingsOf, 'encodeDepth'),
    )
    .func(
      'decode_max_depth',
      'The deepest nesting to decode.',
      [between(1)],
      t.integer,
      setting(settingsOf, 'decodeDepth'),
    )
    .func(
      'encode_sparse_array',
      'Whether a sparse array becomes an object, and the ratio and length past which one is sparse.',
      [flag, between(0), between(0)],
      t.tuple(t.boolean, t.integer, t.integer),
      (lua, convert, ratio, length) => {
        const { sparse } = settingsOf(lua);
        Object.assign(sparse, {
          convert: convert ?? sparse.convert,
          ratio: ratio ?? sparse.ratio,
          safe: length ?? sparse.safe,
        });
        return [sparse.convert, sparse.ratio, sparse.safe] as const;
      },
    );
}

/** @param safe Whether `encode` and `decode` give nil and a message where they would raise an error. */
export function newCjson(lua: Binder, safe: boolean, settings = new JsonSettings()): LuaTable {
  const { vm } = lua;
  settings.null = libraries(lua).cjson.null;
  const table = lua.tableOf(declareCjson(() => settings, safe));
  vm.rawSet(table, 'null', settings.null);
  for (const name of safe ? ['encode', 'decode'] : []) {
    const raising = vm.rawGet(table, name);
    const guarded = (value: LuaValue): LuaValue[] => {
      try {
        return vm.call(raising, value);
      } catch (error) {
        return [undefined, textToLua(messageOf(error))];
      }
    };
    vm.rawSet(table, name, vm.newFunction(name, guarded));
  }
  return table;
}

export const cjsonLibrary = declareCjson((lua) => libraries(lua).cjson, false);

export const jsonLibrary = declareCodec(
  'json',
  "JSON as Cocos's json.lua has it: null is nil, and an empty table is [].",
  (lua) => libraries(lua).json,
)
  .func('null', 'Itself, which encodes as null.', [], t.raw, (lua) => libraries(lua).json.null)
  .pure();

/** Gives the bound libraries their nulls, and their names for `require`. */
export function openJson(lua: Binder): void {
  const { vm } = lua;
  const [json, cjson, loaded] = ['json', 'cjson', 'package.loaded'].map((name) => lua.tableAt(name));
  libraries(lua).json.null = vm.rawGet(json, 'null');
  vm.rawSet(cjson, 'null', (libraries(lua).cjson.null = vm.newUserdata({}, undefined)));
  vm.rawSet(loaded, 'cjson', cjson);
  vm.rawSet(loaded, 'cjson.safe', newCjson(lua, true));
  // A project's own json.lua overwrites the global, so the framework has its own.
  const forMessages = Object.assign(new JsonSettings(), {
    keepsNull: false,
    replacesInvalidUtf8: true,
    replacesLoneSurrogates: true,
    decodesInvalidNumbers: false,
  });
  lua.bindModule(declareCodec('moonstage.json', 'Internal.', () => forMessages));
}
