import { describe, expect, test } from 'vitest';
import { baseBindings } from '../../../bindings/index.ts';
import { ClassDeclaration } from '../../../bindings/tolua/declare.ts';
import * as registry from '../../../host/extensions.ts';
import { EXTENSIONS, isReachable } from '../../../host/extensions/list.ts';
import { extensionsNamedIn, providesModule } from '../../../host/extensions/names.ts';
import { selectExtensions } from '../../../host/extensions/selection.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { createRuntime } from '../../../host/node/index.ts';

const SHARED_TABLES = ['cc', 'ccexp', '_G', 'string', 'tolua'];
const isClass = (declaration) => declaration instanceof ClassDeclaration;
const BASE_CLASSES = new Set(baseBindings.filter(isClass).map(({ name }) => name));
const emptyGame = { project: { 'src/main.lua': '' }, lean: true };

test('each extension is exported under its name, and so is each that it needs', () => {
  expect(Object.fromEntries(EXTENSIONS.map((extension) => [extension.name, extension]))).toEqual({ ...registry });
});

describe.for(EXTENSIONS.map((extension) => [extension.name, extension]))('%s', ([name, extension]) => {
  test('has a name that loads it for all that it binds', async () => {
    const { globals = [], modules = {}, framework = {} } = await extension.load();
    const names = globals.flatMap(({ name: table, members, constantSets }) => {
      // It has only the numbers of events, which are of no use without a class.
      if (table === 'sp') return [];
      if (!SHARED_TABLES.includes(table)) return BASE_CLASSES.has(table) ? [] : [table];
      const keys = [...members.map((member) => member.name), ...constantSets.flatMap(Object.keys)];
      return keys.map((key) => `${table}.${key}`);
    });
    expect(names.filter((each) => extensionsNamedIn(each, [extension]).length === 0)).toEqual([]);
    const files = Object.keys(framework).map((path) => path.replace(/\.lua$/, '').replaceAll('/', '.'));
    expect([...Object.keys(modules), ...files].filter((each) => !providesModule(extension, each))).toEqual([]);
  });

  test('loads with nothing but what it needs, and has the classes and modules that it lists', async () => {
    const runtime = await createRuntime({ ...emptyGame, extensions: { [name]: true } });
    expect((extension.classes ?? []).filter((each) => !runtime.lua.classes.named(each))).toEqual([]);
    for (const module of extension.modules ?? []) if (!module.endsWith('*')) runtime.evaluate('require((...))', module);
    runtime.dispose();
  });

  test('needs every extension that its Lua names', async () => {
    const { modules = {}, framework = {} } = await extension.load();
    const loaded = selectExtensions(new MemoryProject({}), { lean: true, extensions: { [name]: true } });
    const sources = [...Object.values(modules), ...Object.values(framework)].filter((each) => typeof each === 'string');
    const absent = EXTENSIONS.filter((each) => !loaded.includes(each));
    expect(sources.flatMap((source) => extensionsNamedIn(source, absent)).map((each) => each.name)).toEqual([]);
  });

  test.runIf(isReachable(extension))(
    'adds no member to a class of the base, where a script could miss it',
    async () => {
      const { globals = [] } = await extension.load();
      expect(globals.map((each) => each.name).filter((each) => BASE_CLASSES.has(each))).toEqual([]);
    },
  );
});
