import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tcpMethods } from '../../bindings/libraries/socket/tcp-methods.ts';
import { luaProtobufLibrary, stateMethods } from '../../bindings/protobuf/lua-protobuf/library.ts';
import { reflectionLibrary } from '../../bindings/protobuf/lua-protobuf/reflection.ts';
import { ioStringMethods, protocGenLuaLibrary } from '../../bindings/protobuf/protoc-gen-lua.ts';
import { javaNative } from '../../bindings/quick/native.ts';
import { databaseMethods } from '../../bindings/sqlite/database-methods.ts';
import { contextMethods } from '../../bindings/sqlite/sql-functions.ts';
import { statementMethods } from '../../bindings/sqlite/statement-methods.ts';
import { allDeclarations } from '../../cli/common/whole-engine.ts';
import { DocFinder } from '../../tools/declaration-docs.ts';
import { withoutComments } from '../../tools/slim-plugin.ts';
import { encodeText } from '../../vm/strings.ts';
import { parse } from '../../vm/syntax/parser.ts';

const sourcesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(ending))
    .map((path) => [`${folder}/${path}`, readFileSync(`${folder}/${path}`, 'utf8')]);

test("the strings that a browser's bundle drops from the bindings are all docs", async () => {
  const { globals, modules } = await allDeclarations();
  // No name leads to the methods of userdata, to the parts of `pb`, or to the classes of a bridge or a stand-in.
  const standIn = { doc: 'A stand-in.', members: [] };
  const unnamed = [tcpMethods(), databaseMethods({}), statementMethods(), contextMethods, standIn];
  unnamed.push(ioStringMethods, stateMethods, protocGenLuaLibrary, luaProtobufLibrary, reflectionLibrary, javaNative);
  const docs = [...globals, ...modules, ...unnamed].flatMap((each) => [each, ...each.members, ...(each.fields ?? [])]);
  const finder = new DocFinder();
  const dropped = sourcesIn('bindings', '.ts').flatMap((file) =>
    finder.docsIn(...file).flatMap(({ text }) => text ?? []),
  );
  expect(dropped.length).toBeGreaterThan(500);
  const all = docs.map(({ doc }) => doc).join('\n');
  expect(dropped.filter((text) => !all.includes(text))).toEqual([]);
});

test('a doc is known by its position, whatever it looks like', () => {
  const code = `import { defineClass } from './tolua/declare.ts';
    const flag = (name: string, key: string, doc: string) => thing.property(name, doc, t.boolean, key);
    const thing = defineClass('my.Thing', Thing, 'cc.Node', 'a thing')
      .method('fail', 'fails', [], () => { throw new Error('It failed.'); });
    flag('Open', 'Not a doc.', 'whether it is open');`;
  const docs = new DocFinder().docsIn('bindings/thing.ts', code);
  expect(new Set(docs.map(({ text }) => text))).toEqual(new Set(['a thing', 'fails', 'whether it is open']));
});

test("the engine's Lua keeps its lines and its syntax without its comments", () => {
  expect(withoutComments('a = "é--" --[[ x\n]] b = [[--]] -- 注')).toBe('a = "é--"  \n b = [[--]]  ');
  for (const [, source] of sourcesIn('scripts', '.lua')) {
    const bare = withoutComments(source);
    parse(encodeText(bare));
    expect(bare.split('\n').length).toBe(source.split('\n').length);
    expect(bare).not.toMatch(/^\s*--/m);
  }
});
