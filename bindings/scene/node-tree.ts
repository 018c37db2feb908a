import { Scene } from '../../core/scene/layer.ts';
import { Node } from '../../core/scene/node.ts';
import { countRunning, findByName, findByPath, sceneOf } from '../../core/scene/search.ts';
import { codec, MISMATCH } from '../tolua/codec.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import { nilIfDead } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';
import { describeNode } from './description.ts';

const node = t.object(Node);
const maybeNode = t.optional(node);
const cleanup = t.optional(t.boolean, true);

const byTag = (parent: Node, tag: number): Node | undefined => parent.findChild((child) => child.tag === tag);
const byName = (parent: Node, name: string): Node | undefined => parent.findChild((child) => child.name === name);

/** As in Cocos, a numeral in a string is a tag. */
const tagOrName = codec<number | string>(
  'integer|string',
  (value, lua) => {
    const tag = t.integer.read(value, lua);
    return tag === MISMATCH ? t.string.read(value, lua) : tag;
  },
  (value, lua) => t.value.write(value, lua),
  'integer or string',
);

function addChild(parent: Node, child: Node, z: number | undefined, key: number | string | undefined): void {
  if (typeof key === 'number') child.tag = key;
  else if (key !== undefined) child.name = key;
  parent.addChild(child, z);
}

/** Games unlink a child with nil before they add it elsewhere. */
function setParent(child: Node, parent: Node | undefined): void {
  if (parent === child.parent) return;
  if (!parent) child.engine.pool.hold(child).removeFromParent(false);
  child.linkTo(parent);
}

const remove = (child: Node | undefined, clean: boolean): void => child?.removeFromParent(clean);
const removeFrom = (parent: Node, child: Node | undefined, clean: boolean): void =>
  child && parent.removeChild(child, clean);

export const nodeClass = defineClass('cc.Node', Node, 'cc.Ref', 'A place in the scene tree.')
  .constructs('create', 'An empty node.', [], (lua) => new Node(lua.engine))
  .property('Tag', 'A number to find the node by.', t.integer, 'tag')
  .property('Name', 'A name to find the node by.', t.string, 'name')
  .property('Visible', 'Whether the node and its descendants are drawn.', t.boolean, 'visible')
  .property('LocalZOrder', 'Order among siblings; below zero is behind the parent.', t.integer, 'localZ')
  .property('GlobalZOrder', 'Order in the whole scene, which outranks the tree.', t.number, 'globalZ')
  .getter('Running', 'Whether the node is on stage.', t.boolean, 'hasEntered')
  .getter('Parent', 'The parent, if any.', maybeNode, 'parent')
  .getter('Children', 'A list of the children.', t.list(node), 'children')
  .query('getChildrenCount', 'The number of children.', [], t.integer, (self) => self.childCount)
  .query('getChildByTag', 'The first child with the tag, if any.', [t.integer], maybeNode, byTag)
  .query('getChildByName', 'The first child with the name, if any.', [t.string], maybeNode, byName)
  .query('getScene', 'The scene that the node is in, if any.', [], t.optional(t.object(Scene)), sceneOf)
  .query('getDescription', 'The class and tag, for a log.', [], t.string, describeNode)
  .method(
    'addChild',
    'Adds a child, with a local Z and a tag or name.',
    [node, t.optional(t.integer), t.optional(tagOrName)],
    addChild,
  )
  .method(
    'removeChild',
    'Removes a child, which may be nil or dead; false keeps its actions and timers.',
    [nilIfDead(node), cleanup],
    (self, child, clean) => child && self.removeChild(child, clean),
  )
  .method('removeChildByTag', 'Removes the first child with the tag.', [t.integer, cleanup], (self, tag, clean) =>
    removeFrom(self, byTag(self, tag), clean),
  )
  .method('removeChildByName', 'Removes the first child with the name.', [t.string, cleanup], (self, name, clean) =>
    removeFrom(self, byName(self, name), clean),
  )
  .method('removeAllChildren', 'Removes every child.', [cleanup], (self, clean) => self.removeAllChildren(clean))
  .method('removeFromParent', 'Leaves the parent; a node with no other owner dies.', [cleanup], remove)
  .method(
    'reorderChild',
    "Sets a child's local Z and puts it in front of its equals.",
    [node, t.integer],
    (_, child, z) => child.reorder(z),
  )
  .method('updateOrderOfArrival', 'Puts it in front of the siblings that share its local Z.', [], (self) =>
    self.reorder(self.localZ),
  )
  .method(
    'setParent',
    "Places a node that is nobody's child in another's space, without adding it.",
    [maybeNode],
    setParent,
  )
  .static('getAttachedNodeCount', 'How many nodes are on stage.', [], t.integer, ({ engine }) =>
    countRunning(engine.director),
  )
  .pure()
  .inert('updateTransform', 'Transforms are brought up to date when they are used.')
  .method('sortAllChildren', 'Puts getChildren in drawing order now.', [], (self) => self.sortChildren())
  .method(
    'enumerateChildren',
    'Calls back with each node that a path of names finds, until it returns true.',
    [t.string, t.callback([node], t.nonZero)],
    (self, path, visit) => findByPath(self, path).some((found) => !found.dead && visit.callNow(found)),
  )
  .pure();

export const nodeSearch = defineNamespace('cc.utils', 'Odds and ends.')
  .static(
    'findChildren',
    'The nodes that enumerateChildren would find.',
    [node, t.string],
    t.list(node),
    (_, root, path) => findByPath(root, path),
  )
  .pure()
  .func(
    'findChild',
    'The first descendant with a name. Call it with a dot.',
    [node, t.string],
    maybeNode,
    (_, root, name) => findByName(root, name),
  )
  .pure();
