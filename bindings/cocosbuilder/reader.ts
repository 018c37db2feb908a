import { AnimationManager, CcbSettings } from '../../core/cocosbuilder/animation-manager.ts';
import { CcbReader } from '../../core/cocosbuilder/ccb-reader.ts';
import type { Size } from '../../core/math/geometry.ts';
import type { Node } from '../../core/scene/node.ts';
import { setUserObject } from '../scene/node-extras.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { node, withConnections } from './connections.ts';

const manager = t.object(AnimationManager);

export function load(
  lua: Binder,
  reader: CcbReader,
  file: string,
  hasNativeOwner: boolean,
  size?: Size,
): Node | undefined {
  return reader.load(file, {
    container: size ?? lua.engine.view.designSize,
    hasNativeOwner,
    onNode(made, className) {
      // It shares its TypeScript class with cc.MenuItemSprite.
      if (className === 'CCMenuItemImage') lua.handles.wrap(made, lua.classes.named('cc.MenuItemImage'));
    },
    onDocument: setUserObject,
  });
}

export const readerClass = withConnections(
  defineClass('cc.CCBReader', CcbReader, 'cc.Ref', 'Loads a ccbi file, and lists what it has for its owner.'),
  'Owner',
  (self) => self.owner,
)
  .constructs('new', 'A reader.', [], ({ engine }) => new CcbReader(engine))
  .query(
    'load',
    'The root of a file, from its name, a native owner and the size of its container; nil when it cannot be read.',
    [t.string, t.optional(t.raw), t.optional(t.size)],
    t.optional(node),
    (self, file, owner, size, lua) => load(lua, self, file, lua.handles.of(owner) !== undefined, size),
  )
  .mutates()
  .property('CCBRootPath', 'Goes before the name of each file that a document uses.', t.string, 'rootPath')
  .property('ActionManager', 'The animation manager of the outermost document.', manager, 'manager')
  .query('getAnimationManagersForNodes', 'That of every document.', [], t.list(manager), (self) => self.managers)
  .query('getNodesWithAnimationManagers', 'The root of each.', [], t.list(node), (self) =>
    self.managers.flatMap(({ root }) => root ?? []),
  )
  .method('addDocumentCallbackControlEvents', "Adds to the manager's list.", [t.integer], (self, events) =>
    self.manager.connections.callbackEvents.push(events),
  )
  .static(
    'setResolutionScale',
    'Sets what multiplies the values that the editor marks as scaled; 1 at first.',
    [t.number],
    t.none,
    ({ engine }, scale) => void (engine.service(CcbSettings).resolutionScale = scale),
  );
