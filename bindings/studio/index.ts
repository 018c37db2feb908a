import { Node } from '../../core/scene/node.ts';
import type { ActionTimeline } from '../../core/studio/action-timeline.ts';
import { CSLoader } from '../../core/studio/cs-loader.ts';
import { LayoutSystem } from '../../core/ui/layout/layout-component.ts';
import { READY } from '../compat/initializers.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { type Declaration, defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { keyframeClasses } from './keyframes.ts';
import { nodeClasses } from './nodes.ts';
import { maybeAction, timelineClasses } from './timelines.ts';

const maybeNode = t.optional(t.object(Node));
const fileAndVisitor = [t.string, t.optional(t.callback([t.object(Node)]))] as const;
const loaderOf = (lua: Binder): CSLoader => lua.engine.service(CSLoader);

/** It has no state: `CSLoader` caches the files. */
class TimelineCache {}

function createNode(lua: Binder, file: string, visitor?: Callback<[Node], undefined>): Node | undefined {
  return loaderOf(lua).createNode(file, visitor && ((node) => visitor.callNow(node)));
}

function createWithVisibleSize(lua: Binder, file: string, visitor?: Callback<[Node], undefined>): Node | undefined {
  const root = createNode(lua, file, visitor);
  if (!root) return undefined;
  root.size = lua.engine.view.visibleRect;
  lua.engine.service(LayoutSystem).layOutChildren(root);
  return root;
}

const createTimeline = (lua: Binder, file: string): ActionTimeline | undefined => loaderOf(lua).createTimeline(file);

const loaderClass = defineClass('cc.CSLoader', CSLoader, undefined, "Reads Cocos Studio's csb files.")
  .constructs('getInstance', 'The loader, which has the same functions as its class.', [], loaderOf)
  .pure()
  .constructs('new', 'As getInstance.', [], loaderOf)
  .pure()
  .method('init', READY, [], () => undefined)
  .static('destroyInstance', 'Frees what was read of all files.', [], t.none, (lua) => loaderOf(lua).forget())
  .static(
    'createNode',
    "A file's nodes, or nil when it cannot be read. The callback gets each but the root.",
    fileAndVisitor,
    maybeNode,
    createNode,
  )
  .creates()
  .static('createNodeWithFlatBuffersFile', 'The same as createNode.', fileAndVisitor, maybeNode, createNode)
  .creates()
  .static(
    'createNodeWithVisibleSize',
    'The same, laid out to the visible size.',
    fileAndVisitor,
    maybeNode,
    createWithVisibleSize,
  )
  .creates()
  .static(
    'createTimeline',
    "A file's animation, or nil when it cannot be read.",
    [t.string],
    maybeAction,
    createTimeline,
  )
  .creates();

const cacheClass = defineClass(
  'ccs.ActionTimelineCache',
  TimelineCache,
  undefined,
  'Reads the animations of csb files.',
)
  .constructs('getInstance', 'The cache.', [], (lua) => lua.engine.service(TimelineCache))
  .pure()
  .method('init', READY, [], () => undefined)
  .static('destroyInstance', 'The same as purge.', [], t.none, (lua) => loaderOf(lua).forget())
  .static('purge', 'Frees what was read of all files.', [], t.none, (lua) => loaderOf(lua).forget())
  .static('removeAction', 'Frees what was read of one.', [t.string], t.none, (lua, file) => loaderOf(lua).forget(file));

for (const name of ['createAction', 'createActionWithFlatBuffersFile', 'loadAnimationActionWithFlatBuffersFile']) {
  cacheClass.static(name, 'The same as cc.CSLoader:createTimeline.', [t.string], maybeAction, createTimeline).creates();
}

/** Only the games that use Cocos Studio load these. */
export const studioBindings: readonly Declaration[] = [
  defineNamespace('ccs', 'Cocos Studio.')
    .constants({ InnerActionType: numbered('LoopAction NoLoopAction SingleFrame') })
    .func(
      'AnimationInfo',
      'A clip, from a name and its first and last frames.',
      [t.string, t.integer, t.integer],
      t.value,
      (_, name, startIndex, endIndex) => ({ name, startIndex, endIndex }),
    )
    .pure(),
  loaderClass,
  cacheClass,
  ...timelineClasses,
  ...keyframeClasses,
  ...nodeClasses,
];
