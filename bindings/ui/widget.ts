import { FOCUS_DIRECTIONS, focusNext, PadNavigation } from '../../core/ui/focus-navigation.ts';
import { Focus } from '../../core/ui/focus.ts';
import { Touch, TOUCH_PHASES } from '../../core/events/events.ts';
import { Node } from '../../core/scene/node.ts';
import { isClippedAt } from '../../core/ui/hit-test.ts';
import { LayoutParameter } from '../../core/ui/layout/layout-parameter.ts';
import type { LengthType } from '../../core/ui/widget-base.ts';
import { type WidgetState, Widget } from '../../core/ui/widget.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { listen, maybeWidget, widget } from './common.ts';

const measure = t.enumeration<LengthType>('ccui.SizeType or ccui.PositionType', ['absolute', 'percent']);
const brightStyle = t.enumeration<WidgetState | undefined>('ccui.BrightStyle', {
  [-1]: undefined,
  0: 'normal',
  1: 'pressed',
});
const focusDirection = t.enumeration('focus direction', FOCUS_DIRECTIONS);
const phase = t.enumeration('ccui.TouchEventType', TOUCH_PHASES);

export const widgetClass = defineClass(
  'ccui.Widget',
  Widget,
  'cc.ProtectedNode',
  'A node that can be pressed and laid out.',
)
  .constructs('create', 'An empty widget.', [], (lua) => new Widget(lua.engine))
  .query('clone', 'A copy, with its callbacks and those children that are widgets.', [], widget, (self) => self.clone())
  .creates()
  .property('Enabled', 'Whether it and its descendants take touches; it sets Bright too.', t.boolean, 'enabled')
  .property('Bright', 'Whether it looks enabled.', t.boolean, 'bright')
  .property('Highlighted', 'Whether it is pressed.', t.boolean, 'highlighted')
  .method('setBrightStyle', 'Makes it look normal or pressed.', [brightStyle], (self, state) => {
    if (state) self.state = state;
  })
  .property('TouchEnabled', 'Whether it listens for touches.', t.boolean, 'touchEnabled')
  .property('SwallowTouches', 'Whether its touches go no further; enable touch first.', t.boolean, 'swallowsTouches')
  .property('PropagateTouchEvents', 'Whether a list around it may take its touch.', t.boolean, 'propagatesTouches')
  .method(
    'addTouchEventListener',
    'Calls back with the widget and a ccui.TouchEventType, in place of an earlier callback.',
    [t.callback([widget, phase])],
    (self, handler) => listen(self, 'onTouch', handler),
  )
  .method(
    'addClickEventListener',
    'Calls back with the widget when a press lifts on it, in place of an earlier callback.',
    [t.callback([widget])],
    (self, handler) => listen(self, 'onClick', handler),
  )
  .query('getTouchBeganPosition', 'Where the latest touch began.', [], t.point, (self) => self.touchPoints.began)
  .query('getTouchMovePosition', 'Where it last moved to.', [], t.point, (self) => self.touchPoints.moved)
  .query('getTouchEndPosition', 'Where it lifted.', [], t.point, (self) => self.touchPoints.ended)
  .query('hitTest', 'Whether a world point is on it.', [t.point], t.boolean, (self, point) => self.hitTest(point))
  .pure()
  .query(
    'isClippingParentContainsPoint',
    'Whether no ancestor clips a world point away.',
    [t.point],
    t.boolean,
    (self, point) => !isClippedAt(self, point),
  )
  .property('Focused', 'Whether it has the focus, which a click gives.', t.boolean, 'focused')
  .property('FocusEnabled', 'Whether a click gives it the focus.', t.boolean, 'focusEnabled')
  .method('requestFocus', 'Takes the focus.', [], (self) => self.requestFocus())
  .external()
  .method(
    'dispatchFocusEvent',
    'Moves the focus from one widget to another, and tells the listeners.',
    [maybeWidget, maybeWidget],
    (self, from, to) => self.engine.service(Focus).move(from, to),
  )
  .external()
  .method('onFocusChange', 'Moves it without telling them.', [maybeWidget, maybeWidget], (_, from, to) => {
    if (from) from.focused = false;
    if (to) to.focused = true;
  })
  .external()
  .query(
    'findNextFocusedWidget',
    'Moves the focus on from a widget, and gives the one that has it.',
    [focusDirection, widget],
    widget,
    (_, direction, current) => focusNext(current, direction),
  )
  .external()
  .static(
    'enableDpadNavigation',
    'Whether the keys of a directional pad move the focus.',
    [t.boolean],
    t.none,
    (lua, on) => lua.engine.service(PadNavigation).enable(on),
  )
  .method(
    'propagateTouchEvent',
    'Tells its parent of a touch on a widget.',
    [phase, widget, t.object(Touch)],
    (self, ...event) => self.propagateTouch(event[0], event[1], event[2]),
  )
  .method(
    'interceptTouchEvent',
    'Acts as if a widget inside it was touched.',
    [phase, widget, t.object(Touch)],
    (self, ...event) => self.interceptTouch(event[0], event[1], event[2]),
  )
  .property(
    'UnifySizeEnabled',
    'Whether it takes both a size that is set and that of new content.',
    t.boolean,
    'unifiesSize',
  )

  .static(
    'getCurrentFocusedWidget',
    'The widget with the focus, if any.',
    [],
    maybeWidget,
    (lua) => lua.engine.service(Focus).widget,
  )
  .pure()
  .method(
    'ignoreContentAdaptWithSize',
    'True takes the size of the image or text; false takes the size that is set.',
    [t.boolean],
    (self, ignores) => (self.ignoresSize = ignores),
  )
  .getter('IgnoreContentAdaptWithSize', 'Whether it takes the size of its image or text.', t.boolean, 'ignoresSize')
  .getter('CustomSize', 'The size last set.', t.size, 'customSize')
  .getter('LayoutSize', 'The size that it takes in a layout.', t.size, 'size')
  .getter('VirtualRenderer', 'The node that draws its image or text.', t.object(Node), 'virtualRenderer')
  .getter('VirtualRendererSize', 'The size of its image or text.', t.size, 'naturalSize')
  .method('setPosition', 'Moves it, and leaves `PositionPercent` as it is.', [t.number, t.number], (self, x, y) =>
    self.setPosition(x, y),
  )
  .method('setPosition', 'Moves it to a point, and updates `PositionPercent`.', [t.point], (self, { x, y }) =>
    self.place(x, y),
  )
  .property('SizeType', "Whether the size follows the parent's.", measure, 'sizeType')
  .property('SizePercent', "The size as fractions of the parent's.", t.point, 'sizePercent')
  .property('PositionType', "Whether the position follows the parent's size.", measure, 'positionType')
  .property('PositionPercent', "The position as fractions of the parent's size.", t.point, 'positionPercent')
  .method(
    'updateSizeAndPosition',
    "Applies the percentages to a size, by default the parent's.",
    [t.optional(t.size)],
    (self, size) => self.followParent(size),
  )
  .property('LayoutComponentEnabled', 'Whether a LayoutComponent places it instead.', t.boolean, 'usesLayoutComponent')
  .property('LayoutParameter', 'How its layout places it.', t.optional(t.object(LayoutParameter)), 'layoutParameter')
  .property('FlippedX', 'Mirrors it and its children, left to right.', t.boolean, 'flippedX')
  .property('FlippedY', 'Mirrors it and its children, top to bottom.', t.boolean, 'flippedY')
  .query('getWorldPosition', 'The anchor in world space.', [], t.point, (self) => self.toWorld(self.anchorInPoints))
  .query('getLeftBoundary', "Its left edge in the parent's space.", [], t.number, (self) => self.boundingBox.x)
  .query('getBottomBoundary', 'Its bottom edge.', [], t.number, (self) => self.boundingBox.y)
  .query('getRightBoundary', 'Its right edge.', [], t.number, ({ boundingBox: box }) => box.x + box.width)
  .query('getTopBoundary', 'Its top edge.', [], t.number, ({ boundingBox: box }) => box.y + box.height)
  .property('ActionTag', "Cocos Studio's number for it.", t.integer, 'actionTag')
  .property('CallbackName', 'The name of a callback, as Cocos Studio stores it.', t.string, 'callbackName')
  .property('CallbackType', 'The kind of that callback.', t.string, 'callbackType');
