import { ClassDeclaration, type Declaration } from '../bindings/tolua/declare.ts';
import { UNBOUND_MEMBERS } from '../bindings/unbound.ts';
import { UNSUPPORTED_FEATURES } from '../bindings/unsupported.ts';
import { allDeclarations, isInternal } from '../cli/common/whole-engine.ts';

const INTRODUCTION = `# What is supported

The classes and libraries that the engine binds, and the Cocos classes that it is known to lack. A class also has the
members of its base. An _inert_ member is a setting of native Cocos that is accepted and can have no effect here. Using
an _absent_ class raises an error that names it, and whatever is not listed is nil.
[\`moonstage check\`](porting.md#check) finds both in a project. The [Lua library](lua.md), constants and helpers written
in Lua, such as \`cc.p\` and \`class\`, are not listed.

\`npm run docs:supported\` writes this page from the declarations of the engine and its extensions.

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
