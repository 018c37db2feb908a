import type { Point } from '../../core/math/geometry.ts';
import { Layout } from '../../core/ui/layout/layout.ts';
import { SCROLL_EVENTS, ScrollView } from '../../core/ui/scroll/scroll-view.ts';
import { delegateProperties } from '../members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { listen } from './common.ts';

const direction = t.enumeration('ccui.ScrollViewDir', ['none', 'vertical', 'horizontal', 'both']);
const eased = t.optional(t.boolean, true);

export const scrollHandler = t.callback([t.object(ScrollView), t.enumeration('scroll event', SCROLL_EVENTS)]);

export const scrollViewClass = defineClass('ccui.ScrollView', ScrollView, 'ccui.Layout', 'A window on a larger panel.')
  .constructs('create', 'An empty view that scrolls vertically.', [], (lua) => new ScrollView(lua.engine))
  .method(
    'addEventListener',
    'Calls back with the view and a ccui.ScrollviewEventType.',
    [scrollHandler],
    (self, handler) => listen(self, 'onScroll', handler),
  )
  .property('Direction', 'The axes that scroll.', direction, 'direction')
  .getter('InnerContainer', 'The panel that moves, and is the parent of the children.', t.object(Layout), 'content')
  .property(
    'InnerContainerSize',
    "Its size, at least the view's; setting it scrolls to the top left.",
    t.size,
    'innerSize',
  )
  .property('InnerContainerPosition', 'Its position.', t.point, 'offset')
  .query('getScrolledPercentVertical', 'From 0 at the top to 100.', [], t.number, (self) => self.percent.y)
  .query('getScrolledPercentHorizontal', 'From 0 at the left to 100.', [], t.number, (self) => self.percent.x)
  .getter('ScrolledPercentBothDirection', 'Both of those.', t.point, 'percent')
  .method('jumpToPercentBothDirection', 'Jumps to percentages from the left and the top.', [t.point], (self, to) =>
    self.jumpToPercent(to),
  )
  .method(
    'scrollToPercentBothDirection',
    'Scrolls there over some seconds.',
    [t.point, t.number, eased],
    (self, to, seconds, slows) => self.scrollToPercent(to, seconds, slows),
  )
  .query('isScrolling', 'Whether a finger is dragging it.', [], t.boolean, (self) => self.scrolling)
  .query('isAutoScrolling', 'Whether it is moving by itself.', [], t.boolean, (self) => self.autoScrolling)
  .method('stopScroll', 'Ends the drag.', [], (self) => self.stopScroll())
  .method('stopAutoScroll', 'Stops it moving by itself.', [], (self) => self.stopAutoScroll())
  .method('stopOverallScroll', 'Does both.', [], (self) => {
    self.stopScroll();
    self.stopAutoScroll();
  })
  .method('setScrollBarPositionFromCorner', 'Places both bars.', [t.point], ({ bars }, inset) => {
    bars.verticalInset = bars.horizontalInset = inset;
  });

for (const [name, percent] of Object.entries<Partial<Point>>({
  Top: { y: 0 },
  Bottom: { y: 100 },
  Left: { x: 0 },
  Right: { x: 100 },
  TopLeft: { x: 0, y: 0 },
  TopRight: { x: 100, y: 0 },
  BottomLeft: { x: 0, y: 100 },
  BottomRight: { x: 100, y: 100 },
})) {
  scrollViewClass
    .method(`jumpTo${name}`, 'Goes there at once.', [], (self) => self.jumpToPercent(percent))
    .method(
      `scrollTo${name}`,
      'Goes there over some seconds; false does not slow down.',
      [t.number, eased],
      (self, seconds, slows) => self.scrollToPercent(percent, seconds, slows),
    );
}

for (const [name, axis] of Object.entries({ Vertical: 'y', Horizontal: 'x' })) {
  scrollViewClass
    .method(`jumpToPercent${name}`, 'Jumps to a percentage.', [t.number], (self, to) =>
      self.jumpToPercent({ [axis]: to }),
    )
    .method(
      `scrollToPercent${name}`,
      'Scrolls there over some seconds.',
      [t.number, t.number, eased],
      (self, to, seconds, slows) => self.scrollToPercent({ [axis]: to }, seconds, slows),
    );
}

delegateProperties(scrollViewClass, (self) => self.flick)(
  'TouchTotalTimeThreshold',
  'A finger whose last five moves took this many seconds does not flick.',
  t.number,
  'maxSeconds',
);

const motion = delegateProperties(scrollViewClass, (self) => self);
motion('BounceEnabled', 'Whether it can be pulled past an end, and springs back.', t.boolean, 'bounces');
motion('InertiaScrollEnabled', 'Whether it keeps moving after a flick.', t.boolean, 'inertia');

const bars = delegateProperties(scrollViewClass, (self) => self.bars);
bars('ScrollBarEnabled', 'Whether it has scroll bars.', t.boolean, 'visible');
bars('ScrollBarWidth', 'Their thickness.', t.number, 'thickness');
bars('ScrollBarColor', 'Their colour.', t.color3, 'color');
bars('ScrollBarOpacity', 'Their opacity.', t.integer, 'opacity');
bars('ScrollBarAutoHideEnabled', 'Whether they fade while it is still.', t.boolean, 'hides');
bars('ScrollBarAutoHideTime', 'The seconds that takes.', t.number, 'hideSeconds');
bars('ScrollBarPositionFromCornerForVertical', 'From the lower right to the vertical bar.', t.point, 'verticalInset');
bars(
  'ScrollBarPositionFromCornerForHorizontal',
  'From the lower left to the horizontal bar.',
  t.point,
  'horizontalInset',
);
