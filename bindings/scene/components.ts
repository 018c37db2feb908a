import { Component, Components } from '../../core/scene/components.ts';
import { Node } from '../../core/scene/node.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const component = t.object(Component);
export const componentsOf = (node: Node): Components => node.engine.service(Components);

const NATIVE_ONLY = 'As in Cocos, only a native subclass would have work to do in it.';

export const componentBindings = [
  defineClass('cc.Component', Component, 'cc.Ref', 'Data or behaviour that a node owns under a name.')
    .constructs('create', 'One with no name.', [], () => new Component())
    .property('Name', 'What its node finds it by.', t.string, 'name')
    .property('Enabled', 'Whether it is in use.', t.boolean, 'enabled')
    .property(
      'Owner',
      'Its node, if any. Setting it does not add it to that node.',
      t.optional(t.object(Node)),
      'owner',
    )
    .inert('onAdd', NATIVE_ONLY)
    .inert('onRemove', NATIVE_ONLY)
    .inert('update', NATIVE_ONLY),

  extendClass('cc.Node', Node)
    .query('addComponent', 'Adds one, unless its name is taken.', [component], t.boolean, (node, added) =>
      componentsOf(node).add(node, added),
    )
    .mutates()
    .query('getComponent', 'The component of a name, if any.', [t.string], t.optional(component), (node, name) =>
      componentsOf(node).named(node, name),
    )
    .method('removeAllComponents', 'Removes every component.', [], (node) => {
      for (const each of componentsOf(node).of(node)) componentsOf(node).remove(node, each);
    })
    .query('removeComponent', 'Removes this component.', [component], t.boolean, (node, which) =>
      componentsOf(node).remove(node, which),
    )
    .mutates()
    .query('removeComponent', 'Removes the component of a name.', [t.string], t.boolean, (node, name) =>
      componentsOf(node).remove(node, name),
    )
    .mutates(),
];
