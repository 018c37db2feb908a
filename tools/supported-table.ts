import { ClassDeclaration, type Declaration } from '../bindings/tolua/declare.ts';
import { UNBOUND_MEMBERS } from '../bindings/unbound.ts';
import { UNSUPPORTED_FEATURES } from '../bindings/unsupported.ts';
import { allDeclarations, isInternal } from '../cli/common/whole-engine.ts';

const INTRODUCTION = `# What is supported

This page lists the classes and libraries that Moonstage provides, and the Cocos classes that it lacks. A class also has
the members of its base class. [\`moonstage check\`](porting.md#check) finds the missing names that your project uses.

- An _inert_ member accepts a setting of native Cocos, but has no effect.
- A member that is _left out_ is nil. The reason is in brackets.
- Using an _absent_ class raises an error that names it.

The [Lua standard library](lua.md), constants, and Lua helpers such as \`cc.p\` and \`class\` exist but are not listed.
Anything else that is not listed is nil.

\`npm run docs:supported\` generates this page from the engine's declarations.

| Name | Base | Members |
| --- | --- | --- |
`;

const distinct = (names: readonly string[]): string[] => [...new Set(names)].sort();

function rowOf(name: string, declarations: readonly Declaration[]): string[] {
  const classes = declarations.filter((each) => each instanceof ClassDeclaration);
  const members = declarations.flatMap((each) => each.members);
  const working = members.filter(({ inert }) => !inert).map((member) => member.name);
  const inert = members.filter((member) => member.inert).map((member) => member.name);
  const fields = classes.flatMap((each) => each.fields).map((field) => field.name);
  const lists = { '': working, '_Fields:_ ': fields, '_Inert:_ ': inert };
  const cell = Object.entries(lists).flatMap(([label, names]) =>
    names.length > 0 ? [`${label}${distinct(names).join(', ')}.`] : [],
  );
  for (const { names, reason } of UNBOUND_MEMBERS.filter(({ of }) => of === name)) {
    cell.push(`_Left out:_ ${names.split(/\s+/).join(', ')} (${reason}).`);
  }
  return classes.length + cell.length > 0 ? [name, classes.find(({ base }) => base)?.base ?? '', cell.join(' ')] : [];
}

/** The text of docs/supported.md. */
export async function supportedPage(): Promise<string> {
  const { globals, modules } = await allDeclarations();
  const declarations = [...globals, ...modules.filter((module) => !isInternal(module))];
  const present = distinct(declarations.map(({ name }) => name)).map((name) =>
    rowOf(
      name,
      declarations.filter((each) => each.name === name),
    ),
  );
  const absent = UNSUPPORTED_FEATURES.flatMap(({ classes, reason }) =>
    classes.map((name) => [name, '', `_Absent:_ ${reason}.`]),
  );
  const rows = [...present.filter((row) => row.length > 0), ...absent].sort(([a], [b]) => (a < b ? -1 : 1));
  return INTRODUCTION + rows.map(([name, base, cell]) => `| \`${name}\` | ${base} | ${cell} |\n`).join('');
}
