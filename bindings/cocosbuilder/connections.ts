import type { Connections } from '../../core/cocosbuilder/connections.ts';
import { Node } from '../../core/scene/node.ts';
import type { ClassDeclaration } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const node = t.object(Node);
const [names, nodes] = [t.list(t.string), t.list(node)];

/** Declares the methods for the lists of variables and callbacks that the owner and a document each have. */
export function withConnections<T extends object>(
  declaration: ClassDeclaration<T>,
  whose: 'Owner' | 'Document',
  of: (self: T) => Connections,
): ClassDeclaration<T> {
  return declaration
    .query(`get${whose}OutletNames`, 'The names of the variables.', [], names, (self) => of(self).outletNames)
    .query(`get${whose}OutletNodes`, 'The node of each.', [], nodes, (self) => of(self).outletNodes)
    .query(`get${whose}CallbackNames`, 'The names of the callbacks.', [], names, (self) => of(self).callbackNames)
    .query(`get${whose}CallbackNodes`, 'The node of each.', [], nodes, (self) => of(self).callbackNodes)
    .query(
      `get${whose}CallbackControlEvents`,
      'The events of each.',
      [],
      t.list(t.integer),
      (self) => of(self).callbackEvents,
    )
    .method(`add${whose}OutletName`, 'Adds to that list.', [t.string], (self, name) => of(self).outletNames.push(name))
    .method(`add${whose}OutletNode`, 'Adds to that list.', [node], (self, added) =>
      of(self).outletNodes.push(of(self).own(added)),
    )
    .method(`add${whose}CallbackName`, 'Adds to that list.', [t.string], (self, name) =>
      of(self).callbackNames.push(name),
    )
    .method(`add${whose}CallbackNode`, 'Adds to that list.', [node], (self, added) =>
      of(self).callbackNodes.push(of(self).own(added)),
    )
    .method(`add${whose}CallbackControlEvents`, 'Adds to that list.', [t.integer], (self, events) =>
      of(self).callbackEvents.push(events),
    );
}
