import type { Size } from '../../core/math/geometry.ts';
import { Node } from '../../core/scene/node.ts';
import { ANIMATION_SECONDS, LayerScrollView } from '../../core/ui/scroll/layer-scroll-view.ts';
import type { Direction } from '../../core/ui/scroll/scrolling.ts';
import { nodeHandler, setNodeHandler } from '../scene/scheduling.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { boolean, number, point, size } = t;
const node = t.object(Node);
const animated = t.optional(boolean, false);
const direction = t.enumeration<Direction>('scroll direction', {
  [-1]: 'none',
  0: 'horizontal',
  1: 'vertical',
  2: 'both',
});

export const VIEW_SLOTS = ['onScroll', 'onZoom'] as const;
const slot = t.enumeration('cc.SCROLLVIEW_SCRIPT_SCROLL or cc.SCROLLVIEW_SCRIPT_ZOOM', VIEW_SLOTS);

/** The pool ends a view that is left half built because it refused a container. */
export function withContainer<T extends LayerScrollView>(view: T, content: Node | undefined): T {
  view.engine.pool.hold(view);
  if (!content) return view;
  // Unlike `setContainer`, this leaves the anchor as it is.
  const { anchor, ignoresAnchor } = content;
  view.content = content;
  Object.assign(content, { anchor, ignoresAnchor }).setPosition(0, 0);
  return view;
}

function create({ engine }: Binder, viewSize: Size, content: Node | undefined): LayerScrollView {
  return withContainer(new LayerScrollView(engine, viewSize), content);
}

export const layerScrollViewClass = defineClass(
  'cc.ScrollView',
  LayerScrollView,
  'cc.Layer',
  'A window on a larger node.',
)
  .constructs(
    'create',
    'From the size of the window, and the node to scroll.',
    [t.optional(size, { width: 200, height: 200 }), t.optional(node)],
    create,
  )
  .method(
    'registerScriptHandler',
    'Calls back with the view when it scrolls, or when it zooms.',
    [t.callback([t.object(LayerScrollView)]), slot],
    (self, handler, key) => (self[key] = handler.ownedBy(self, key)),
  )
  .method('registerScriptHandler', 'As on any node.', [nodeHandler], setNodeHandler)
  .method('unregisterScriptHandler', 'Drops one of those callbacks.', [t.optional(slot)], (self, key, lua) =>
    lua.disown(self, key ?? 'node'),
  )
  .inert('setDelegate', 'Callbacks work as soon as they are registered.')
  .property('Container', 'The node that moves, and is the parent of the children.', node, 'content')
  .property('Direction', 'The axes that scroll.', direction, 'direction')
  .getter('ViewSize', 'The size of the window.', size, 'size')
  .method('setViewSize', 'Sets it.', [size], (self, to) => self.resizeView(to))
  .query('getContentSize', 'The size of the container.', [], size, (self) => self.content.size)
  .method('setContentSize', 'Sets it.', [size], (self, to) => (self.content.size = to))
  .method('setContentSize', 'The same, from a width and a height.', [number, number], (self, w, h) =>
    self.content.setSize(w, h),
  )
  .inert('updateInset', "The limits always follow the container's size.")
  .getter('ContentOffset', 'The position of the container.', point, 'offset')
  .method('setContentOffset', 'Moves it, at once or animated.', [point, animated], (self, to, moves) =>
    moves ? self.scrollTo(to, ANIMATION_SECONDS) : self.jumpTo(to),
  )
  .method('setContentOffsetInDuration', 'Moves it over some seconds.', [point, number], (self, to, seconds) =>
    self.scrollTo(to, seconds),
  )
  .method('stopAnimatedContentOffset', 'Stops it moving by itself.', [], (self) => self.stopAnimation())
  .query('minContainerOffset', 'The offset that shows the upper right.', [], point, (self) => self.minOffset)
  .pure()
  .query('maxContainerOffset', 'The offset that shows the lower left.', [], point, (self) => self.maxOffset)
  .pure()
  .query('isNodeVisible', 'Whether a child of the container is in the window.', [node], boolean, (self, child) =>
    self.isInView(child),
  )
  .query('isDragging', 'Whether a finger is down on it.', [], boolean, (self) => self.held)
  .query('isTouchMoved', 'Whether that finger is dragging.', [], boolean, (self) => self.touchMoved)
  .property('TouchEnabled', 'Whether fingers and the wheel move it.', boolean, 'touchEnabled')
  .property('SwallowTouches', 'Whether its touches go no further.', boolean, 'swallowsTouches')
  .property('ClippingToBounds', 'Whether what lies outside the window is neither drawn nor touched.', boolean, 'clips')
  .getter('ZoomScale', "The container's scale.", number, 'zoom')
  .method('setZoomScale', 'Zooms within the limits, at once or animated.', [number, animated], (self, to, moves) =>
    self.zoomTo(to, moves ? ANIMATION_SECONDS : 0),
  )
  .method('setZoomScaleInDuration', 'Zooms over some seconds.', [number, number], (self, to, seconds) =>
    self.zoomTo(to, seconds),
  )
  .method('setMinScale', 'Sets the least zoom; 1 at first.', [number], (self, to) => {
    self.minZoom = to;
    self.zoomTo(self.zoom);
  })
  .method('setMaxScale', 'Sets the greatest zoom; 1 at first.', [number], (self, to) => {
    self.maxZoom = to;
    self.zoomTo(self.zoom);
  })
  .property('Bounceable', 'Whether it can be pulled past an end, and springs back.', boolean, 'bounces')
  .query(
    'hasVisibleParents',
    'Whether all its ancestors are visible.',
    [],
    boolean,
    (self) => self.parent?.shown ?? true,
  )
  .pure()
  .method('updateTweenAction', 'Zooms, as an action that animates the zoom would.', [number], (self, to) =>
    self.zoomTo(to),
  )
  .query(
    'initWithViewSize',
    'Sets the size of the window, and the node to scroll.',
    [size, t.optional(node)],
    boolean,
    (self, to, content) => {
      withContainer(self, content).resizeView(to);
      return true;
    },
  )
  .mutates();
