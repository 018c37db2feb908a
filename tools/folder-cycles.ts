/** Finds folders that import each other. A folder is a feature's, such as `core/scene`, with all that is under it. */

import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';

/** For each folder, the folders that it imports, each with one import that shows it. */
type FolderGraph = Map<string, Map<string, string>>;

/** A file beside the folders, such as `core/engine.ts`, puts them together and belongs to none. */
function folderOf(path: string): string | undefined {
  const steps = path.split('/');
  return steps.length > 2 ? steps.slice(0, 2).join('/') : undefined;
}

/** Imports of types count, and so do dynamic ones. */
function importsOf(path: string, source: string): string[] {
  const specifiers: unknown[] = [];
  new Visitor({
    ImportDeclaration: (node) => specifiers.push(node.source.value),
    ExportAllDeclaration: (node) => specifiers.push(node.source.value),
    ExportNamedDeclaration: (node) => specifiers.push(node.source?.value),
    ImportExpression: (node) => node.source.type === 'Literal' && specifiers.push(node.source.value),
    TSImportType: (node) => specifiers.push(node.source.value),
  }).visit(parseSync(path, source).program);
  return specifiers
    .filter((specifier): specifier is string => typeof specifier === 'string' && specifier.startsWith('.'))
    .map((specifier) => posix.join(posix.dirname(path), specifier));
}

function graphOf(sources: ReadonlyMap<string, string>): FolderGraph {
  const graph: FolderGraph = new Map();
  for (const [path, source] of sources) {
    const from = folderOf(path);
    if (from === undefined) continue;
    const edges = graph.get(from) ?? new Map<string, string>();
    graph.set(from, edges);
    for (const target of importsOf(path, source)) {
      const to = folderOf(target);
      if (to !== undefined && to !== from) edges.set(to, `${path} imports ${target}`);
    }
  }
  return graph;
}

/** The imports along the shortest way from a folder back to itself. */
function shortestCycle(graph: FolderGraph, start: string): string[] | undefined {
  const routes = new Map<string, string[]>([[start, []]]);
  for (const [folder, route] of routes) {
    for (const [next, step] of graph.get(folder) ?? []) {
      if (next === start) return [...route, step];
      if (!routes.has(next)) routes.set(next, [...route, step]);
    }
  }
  return undefined;
}

/**
 * @param sources TypeScript files, by their paths from the root of the checkout.
 * @returns Each cycle as the imports that make it.
 */
export function findFolderCycles(sources: ReadonlyMap<string, string>): string[][] {
  const graph = graphOf(sources);
  const cycles = [...graph.keys()].map((folder) => shortestCycle(graph, folder)).filter((cycle) => cycle !== undefined);
  const isSame = (a: string[], b: string[]): boolean => a.toSorted().join() === b.toSorted().join();
  return cycles.filter((cycle, i) => cycles.findIndex((other) => isSame(cycle, other)) === i);
}
