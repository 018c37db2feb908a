/** Reads what a C or C++ file registers with Lua: tolua's generated code, and the plain C API. */

import type { NativeApi, NativeMember, NativeOrigin, NativeResult } from './native-api.ts';

const STRING = String.raw`"((?:[^"\\\n]|\\.)*)"`;
const COMMENT_OR_STRING = new RegExp(String.raw`${STRING}|'(?:[^'\\\n]|\\.)'|//.*|/\*[^]*?(?:\*/|$)`, 'g');
const FUNCTION_HEAD = /\b(\w+)\s*\(\s*(?:struct\s+)?lua_State\s*\*\s*\w*\s*\)\s*\{/g;
/** The rest of a call's arguments, which may hold strings and one level of parentheses. */
const ARGUMENTS = String.raw`(?:"[^"\n]*"|\([^;(){}]*\)|[^;"(){}])*`;
/** A call whose first argument may be the Lua state, an entry of a `luaL_Reg` list, or the start of such a list. */
const REGISTRATION = new RegExp(
  String.raw`\b(\w+)\s*\(\s*\w+(?:->\w+\(\))?\s*(,${ARGUMENTS})?\)|\{\s*"(\w+)"\s*,\s*&?([\w:]+)\s*\}|\bluaL_[rR]eg\s+(\w+)\s*\[`,
  'g',
);

/** In order of precedence, since a function that builds a table also pushes what goes in it. */
const PUSHES: readonly (readonly [RegExp, NativeResult])[] = [
  [/\b(?:vec2|point)_to_luaval\b/, 'point'],
  [/\bsize_to_luaval\b/, 'size'],
  [/\blua_(?:newtable|createtable)\b|\b(?!object)\w+_to_luaval\b/, 'table'],
  [/\b(?:to)?lua_push(?:l|f|cpp)?string\b|\bluaL_pushresult\b/, 'string'],
  [/\b(?:to)?lua_push(?:number|integer)\b/, 'number'],
  [/\b(?:to)?lua_pushboolean\b/, 'boolean'],
  [/\blua_settop\s*\(\s*\w+\s*,\s*1\s*\)/, 'self'],
];

const READS_FILE = /\bget(?:Data|String)FromFile\b|\bgetFileData\b/;

/** Lines keep their numbers. */
export const withoutComments = (text: string): string =>
  text.replace(COMMENT_OR_STRING, (found) => (found.startsWith('/') ? found.replace(/[^\n]+/g, '') : found));

const moduleOpenedBy = (name: string): string => name.slice('luaopen_'.length).replaceAll('_', '.');

function resultOf(whole: string): NativeResult | undefined {
  // What a lambda pushes is for a callback.
  const body = whole.replace(/\[[=&][^\]]*\]\s*\([^]*?executeFunctionByHandler/g, '');
  const className = /\b(?:object_to_luaval|tolua\w*_pushusertype\w*)\b[^;"]*"(?:const )?([\w.:]+)"/.exec(body)?.[1];
  const pushed = PUSHES.find(([pattern]) => pattern.test(body))?.[1];
  if (className && pushed !== 'table') return { className };
  const isSilent = !/\breturn\s+(?!0\s*;)/.test(body);
  if (isSilent) return 'none';
  return pushed === 'string' && READS_FILE.test(body) && !/md5|hash|sha\d|crc/i.test(body) ? 'file' : pushed;
}

/** The body of each function that takes a Lua state. It is taken to end where the next begins. */
function bodiesIn(text: string): Map<string, string> {
  const heads = [...text.matchAll(FUNCTION_HEAD)];
  return new Map(heads.map(({ 1: name, index }, i) => [name, text.slice(index, heads.at(i + 1)?.index)]));
}

/** Follows one file's registrations in order. */
class RegistrationReader {
  private readonly bodies: Map<string, string>;
  /** The tables that `tolua_beginmodule` has opened, innermost last. */
  private open: (string | undefined)[] = [];
  /** The class that was last declared or fetched, for code that opens none. */
  private current: string | undefined;
  /** The entries of each `luaL_Reg` list. */
  private readonly lists = new Map<string, Map<string, NativeMember>>();
  private list = new Map<string, NativeMember>();
  private pushed: string | undefined;
  private pushedName: string | undefined;
  private line = 1;
  private offset = 0;

  constructor(
    private readonly api: NativeApi,
    private readonly text: string,
    private readonly path: string,
    private readonly isEngine: boolean,
  ) {
    this.bodies = bodiesIn(text);
  }

  read(): void {
    for (const { 1: call, 2: rest = '', 3: key, 4: body, 5: list, index } of this.text.matchAll(REGISTRATION)) {
      for (; this.offset < index; this.offset++) if (this.text[this.offset] === '\n') this.line++;
      if (list) this.lists.set(list, (this.list = new Map()));
      else if (key) this.list.set(key, this.functionAt(body));
      else
        this.readCall(
          call,
          rest
            .split(',')
            .slice(1)
            .map((arg) => arg.trim()),
        );
    }
    for (const [key, member] of [...this.lists.values()].flatMap((each) => [...each])) this.add(undefined, key, member);
    for (const name of this.bodies.keys()) {
      if (name.startsWith('luaopen_')) this.api.modules.set(moduleOpenedBy(name), this.originOf(name));
    }
  }

  private get origin(): NativeOrigin {
    return { source: `${this.path}:${this.line}`, isEngine: this.isEngine };
  }

  private originOf(name: string): NativeOrigin {
    const line = this.text.slice(0, this.text.indexOf(this.bodies.get(name) as string)).split('\n').length;
    return { source: `${this.path}:${line}`, isEngine: this.isEngine };
  }

  private functionAt(reference = ''): NativeMember {
    const body = this.bodies.get(/(\w+)\s*$/.exec(reference)?.[1] ?? '');
    return { ...this.origin, kind: 'function', result: body === undefined ? undefined : resultOf(body) };
  }

  private add(owner: string | undefined, key: string, member: NativeMember): void {
    const members = owner ? this.api.table(owner, this.origin).members : this.api.loose;
    // A loose name of the engine's, such as LuaSocket's `connect`, says nothing of the game's own function of that name.
    if (!members.has(key) || (!owner && members.get(key)?.isEngine)) members.set(key, member);
    this.api.hasOwnCode ||= !this.isEngine;
  }

  private readCall(call: string, args: readonly string[]): void {
    const [name, full, base] = args.map((arg) => /^"(.*)"$/.exec(arg)?.[1]);
    const owner = this.open.at(-1) ?? this.current;
    const { api, origin } = this;
    const opener = call === 'luaL_requiref' && args[2] !== '0' ? args[1] : call;
    if (opener?.startsWith('luaopen_')) api.opened.add(moduleOpenedBy(opener));
    if (call === 'tolua_open') [this.open, this.current] = [[], undefined];
    else if (call === 'tolua_beginmodule') this.open.push(name);
    else if (call === 'tolua_endmodule') this.current = void this.open.pop();
    else if (call === 'lua_pushcfunction' || call === 'lua_pushcclosure') this.pushed = args[0];
    else if (call === 'lua_rawget' && args[0] === 'LUA_REGISTRYINDEX') this.current = this.pushedName;
    else if (call === 'lua_rawset' && this.pushed && this.pushedName) this.takePushed(owner, this.pushedName);
    else if (call === 'lua_setfield' && this.pushed && full) this.takePushed(undefined, full);
    else if (name === undefined) return;
    else if (call === 'lua_pushstring') this.pushedName = name;
    else if (call === 'tolua_function') this.add(owner, name, this.functionAt(args[1]));
    else if (call === 'lua_register') this.add(undefined, name, this.functionAt(args[1]));
    else if (call === 'tolua_constant' || call === 'tolua_variable') {
      const literal = /^-?\d/.test(args[1]) && Number.isFinite(Number(args[1])) ? Number(args[1]) : undefined;
      const result = call === 'tolua_variable' ? this.functionAt(args[1]).result : 'number';
      this.add(owner, name, { ...origin, kind: 'value', literal, result });
    } else if (call === 'lua_setglobal' && this.pushed) this.takePushed(undefined, name);
    else if (call === 'lua_setglobal' || call === 'tolua_module') api.table(name, origin);
    else if (call === 'luaL_requiref') api.modules.set(name, origin);
    else if (/^luaL_(register|openlib)$/.test(call)) {
      api.modules.set(name, origin);
      for (const [key, member] of this.lists.get(args[1]) ?? []) this.add(name, key, member);
    } else if (full?.endsWith(name) && base !== undefined) {
      // This is `tolua_cclass`, or a studio's wrapper of it.
      Object.assign(api.table((this.current = name), origin), { className: full, base });
    }
  }

  private takePushed(owner: string | undefined, key: string): void {
    this.add(owner, key, this.functionAt(this.pushed));
    this.pushed = undefined;
  }
}

export function readRegistrations(api: NativeApi, text: string, path: string, isEngine: boolean): void {
  new RegistrationReader(api, withoutComments(text), path, isEngine).read();
}
