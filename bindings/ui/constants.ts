import { GRAVITIES, RELATIVE_ALIGNS } from '../../core/ui/layout/layout-parameter.ts';
import { SCROLL_EVENTS } from '../../core/ui/scroll/scroll-view.ts';
import { defineNamespace, numbered } from '../tolua/declare.ts';

const BAR_DIRECTIONS = { ...numbered('LEFT RIGHT'), ...numbered('left right') };

export const widgetConstants = defineNamespace('ccui', 'Widgets.').constants({
  BrightStyle: numbered('none normal highlight', '', -1),
  TextureResType: numbered('localType plistType'),
  TouchEventType: numbered('began moved ended canceled'),
  SizeType: numbered('absolute percent'),
  PositionType: numbered('absolute percent'),
  CheckBoxEventType: numbered('selected unselected'),
  RadioButtonEventType: numbered('selected unselected'),
  RadioButtonGroupEventType: numbered('select_changed'),
  TextFiledEventType: numbered('attach_with_ime detach_with_ime insert_text delete_backward'),
  TextType: numbered('SYSTEM TTF'),
  LayoutBackGroundColorType: numbered('none solid gradient'),
  LayoutType: {
    ...numbered('ABSOLUTE VERTICAL HORIZONTAL RELATIVE'),
    ...numbered('absolute linearVertical linearHorizontal relative'),
  },
  LayoutParameterType: numbered('none linear relative'),
  LinearGravity: numbered(GRAVITIES.join(' ')),
  RelativeAlign: numbered(Object.keys(RELATIVE_ALIGNS).join(' ')),
  SliderEventType: numbered('percentChanged slideBallDown slideBallUp slideBallCancel'),
  LoadingBarDirection: BAR_DIRECTIONS,
  LoadingBarType: BAR_DIRECTIONS,
  ScrollViewDir: numbered('none vertical horizontal both'),
  ScrollViewMoveDir: numbered('none up down left right'),
  ScrollviewEventType: numbered(SCROLL_EVENTS.join(' ')),
  ListViewDirection: numbered('none vertical horizontal'),
  ListViewMoveDirection: numbered('none up down left right'),
  ListViewEventType: numbered('ONSELECTEDITEM_START ONSELECTEDITEM_END'),
  ListViewGravity: numbered('left right centerHorizontal top bottom centerVertical'),
  PageViewEventType: numbered('turning'),
  PageViewDirection: numbered('NONE VERTICAL HORIZONTAL BOTH'),
  PVTouchDir: numbered('touchLeft touchRight touchUp touchDown'),
});
