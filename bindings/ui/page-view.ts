import { toChannel } from '../../core/math/color.ts';
import { PageView } from '../../core/ui/scroll/page-view.ts';
import { delegateProperties } from '../members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageKind, listen, widget } from './common.ts';

const { integer, number } = t;
const pageAndSeconds = [integer, t.optional(number)] as const;
const channel = t.mapped(integer, toChannel, (value) => value);

function scrollToPage(view: PageView, index: number, seconds: number | undefined): void {
  view.scrollToPage(index, seconds);
}

export const pageViewClass = defineClass(
  'ccui.PageView',
  PageView,
  'ccui.ListView',
  'A list that turns a page at a time.',
)
  .constructs('create', 'An empty horizontal view.', [], (lua) => new PageView(lua.engine))
  .method(
    'addEventListener',
    'Calls back with the view and ccui.PageViewEventType.turning when a scroll ends on another page than was last touched.',
    [t.callback([t.object(PageView), t.enumeration('ccui.PageViewEventType', ['turning'])])],
    (self, handler) => listen(self, 'onTurn', handler),
  )
  .method('addPage', 'Adds a page.', [widget], (self, page) => self.insert(page))
  .method('insertPage', 'Inserts one at an index, from 0.', [widget, integer], (self, page, at) =>
    self.insert(page, at),
  )
  .method('removePage', 'Removes a page.', [widget], (self, page) => self.removeChild(page))
  .method('removePageAtIndex', 'Removes the page at an index.', [integer], (self, at) => self.removeItem(at))
  .method('removeAllPages', 'Removes all.', [], (self) => self.removeAllChildren())
  .property('CurrentPageIndex', 'The page in the middle, from 0; -1 for none. Setting it jumps.', integer, 'page')
  .method('scrollToPage', 'Turns to a page over some seconds.', pageAndSeconds, scrollToPage)
  .method('scrollToItem', 'As scrollToPage.', pageAndSeconds, scrollToPage)
  .method(
    'setAutoScrollStopEpsilon',
    'The share of a turn that may be left when it jumps to its end.',
    [number],
    (self, share) => (self.stopEpsilon = share),
  )
  .method('setIndicatorIndexNodesTexture', "Sets the dots' image.", [t.string, imageKind], (self, name, kind) =>
    self.indicator.load(name, kind),
  )
  .method('setIndicatorPosition', "Places the dots' middle.", [t.point], (self, { x, y }) => {
    self.indicator.relativePosition = { x: x / self.width, y: y / self.height };
  })
  .query(
    'getIndicatorPosition',
    "The dots' middle.",
    [],
    t.point,
    ({ indicator: { relativePosition }, width, height }) => ({
      x: relativePosition.x * width,
      y: relativePosition.y * height,
    }),
  );

const indicator = delegateProperties(pageViewClass, (self) => self.indicator);
indicator('IndicatorEnabled', 'Whether a dot shows for each page.', t.boolean, 'visible', 'getIndicatorEnabled');
indicator(
  'IndicatorPositionAsAnchorPoint',
  "The dots' middle, as fractions of the view's size.",
  t.point,
  'relativePosition',
);

const style = delegateProperties(pageViewClass, (self) => self.indicator.style);
style('IndicatorSpaceBetweenIndexNodes', 'The gap between dots.', number, 'gap');
style('IndicatorIndexNodesScale', 'Their scale.', number, 'scale');
style('IndicatorIndexNodesColor', 'Their colour.', t.color3, 'color');
style('IndicatorIndexNodesOpacity', 'Their opacity.', channel, 'opacity');
style('IndicatorSelectedIndexColor', "The colour of the current page's dot.", t.color3, 'currentColor');
style('IndicatorSelectedIndexOpacity', 'Its opacity.', channel, 'currentOpacity');
