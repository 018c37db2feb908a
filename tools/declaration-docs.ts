/** Finds the docs in a file of bindings: the strings that are given for a parameter, or a constant, named `doc`. */

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ESTree, parseSync, Visitor } from 'vite';

const DECLARE = resolve('bindings/tolua/declare.ts');

type Parameters = readonly ESTree.ParamPattern[];

/** By name, where each of a file's functions takes its doc. */
interface DocPositions {
  readonly functions: Map<string, number>;
  readonly methods: Map<string, number>;
  /** Functions that return a function which takes a doc. */
  readonly factories: Map<string, number>;
}

function positionsIn(program: ESTree.Program): DocPositions {
  const positions: DocPositions = { functions: new Map(), methods: new Map(), factories: new Map() };
  const note = (map: Map<string, number>, key: ESTree.Node | null, parameters: Parameters): void => {
    const index = parameters.findIndex((each) => each.type === 'Identifier' && each.name === 'doc');
    if (index >= 0 && key?.type === 'Identifier') map.set(key.name, index);
  };
  new Visitor({
    FunctionDeclaration({ id, params, returnType }) {
      note(positions.functions, id, params);
      const returned = returnType?.typeAnnotation;
      if (returned?.type === 'TSFunctionType') note(positions.factories, id, returned.params);
    },
    VariableDeclarator({ id, init }) {
      if (init?.type === 'ArrowFunctionExpression') note(positions.functions, id, init.params);
    },
    MethodDefinition: ({ key, value }) => note(positions.methods, key, value.params),
  }).visit(program);
  return positions;
}

export interface Doc {
  /** `undefined` for a template with values in it. */
  readonly text: string | undefined;
  readonly start: number;
  readonly end: number;
}

export class DocFinder {
  private readonly files = new Map<string, DocPositions>();

  docsIn(file: string, code: string): Doc[] {
    const { program } = parseSync(file, code);
    const { functions, factories } = this.visibleIn(file, program);
    const { methods } = this.positionsOf(DECLARE);
    const docs: Doc[] = [];
    const add = (node: ESTree.Node | null | undefined): void => {
      if (node?.type === 'TemplateLiteral') docs.push({ text: undefined, start: node.start, end: node.end });
      else if (node?.type === 'Literal' && typeof node.value === 'string' && node.value) {
        docs.push({ text: node.value, start: node.start, end: node.end });
      }
    };
    const positionIn = (callee: ESTree.Node): number | undefined => {
      if (callee.type === 'Identifier') return functions.get(callee.name);
      if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return undefined;
      return methods.get(callee.property.name);
    };
    new Visitor({
      VariableDeclarator({ id, init }) {
        if (id.type !== 'Identifier') return;
        if (id.name === 'doc') add(init);
        const factory = init?.type === 'CallExpression' && init.callee.type === 'Identifier' ? init.callee.name : '';
        const position = factories.get(factory);
        if (position !== undefined) functions.set(id.name, position);
      },
      CallExpression: ({ callee, arguments: args }) => add(args[positionIn(callee) ?? -1]),
    }).visit(program);
    return docs;
  }

  /** A file's own functions, and those that it imports. */
  private visibleIn(file: string, program: ESTree.Program): DocPositions {
    const visible = positionsIn(program);
    for (const statement of program.body) {
      if (statement.type !== 'ImportDeclaration' || !/^\..*\.ts$/.test(statement.source.value)) continue;
      const imported = this.positionsOf(resolve(dirname(file), statement.source.value));
      for (const specifier of statement.specifiers) {
        if (specifier.type !== 'ImportSpecifier' || specifier.imported.type !== 'Identifier') continue;
        for (const kind of ['functions', 'factories'] as const) {
          const position = imported[kind].get(specifier.imported.name);
          if (position !== undefined) visible[kind].set(specifier.local.name, position);
        }
      }
    }
    return visible;
  }

  private positionsOf(file: string): DocPositions {
    const positions = this.files.get(file) ?? positionsIn(parseSync(file, readFileSync(file, 'utf8')).program);
    this.files.set(file, positions);
    return positions;
  }
}
