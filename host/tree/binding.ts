import { defineNamespace } from '../../bindings/tolua/declare.ts';
import * as t from '../../bindings/tolua/strict-types.ts';
import type { Engine } from '../../core/engine.ts';
import { messageOf } from '../../core/errors.ts';
import { Node } from '../../core/scene/node.ts';
import { readTree } from './read.ts';

function open(engine: Engine, what: string, bytes: () => Uint8Array): Node {
  try {
    return readTree(engine, bytes());
  } catch (cause) {
    throw new Error(`cannot load ${what}: ${messageOf(cause)}`, { cause });
  }
}

export const treeModule = defineNamespace('moonstage.tree', 'Builds nodes from the XML that the dev panel saves.')
  .func(
    'load',
    'The root of a new tree, from a file; a bad one raises an error.',
    [t.string],
    t.object(Node),
    ({ engine }, file) => open(engine, `the tree "${file}"`, () => engine.files.read(engine.files.locate(file))),
  )
  .creates()
  .func('parse', 'The same, from the XML itself.', [t.bytes], t.object(Node), ({ engine }, xml) =>
    open(engine, 'a tree', () => xml),
  )
  .creates();
