import { Node } from '../../core/scene/node.ts';
import { AttributeComponent, ControllerComponent, RenderComponent } from '../../core/studio1/components.ts';
import { ExportFiles } from '../../core/studio1/export-files.ts';
import { ATTACH_MODES, type AttachMode, SceneReader } from '../../core/studio1/scene-reader.ts';
import { component } from '../scene/components.ts';
import type { Binder } from '../tolua/binder.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import { textToLua } from '../tolua/text.ts';
import * as t from '../tolua/types.ts';

const { boolean, integer, number, string } = t;
const node = t.object(Node);
const maybeNode = t.optional(node);
const mode = t.enumeration('attach type', ATTACH_MODES);
/** Cocos's `ConfigType` for Studio. */
const STUDIO_CONFIG = 1;

/** The triggers are run by Lua: the project's `cocos/` folder defines the function that takes them. */
function load(reader: SceneReader, file: string, attach: AttachMode, { vm, engine }: Binder): Node | undefined {
  const loaded = reader.load(file, attach);
  if (loaded?.triggers === undefined) return loaded?.root;
  const parse = vm.rawGet(vm.globals, '__onParseConfig');
  if (vm.isFunction(parse)) vm.call(parse, STUDIO_CONFIG, textToLua(loaded.triggers));
  else engine.warn(`the triggers of "${file}" are left out, since Cocos's cocostudio/CocoStudio.lua has not been run`);
  return loaded.root;
}

function parse(self: AttributeComponent, file: string, { engine }: Binder): boolean {
  return engine.service(ExportFiles).load(file, ({ values }) => (self.file = values)) !== undefined;
}

function componentClass<T extends object>(name: string, type: new () => T, doc: string): ClassDeclaration<T> {
  return defineClass(`ccs.${name}`, type, 'cc.Component', doc)
    .constructs('create', 'An empty one.', [], () => new type())
    .constructs('createInstance', 'The same as create.', [], () => new type());
}

const set = (self: AttributeComponent, key: string, value: number | boolean | string): unknown =>
  self.values.set(key, value);
const GET = 'The value of a key, or else the default.';
const SET = 'Sets the value of a key.';

export const sceneClasses = [
  defineClass('ccs.SceneReader', SceneReader, undefined, "Reads the files of Cocos Studio 1's scene editor.")
    .constructs('getInstance', 'The reader.', [], ({ engine }) => engine.service(SceneReader))
    .pure()
    .static('destroyInstance', 'Forgets the last scene.', [], t.none, ({ engine }) =>
      engine.service(SceneReader).forget(),
    )
    .static('sceneReaderVersion', 'That of Cocos.', [], string, () => '1.0.0.0')
    .pure()
    .query(
      'createNodeWithSceneFile',
      "A file's nodes, or nil when it cannot be read. With 1, an object is the node that it shows.",
      [string, t.optional(mode, 'empty')],
      maybeNode,
      load,
    )
    .external()
    .query(
      'getNodeByTag',
      'The first node of the last scene that has a tag, if any.',
      [integer],
      maybeNode,
      (self, tag) => self.nodeByTag(tag),
    )
    .getter('AttachComponentType', 'The second argument of the last load.', mode, 'mode')
    .method(
      'setTarget',
      'Calls back with each component that is read.',
      [t.callback([component])],
      (self, callback) => (self.onComponent = callback.ownedBy(self)),
    ),

  componentClass('ComRender', RenderComponent, "Holds a node, which becomes a child of the component's owner.")
    .constructs('create', 'From a node and a name.', [node, string], (_, shown, name) =>
      Object.assign(new RenderComponent(), { node: shown, name }),
    )
    .property('Node', 'The node.', maybeNode, 'node'),

  componentClass('ComController', ControllerComponent, "Marks a node for a game's own native code.").constructs(
    'new',
    'The same as create.',
    [],
    () => new ControllerComponent(),
  ),

  componentClass('ComAttribute', AttributeComponent, 'Named values, from a JSON file or from scripts.')
    .query('parse', 'Reads a JSON file, and tells whether it could.', [string], boolean, parse)
    .mutates()
    .query('getInt', GET, [string, t.optional(integer, 0)], integer, (self, key, absent) =>
      Math.trunc(self.number(key, absent)),
    )
    .query('getFloat', GET, [string, t.optional(number, 0)], number, (self, key, absent) => self.number(key, absent))
    .query('getBool', GET, [string, t.optional(boolean, false)], boolean, (self, key, absent) => self.flag(key, absent))
    .query('getString', GET, [string, t.optional(string, '')], string, (self, key, absent) => self.text(key, absent))
    .method('setInt', SET, [string, integer], set)
    .method('setFloat', SET, [string, number], set)
    .method('setBool', SET, [string, boolean], set)
    .method('setString', SET, [string, string], set),
];
